package app

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/netplay"
)

// welcomeFrames is for how long a player who has just been seated is shown their suit.
const welcomeFrames = 5 * game.TickRate

// signalPort is where `ballast signal` listens unless told otherwise.
const signalPort = "3536"

func roomAt(scheme, host string) string {
	return scheme + "://" + host + ":" + signalPort + "/ballast-demo"
}

// A notice says what is happening, and what to do about it.
type notice struct {
	heading, advice string
	tint            ui.Color
}

// noticeOf puts a hitch into words.
func noticeOf(hitch match.Hitch, address string) notice {
	const sideBySide = "A hidden tab stops, so keep both in view, side by side."
	room, err := url.Parse(address)
	isRoom := err == nil && room.Host != ""
	switch hitch {
	case match.NoServer:
		return notice{"No server to meet at", fmt.Sprintf("Players meet through a small server, and none answers at\n%s. Start it there with\n%s\nand the game will go on by itself.", room.Host, ui.Key(serverCommand(room))), ui.Orange}
	case match.NoPeer:
		if !isRoom {
			return notice{"Waiting for a player", "Nothing has come from " + address + ". Start the demo there, with this machine as its -peer, and let UDP through any firewall.", ui.Gold}
		}
		return notice{"Waiting for a player", "Choose Online in a second window, or on another device. " + sideBySide + "\nThe room is " + address, ui.Gold}
	case match.Unreachable:
		return notice{"Cannot reach them", "Somebody has come, but nothing gets through. They must keep the game in view, and be on your network. Between two networks, both need the stun flag.", ui.Orange}
	case match.PeerAsleep:
		return notice{"Their game is asleep", "The other player is here, but their tab is hidden. The game begins when they bring it to the front. " + sideBySide, ui.Gold}
	case match.PeerQuiet:
		return notice{"They have gone quiet", "The other player's tab is hidden, or the network is down. In a few seconds you play on without them.", ui.Gold}
	case match.PeerLeft:
		return notice{"The other player is away", "Play on: they can come back at any time.", ui.Gold}
	case match.CatchingUp:
		return notice{"Catching up", "The game went on while this one was hidden, or too slow. Keep it in view, and you will be back in a moment. If not, make its window smaller.", ui.Cyan}
	case match.NoSeat:
		return notice{"Both suits are taken", "You are watching, and get the first that is free.", ui.Cyan}
	default:
		return notice{}
	}
}

// serverCommand starts a server for a room.
func serverCommand(room *url.URL) string {
	const command = "go run ./cmd/ballast signal"
	switch local := room.Hostname() == "127.0.0.1" || room.Hostname() == "localhost"; {
	case room.Port() == "" || local && room.Port() == signalPort:
		return command
	case local:
		return command + " -listen " + room.Host
	default:
		return command + " -listen :" + room.Port()
	}
}

// explain says in a player's words why a match has ended or could not begin. The error itself goes to the console.
func explain(err error) string {
	fmt.Fprintln(os.Stderr, "demo:", err)
	var desync *netplay.DesyncError
	switch {
	case errors.Is(err, netplay.ErrVersion), errors.Is(err, netplay.ErrConfig), errors.Is(err, netplay.ErrStartState):
		return "The other player has another version of the demo. Both load the newest, and try again."
	case errors.Is(err, netplay.ErrNoSeat):
		return "Two are playing there already. Try again when one has left."
	case errors.As(err, &desync):
		return "The two games fell out of step, which is a bug. The console has the details."
	default:
		return "That did not work. The console has the details."
	}
}

// lobby is what an online match shows over its world.
type lobby struct {
	match  *match.Online
	seated int // frames since the player got their seat
}

func (l *lobby) update() {
	l.seated++
	if l.waiting() || l.match.Hitch() == match.NoSeat {
		l.seated = 0
	}
}

// waiting reports whether there is nothing to play or to watch.
func (l *lobby) waiting() bool {
	switch l.match.Hitch() {
	case match.NoHitch, match.PeerQuiet, match.PeerLeft, match.NoSeat:
		return false
	default:
		return true
	}
}

func (l *lobby) notice() notice { return noticeOf(l.match.Hitch(), l.match.Address()) }

func (l *lobby) suit() assets.Suit { return assets.Suit(l.match.Players()[0]) }

func (l *lobby) String() string {
	if n := l.notice(); n != (notice{}) {
		return n.heading + ". " + strings.NewReplacer("\n", " ", ui.Key("")[:1], "").Replace(n.advice)
	}
	return l.whose()
}

func (l *lobby) whose() string {
	name, _ := suitColour(l.suit())
	return "Your suit is " + strings.ToLower(name)
}

func suitColour(suit assets.Suit) (name string, tint ui.Color) {
	if suit == assets.Green {
		return "Green", ui.Green
	}
	return "Orange", ui.Orange
}

// draw draws within the part of the canvas that shows the world.
func (l *lobby) draw(c ui.Canvas, stage geom.Rect) {
	switch n := l.notice(); {
	case l.waiting():
		c.Fill(stage, ui.Black.Faded(0.7))
		l.drawWaiting(c, stage, n)
	case n != notice{}:
		c.Label(n.heading+".\n"+n.advice, geom.V(stage.Center().X, stage.Max.Y*0.22), n.tint)
	case l.seated < welcomeFrames:
		_, tint := suitColour(l.suit())
		half := c.Width(l.whose())/2 + 26
		panel := geom.R(-half, 0, half, 40).Add(geom.V(stage.Center().X, stage.Max.Y*0.2))
		c.Panel(panel, tint)
		drawSuit(c, l.suit(), panel.Min.Add(geom.V(20, 20)), ui.White)
		c.Text(l.whose(), panel.Min.Add(geom.V(42, 16)), tint)
	}
}

// drawWaiting draws the two astronauts, the line between them, and the notice.
func (l *lobby) drawWaiting(c ui.Canvas, stage geom.Rect, n notice) {
	const padding, picture, heading, reach, dots = 12, 44, 26, 52, 7
	half := min(stage.Size().X/2-6, 170)
	lines := c.Wrap(n.advice, 2*(half-padding))
	height := 2*padding + picture + heading + float64(len(lines)*(ui.LineHeight+1))
	panel := geom.R(-half, -height/2, half, height/2).Add(stage.Center())
	c.Fill(panel.Grow(-1), ui.Black)
	c.Outline(panel, ui.Slate)

	at := geom.V(panel.Center().X, panel.Min.Y+padding+16)
	drawSuit(c, l.suit(), at.Sub(geom.V(reach, 0)), ui.White)
	drawSuit(c, 1-l.suit(), at.Add(geom.V(reach, 0)), ui.Slate)
	for i := range dots {
		tint := ui.Navy
		if i == int(ebiten.Tick()/8)%dots {
			tint = n.tint
		}
		c.Fill(geom.R(-2, -2, 2, 2).Add(at.Add(geom.V(float64(i-dots/2)*9, 0))), tint)
	}
	at.Y = panel.Min.Y + padding + picture
	c.Heading(n.heading, at, 2, n.tint)
	for i, line := range lines {
		c.Centred(line, at.Add(geom.V(0, float64(heading+i*(ui.LineHeight+1)))), ui.Grey)
	}
}

// drawSuit draws an astronaut at twice the size, about a point.
func drawSuit(c ui.Canvas, suit assets.Suit, centre geom.Vec2, tint ui.Color) {
	c.Scale *= 2
	c.Sprite(assets.Astronaut(suit, assets.Idle, int(ebiten.Tick()/36)), centre.Scale(0.5).Sub(geom.V(8, 8)), tint)
}
