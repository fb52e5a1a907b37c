//go:build !js

package webrtc_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/internal/network/matchbox"
	"github.com/ballast/ballast/internal/test/testenv"
	"github.com/ballast/ballast/plugin/netplay/internal/arena"
)

func TestChromiumAgainstNative(t *testing.T) {
	if testing.Short() {
		t.Skip("builds WebAssembly and starts a browser")
	}
	const ticks = 300 // as in testdata/browser
	chromium := testenv.Tool(t, "chromium")
	page, output := servePage(t)
	want := arena.Describe(ticks, arena.Offline(2, ticks))
	// Whoever is in the room first makes the offer.
	for _, first := range []string{"native", "browser"} {
		t.Run(first+" first", func(t *testing.T) {
			address, _ := signalling(t)
			if first == "browser" {
				awaitArrival(t, address, func() { openInChromium(t, chromium, page, address) })
			}
			room := join(t, address)
			if first == "native" {
				openInChromium(t, chromium, page, address)
			}
			if got, err := arena.New(2).Play(room, ticks); got != want {
				t.Errorf("native: %q, %v, %v; want %q", got, err, room.Err(), want)
			}
			select {
			case got := <-output:
				if got != want {
					t.Errorf("browser: %q, want %q", got, want)
				}
			case <-time.After(2 * time.Minute):
				t.Error("the browser never finished")
			}
		})
	}
}

// awaitArrival stands in a room until start has brought someone else into it.
func awaitArrival(t *testing.T, room string, start func()) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	doorman, err := matchbox.Dial(ctx, room)
	if err != nil {
		t.Fatal(err)
	}
	defer doorman.Close()
	start()
	if event, err := doorman.Next(ctx); event.NewPeer == "" {
		t.Fatalf("got %+v, %v", event, err)
	}
}

// servePage builds testdata/browser and serves it. The channel gets what the program printed, once it ends.
func servePage(t *testing.T) (address string, output <-chan string) {
	t.Helper()
	goTool, wasm := testenv.Tool(t, "go"), filepath.Join(t.TempDir(), "game.wasm")
	build := exec.Command(goTool, "build", "-o", wasm, "./testdata/browser")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	root, err := exec.Command(goTool, "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	mux, posted := http.NewServeMux(), make(chan string, 1)
	for path, file := range map[string]string{
		"/{$}":          "testdata/browser/index.html",
		"/game.wasm":    wasm,
		"/wasm_exec.js": filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"),
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	mux.HandleFunc("POST /output", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a cut body fails the comparison
		posted <- string(body)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL, posted
}

func openInChromium(t *testing.T, chromium, page, room string) {
	t.Helper()
	profile, err := os.MkdirTemp("", "ballast-chromium") //nolint:usetesting // t.TempDir fails if a child process still writes
	if err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile,
		// Stay on this machine: no name lookups, and no multicast to announce candidates.
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	browser := exec.CommandContext(t.Context(), chromium, append(args, page+"/?room="+url.QueryEscape(room))...)
	browser.Cancel = func() error { return browser.Process.Signal(os.Interrupt) }
	browser.WaitDelay = 5 * time.Second
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = browser.Wait() // it was interrupted
		_ = os.RemoveAll(profile)
	})
}
