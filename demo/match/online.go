package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/plugin/netplay"
)

const (
	inputDelay = 2                  // ticks
	dropAfter  = 8 * time.Second    // longer than the default, since a browser can stall while it loads
	waitFrames = 60 * game.TickRate // for which a script waits for its peer
)

// Online is a match against a peer.
type Online struct {
	world   *game.World
	link    link
	session *netplay.Session[game.Input]
	last    uint64 // the tick to stop at, or 0

	player int // at this machine
	waited int // frames
	news   error
	peer   peerWatch
}

func openOnline(options Options, controls Controls) (Match, error) {
	world, err := game.New(game.MaxPlayers)
	if err != nil {
		return nil, err
	}
	link, err := openLink(options)
	if err != nil {
		return nil, err
	}
	config := netplay.Config{Game: "Ballast demo 2", InputDelay: inputDelay, DropAfter: dropAfter}
	if options.Listen != "" {
		config.Local = []int{options.Player} // in a room, the session shares out the seats
	}
	read := func(int, uint64) game.Input { return controls(0) }
	if options.Ticks > 0 {
		read = game.Drill
	}
	session, err := netplay.New(world.Physics, link, read, config)
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	world.Controls = session.Input // this is all that the rules know of the network
	return &Online{world: world, link: link, session: session, last: options.Ticks, player: options.Player}, nil
}

// World returns the game, which runs a few ticks ahead of what is confirmed.
func (m *Online) World() *game.World { return m.world }

// Players returns the one player at this machine.
func (m *Online) Players() []int { return []int{m.player} }

// Update exchanges inputs, rolls back if a guess was wrong, and as a rule runs one new tick.
func (m *Online) Update() error {
	if err := m.session.Update(); err != nil {
		return err
	}
	if local := m.session.Local(); len(local) > 0 {
		m.player = local[0]
	}
	m.watchPeer()
	for _, event := range m.session.Events() {
		switch event.Kind {
		case netplay.Interrupted:
			m.news = fmt.Errorf("player %d has gone quiet", event.Player)
		case netplay.Left:
			m.news = fmt.Errorf("player %d left after tick %d", event.Player, event.Tick)
		default:
			m.news = event.Err
		}
	}
	if m.session.State() != netplay.Connecting {
		return nil
	}
	if m.waited++; m.last > 0 && m.waited > waitFrames {
		return errors.Join(errors.New("no other player came within a minute"), m.link.trouble())
	}
	return nil
}

// Status gives the network's figures.
func (m *Online) Status() string {
	if state := m.session.State(); state != netplay.Playing {
		return fmt.Sprintf("Waiting for the other player at %s (%v)", m.link, state)
	}
	s := m.session.Stats()
	return fmt.Sprintf("ping %d ms   ahead %+.1f   rollbacks %d   ↑ %.1f  ↓ %.1f kB/s",
		s.RoundTrip.Milliseconds(), s.Ahead, s.Rollbacks, float64(s.SentPerSecond)/1000, float64(s.ReceivedPerSecond)/1000)
}

// Trouble says why the other player is missing.
func (m *Online) Trouble() error {
	if m.session.State() == netplay.Connecting {
		return m.link.trouble()
	}
	return m.news
}

// Over reports whether both machines have every input up to the last tick.
func (m *Online) Over() bool { return m.last > 0 && m.session.Confirmed() >= m.last }

// Result is for a confirmed tick, so both machines agree on it.
func (m *Online) Result() Result {
	tick := m.session.Confirmed()
	if m.Over() {
		tick = m.last
	}
	checksum, _ := m.session.ChecksumAt(tick)
	return Result{Tick: tick, Checksum: checksum}
}

// Close tells the other player, and hangs up.
func (m *Online) Close() error {
	m.session.Close()
	return m.link.Close()
}

// Linger waits a moment after Close, until the other player has been told. It is for a program that is about to exit.
func (m *Online) Linger() { m.link.linger() }
