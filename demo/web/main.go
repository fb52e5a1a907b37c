// Web builds the demo for the browser, and serves it until it is interrupted.
//
//	go run ./demo/web
//
// The page takes the demo's flags from its address, as in /?room=ws://127.0.0.1:3536/demo or /?scene=stacks.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const demoPackage = "github.com/ballast/ballast/demo"

//go:embed index.html
var page []byte

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to serve at")
	out := flag.String("out", "", "write the site to a `folder` for any web server, and exit")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *out != "" {
		err = build(ctx, *out)
	} else {
		err = serve(ctx, *address)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

// build writes the page, the program, and the script from Go's own tree that runs it.
func build(ctx context.Context, site string) error {
	compile := exec.CommandContext(ctx, "go", "build", "-ldflags=-s", "-o", filepath.Join(site, "demo.wasm"), demoPackage)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("building the demo, which needs Go and a module that has Ballast: %w\n%s", err, output)
	}
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(site, "wasm_exec.js"), script, 0o644),
		os.WriteFile(filepath.Join(site, "index.html"), page, 0o644),
	)
}

func serve(ctx context.Context, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	site, err := os.MkdirTemp("", "ballast-web")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(site) }()

	fmt.Fprintln(os.Stderr, "building...")
	if err := build(ctx, site); err != nil {
		return err
	}
	fmt.Printf("serving at http://%s/\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(site)), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
