package worker

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ballast/ballast/bench/internal/engines"
)

// Launcher starts workers. It runs in the module's folder.
type Launcher struct {
	program  string // the native worker
	tempDir  string // holds what was built
	wasmExec string // Go's loader for Node
}

// NewLauncher builds and installs what the given engines need.
func NewLauncher(needed []engines.Engine) (*Launcher, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	l := &Launcher{program: self}
	rapier, wasm := slices.Contains(needed, engines.Rapier), slices.ContainsFunc(needed, engines.Engine.IsWasmBuild)
	if _, err := exec.LookPath("node"); err != nil && (rapier || wasm) {
		return nil, fmt.Errorf("rapier and wasm need Node; install it, or leave them out with -engines: %w", err)
	}
	if rapier {
		err = installRapier()
	}
	if wasm && err == nil {
		err = l.buildWasm()
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// installRapier installs the version in rapier/package-lock.json, unless it is there already.
func installRapier() error {
	npm := func(args ...string) error {
		cmd := exec.Command("npm", args...)
		cmd.Dir = "rapier"
		_, err := output(cmd)
		return err
	}
	if npm("ls") == nil {
		return nil
	}
	return npm("ci", "--ignore-scripts", "--no-audit", "--no-fund")
}

func (l *Launcher) buildWasm() error {
	root, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return err
	}
	l.wasmExec = filepath.Join(root, "lib", "wasm", "wasm_exec_node.js")
	if l.tempDir, err = os.MkdirTemp("", "ballast-bench"); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", l.wasmFile(), ".")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	_, err = output(build)
	return err
}

func (l *Launcher) wasmFile() string { return filepath.Join(l.tempDir, "bench.wasm") }

func output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

// Start starts a worker for an engine.
func (l *Launcher) Start(engine engines.Engine) (*Process, error) {
	switch {
	case engine == engines.Rapier:
		return start(exec.Command("node", "--expose-gc", filepath.Join("rapier", "worker.mjs")))
	case engine.IsWasmBuild():
		cmd := exec.Command("node", l.wasmExec, l.wasmFile(), Argument)
		cmd.Env = []string{} // the loader refuses a large environment
		return start(cmd)
	default:
		return start(exec.Command(l.program, Argument))
	}
}

// Close removes what was built.
func (l *Launcher) Close() {
	_ = os.RemoveAll(l.tempDir) // a temporary folder left behind spoils no result
}
