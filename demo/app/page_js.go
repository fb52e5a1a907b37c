package app

import (
	"fmt"
	"syscall/js"

	"github.com/ballast/ballast/demo/match"
)

const (
	inBrowser = true
	noDisplay = "this browser cannot draw the demo, which needs WebGL 2"
)

// defaultRoom is where `ballast signal` listens on the machine that served the page.
func defaultRoom() string {
	location, scheme := js.Global().Get("location"), "ws"
	if location.Get("protocol").String() == "https:" {
		scheme = "wss" // a browser lets a secure page use no other
	}
	return roomAt(scheme, location.Get("hostname").String())
}

// page is the web page around the canvas.
type page struct{ shown string }

// show tells the page what is on the screen, and whether somebody else is kept waiting if its tab is hidden.
func (p *page) show(text string, online bool) {
	if text == p.shown {
		return
	}
	p.shown = text
	window := js.Global()
	detail := map[string]any{"detail": map[string]any{"text": text, "online": online}}
	window.Call("dispatchEvent", window.Get("CustomEvent").New("screen", detail))
}

// log puts in the console what a native demo prints when it exits.
func (*page) log(result match.Result) { fmt.Println(result) }
