//go:build !js

package app

import "github.com/ballast/ballast/demo/match"

const (
	inBrowser = false
	noDisplay = "cannot open a window, so try -headless -ticks 600"
)

// defaultRoom is at this machine's own server.
func defaultRoom() string { return roomAt("ws", "127.0.0.1") }

// page is the web page around the canvas, which a window lacks.
type page struct{}

func (*page) show(string, bool) {}
func (*page) log(match.Result)  {}
