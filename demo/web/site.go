package main

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"
)

const demoPackage = "github.com/ballast/ballast/demo"

var (
	//go:embed index.html
	page string
	//go:embed page.js
	pageScript string
)

// build writes the page, the program, and the script from Go's own tree that runs it. The page fetches the program's
// packed copy and unpacks it, so any web server will do.
func build(ctx context.Context, site string) error {
	program, err := compile(ctx, filepath.Join(site, "demo.wasm"))
	if err != nil {
		return err
	}
	runner, err := readRunner(ctx)
	if err != nil {
		return err
	}
	var packed, index bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(program); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	err = template.Must(template.New("").Parse(page)).Execute(&index, struct {
		Size              int
		Megabytes, Script string
	}{len(program), fmt.Sprintf("%.1f", float64(packed.Len())/1e6), pageScript})
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(site, "demo.wasm.gz"), packed.Bytes(), 0o644),
		os.WriteFile(filepath.Join(site, "wasm_exec.js"), runner, 0o644),
		os.WriteFile(filepath.Join(site, "index.html"), index.Bytes(), 0o644),
	)
}

// compile writes the program to a file, and returns it.
func compile(ctx context.Context, file string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s", "-o", file, demoPackage)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the demo, which needs Go and a module that has Ballast: %w\n%s", err, output)
	}
	return os.ReadFile(file)
}

func readRunner(ctx context.Context) ([]byte, error) {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}
