package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/ballast/ballast/internal/network/netcode"
	"github.com/ballast/ballast/internal/network/wire"
)

// Limits of a session.
const (
	MaxPlayers   = wire.MaxPlayers
	MaxInputSize = wire.MaxInput // bytes, with no padding; an int takes 8
)

// Config is the settings of a session. The zero value is one of two players.
// Players, Window, Lockstep and Game must be the same on every machine.
type Config struct {
	// Players is the number of seats, from 2, the default, to MaxPlayers.
	Players int
	// Local lists the players on this machine, counting from 0. By default it has one, in whichever seat is free.
	Local []int
	// Spectate makes this machine watch, with no players. It sees only confirmed ticks, and holds nobody up.
	Spectate bool
	// MinPlayers lets this machine start the game with fewer than all the players; the rest may join later.
	// Set it on one machine only: two that each start a game will later give one of them up.
	MinPlayers int

	// InputDelay is the number of ticks, up to 30, between reading a local input and using it. Each hides one tick
	// of latency from the others' rollbacks, and makes the controls that much slower. The default is 0.
	InputDelay int
	// Window is how many ticks, up to 60, a machine may predict before it waits. The default is 8.
	// A larger one bears a slower network, and makes the worst frame cost more.
	Window int
	// Lockstep is a window of 0: nothing is predicted or rolled back. It needs an InputDelay that covers the latency.
	Lockstep bool

	// WarnAfter is the silence after which a player is reported as Interrupted. The default is half a second.
	WarnAfter time.Duration
	// DropAfter is the silence after which the others play on without them. The default is two seconds.
	DropAfter time.Duration

	// Game names the game and its version, so that machines with different rules refuse each other.
	Game string
	// AcceptStrangers lets in machines that are not among the transport's Peers. Anyone who can reach this machine
	// may then watch, or take a free seat.
	AcceptStrangers bool
	// IgnoreDesync plays on when checksums differ.
	IgnoreDesync bool
	// Now is the clock. The default is time.Now.
	Now func() time.Time
}

const (
	defaultWindow    = 8
	defaultWarnAfter = 500 * time.Millisecond
	defaultDropAfter = 2 * time.Second
)

// protocol fills in the defaults and checks the result.
func (c Config) protocol() (netcode.Config, error) {
	players, window := cmp.Or(c.Players, 2), cmp.Or(c.Window, defaultWindow)
	if c.Lockstep {
		window = 0
	}
	p := netcode.Config{
		Settings: wire.Settings{Players: players, Window: window, Game: fingerprint(c.Game)},
		AnySeat:  len(c.Local) == 0 && !c.Spectate, Quorum: cmp.Or(c.MinPlayers, players), Delay: c.InputDelay,
		DropAfter: cmp.Or(c.DropAfter, max(defaultDropAfter, 2*c.WarnAfter)), AcceptStrangers: c.AcceptStrangers, IgnoreDesync: c.IgnoreDesync,
	}
	p.WarnAfter = cmp.Or(c.WarnAfter, min(defaultWarnAfter, p.DropAfter/2))
	err := cmp.Or(
		within("Players", players, 2, MaxPlayers),
		within("MinPlayers", p.Quorum, 1, players),
		within("InputDelay", c.InputDelay, 0, netcode.MaxDelay),
		within("Window", c.Window, 0, netcode.MaxWindow),
		within("DropAfter", p.DropAfter, netcode.MinDropAfter, time.Hour),
		within("WarnAfter", p.WarnAfter, time.Millisecond, p.DropAfter),
	)
	switch {
	case err != nil:
		return p, err
	case c.Lockstep && c.Window != 0:
		return p, errors.New("Config.Lockstep leaves no Window to set")
	case c.Spectate && len(c.Local) > 0:
		return p, errors.New("Config.Spectate leaves no Local players to set")
	}
	for _, player := range c.Local {
		if player < 0 || player >= players || p.Seats.Has(player) {
			return p, fmt.Errorf("Config.Local is %v; it must list different players from 0 to %d", c.Local, players-1)
		}
		p.Seats |= wire.Only(player)
	}
	return p, nil
}

func within[T cmp.Ordered](field string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s is %v; it must be from %v to %v", "Config."+field, value, least, most)
	}
	return nil
}
