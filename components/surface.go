package components

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// MaterialData is what a shape is made of. A contact takes the geometric mean
// of the two frictions and the larger restitution.
type MaterialData struct {
	Friction    float64 // 0 is frictionless
	Restitution float64 // from 0, no bounce, to 1, elastic
	Density     float64 // mass a px²; 0 means 1/256, so a 16 px crate weighs 1
}

// Wood returns the default material.
func Wood() MaterialData { return MaterialData{Friction: 0.5} }

// Ice returns a slippery material.
func Ice() MaterialData { return MaterialData{Friction: 0.005, Density: 1.5 / 256} }

// Rubber returns a bouncy material with a strong grip.
func Rubber() MaterialData { return MaterialData{Friction: 1, Restitution: 0.8, Density: 2.0 / 256} }

// Stone returns a rough, heavy material.
func Stone() MaterialData { return MaterialData{Friction: 0.8, Density: 4.0 / 256} }

// Steel returns a very heavy material.
func Steel() MaterialData { return MaterialData{Friction: 0.3, Density: 12.0 / 256} }

// LayersData puts a shape on any of 64 layers. Two shapes meet only if each is
// a member of a layer in the other's mask, so a Mask of 0 meets nothing.
type LayersData struct {
	Member uint64
	Mask   uint64
}

// AllLayers is the mask that meets everything.
const AllLayers uint64 = math.MaxUint64

// Direction is the way that a face looks. Directions combine with |.
type Direction uint8

// The directions. A platform that faces Up blocks what comes from above.
const (
	Up    = Direction(shape.Up)
	Down  = Direction(shape.Down)
	Left  = Direction(shape.Left)
	Right = Direction(shape.Right)
)

// These hold for each of a body's shapes and tiles that has no setting of its own.
var (
	// Material is what the body is made of. The default is [Wood].
	Material = named("Material", Wood())

	// Layers says what the body meets. By default it is a member of the first
	// layer, and meets all.
	Layers = named("Layers", LayersData{Member: 1, Mask: AllLayers})

	// OneWayPlatform makes the body block on the given faces only, and only a
	// body that was wholly outside that face. The default is [Up].
	OneWayPlatform = named("OneWayPlatform", Up)

	// SurfaceVel makes the body a conveyor: friction treats its surface as
	// moving at this velocity.
	SurfaceVel = named("SurfaceVel", geom.Vec2{})
)
