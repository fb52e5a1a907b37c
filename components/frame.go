package components

import "github.com/ballast/ballast/geom"

// FrameData is a frame of reference: a ship's interior, or any zone.
//
// A dynamic body whose [Pos] is within Area feels the frame's gravity instead
// of the world's, and its drag, speed cap, locks and sleep are relative to the
// frame. It shares the frame's thrust and drag, but not its collisions.
// Entering and leaving keep its velocity in the world. Writing its [Vel] counts
// as pushing off from the ship, which recoils, so walking and jumping propel
// nothing; a [Force] or an impulse comes from outside.
//
// A frame turns with its body: Area and Gravity are in that body's axes, and a
// passenger with no [Angle] is upright in them.
//
// Where frames overlap, the highest Priority wins, then the smallest area,
// then the oldest entity. A frame that can move takes in no body that has a
// frame of its own, and a tilemap only if it holds all of it.
type FrameData struct {
	Area     geom.Rect // from the entity's Pos; with no size, the frame holds nothing unless it has [Rooms]
	Gravity  geom.Vec2 // px/s²; zero for a top-down deck
	Priority int64
}

var (
	// Frame makes an entity with a [Pos] a frame of reference. It needs no collider.
	Frame = named("Frame", FrameData{})

	// Mount fixes an entity to the body with the given id, as a terminal or a
	// lift is fixed to its ship. Its Pos is still in the world, and follows the
	// carrier's. With a [Vel] it is kinematic, and moves at that velocity
	// relative to the carrier and in its axes; a [Spin] is relative too. It turns with the
	// carrier, which may be a mount itself. Its solid parts act as the carrier's own, though
	// a crush can force them through a wall. A mount does nothing if its carrier is gone,
	// or if the mounts form a circle.
	Mount = named("Mount", ID(0))
)
