package match_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/internal/network/matchbox"
)

// until updates some matches until the first has a hitch.
func until(t *testing.T, want match.Hitch, running ...*match.Online) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); running[0].Hitch() != want; time.Sleep(4 * time.Millisecond) {
		for _, m := range running {
			run(t, m, 1)
		}
		if time.Now().After(deadline) {
			t.Fatalf("the hitch is %d, and never %d", running[0].Hitch(), want)
		}
	}
}

func TestEachHitchIsNamed(t *testing.T) {
	var up atomic.Bool
	rooms := matchbox.NewServer(1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			http.Error(w, "not yet", http.StatusServiceUnavailable)
			return
		}
		rooms.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	room := "ws" + strings.TrimPrefix(server.URL, "http") + "/test"
	enter := func() *match.Online {
		m := open(t, match.Options{Room: room, Loopback: true}).(*match.Online)
		t.Cleanup(func() { _ = m.Close() })
		return m
	}

	a := enter()
	until(t, match.NoServer, a)
	up.Store(true)
	until(t, match.NoPeer, a)

	// This peer's answer leads nowhere.
	stranger, err := matchbox.Dial(t.Context(), room)
	if err != nil {
		t.Fatal(err)
	}
	call, err := stranger.Next(t.Context())
	if err != nil || call.Signal == nil {
		t.Fatalf("got %+v, %v", call, err)
	}
	if err := stranger.Send(t.Context(), call.Signal.Sender, matchbox.Signal{Answer: "no address"}); err != nil {
		t.Fatal(err)
	}
	until(t, match.Unreachable, a)
	stranger.Close()
	until(t, match.NoPeer, a)

	b := enter()
	until(t, match.PeerAsleep, a)
	until(t, match.NoHitch, a, b)
	until(t, match.NoHitch, b, a)
	if a.Players()[0] == b.Players()[0] {
		t.Errorf("both are player %d", a.Players()[0])
	}
	until(t, match.PeerQuiet, a)
	until(t, match.NoHitch, a, b)

	c := enter()
	until(t, match.NoSeat, c, a, b)
	if err := b.Close(); err != nil {
		t.Fatal(err)
	}
	until(t, match.PeerLeft, a, c)
	until(t, match.NoHitch, c, a)
	until(t, match.NoHitch, a, c)
}
