// Package geom is plane geometry that gives the same bits on every platform.
//
// Go may fuse a*b+c into one instruction on some processors, which rounds
// once instead of twice. Every product here is rounded on its own, so gameplay
// code that computes with [Vec2], [Sin], [Cos] and [Atan2] stays in step
// between an arm64 laptop, an amd64 server and a browser.
//
// Lengths are pixels and y points down.
package geom
