//go:build !js

package ui

func isTouchDevice() bool { return false }
