package determinism_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
	"github.com/ballast/ballast/internal/test/testenv"
)

const (
	enabled = "BALLAST_DETERMINISM"
	ticks   = 3600
)

type platform struct {
	name, os, arch, level string
	emulator              string // for a host with another processor
}

func platforms() []platform {
	return []platform{
		{"arm64", "linux", "arm64", "GOARM64=v8.0", "qemu-aarch64"},
		{"wasm", "js", "wasm", "GOWASM=", ""},
		{"386", "linux", "386", "GO386=sse2", "qemu-i386"},
		{"amd64-v3", "linux", "amd64", "GOAMD64=v3", "qemu-x86_64"},
		{"amd64-v1", "linux", "amd64", "GOAMD64=v1", "qemu-x86_64"},
	}
}

// trace is the command line that runs the program of that name.
type trace []string

func (p platform) build(t *testing.T, inline bool) trace {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "trace.exe")
	command := trace{p.emulator, binary}
	switch {
	case p.os == "js":
		root, _ := repotest.Run(t, "", nil, "go", "env", "GOROOT")
		loader := filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec_node.js")
		command = trace{"env", "-i", testenv.Tool(t, "node"), loader, binary} // the loader refuses a large environment
	case p.arch == runtime.GOARCH, p.arch == "386" && runtime.GOARCH == "amd64":
		p.os, command = runtime.GOOS, trace{binary}
	}
	build := []string{"build", "-o", binary}
	if !inline {
		build = append(build, "-gcflags="+repotest.Module+"/...=-l")
	}
	repotest.Run(t, "", []string{"GOOS=" + p.os, "GOARCH=" + p.arch, p.level, "CGO_ENABLED=0"}, "go", append(build, "./trace")...)
	return command
}

// run checks the tile look-ups, and returns the line of each tick.
func (command trace) run(t *testing.T, until int, flags ...string) []string {
	t.Helper()
	output, _ := repotest.Run(t, "", nil, command[0], slices.Concat(command[1:], flags, []string{"-ticks", strconv.Itoa(until)})...)
	lines := strings.Split(strings.TrimSpace(output), "\n")
	lookUps := []string{"x 1e+30 out of range", "x -1e+30 out of range", "x 3e+09 out of range", "x NaN out of range", "x -0.5 column -1"}
	wantSameLines(t, lines[:min(len(lookUps), len(lines))], lookUps)
	return lines[len(lookUps):]
}

func wantSameLines(t *testing.T, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("the first difference:\n got %s\nwant %s", got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("there are %d lines, want %d", len(got), len(want))
	}
}

func TestEveryPlatformAgrees(t *testing.T) {
	repotest.OnlyWith(t, enabled)
	here := platform{os: runtime.GOOS, arch: runtime.GOARCH, level: "GOAMD64=v1"}.build(t, true)
	want := here.run(t, ticks)
	if len(want) != ticks {
		t.Fatalf("the trace has %d lines for %d ticks", len(want), ticks)
	}
	t.Log(want[ticks-1])

	const savedAt, resumedTo = 1000, 1300 // the ships are docked, and then let go
	snapshot := filepath.Join(t.TempDir(), "snapshot")
	here.run(t, savedAt, "-save", snapshot)

	const crowdSteps = 60 // the balls have landed, and the bodies have been sorted once
	wantCrowd := here.run(t, crowdSteps, "-crowd")

	tumbleTicks := ticks
	if testing.Short() {
		tumbleTicks = ticks / 6
	}
	wantTumble, wantMachines := here.run(t, tumbleTicks, "-tumble"), here.run(t, tumbleTicks, "-machines")
	wantShips := here.run(t, tumbleTicks, "-ships")
	wantWaters := here.run(t, tumbleTicks, "-waters")
	wantTime := here.run(t, tumbleTicks, "-time")

	for _, p := range platforms() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			inlined := p.build(t, true)
			t.Run("inlined", func(t *testing.T) {
				t.Parallel()
				wantSameLines(t, inlined.run(t, ticks), want)
			})
			t.Run("not-inlined", func(t *testing.T) {
				t.Parallel()
				until := ticks
				if testing.Short() {
					until = ticks / 6 // with no inlining, the whole takes minutes
				}
				wantSameLines(t, p.build(t, false).run(t, until), want[:until])
			})
			t.Run("crowd", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, crowdSteps, "-crowd"), wantCrowd)
			})
			t.Run("tumble", func(t *testing.T) {
				t.Parallel()
				wantSameLines(t, inlined.run(t, tumbleTicks, "-tumble"), wantTumble)
				if p.arch == "amd64" { // the others have no vector kernel to turn off
					wantSameLines(t, inlined.run(t, tumbleTicks, "-tumble", "-portable"), wantTumble)
				}
			})
			t.Run("machines", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, tumbleTicks, "-machines"), wantMachines)
			})
			t.Run("ships", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, tumbleTicks, "-ships"), wantShips)
			})
			t.Run("waters", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, tumbleTicks, "-waters"), wantWaters)
			})
			t.Run("time", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, tumbleTicks, "-time"), wantTime)
			})
			t.Run("from-a-snapshot", func(t *testing.T) {
				wantSameLines(t, inlined.run(t, resumedTo, "-load", snapshot), want[savedAt:resumedTo])
			})
		})
	}
}
