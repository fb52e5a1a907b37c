package netplay_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/internal/arena"
	"github.com/ballast/ballast/plugin/netplay/memnet"
	"github.com/ballast/ballast/plugin/rollback"
)

var soakTicks = flag.Uint64("soak", 2000, "how many `ticks` TestFourPeersOnABadNetwork plays")

func lan() memnet.Conditions { return memnet.Conditions{Latency: 20 * ms} }

func bad() memnet.Conditions { return memnet.Conditions{Latency: 150 * ms, Jitter: 50 * ms, Loss: 0.1} }

func TestFourPeersOnABadNetwork(t *testing.T) {
	ticks := *soakTicks
	if testing.Short() {
		ticks = 100
	}
	m := newMatch(t, 4, bad())
	peers := m.fill(netplay.Config{InputDelay: 2})
	m.matchOffline(ticks)
	for _, p := range peers {
		stats := p.Session.Stats()
		if stats.Rollbacks < ticks/20 || len(p.events) > 4+int(ticks/1000) || arena.Hero.Get(p.Hero(0)).Shots == 0 {
			t.Errorf("%s had %+v and %v", p.name, stats, p.events)
		}
		t.Logf("%s: %+v", p.name, stats)
	}
}

func TestLocalPlayersSpectatorsAndLockstepMatchOffline(t *testing.T) {
	configs := []netplay.Config{{Lockstep: true, InputDelay: 4}, {}, {Window: 2, InputDelay: 5}}
	if testing.Short() {
		configs = configs[:1]
	}
	for _, config := range configs {
		m := newMatch(t, 8, memnet.Conditions{Latency: 30 * ms, Jitter: 10 * ms, Loss: 0.05, Duplication: 0.1, Reordering: 0.1})
		anySeat := m.add("any", config)
		config.Spectate = true
		m.add("watcher", config)
		config.Spectate, config.Local = false, []int{7, 0, 2}
		couch := m.add("couch", config)
		config.Local = []int{1, 3, 5, 6}
		m.add("other couch", config)
		m.matchOffline(200)
		if got := fmt.Sprint(anySeat.Session.Local(), couch.Session.Local()); got != "[4] [0 2 7]" {
			t.Errorf("local players %s", got)
		}
		if input, ok := couch.Session.InputAt(4, 150); !ok || input != arena.Script(4, 150) {
			t.Errorf("the record has %v, %v", input, ok)
		}
		if rollbacks := couch.Session.Stats().Rollbacks; config.Lockstep && rollbacks > 0 {
			t.Errorf("lockstep rolled back %d times", rollbacks)
		}
	}
}

func TestAStalledSessionIsCorrected(t *testing.T) {
	m := newMatch(t, 2, lan())
	peers := m.fill(netplay.Config{})
	a := peers[0]
	m.run(100)
	for b := peers[1].Physics; arena.Script(1, b.Tick()).Run == arena.Script(1, b.Tick()+1).Run; {
		m.run(1) // until B is about to turn
	}
	m.network.SetConditions("B", "A", memnet.Conditions{Loss: 1})
	m.run(60)
	stalled, before := a.Physics.Tick(), a.Session.Stats()
	if before.Predicted != 8 || before.Stalls == 0 || a.Physics.Checksum() == arena.Offline(2, stalled) {
		t.Fatalf("want a stall on a wrong prediction, got %+v", before)
	}
	m.network.SetConditions("B", "A", memnet.Conditions{})
	if err := errors.Join(peers[1].Session.Poll(), a.Session.Poll()); err != nil {
		t.Fatal(err)
	}
	if a.Physics.Tick() != stalled || a.Physics.Checksum() != arena.Offline(2, stalled) {
		t.Fatalf("tick %d was not corrected", stalled)
	}
	m.matchOffline(stalled + 50)
}

func TestADroppedPlayerRejoins(t *testing.T) {
	m := newMatch(t, 3, lan())
	peers := m.fill(netplay.Config{})
	a, b, c := peers[0], peers[1], peers[2]
	m.agree(195, a)
	m.connect(c, b, memnet.Conditions{Loss: 1})
	m.run(3)
	m.connect(c, a, memnet.Conditions{Loss: 1})
	m.agree(800, a, b)
	left := a.saw(netplay.Left, 2)
	if len(left) != 1 || !slices.Equal(left, b.saw(netplay.Left, 2)) || len(a.saw(netplay.Interrupted, 2)) != 1 {
		t.Fatalf("A saw %v\nB saw %v", a.events, b.events)
	}
	if _, ok := a.Session.InputAt(2, left[0]+1); ok || a.Session.Present(2) || a.Session.Input(2) != (arena.Input{}) {
		t.Fatal("the leaver is still playing")
	}

	m.connect(c, a, lan())
	m.connect(c, b, lan())
	m.agree(1000, a, b)
	m.agree(1100, a, b, c)
	if input, _ := a.Session.InputAt(2, 1100); !c.Session.Present(0) || input != arena.Script(2, 1100) || len(c.saw(netplay.Reloaded, -1)) != 1 {
		t.Fatalf("C saw %v", c.events)
	}
}

func TestLateComersStartFromASnapshot(t *testing.T) {
	m := newMatch(t, 2, bad())
	host := m.add("host", netplay.Config{MinPlayers: 1})
	m.agree(500, host)
	guest, watcher := m.add("guest", netplay.Config{}), m.add("watcher", netplay.Config{Spectate: true})
	m.agree(1000, host, guest, watcher)
	got := fmt.Sprint(guest.Session.State(), watcher.Session.State(), guest.Session.Local(), host.Session.Present(1))
	if got != "playing following [1] true" || len(watcher.saw(netplay.Reloaded, -1)) != 1 {
		t.Fatalf("%s, after %v", got, watcher.events)
	}
	guest.Session.Close()
	m.run(30)
	if !errors.Is(guest.err, netplay.ErrClosed) || host.Session.Present(1) {
		t.Fatalf("after a goodbye: %v, %v", guest.err, host.events)
	}
}

func TestAPlantedDesyncIsLocated(t *testing.T) {
	m := newMatch(t, 4, bad())
	peers := m.fill(netplay.Config{})
	cheat := peers[2]
	cheat.Physics.AddSystem(plugin.AfterPhysics, "Cheat", func(*ecs.ECS) {
		if cheat.Physics.Tick() == 123 {
			arena.Hero.Get(cheat.Hero(1)).Shots += 1000
		}
	})
	m.run(600)
	for _, p := range peers {
		var desync *netplay.DesyncError
		if !errors.As(p.err, &desync) || desync.Tick != 123 || p != cheat && desync.Peer != cheat.name {
			t.Fatalf("%s ended with %v", p.name, p.err)
		}
		want := fmt.Sprintf("on tick 123: entity %d: Hero.Shots: ", p.Physics.ID(p.Hero(1).Entity()))
		differences, err := rollback.Diff(desync.Local, desync.Remote)
		if err != nil || len(differences) != 1 || !strings.Contains(desync.Error(), want) {
			t.Fatalf("%s: %v; differences %v, %v", p.name, desync, differences, err)
		}
	}
}

func TestConfirmedEventsAreTheOfflineOnes(t *testing.T) {
	const ticks = 300
	describe := func(tick uint64, e plugin.Event) string { return fmt.Sprint(tick, e.Kind, e.A.ID, e.B.ID) }
	var got, want []string
	for offline := arena.New(2); offline.Physics.Tick() < ticks; {
		offline.Physics.Step()
		for _, e := range offline.Physics.Events() {
			want = append(want, describe(offline.Physics.Tick(), e))
		}
	}
	m := newMatch(t, 2, bad())
	m.fill(netplay.Config{})[0].Session.History().OnConfirmed(func(tick uint64, e plugin.Event) {
		if tick <= ticks {
			got = append(got, describe(tick, e))
		}
	})
	m.matchOffline(ticks)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Fatalf("got %v\nwant %v", got, want)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	network := memnet.New(1, memnet.Conditions{Latency: 60 * ms})
	var sessions []*netplay.Session[arena.Input]
	for _, name := range []string{"A", "B"} {
		session, err := netplay.New(emptyWorld(plugin.Config{}), network.Join(name), arena.Script, netplay.Config{Now: network.Now})
		if err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, session)
	}
	frames := func() {
		for range 300 {
			network.Advance(time.Second / 60)
			for _, session := range sessions {
				_, _, _ = session.Update(), session.Stats(), session.Local()
			}
		}
	}
	frames()
	if n := testing.AllocsPerRun(3, frames); n != 0 || sessions[0].Stats().Rollbacks == 0 {
		t.Fatalf("%v allocations in 300 frames, with %+v", n, sessions[0].Stats())
	}
}

func TestAWideWindowBearsALongRoundTripAtFullSpeed(t *testing.T) {
	network := memnet.New(1, memnet.Conditions{Latency: 700 * ms, Jitter: 30 * ms, Loss: 0.05})
	var sessions []*netplay.Session[arena.Input]
	for _, name := range []string{"A", "B"} {
		session, err := netplay.New(emptyWorld(plugin.Config{}), network.Join(name), arena.Script, netplay.Config{Window: 60, Now: network.Now})
		if err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, session)
	}
	confirmedIn := func(frames int) uint64 {
		before := sessions[0].Confirmed()
		for range frames {
			network.Advance(time.Second / 60)
			if err := errors.Join(sessions[0].Update(), sessions[1].Update()); err != nil {
				t.Fatal(err)
			}
		}
		return sessions[0].Confirmed() - before
	}
	confirmedIn(900)
	if got := confirmedIn(600); got < 570 {
		t.Errorf("%d ticks in 600 frames, with %+v", got, sessions[0].Stats())
	}
}

func TestADesyncNamesAComponentBeforeHiddenState(t *testing.T) {
	hidden := rollback.Difference{Component: "@World", Field: "Counters.LastID", A: "6", B: "5"}
	bullet := rollback.Difference{ID: 6, Component: "Bullet", A: "present", B: "absent"}
	for want, differences := range map[rollback.Difference][]rollback.Difference{bullet: {hidden, bullet}, hidden: {hidden}} {
		if got := (&netplay.DesyncError{Differences: differences}).Error(); !strings.Contains(got, want.String()) {
			t.Errorf("the error is %q, and does not name %q", got, want)
		}
	}
}
