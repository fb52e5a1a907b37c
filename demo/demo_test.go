package main_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/internal/test/testenv"
)

// patience is how long any one program may run. It only stops a hang: no test measures time.
const patience = 5 * time.Minute

var resultLine = regexp.MustCompile(`tick \d+ checksum [0-9a-f]{16}`)

// programs is the folder that TestMain builds the demo into.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "ballast-demo"); err != nil {
		log.Fatal(err)
	}
	m.Run()
	_ = os.RemoveAll(programs)
}

// build returns the path of a program, which it compiles on first use.
func build(t *testing.T, pkg string) string {
	t.Helper()
	path := filepath.Join(programs, filepath.Base(pkg)+".exe") // Windows needs the suffix, and the others bear it
	if _, err := os.Stat(path); err != nil {
		if output, err := exec.Command(testenv.Tool(t, "go"), "build", "-o", path, pkg).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	return path
}

// command returns a program that has no display, and is interrupted when the test ends.
func command(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it was interrupted, or has been waited for
	})
	return cmd
}

// demo returns the demo, to be run in an empty folder.
func demo(t *testing.T, args ...string) *exec.Cmd {
	cmd := command(t, build(t, "../demo"), args...)
	cmd.Dir = t.TempDir()
	return cmd
}

// start returns a function that waits for the demo to end well, and returns its last line.
func start(t *testing.T, cmd *exec.Cmd) (finish func() string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return func() string {
		t.Helper()
		err := cmd.Wait()
		lines := strings.Split(strings.TrimSpace(stdout.String()), "\n")
		last := lines[len(lines)-1]
		if err != nil || last == "" || resultLine.FindString(last) != last {
			t.Fatalf("%v: %v\n%s%s", cmd.Args[1:], err, &stdout, &stderr)
		}
		return last
	}
}

// await starts a program that runs until the test ends, and returns the first match in what it prints.
func await(t *testing.T, cmd *exec.Cmd, pattern *regexp.Regexp) string {
	t.Helper()
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var seen strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); fmt.Fprintln(&seen, lines.Text()) {
		if found := pattern.FindString(lines.Text()); found != "" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return found
		}
	}
	t.Fatalf("%v never printed %v:\n%s", cmd.Args, pattern, &seen)
	return ""
}

func TestHeadlessRunsAgree(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "replay")
	want := start(t, demo(t, "-headless", "-ticks=200"))()
	if !strings.HasPrefix(want, "tick 200 ") {
		t.Fatalf("it ended with %q", want)
	}
	for _, args := range [][]string{{"-ticks=200", "-synctest"}, {"-ticks=200", "-record", replay}, {"-replay", replay}} {
		if got := start(t, demo(t, append(args, "-headless")...))(); got != want {
			t.Errorf("%v ended with %q, want %q", args, got, want)
		}
	}
}

func TestEachSceneRunsHeadless(t *testing.T) {
	for _, name := range exhibit.Names() {
		scene, err := exhibit.New(name)
		if err != nil {
			t.Fatal(err)
		}
		for range 3 {
			scene.Step()
		}
		want := match.Result{Tick: 3, Checksum: scene.Physics.Checksum()}.String()
		if got := start(t, demo(t, "-headless", "-ticks=3", "-scene", name))(); got != want {
			t.Errorf("%s ended with %q, want %q", name, got, want)
		}
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for args, want := range map[string]string{
		"-headless":                           "needs -ticks",
		"-headless -ticks=1 -screenshot=x":    "cannot be used with -screenshot",
		"-headless -ticks=1 -level=Cave":      "-level needs -ldtk",
		"-headless -ticks=1 -ldtk=none.ldtk":  "none.ldtk",
		"-headless -replay=none.replay":       "none.replay",
		"-headless -ticks=1 -scene=nowhere":   "stacks",
		"-players=3":                          "give 1 or 2",
		"-listen=127.0.0.1:0":                 "-listen needs -peer",
		"-ticks=-1":                           "-ticks",
		"-headless -ticks=1 -room=not-a-room": "not-a-room",
		"play":                                "unexpected argument",
		"-ticks=1":                            "-headless",
	} {
		if args == "-ticks=1" && runtime.GOOS != "linux" {
			continue // only there can the display be taken away
		}
		output, err := demo(t, strings.Fields(args)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) || strings.Contains(string(output), "goroutine") {
			t.Errorf("%s: got %v and %q, want a failure with %q", args, err, output, want)
		}
	}
}
