package main

import (
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
)

func signalCommand() command {
	return command{
		name:      "signal",
		arguments: "[-listen ADDRESS] [-rooms N]",
		summary:   "serve the rooms in which WebRTC players find each other",
		declare:   declareSignal,
	}
}

func declareSignal(flags *flag.FlagSet) action {
	address := flags.String("listen", "127.0.0.1:3536", "the `address` to serve at; use :3536 to let other machines in")
	rooms := flags.Int("rooms", 256, "the most rooms at once")
	return func(args []string, stdout io.Writer) error {
		if len(args) > 0 {
			return usageError(fmt.Sprintf("unexpected argument %q", args[0]))
		}
		if *rooms < 1 {
			return usageError("-rooms must be at least 1")
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
		if _, err := fmt.Fprintf(stdout, "signalling at ws://%s/ROOM\n", listener.Addr()); err != nil {
			return err
		}
		server := http.Server{
			Handler:           matchbox.NewServer(*rooms),
			ReadHeaderTimeout: 10 * time.Second,
			IdleTimeout:       10 * time.Second,
			MaxHeaderBytes:    matchbox.MaxMessage,
		}
		return server.Serve(listener)
	}
}
