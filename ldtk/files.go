package ldtk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// ReadFile reads a file that the project names, such as a tileset's image. The name is relative to the
// project file, with either kind of slash. A name that leads out of the project's file system is an error.
func (p *Project) ReadFile(name string) ([]byte, error) {
	resolved, ok := p.resolve(name)
	if !ok {
		return nil, fmt.Errorf("%s lies outside the project's file system: %w", name, fs.ErrInvalid)
	}
	return readBounded(p.fsys, resolved)
}

// resolve turns a name from the project into a path within its file system.
func (p *Project) resolve(name string) (resolved string, ok bool) {
	name = slashed(name)
	hasDrive := len(name) > 1 && name[1] == ':'
	resolved = path.Join(path.Dir(p.path), name)
	return resolved, !path.IsAbs(name) && !hasDrive && fs.ValidPath(resolved)
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// readBounded reads a regular file of at most maxFileSize bytes. Its errors leave out the name, which
// means little to a reader once it is relative to the root of fsys.
func readBounded(fsys fs.FS, name string) ([]byte, error) {
	tooLarge := func() error { return fmt.Errorf("the file is over the limit of %d MiB", maxFileSize>>20) }

	// Look before opening: opening a pipe would wait for ever.
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > maxFileSize:
		return nil, tooLarge()
	}

	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, tooLarge()
	}
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}
