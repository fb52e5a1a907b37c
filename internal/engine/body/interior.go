package body

import "github.com/ballast/ballast/geom"

// FrameHolds reports whether a point, from the body's origin and in its axes, is in its frame.
func (b *Body) FrameHolds(local geom.Vec2) bool { return b.options.Frame.Area.Contains(local) }
