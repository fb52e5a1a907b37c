package main

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin/rollback"
)

// The statuses of diff(1), so that a script can tell a difference from a bad file.
const (
	exitDifferent = 1
	exitTrouble   = 2
)

func diffCommand() command {
	return command{
		name:      "diff",
		arguments: "A B",
		summary:   "compare two snapshots by entity and field",
		declare:   func(*flag.FlagSet) action { return diff },
	}
}

func diff(args []string, stdout io.Writer) error {
	if len(args) != 2 {
		return usageError("ballast diff: name two snapshots")
	}
	differences, err := compare(args[0], args[1])
	if err == nil {
		_, err = io.WriteString(stdout, listDifferences(differences))
	}
	switch {
	case err != nil:
		return exitError{exitTrouble, fmt.Errorf("ballast diff: %w", err)}
	case len(differences) > 0:
		return exitError{status: exitDifferent}
	default:
		return nil
	}
}

func compare(a, b string) ([]rollback.Difference, error) {
	var data [2][]byte
	for i, name := range []string{a, b} {
		s, err := readSaved(name)
		if err != nil {
			return nil, err
		}
		if s.kind != snapshotFile {
			return nil, fmt.Errorf("%s: it is a replay, and only snapshots can be compared", name)
		}
		data[i] = s.data
	}
	differences, err := rollback.Diff(data[0], data[1])
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w", a, b, err)
	}
	return differences, nil
}

func listDifferences(differences []rollback.Difference) string {
	if len(differences) == 0 {
		return "no differences\n"
	}
	var text strings.Builder
	entities := 0
	for i, d := range differences {
		if i == 0 || d.ID != differences[i-1].ID {
			entities++
		}
		fmt.Fprintln(&text, printable(d.String()))
	}
	fmt.Fprintf(&text, "%s in %s", count(len(differences), "difference", "differences"), count(entities, "entity", "entities"))
	if len(differences) == snapshot.MaxDifferences {
		text.WriteString("; the comparison stops there")
	}
	return text.String() + "\n"
}
