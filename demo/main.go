// Demo is a small game made with Ballast. Fly a cargo ship through an asteroid field, dock with a derelict that
// spins, cut its booster free and weld it on, and bring its cargo home.
//
//	go run ./demo                          # the menu
//	go run ./demo -scene stacks            # the gallery
//	go run ./demo -ldtk world.ldtk         # your own level, reloaded on each save
//	go run ./demo -headless -ticks 600     # no display; prints a checksum
//	go run ./demo/web                      # in a browser
//
// It is an example to copy, and uses only Ballast's public API. Read its packages in this order:
//
//	game     the rules: components and systems, with no drawing
//	match    what makes a game tick: rewind, the sync test, replays and the network
//	view     the camera, sprites, particles and HUD
//	app      the window, its screens and the input devices
//	ui       text, panels and the controls on the screen
//	gallery  a scene for each feature
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/ballast/ballast/demo/app"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
)

func main() {
	command, err := parseFlags(os.Args[1:], pageQuery())
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // so that Ctrl-C still saves a recording
	context.AfterFunc(ctx, stop)
	result, err := command.run(ctx)
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
	if result != (match.Result{}) {
		fmt.Println(result)
	}
}

func (c *command) run(ctx context.Context) (match.Result, error) {
	if !c.headless {
		return app.Run(ctx, c.Options)
	}
	var activity app.Activity
	var err error
	if c.Choice.Scene != "" {
		activity, err = app.OpenGallery(c.Choice.Scene, c.Choice.Ticks)
	} else {
		activity, err = match.Open(c.Choice.Options, nil)
	}
	if err != nil {
		return match.Result{}, err
	}
	err = runHeadless(ctx, activity, c.Choice.IsOnline())
	defer app.Linger(activity)
	return activity.Result(), errors.Join(err, activity.Close())
}

// runHeadless plays as fast as it can, unless there is a peer to keep time with.
func runHeadless(ctx context.Context, activity app.Activity, paced bool) error {
	frames := time.NewTicker(time.Second / game.TickRate)
	defer frames.Stop()
	for !activity.Over() {
		if paced {
			<-frames.C
		}
		if err := errors.Join(activity.Update(), context.Cause(ctx)); err != nil {
			return err
		}
	}
	if m, ok := activity.(match.Match); ok && m.Trouble() != nil {
		fmt.Fprintln(os.Stderr, "warning:", m.Trouble())
	}
	return nil
}
