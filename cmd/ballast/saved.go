package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/ballast/ballast/internal/storage/snapshot"
)

// A fileKind is what a file's first bytes say that it is.
type fileKind string

const (
	snapshotFile fileKind = "snapshot"
	replayFile   fileKind = "replay"
	otherFile    fileKind = ""
)

// A saved is a file that a game wrote.
type saved struct {
	kind   fileKind
	data   []byte
	world  *snapshot.Snapshot // a replay's is its start
	replay *snapshot.Replay   // nil for a snapshot
}

var errNotSaved = errors.New("it is neither a snapshot nor a replay")

// readSaved reads and checks a snapshot or a replay. Its errors name the file.
func readSaved(name string) (*saved, error) {
	s, err := readKnown(name)
	if err != nil {
		return nil, err
	}
	start := s.data
	if s.kind == replayFile {
		if s.replay, err = snapshot.DecodeReplay(s.data); err != nil {
			return nil, fmt.Errorf("%s: cannot read the replay: %w", name, err)
		}
		start = s.replay.Start
	}
	if s.world, err = snapshot.Decode(start); err != nil {
		return nil, fmt.Errorf("%s: cannot read the snapshot: %w", name, err)
	}
	return s, nil
}

// readKnown reads no more than the start of a file of another kind, or of one that is too large.
func readKnown(name string) (*saved, error) {
	const largest = 2 * snapshot.MaxBytes // a replay's limit
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", name)
	case info.Size() == 0:
		return nil, fmt.Errorf("%s: it is empty, so %w", name, errNotSaved)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	magic, err := io.ReadAll(io.LimitReader(file, 8))
	s := &saved{kind: kindOf(magic)}
	switch {
	case err != nil:
		return nil, err
	case s.kind == otherFile:
		return nil, fmt.Errorf("%s: %w", name, errNotSaved)
	case info.Size() > largest:
		return nil, fmt.Errorf("%s: it is too large: %d bytes, and the limit is %d", name, info.Size(), largest)
	}
	s.data, err = io.ReadAll(io.MultiReader(bytes.NewReader(magic), io.LimitReader(file, largest)))
	return s, err
}

func kindOf(magic []byte) fileKind {
	const snapshotMagic = "BALLASTS"
	switch {
	case len(magic) <= len(snapshotMagic) && string(magic) == snapshotMagic[:len(magic)]: // even if it is cut short
		return snapshotFile
	case string(magic) == "BALLASTR":
		return replayFile
	default:
		return otherFile
	}
}
