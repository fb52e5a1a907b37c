package main_test

import (
	"fmt"
	"net"
	"net/url"
	"regexp"
	"testing"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/internal/test/testenv"
)

const onlineTicks = 180

// offlineResult plays the scripts of both peers in this process.
func offlineResult(t *testing.T) string {
	t.Helper()
	w, err := game.New(2)
	if err != nil {
		t.Fatal(err)
	}
	var tick uint64
	w.Controls = func(player int) game.Input { return game.Drill(player, tick) }
	for tick = 1; tick <= onlineTicks; tick++ {
		w.Physics.Step()
	}
	return match.Result{Tick: onlineTicks, Checksum: w.Physics.Checksum()}.String()
}

func freeUDPAddresses(t *testing.T) (addresses [2]string) {
	t.Helper()
	for i := range addresses {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = socket.Close() }()
		addresses[i] = socket.LocalAddr().String()
	}
	return addresses
}

func TestTwoProcessesAgreeOverUDP(t *testing.T) {
	build(t, "../demo")
	addresses, ticks := freeUDPAddresses(t), fmt.Sprint("-ticks=", onlineTicks)
	first := start(t, demo(t, "-headless", ticks, "-listen", addresses[0], "-peer", addresses[1], "-player=0"))
	second := start(t, demo(t, "-headless", ticks, "-listen", addresses[1], "-peer", addresses[0], "-player=1"))
	if a, b, want := first(), second(), offlineResult(t); a != want || b != want {
		t.Errorf("the peers ended with %q and %q, and an offline run with %q", a, b, want)
	}
}

func TestBrowserAgreesWithANativePeerOverWebRTC(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the demo for the browser")
	}
	testenv.Tool(t, "chromium")
	address := await(t, command(t, build(t, "./web"), "-listen=127.0.0.1:0"), regexp.MustCompile(`http://127\.0\.0\.1:\d+/`))
	server := await(t, command(t, build(t, "../cmd/ballast"), "signal", "-listen=127.0.0.1:0"), regexp.MustCompile(`ws://127\.0\.0\.1:\d+/`))
	room, ticks := server+"test", fmt.Sprint(onlineTicks)

	page := address + "?" + url.Values{"headless": {""}, "ticks": {ticks}, "room": {room}}.Encode()

	native := start(t, demo(t, "-headless", "-ticks", ticks, "-room", room, "-loopback"))
	browser := chromium(t, "--enable-logging=stderr", page) // where the page's console goes
	inBrowser := await(t, browser, regexp.MustCompile(resultLine.String()+`|demo: .*`))
	if a, want := native(), offlineResult(t); a != want || inBrowser != want {
		t.Errorf("the native peer ended with %q, the browser with %q, and an offline run with %q", a, inBrowser, want)
	}
}
