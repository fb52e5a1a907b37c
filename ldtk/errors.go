package ldtk

import (
	"fmt"
	"strings"
)

// Error says what is wrong with a project, and where.
type Error struct {
	File  string // the project file, or the level's own file
	Level string // empty when the fault is not in one level
	Layer string // empty when the fault is not in one layer
	Err   error
}

// Error names the file, level and layer, then the cause.
func (e *Error) Error() string {
	where := "ldtk: " + e.File
	if e.Level != "" {
		where += fmt.Sprintf(": level %q", e.Level)
	}
	if e.Layer != "" {
		where += fmt.Sprintf(": layer %q", e.Layer)
	}
	return where + ": " + e.Err.Error()
}

// Unwrap returns the cause, such as [io/fs.ErrNotExist].
func (e *Error) Unwrap() error { return e.Err }

// absent reports a name that is not in the project, and lists the names that are.
func absent(what, name string, present []string) error {
	const listed = 100
	list := strings.Join(present[:min(len(present), listed)], ", ")
	switch {
	case len(present) == 0:
		list = "none"
	case len(present) > listed:
		list += fmt.Sprintf(" and %d more", len(present)-listed)
	}
	return fmt.Errorf("no %s %q; there are: %s", what, name, list)
}
