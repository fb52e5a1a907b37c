package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/ballast/ballast/demo/app"
	"github.com/ballast/ballast/demo/gallery"
	"github.com/ballast/ballast/demo/game"
)

const maxSpeed = 100

// command is what the command line asks for.
type command struct {
	app.Options
	headless bool
}

// parseFlags reads a command line, and in a browser the query of the page's address.
func parseFlags(args []string, query string) (*command, error) {
	c, flags := &command{}, flag.NewFlagSet("demo", flag.ContinueOnError)
	m := &c.Choice
	flags.IntVar(&m.Players, "players", 0, "skip the menu, and play with 1 or 2 at this keyboard")
	flags.StringVar(&m.Scene, "scene", "", "open the gallery at the scene with this `name`: "+strings.Join(gallery.Names(), ", "))
	flags.Uint64Var(&m.Ticks, "ticks", 0, "play the built-in script for `N` ticks, print the checksum and exit")
	flags.BoolVar(&c.headless, "headless", false, "open no window")
	flags.StringVar(&c.Screenshot, "screenshot", "", "save the last frame to a PNG `file`")
	flags.IntVar(&c.Speed, "speed", 1, "run `N` ticks in each frame")
	flags.BoolVar(&c.Debug, "debug", false, "start with the debug overlay on")
	flags.BoolVar(&m.SyncTest, "synctest", false, "rewind and replay on every tick, and stop at the first difference")
	flags.StringVar(&m.Record, "record", "", "record the game to a `file`")
	flags.StringVar(&m.Replay, "replay", "", "play a recorded `file`, and check that it goes as it did")
	flags.StringVar(&m.Project, "ldtk", "", "explore an LDtk project `file`, and reload it on each save")
	flags.StringVar(&m.Level, "level", "", "the `name` of the level to start in")
	flags.StringVar(&m.Listen, "listen", "", "play over UDP from this `address`, such as :7000")
	flags.StringVar(&m.Peer, "peer", "", "the other player's UDP `address`")
	flags.IntVar(&m.Player, "player", 0, "which player to be over UDP: 0 or 1")
	flags.StringVar(&m.Room, "room", "", "play over WebRTC, meeting at a `URL` such as ws://127.0.0.1:3536/demo")
	flags.StringVar(&m.STUN, "stun", "", "a STUN server's `URL`, for WebRTC between two networks")
	flags.BoolVar(&m.Loopback, "loopback", false, "keep WebRTC to this machine")

	flags.SetOutput(io.Discard) // main reports the error
	err := flags.Parse(append(queryFlags(flags, query), args...))
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		flags.Usage()
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w; -help lists the flags", err)
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q; -help lists the flags", flags.Arg(0))
	}
	var given []string
	flags.Visit(func(f *flag.Flag) {
		if f.Value.String() != f.DefValue {
			given = append(given, f.Name)
		}
	})
	return c, errors.Join(c.checkValues(), checkCombination(given))
}

// queryFlags turns players=2&debug into -players=2 -debug. Links gather parameters that are meant for others, such as
// utm_source, so it leaves out all but the flags that work in a browser.
func queryFlags(flags *flag.FlagSet, query string) (args []string) {
	values, _ := url.ParseQuery(query) // it returns those that are well formed
	for _, name := range []string{"players", "scene", "ticks", "headless", "speed", "debug", "synctest", "room", "stun", "loopback"} {
		if !values.Has(name) {
			continue
		}
		value := values.Get(name)
		if isSwitch := flags.Lookup(name).DefValue == "false"; isSwitch && value == "" {
			value = "true"
		}
		args = append(args, "-"+name+"="+value)
	}
	return args
}

func (c *command) checkValues() error {
	switch {
	case c.Choice.Players < 0 || c.Choice.Players > game.MaxPlayers:
		return fmt.Errorf("-players is %d: give 1 or 2", c.Choice.Players)
	case c.Choice.Player < 0 || c.Choice.Player >= game.MaxPlayers:
		return fmt.Errorf("-player is %d: give 0 or 1", c.Choice.Player)
	case c.Speed < 1 || c.Speed > maxSpeed:
		return fmt.Errorf("-speed is %d: give 1 to %d", c.Speed, maxSpeed)
	case c.headless && c.Choice.Ticks == 0 && c.Choice.Replay == "":
		return errors.New("-headless needs -ticks or -replay, to know when to stop")
	}
	return nil
}

// checkCombination refuses flags that would be ignored.
func checkCombination(given []string) error {
	needs := map[string]string{"level": "ldtk", "listen": "peer", "peer": "listen", "player": "listen", "stun": "room", "loopback": "room"}
	excludes := map[string][]string{
		"headless": {"screenshot", "speed", "debug"},
		"scene":    {"players", "synctest", "record", "replay", "ldtk", "listen", "room"},
		"ldtk":     {"players", "synctest", "record", "replay", "listen", "room"},
		"replay":   {"players", "synctest", "record", "listen", "room"},
		"listen":   {"players", "synctest", "record", "speed", "room"},
		"room":     {"players", "synctest", "record", "speed"},
	}
	for _, name := range given {
		if other, ok := needs[name]; ok && !slices.Contains(given, other) {
			return fmt.Errorf("-%s needs -%s", name, other)
		}
		for _, other := range excludes[name] {
			if slices.Contains(given, other) {
				return fmt.Errorf("-%s cannot be used with -%s", name, other)
			}
		}
	}
	return nil
}
