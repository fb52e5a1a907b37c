package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/ldtktest"
)

const ships = "../../assets/ships.ldtk"

// inspect runs the command, checks its exit status, and returns what it printed.
func inspect(t *testing.T, wantStatus int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if status := run(append([]string{"inspect"}, args...), &out, &errs); status != wantStatus {
		t.Fatalf("inspect %q: exit status %d, want %d\n%s", args, status, wantStatus, &errs)
	}
	return out.String(), errs.String()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func readAll(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestInspectJSONMatchesTheCorpus(t *testing.T) {
	ldtktest.EachProject(t, func(t *testing.T, dir, name string) {
		file := filepath.Join(dir, name)
		printed, _ := inspect(t, exitOK, "-json", file)
		var got, want ldtktest.Object
		if err := json.Unmarshal([]byte(printed), &got); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(readAll(t, strings.TrimSuffix(file, ".ldtk")+".expected.json"), &want); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("differs from the expected file:\n%s", printed)
		}
	})
}

func TestInspectListsLevelsEntitiesAndDecisions(t *testing.T) {
	all, _ := inspect(t, exitOK, ships)
	wantParts(t, all, "1 world", "level Hauler:", "level Derelict:", "Lift: 32x6 px", `action = "Dock"`,
		`tag "OneWayPlatform" x3: one-way`, `"Ladder" x6: sensor (guess: `)

	one, _ := inspect(t, exitOK, ships, "-level", "Derelict")
	if strings.Contains(one, "Hauler") || !strings.Contains(one, "Cargo") {
		t.Errorf("-level Derelict printed:\n%s", one)
	}
}

func TestInspectDrawsCollision(t *testing.T) {
	out := filepath.Join(t.TempDir(), "hauler.png")
	inspect(t, exitOK, "-png", out, ships)
	picture, err := png.Decode(bytes.NewReader(readAll(t, out)))
	if err != nil {
		t.Fatal(err)
	}
	if picture.Bounds() != image.Rect(0, 0, 26*16, 12*16) {
		t.Fatalf("the picture covers %v", picture.Bounds())
	}
	space, hull, catwalk := picture.At(1, 1), picture.At(100, 168), picture.At(7*16+8, 7*16+1)
	if space == hull || space == catwalk || hull == catwalk {
		t.Errorf("space %v, hull %v and catwalk %v should all differ", space, hull, catwalk)
	}
	if picture.At(12*16+2, 2) != space || picture.At(12*16+14, 14) != hull {
		t.Error("the slope on the roof does not fill its bottom right alone")
	}
}

func TestInspectExplainsFailures(t *testing.T) {
	dir := t.TempDir()
	cut := filepath.Join(dir, "cut.ldtk")
	if err := os.WriteFile(cut, readAll(t, ships)[:5000], 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		status int
		want   string
		args   []string
	}{
		{exitUsage, "name one .ldtk file", nil},
		{exitUsage, "-jsn", []string{"-jsn", ships}},
		{exitFailure, "absent.ldtk", []string{filepath.Join(dir, "absent.ldtk")}},
		{exitFailure, "not a regular file", []string{dir}},
		{exitFailure, "cut short", []string{cut}},
		{exitFailure, "there are: Hauler, Derelict", []string{"-level", "Bridge", ships}},
		{exitFailure, "out.png", []string{"-png", filepath.Join(dir, "absent", "out.png"), ships}},
	} {
		stdout, stderr := inspect(t, test.status, test.args...)
		wantParts(t, stderr, test.want)
		if stdout != "" {
			t.Errorf("inspect %q failed, yet printed %q", test.args, stdout)
		}
	}
}
