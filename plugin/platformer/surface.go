package platformer

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Tolerances.
const (
	hair    = 1.0 / 1024 // px: too little to see, and well above what the engine counts as a graze
	parting = 1.0        // px/s: two things that move apart any slower are still together
	still   = 1e-6       // px/s: a change of velocity that only rounding asks for
	askew   = 1e-6       // by which a normal may be off through rounding
)

// rise returns how far a surface climbs for each px to the right.
func (c *character) rise(normal geom.Vec2) float64 { return -normal.Dot(c.right) / normal.Dot(c.up) }

// along returns the way along a surface that goes one px to the right.
func (c *character) along(normal geom.Vec2) geom.Vec2 { return c.right.Add(c.up.Scale(c.rise(normal))) }

func (c *character) isGround(normal geom.Vec2) bool {
	return normal.Dot(c.up) > askew && math.Abs(c.rise(normal)) <= c.tuning.MaxSlope+askew
}

func (c *character) isSlope(normal geom.Vec2) bool {
	return c.isGround(normal) && math.Abs(c.rise(normal)) > askew
}

// isCeiling reports whether a surface overhangs by 45 degrees or more.
func (c *character) isCeiling(normal geom.Vec2) bool { return normal.Dot(c.up) < askew-math.Sqrt2/2 }

// isSteep reports whether a surface is a slope too steep to stand on. The side
// of a loose ball is not: that is for pushing.
func (c *character) isSteep(piece *plugin.Piece, normal geom.Vec2) bool {
	if normal.Dot(c.up) <= askew || c.isGround(normal) {
		return false
	}
	other, _ := c.physics.Body(piece.Entity)
	return piece.Tile || !other.Dynamic
}

// sideOf returns the side of a body that a surface with this normal is on.
func sideOf(normal geom.Vec2) components.Direction {
	switch level := math.Abs(normal.X) > math.Abs(normal.Y); {
	case level && normal.X > 0:
		return components.Left
	case level:
		return components.Right
	case normal.Y > 0:
		return components.Up
	}
	return components.Down
}
