//go:build !js

package webrtc_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ballast/ballast/internal/network/matchbox"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/internal/arena"
	"github.com/ballast/ballast/plugin/netplay/webrtc"
)

const frame = time.Second / 60

// A match is a game with the default settings. Its clock counts frames, so a busy computer slows it with the network.
type match struct {
	t      *testing.T
	games  []*arena.Arena
	now    time.Time
	events []netplay.EventKind
}

func newMatch(t *testing.T, sites ...*site) *match {
	m := &match{t: t}
	for player, s := range sites {
		game := arena.New(len(sites))
		if err := game.Connect(s.Room, netplay.Config{Local: []int{player}, Now: func() time.Time { return m.now }}); err != nil {
			t.Fatal(err)
		}
		m.games = append(m.games, game)
	}
	return m
}

func (m *match) frame() {
	time.Sleep(frame)
	m.now = m.now.Add(frame)
	for _, game := range m.games {
		if err := game.Session.Update(); err != nil {
			m.t.Fatal(err)
		}
		for _, event := range game.Session.Events() {
			m.events = append(m.events, event.Kind)
		}
	}
}

func (m *match) until(what string, done func() bool) {
	m.t.Helper()
	eventually(m.t, what, func() bool {
		m.frame()
		return done()
	})
}

// together plays until all have confirmed a new tick with every player and one checksum, and returns those.
func (m *match) together() (tick, checksum uint64) {
	m.t.Helper()
	from := m.games[0].Session.Confirmed() + 20
	m.until("playing together", func() bool {
		tick = m.games[0].Session.Confirmed() - min(m.games[0].Session.Confirmed(), 10)
		checksum, _ = m.games[0].Session.ChecksumAt(tick)
		for player, game := range m.games {
			_, present := m.games[0].Session.InputAt(player, tick)
			if theirs, known := game.Session.ChecksumAt(tick); !present || !known || theirs != checksum {
				return false
			}
		}
		return tick >= from
	})
	return tick, checksum
}

func TestAMatchGoesOnThroughAnOutage(t *testing.T) {
	a, b := pair(t, "/room", webrtc.Rig{})
	m := newMatch(t, a, b)
	m.together()
	a.cut.Store(true)
	for range 72 { // 1.2 s
		m.frame()
	}
	a.cut.Store(false)
	m.until("the end of the silence", func() bool {
		return slices.Contains(m.events, netplay.Resumed) || slices.Contains(m.events, netplay.Left)
	})
	tick, checksum := m.together()
	if slices.Contains(m.events, netplay.Left) || checksum != arena.Offline(2, tick) {
		t.Fatalf("the match was broken off; its events were %v", m.events)
	}
}

func TestAPeerReturnsAfterTheServerHasClosedItsSocket(t *testing.T) {
	a, b := pair(t, "/room", webrtc.Rig{ICETimeout: 2 * time.Second})
	m, names := newMatch(t, a, b), slices.Concat(a.Peers(), b.Peers())
	m.together()
	a.cut.Store(true)
	a.setShut(true)
	m.until("losing everything", func() bool {
		return len(a.Peers())+len(b.Peers()) == 0 && a.Err() != nil && slices.Contains(m.events, netplay.Left)
	})
	a.cut.Store(false)
	a.setShut(false)
	m.together()
	m.until("the same names, and no errors", func() bool {
		return slices.Equal(names, slices.Concat(a.Peers(), b.Peers())) && a.Err() == nil && b.Err() == nil
	})
}

// Both sides give up on the connection at about the same time, so their offers may cross.
func TestALostConnectionIsMadeAgainAndItsErrorCleared(t *testing.T) {
	t.Parallel()
	a, b := pair(t, "/room", webrtc.Rig{ICETimeout: 2 * time.Second})
	b.cut.Store(true)
	eventually(t, "a report", func() bool {
		return strings.Contains(fmt.Sprint(a.Err(), b.Err()), "cannot reach peer") && len(a.Peers())+len(b.Peers()) == 0
	})
	b.cut.Store(false)
	exchange(t, "afterwards", a.Room, b.Room)
	eventually(t, "clearing the errors", func() bool { return a.Err() == nil && b.Err() == nil })
}

func TestARestartedServerMakesNoSecondPeer(t *testing.T) {
	t.Parallel()
	a, b := pair(t, "/room", webrtc.Rig{})
	names, sockets := slices.Concat(a.Peers(), b.Peers()), b.sockets.Load()
	a.setShut(true)
	b.setShut(true)
	eventually(t, "news of the loss", func() bool { return a.Err() != nil && b.Err() != nil })
	a.setShut(false)
	b.setShut(false)
	eventually(t, "a new connection", func() bool { return b.sockets.Load() > sockets })
	for i := range 100 {
		exchange(t, fmt.Sprint("message ", i), a.Room, b.Room)
	}
	eventually(t, "the same names, and no errors", func() bool {
		return slices.Equal(names, slices.Concat(a.Peers(), b.Peers())) && a.Err() == nil && b.Err() == nil
	})
}

func TestAGroupThatHasFilledIsNotMatchedAgain(t *testing.T) {
	t.Parallel()
	a, b := pair(t, "/room?next=2", webrtc.Rig{})
	dials := a.dials.Load()
	a.setShut(true)
	eventually(t, "news of the loss", func() bool { return a.Err() != nil })
	// A machine that is still waiting for its group does dial again, and serves as the clock.
	waiting := newSite(t, matchbox.NewServer(1), "/room?next=2")
	waiting.setShut(true)
	waiting.connect(t, webrtc.Rig{})
	eventually(t, "more attempts", func() bool { return waiting.dials.Load() >= 4 })
	exchange(t, "without a server", a.Room, b.Room)
	if a.dials.Load() != dials {
		t.Fatal("it dialled again")
	}
}

func TestConnectWaitsForAServerInTheBackground(t *testing.T) {
	t.Parallel()
	rooms := matchbox.NewServer(1)
	early := newSite(t, rooms, "/room")
	early.setShut(true)
	room, err := webrtc.Connect(early.url, webrtc.Config{Loopback: true})
	if err != nil {
		t.Fatal(err)
	}
	closeAfter(t, room)
	eventually(t, "a report", func() bool { return strings.Contains(fmt.Sprint(room.Err()), "joining "+early.url) })
	early.setShut(false)
	exchange(t, "once it is up", room, join(t, newSite(t, rooms, "/room").url))
	if err := room.Err(); err != nil {
		t.Fatal(err)
	}
	for _, url := range []string{"", "my-game", "127.0.0.1:3536/my-game", "ftp://127.0.0.1/my-game"} {
		if _, err := webrtc.Connect(url, webrtc.Config{Loopback: true}); err == nil || !strings.Contains(err.Error(), "a room is a URL") {
			t.Errorf("%q: %v", url, err)
		}
	}
}

// silentServer has each caller greeted, and then neither reads nor writes until the test ends.
func silentServer(t *testing.T, greet func(http.ResponseWriter, *http.Request) *websocket.Conn) (url string, calls *atomic.Int32) {
	calls = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn := greet(w, r); conn != nil {
			defer func() { _ = conn.CloseNow() }()
		}
		calls.Add(1)
		<-t.Context().Done()
	}))
	t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http") + "/room", calls
}

// echoOnce lets a caller in, and answers its first signal to itself.
func echoOnce(w http.ResponseWriter, r *http.Request) *websocket.Conn {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil
	}
	ctx := context.WithoutCancel(r.Context())
	_ = conn.Write(ctx, websocket.MessageText, []byte(`{"IdAssigned":"me"}`))
	_, _, _ = conn.Read(ctx)
	_ = conn.Write(ctx, websocket.MessageText, []byte(`{"Signal":{"sender":"me","data":{}}}`))
	return conn
}

func TestASilentServerIsDialledAgain(t *testing.T) {
	t.Parallel()
	url, calls := silentServer(t, echoOnce)
	room, err := webrtc.Rig{EchoPeriod: 20 * time.Millisecond}.Connect(url)
	if err != nil {
		t.Fatal(err)
	}
	closeAfter(t, room)
	eventually(t, "a second call", func() bool { return calls.Load() >= 2 })
}

// The server never speaks again, so a call that waited for it would hang the test.
func TestNothingWaitsForASilentServer(t *testing.T) {
	t.Parallel()
	for _, greet := range []func(http.ResponseWriter, *http.Request) *websocket.Conn{
		func(http.ResponseWriter, *http.Request) *websocket.Conn { return nil }, echoOnce,
	} {
		url, calls := silentServer(t, greet)
		room, err := webrtc.Connect(url, webrtc.Config{Loopback: true})
		if err != nil {
			t.Fatal(err)
		}
		eventually(t, "a call", func() bool { return calls.Load() > 0 })
		room.Send("nobody", []byte("lost"))
		if err := room.Close(); err != nil {
			t.Fatal(err)
		}
		<-room.Done()
	}
}

func TestNoPeerCanTakeAnothersName(t *testing.T) {
	t.Parallel()
	url, _ := signalling(t)
	a, b := join(t, url), join(t, url)
	exchange(t, "at first", a, b)
	copier, err := matchbox.Dial(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer copier.Close()
	// Each sends the newcomer an offer. It hands each one's offer to the other.
	offers := map[string]matchbox.Signal{}
	for len(offers) < 2 {
		event, err := copier.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var signal matchbox.Signal
		if event.Signal != nil && json.Unmarshal(event.Signal.Data, &signal) == nil && signal.Offer != "" {
			offers[event.Signal.Sender] = signal
		}
	}
	for to := range offers {
		for from, offer := range offers {
			if from != to {
				_ = copier.Send(t.Context(), to, offer) // if it is lost, no report comes
			}
		}
	}
	eventually(t, "two refusals", func() bool { return strings.Count(fmt.Sprint(a.Err(), b.Err()), "signature") == 2 })
	exchange(t, "afterwards", a, b)
}

func TestAPeerThatNeverAnswersIsReported(t *testing.T) {
	t.Parallel()
	url, _ := signalling(t)
	sleeper, err := matchbox.Dial(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	room, err := webrtc.Rig{Patience: 50 * time.Millisecond}.Connect(url)
	if err != nil {
		t.Fatal(err)
	}
	closeAfter(t, room)
	// Only those who are in the room already call a newcomer, so the sleeper comes again.
	if event, err := sleeper.Next(t.Context()); event.NewPeer == "" {
		t.Fatalf("got %+v, %v", event, err)
	}
	sleeper.Close()
	if sleeper, err = matchbox.Dial(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	eventually(t, "a report", func() bool { return strings.Contains(fmt.Sprint(room.Err()), "cannot reach peer "+sleeper.ID) })
	sleeper.Close()
	eventually(t, "forgetting it", func() bool { return room.Err() == nil })
}
