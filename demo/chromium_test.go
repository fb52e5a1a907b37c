package main_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ballast/ballast/internal/test/testenv"
)

// chromium returns a headless browser with a new profile, which reaches nothing but this machine.
func chromium(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	program := testenv.Tool(t, "chromium")
	profile, err := os.MkdirTemp("", "ballast-chromium") //nolint:usetesting // t.TempDir fails if a child process still writes
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile,
		"--enable-unsafe-swiftshader", // WebGL with no GPU
		// No name lookups, and no multicast to announce candidates.
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return command(t, program, append(flags, args...)...)
}

// params are the arguments of a command in the DevTools protocol.
type params map[string]any

// browser drives Chromium by that protocol, one command at a time.
type browser struct {
	*testing.T
	socket  *websocket.Conn
	calls   int
	console map[string][]string // what each session has logged
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	address := await(t, chromium(t, "--remote-debugging-port=0", "about:blank"), regexp.MustCompile(`ws://127\.0\.0\.1:\d+/devtools/\S+`))
	socket, _, err := websocket.Dial(t.Context(), address, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return &browser{T: t, socket: socket, console: map[string][]string{}}
}

// answer has the fields that the tests read from any command's result.
type answer struct {
	TargetID, SessionID string
	WindowID            int
	Result              struct{ Value json.RawMessage }
}

func (b *browser) call(session, method string, args params) answer {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), patience)
	defer cancel()
	b.calls++
	request := params{"id": b.calls, "method": method, "params": args}
	if session != "" {
		request["sessionId"] = session
	}
	for err := wsjson.Write(ctx, b.socket, request); ; {
		var message struct {
			ID                int
			Method, SessionID string
			Params            struct{ Args []struct{ Value any } }
			Result            answer
			Error             *struct{ Message string }
		}
		if err == nil {
			err = wsjson.Read(ctx, b.socket, &message)
		}
		switch {
		case err != nil || message.Error != nil:
			b.Fatalf("%s: %v, %v", method, err, message.Error)
		case message.ID == b.calls:
			return message.Result
		case message.Method == "Runtime.consoleAPICalled" && len(message.Params.Args) > 0:
			b.console[message.SessionID] = append(b.console[message.SessionID], fmt.Sprint(message.Params.Args[0].Value))
		}
	}
}

// tab is a page in a window of its own.
type tab struct {
	*browser
	session string
	window  int
}

// open shows a page on a screen of a size, which is a phone's if it is worked by touch.
func (b *browser) open(address string, width, height int, touch bool) tab {
	b.Helper()
	target := b.call("", "Target.createTarget", params{"url": "about:blank", "newWindow": true}).TargetID
	t := tab{
		browser: b, window: b.call("", "Browser.getWindowForTarget", params{"targetId": target}).WindowID,
		session: b.call("", "Target.attachToTarget", params{"targetId": target, "flatten": true}).SessionID,
	}
	t.do("Runtime.enable", params{})
	t.do("Emulation.setTouchEmulationEnabled", params{"enabled": touch})
	t.resize(width, height)
	t.do("Page.navigate", params{"url": address})
	return t
}

func (t tab) do(method string, args params) answer {
	t.Helper()
	return t.call(t.session, method, args)
}

// resize makes the display so coarse that one of the demo's pixels is one of the art, which is the least for software to
// draw. The layout is the same.
func (t tab) resize(width, height int) {
	t.Helper()
	t.do("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1.0 / 3, "mobile": true})
}

func (t tab) setHidden(hidden bool) {
	t.Helper()
	state := map[bool]string{true: "minimized", false: "normal"}[hidden]
	t.call("", "Browser.setWindowBounds", params{"windowId": t.window, "bounds": params{"windowState": state}})
}

// read returns the value of a script if it is a string.
func (t tab) read(script string) (text string) {
	t.Helper()
	_ = json.Unmarshal(t.do("Runtime.evaluate", params{"expression": script, "awaitPromise": true}).Result.Value, &text)
	return text
}

// until waits for a script's value to match a pattern, and returns the match.
func (t tab) until(script, pattern string) string {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		text := t.read(script)
		if found := regexp.MustCompile(pattern).FindString(text); found != "" {
			return found
		}
		if time.Now().After(deadline) {
			t.Fatalf("the page says %q, and never %q. Its console has %q", text, pattern, t.console[t.session])
		}
	}
}

// sees waits for the page to say something, on its cover or else for a screen reader.
func (t tab) sees(pattern string) string {
	t.Helper()
	return t.until(`document.querySelector("#cover:not([hidden]) #message, #screen").textContent`, pattern)
}

func (t tab) waitFrames(count int) {
	t.Helper()
	t.read(fmt.Sprintf("(async () => { for (let i = 0; i < %d; i++) await new Promise(requestAnimationFrame) })()", count))
}

func (t tab) press(code string) {
	t.Helper()
	t.do("Input.dispatchKeyEvent", params{"type": "keyDown", "code": code, "key": code})
	t.do("Input.dispatchKeyEvent", params{"type": "keyUp", "code": code, "key": code})
}

// point is a place on the page, in CSS pixels.
type point struct{ x, y int }

// touch sends a touchStart, touchMove, touchEnd or touchCancel, with the fingers that are then down.
func (t tab) touch(kind string, fingers ...point) {
	t.Helper()
	points := []params{}
	for id, finger := range fingers {
		points = append(points, params{"id": id, "x": finger.x, "y": finger.y})
	}
	t.do("Input.dispatchTouchEvent", params{"type": kind, "touchPoints": points})
}

func (t tab) tap(at point) {
	t.Helper()
	t.touch("touchStart", at)
	t.touch("touchEnd")
}
