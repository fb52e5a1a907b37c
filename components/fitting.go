package components

import "github.com/yohamta/donburi"

// RoomsData says how to tell a tilemap's rooms from the space around it.
type RoomsData struct {
	// Hatch is the widest opening, in px, that still closes a room. A bay or a breach that
	// is wider is outside, with all that it leads to. It counts in whole tiles, up to 256 of them.
	Hatch float64
}

// These follow every edit of the entity's [Tilemap], and do nothing without one.
var (
	// Rooms gives the entity's [Frame] the shape of its tiles and of what they enclose, so that the space beside an
	// L-shaped ship is outside. The frame then needs no Area; one that it has still limits it. The default Hatch is 48 px.
	Rooms = named("Rooms", RoomsData{Hatch: 48})

	// FittedHull tags a body that has the boxes of [TilemapData.Hull], besides any [Collider].
	FittedHull = donburi.NewTag("FittedHull")
)
