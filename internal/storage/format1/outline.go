package format1

// A column of colliders has two sparse columns beside it, for what a Part cannot hold. Their
// names are "@", one of these, ":" and its own name, such as "@Outlines:Collider".
const (
	AnglesAnnex   = "Angles"   // a list of PartAngle for each collider with a turned part
	OutlinesAnnex = "Outlines" // a list of OutlinePoint for each collider with a polygon or a polyline
)

// PartAngle turns one part of a collider about its centre. They come in the order of the parts.
type PartAngle struct {
	Part  uint32
	Angle float64
}

// OutlinePoint is a point of a part that is a polygon, which is closed, or a polyline. They
// come in the order of the parts, and then of the outline. The Part itself holds the box around them.
type OutlinePoint struct {
	Part   uint32
	Closed bool
	At     Vec2 // from the part's centre, before it is turned
}
