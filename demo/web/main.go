// Web builds the demo for the browser, and serves it until it is interrupted.
//
//	go run ./demo/web
//
// The page takes the demo's flags from its address, as in /?room=ws://127.0.0.1:3536/demo or /?scene=stacks,
// and ignores other parameters.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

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
