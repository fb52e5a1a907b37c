package main_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
)

// site returns the folder that `web -out` writes, which it builds on first use.
func site(t *testing.T) string {
	t.Helper()
	if os.Getenv("BALLAST_BROWSER") == "" {
		t.Skip("it draws the demo in a browser with no GPU: run make browser")
	}
	folder := filepath.Join(programs, "site")
	if _, err := os.Stat(folder); err != nil {
		if output, err := command(t, build(t, "./web"), "-out", folder).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	return folder
}

func serve(t *testing.T, handler http.Handler) (address string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func serveSite(t *testing.T) (address string) { return serve(t, http.FileServer(http.Dir(site(t)))) }

// leftAlone reports whether the last match that a tab has left ended as one does that nobody plays.
func leftAlone(t tab) bool {
	t.Helper()
	var got match.Result
	for _, line := range t.console[t.session] {
		_, _ = fmt.Sscanf(line, "tick %d checksum %x", &got.Tick, &got.Checksum) // other lines change nothing
	}
	m, err := match.Open(match.Options{}, func(int) game.Input { return game.Input{} })
	for err == nil && m.World().Physics.Tick() < got.Tick {
		err = m.Update()
	}
	if err != nil || got.Tick == 0 {
		t.Fatalf("%v, with the console %q", err, t.console[t.session])
	}
	return m.Result() == got
}

func TestInBrowserAPhoneIsPlayedByTouch(t *testing.T) {
	var ( // on a screen of 390 by 844
		play, gallery   = point{195, 610}, point{195, 800}
		stick, right    = point{75, 725}, point{120, 725}
		pause, leave    = point{118, 817}, point{348, 817}
		debug, stepBack = point{270, 817}, point{20, 12}
		nextScene       = point{365, 25}
	)
	address := serveSite(t)
	phone := newBrowser(t).open(address+"/?utm_source=news&level=3&fbclid="+strings.Repeat("x", 13000), 390, 844, true)
	phone.sees("^Menu")
	for _, steering := range []bool{false, true} {
		phone.tap(play)
		phone.sees("^Playing")
		if steering {
			phone.touch("touchStart", stick)
			phone.touch("touchMove", right)
			phone.waitFrames(4)
			phone.touch("touchCancel")
		}
		phone.tap(pause)
		phone.sees("^Paused")
		phone.tap(leave)
		phone.sees("^Menu")
		if leftAlone(phone) == steering {
			t.Errorf("with a thumb on the stick: %v, the game was played: %v", steering, !steering)
		}
	}

	// The inspector stops the game, and the game's own button starts it again.
	phone.tap(play)
	phone.sees("^Playing")
	phone.tap(debug)
	phone.tap(stepBack)
	phone.sees("^Paused")
	phone.tap(pause)
	phone.sees("^Playing")
	phone.tap(leave)
	phone.sees("^Menu")

	phone.tap(gallery)
	first := phone.sees("^Gallery: .*")
	phone.tap(nextScene)
	phone.until(fmt.Sprintf(`String(document.querySelector("#screen").textContent != %q)`, first), "true")
	phone.tap(leave)
	phone.sees("^Menu: Gallery")

	phone.resize(844, 390)
	phone.waitFrames(4)
	phone.tap(point{190, 340}) // Play, on its side
	phone.sees("^Playing")
}

func TestInBrowserTwoPeersMeetThroughTheMenu(t *testing.T) {
	address := serveSite(t)
	signalling := await(t, command(t, build(t, "../cmd/ballast"), "signal", "-listen=127.0.0.1:0"), regexp.MustCompile(`127\.0\.0\.1:\d+`))
	var up atomic.Bool
	gate := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			http.Error(w, "not yet", http.StatusServiceUnavailable)
			return
		}
		httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: signalling}).ServeHTTP(w, r)
	}))
	b := newBrowser(t)

	// The address tells the menu where the server is. The windows are small, since software draws them.
	atOnline := func() tab {
		peer := b.open(address+"/?room=ws"+strings.TrimPrefix(gate, "http")+"/test", 480, 270, false)
		peer.sees("^No server")
		peer.press("Escape")
		peer.sees("^Menu: Play")
		peer.press("ArrowRight")
		peer.sees("^Menu: Two players")
		peer.press("ArrowRight")
		peer.sees("^Menu: Online")
		return peer
	}
	first, second := atOnline(), atOnline()
	first.press("Enter")
	first.sees("^No server.*ballast signal")
	up.Store(true)
	first.sees("^Waiting for a player")

	first.setHidden(true)
	first.until("document.title", "^Come back")
	second.press("Enter")
	second.sees("their tab is hidden")
	first.setHidden(false)
	together := func() {
		t.Helper()
		if a, b := first.sees("^Your suit is .*"), second.sees("^Your suit is .*"); a == b {
			t.Errorf("both are told %q", a)
		}
	}
	together()

	second.setHidden(true)
	first.sees("^The other player is away")
	second.setHidden(false)
	together()

	first.press("Escape")
	first.sees(`^Menu: Online\. $`)
	second.sees("^The other player is away")
}

func TestInBrowserLoadingSaysHowItGoes(t *testing.T) {
	folder := site(t)
	packed, err := os.ReadFile(filepath.Join(folder, "demo.wasm.gz"))
	if err != nil {
		t.Fatal(err)
	}
	// servePacked is the site with another way of sending the program.
	servePacked := func(send http.HandlerFunc) string {
		mux := http.NewServeMux()
		mux.Handle("/", http.FileServer(http.Dir(folder)))
		mux.Handle("/demo.wasm.gz", send)
		return serve(t, mux)
	}
	cut := make(chan struct{})
	missing := servePacked(http.NotFound)
	broken := servePacked(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(packed[:len(packed)/2])
		select {
		case <-cut:
		case <-r.Context().Done():
		}
	})
	labelled := servePacked(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(packed)
	})

	page := newBrowser(t).open(missing, 480, 270, false)
	page.sees("^The demo could not be loaded")
	page.do("Page.navigate", params{"url": broken})
	page.sees(`^Loading: [1-9]\d% of \d+\.\d MB`)
	close(cut)
	page.sees("^The demo could not be loaded")
	page.do("Page.navigate", params{"url": labelled + "/?players=3"})
	page.sees("^The demo cannot start: .*give 1 or 2")

	page.do("Page.navigate", params{"url": labelled + "/?players=2&debug"})
	page.sees("^Playing")
	page.press("Escape")
	page.sees("^Menu")
}
