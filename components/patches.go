package components

import "github.com/ballast/ballast/geom"

// Patches says where a tilemap's cells came from, so that they can be drawn with their own art. The plugin
// writes it when it splits or welds a body, and it rolls back. A body without it is all its own.
// The simulation does not read it.
var Patches = named("Patches", []Patch(nil))

// Patch is a rectangle of a body as it was first made, which another may now have. It has the empty cells there
// too, whose art may be a back wall. The patches of a welded body can overlap.
type Patch struct {
	Source ID        // the body that first had it, which may be long gone
	Area   geom.Rect // in the source's axes, from its Pos

	// A point p of the source is now at Shift + p turned clockwise by Turns quarter turns, from 0 to 3.
	Shift geom.Vec2
	Turns int

	// Grids holds, for each grid that the source had, the index of the body's that has its tiles, or -1.
	Grids []int
}
