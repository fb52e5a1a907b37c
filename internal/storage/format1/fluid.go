package format1

// More sparse columns that stand beside one of colliders or of tilemaps, and are named as those of angles are.
// In a tilemap the parts are its kinds of tile, numbered on from grid to grid.
const (
	FluidsAnnex    = "Fluids"    // a list of PartFluid for each collider or tilemap that has a fluid of its own
	OwnEventsAnnex = "OwnEvents" // a list of PartNumber for each tilemap with kinds whose tiles have events of their own
)

// PartFluid fills one part. They come in the order of the parts.
type PartFluid struct {
	Part          uint32
	Density, Drag float64
	Flow          Vec2
}

// PartNumber names one part. They come in the order of the parts.
type PartNumber struct{ Part uint32 }

// OwnEventsColumn is sparse. For each body that touches a tile with events of its own, it has an OwnEvents for each of its contacts.
const OwnEventsColumn = "@OwnEvents"

// OwnEvents says which sides of a contact are such tiles.
type OwnEvents struct{ Mine, Theirs bool }
