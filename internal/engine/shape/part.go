package shape

import (
	"cmp"
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Material is what a shape is made of.
type Material struct {
	Friction, Restitution, Density float64
}

// DefaultDensity makes a 16 px crate weigh 1.
const DefaultDensity = 1.0 / 256

// Layers says which layers a shape is on, and which it meets.
type Layers struct {
	Member, Mask uint64
}

// Meets reports whether each of the two is on a layer that the other meets.
func (l Layers) Meets(other Layers) bool {
	return l.Member&other.Mask != 0 && other.Member&l.Mask != 0
}

// Part is a placed shape with its surface, as a fixture is elsewhere: one child of a collider, or a kind of tile.
type Part struct {
	Shape       // with an Outline, the box around that
	Outline     Outline
	Angle       float64   // by which the Shape is turned; set it with WithAngle
	Offset      geom.Vec2 // of its centre, from the body's origin or the cell's corner
	Material    Material  // counts only with OwnMaterial
	Layers      Layers    // zero means the body's
	SurfaceVel  geom.Vec2 // added to the body's
	Fluid       Fluid     // of a sensor; zero means the body's
	Value       int32
	Blocks      Sides // zero means all
	OwnMaterial bool
	Sensor      bool
	Proxy       bool // stands in for its body's tiles against other tilemaps
	OwnEvents   bool // of a kind of tile: each cell is a surface of its own
}

// Why a part is refused.
var (
	errSize        = errors.New("its width and height must be from 1/256 to 2^27 px")
	errRadius      = errors.New("its radius must be from 0 to half its shorter side")
	errSlope       = errors.New("a slope needs one of the four corners, no radius, and a low end under its high end")
	errOffset      = errors.New("its offset must be within 2^26 px")
	errAngle       = errors.New("its angle must be within 1e15 rad")
	errBlocks      = errors.New("it blocks from a direction that does not exist")
	errSurfaceVel  = errors.New("its surface velocity must be within 2^26 px/s")
	errFriction    = errors.New("friction must be finite and not negative")
	errRestitution = errors.New("restitution must be from 0 to 1")
	errDensity     = errors.New("density must be from 0 to 1e15")
)

// Check returns why m cannot be simulated, or nil.
func (m Material) Check() error {
	switch {
	case !exact.Between(m.Friction, 0, exact.MaxValue):
		return errFriction
	case !exact.Between(m.Restitution, 0, 1):
		return errRestitution
	case !exact.Between(m.Density, 0, exact.MaxMass):
		return errDensity
	}
	return nil
}

// MassOf returns the mass of an area of m.
func (m Material) MassOf(area float64) float64 {
	if m.Density == 0 {
		return float64(area * DefaultDensity)
	}
	return float64(area * m.Density)
}

// Check returns why p cannot be simulated, or nil.
func (p *Part) Check() error {
	const least, most = exact.MinSize / 2, exact.MaxSize / 2
	switch {
	case p.Outline.Exists() && p.Outline.data.Value().fault != nil:
		return p.Outline.data.Value().fault
	case !exact.Between(p.Angle, -MaxAngle, MaxAngle):
		return errAngle
	case !exact.Between(p.Half.X, least, most) || !exact.Between(p.Half.Y, least, most):
		return errSize
	case !exact.Between(p.Radius, 0, min(p.Half.X, p.Half.Y)):
		return errRadius
	case p.Slope > TopRight, p.Slope == NoCorner && p.LowHeight != 0,
		p.Slope != NoCorner && (p.Radius != 0 || !(p.LowHeight >= 0 && p.LowHeight < 2*p.Half.Y)):
		return errSlope
	case !exact.Within(p.Offset, most):
		return errOffset
	case p.Blocks > AllSides:
		return errBlocks
	case !exact.Within(p.SurfaceVel, exact.MaxSpeed):
		return errSurfaceVel
	case p.Fluid.Exists() && !p.Sensor:
		return errSolidFluid
	}
	return cmp.Or(p.Material.Check(), p.Fluid.Check())
}

// MaterialOr returns p's own material, or else its body's.
func (p *Part) MaterialOr(body Material) Material {
	if p.OwnMaterial {
		return p.Material
	}
	return body
}

// LayersOr returns p's own layers, or else its body's.
func (p *Part) LayersOr(body Layers) Layers {
	if p.Layers == (Layers{}) {
		return body
	}
	return p.Layers
}

// WithAngle returns p with its shape at an angle about its own centre. Where an
// upright shape is the same, as a box's is after a quarter turn, it becomes that, at the angle 0.
func (p Part) WithAngle(angle float64) Part {
	rot := RotOf(angle)
	p.Shape, _ = p.Upright()
	if !p.Outline.Exists() {
		p.Shape = p.Turned(rot)
	} else if !rot.IsUpright() {
		p.rot, p.general = rot, true
	}
	p.Angle = angle
	if !p.general && exact.Between(angle, -MaxAngle, MaxAngle) {
		p.Angle = 0
	}
	return p
}

// Extent returns the bounds of p, measured as its offset is.
func (p *Part) Extent() geom.Rect {
	if !p.general {
		return p.UprightBounds(p.Offset)
	}
	bounds := p.Bounds(p.Offset)
	if p.Outline.Exists() { // its pieces may not fill the corners of its turned box
		first := true
		p.eachPiece(func(piece Part) bool {
			if first {
				bounds, first = piece.Bounds(piece.Offset), false
			}
			bounds = bounds.Union(piece.Bounds(piece.Offset))
			return true
		})
	}
	return bounds
}

// Hash folds p into h. What format 1 has no field for counts only where p has it.
func (p *Part) Hash(h hash.Sum) hash.Sum {
	if p.Outline.Exists() {
		h = h.Uint(uint64(p.Outline.data.Value().hash))
	}
	if p.Angle != 0 {
		h = h.Float(p.Angle)
	}
	if p.Fluid.Exists() {
		h = h.Float(p.Fluid.Density).Float(p.Fluid.Drag).Vec(p.Fluid.Flow)
	}
	if p.OwnEvents {
		h = h.Bool(true)
	}
	return p.Material.Hash(h).Vec(p.Half).Float(p.Radius).Float(p.LowHeight).Vec(p.Offset).Vec(p.SurfaceVel).
		Uint(p.Layers.Member).Uint(p.Layers.Mask).
		Uint(uint64(uint32(p.Value))<<16 | uint64(p.Slope)<<8 | uint64(p.Blocks)).
		Bool(p.OwnMaterial).Bool(p.Sensor).Bool(p.Proxy)
}

// Hash folds m into h.
func (m Material) Hash(h hash.Sum) hash.Sum {
	return h.Float(m.Friction).Float(m.Restitution).Float(m.Density)
}
