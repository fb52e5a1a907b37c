//go:build !js

package main

func pageQuery() string { return "" }
