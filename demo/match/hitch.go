package match

import (
	"errors"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

// A Hitch is what keeps the two players of an online match from playing together.
type Hitch int

// The hitches. Only with NoHitch and PeerLeft can the player at this machine move.
const (
	NoHitch     Hitch = iota
	NoServer          // the signalling server cannot be reached
	NoPeer            // nobody else has come
	Unreachable       // somebody has, but there is no way through the network to them
	PeerAsleep        // their machine answers and their game does not, as in a hidden tab
	PeerQuiet         // they were playing, and have stopped; soon they will have left
	PeerLeft          // they have gone, and may come back
	CatchingUp        // the game went on without this machine, which is about to have its seat
	NoSeat            // two others are playing, and this machine watches
)

const (
	greetingFrames = 2 * game.TickRate // in which a peer whose game is running has answered
	seatingFrames  = 6 * game.TickRate // in which a seat that is free has been taken
)

// peerWatch is what a match remembers in order to name its hitch.
type peerWatch struct {
	unanswered int // frames for which the peer has been in reach, and the game has not begun
	unseated   int // frames for which this machine has watched a full game
	quiet      bool
}

func (m *Online) watchPeer() {
	count := func(frames *int, goesOn bool) {
		if *frames++; !goesOn {
			*frames = 0
		}
	}
	state := m.session.State()
	count(&m.peer.unanswered, state == netplay.Connecting && m.link.reached())
	count(&m.peer.unseated, state == netplay.Following && m.session.Present(0) && m.session.Present(1))
	for _, event := range m.session.Events() {
		if event.Kind != netplay.Refused {
			m.peer.quiet = event.Kind == netplay.Interrupted
		}
	}
}

// Hitch says why the match is waiting, or is short of a player.
func (m *Online) Hitch() Hitch {
	switch state := m.session.State(); {
	case state == netplay.Connecting:
		return m.hitchInMeeting()
	case m.peer.unseated > seatingFrames:
		return NoSeat
	case state == netplay.Following:
		return CatchingUp
	case !m.session.Present(1-m.player) && m.world.Physics.Tick() > 0:
		return PeerLeft
	case m.peer.quiet:
		return PeerQuiet
	default:
		return NoHitch
	}
}

func (m *Online) hitchInMeeting() Hitch {
	switch err := m.link.trouble(); {
	case m.peer.unanswered > greetingFrames:
		return PeerAsleep
	case err == nil || m.link.reached():
		return NoPeer
	case errors.Is(err, webrtc.ErrNoServer):
		return NoServer
	default:
		return Unreachable
	}
}

// Address returns where the other player is expected: a room's URL, or their UDP address.
func (m *Online) Address() string { return m.link.String() }
