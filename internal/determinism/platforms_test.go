package determinism_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/repotest"
	"github.com/ballast/ballast/internal/testenv"
)

const (
	enabled = "BALLAST_DETERMINISM"
	ticks   = 3600
)

type platform struct {
	name, os, arch, level string
	emulator              string // for a host with another processor
}

// platforms has the slowest first, so that the others run beside them.
func platforms() []platform {
	return []platform{
		{"arm64", "linux", "arm64", "GOARM64=v8.0", "qemu-aarch64"},
		{"wasm", "js", "wasm", "GOWASM=", ""},
		{"386", "linux", "386", "GO386=sse2", "qemu-i386"},
		{"amd64-v3", "linux", "amd64", "GOAMD64=v3", "qemu-x86_64"},
		{"amd64-v1", "linux", "amd64", "GOAMD64=v1", "qemu-x86_64"},
	}
}

// trace builds the command of that name for a platform, runs it, and returns its lines.
func (p platform) trace(t *testing.T, inline bool, args ...string) []string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "trace.exe")
	command := []string{p.emulator, binary}
	switch {
	case p.os == "js":
		root, _ := repotest.Run(t, "", nil, "go", "env", "GOROOT")
		loader := filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec_node.js")
		command = []string{"env", "-i", testenv.Tool(t, "node"), loader, binary} // the loader refuses a large environment
	case p.arch == runtime.GOARCH, p.arch == "386" && runtime.GOARCH == "amd64":
		p.os, command = runtime.GOOS, []string{binary}
	}
	build := []string{"build", "-o", binary}
	if !inline {
		build = append(build, "-gcflags="+repotest.Module+"/...=-l")
	}
	repotest.Run(t, "", []string{"GOOS=" + p.os, "GOARCH=" + p.arch, p.level, "CGO_ENABLED=0"}, "go", append(build, "./trace")...)
	output, _ := repotest.Run(t, "", nil, command[0], slices.Concat(command[1:], args)...)
	return strings.Split(strings.TrimSpace(output), "\n")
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
	until := "-ticks=" + strconv.Itoa(ticks)
	want := platform{os: runtime.GOOS, arch: runtime.GOARCH, level: "GOAMD64=v1"}.trace(t, true, until)
	lookUps := []string{"x 1e+30 out of range", "x -1e+30 out of range", "x 3e+09 out of range", "x NaN out of range", "x -0.5 column -1"}
	if len(want) != len(lookUps)+ticks {
		t.Fatalf("the trace has %d lines for %d ticks", len(want), ticks)
	}
	wantSameLines(t, want[:len(lookUps)], lookUps)
	t.Log(want[len(want)-1])

	for _, p := range platforms() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			// One after the other, so that the second finds the standard library compiled.
			t.Run("inlined", func(t *testing.T) { wantSameLines(t, p.trace(t, true, until), want) })
			t.Run("not-inlined", func(t *testing.T) { wantSameLines(t, p.trace(t, false, until), want) })
		})
	}
}
