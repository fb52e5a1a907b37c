package main

import (
	"strings"
	"syscall/js"
)

// pageQuery returns what follows the question mark in the page's address.
func pageQuery() string {
	location := js.Global().Get("location")
	if !location.Truthy() { // as under Node
		return ""
	}
	return strings.TrimPrefix(location.Get("search").String(), "?")
}
