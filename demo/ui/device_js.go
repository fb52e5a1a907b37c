package ui

import "syscall/js"

func isTouchDevice() bool {
	window := js.Global()
	return window.Get("matchMedia").Truthy() && window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}
