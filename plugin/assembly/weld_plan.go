package assembly

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// weldTolerance is how far a weld may move a tile to bring it to a cell, in tiles.
const weldTolerance = 0.25

// weldPlan is what a ship will have once a module is welded to it. All is measured from the ship's origin.
type weldPlan struct {
	ship, module body.Options
	piece        Placement
	angle        float64 // of the module on the ship: its quarter turns, with any whole ones

	tiles tiles.Map
	grids []int // where each of the module's is in tiles
	parts []shape.Part
	mass  shape.Mass
	frame body.Frame
}

func planWeld(s *body.Store, ship, module *body.Body) (*weldPlan, error) {
	p := &weldPlan{ship: *ship.Options(), module: *module.Options(), piece: Placement{Entity: donburi.Entity(ship.Key)}}
	if err := p.align(s, ship, module); err != nil {
		return nil, err
	}
	own, ownScale := weighed(ship)
	other, otherScale := weighed(module)
	other.Center = p.piece.Point(other.Center)
	p.mass = own.Add(other)

	keepSurface := p.surfaceKeeper(otherScale / ownScale)
	placed, err := p.module.Tilemap.Placed(p.piece.Turns, p.piece.Shift, func(t tiles.Tile) tiles.Tile { return tiles.NewTile(keepSurface(t.Part())) })
	if err != nil {
		return nil, fmt.Errorf("the module's %w", err)
	}
	p.tiles, err = p.ship.Tilemap.Joined(placed)
	if errors.Is(err, tiles.ErrOverlap) || errors.Is(err, tiles.ErrApart) {
		return nil, fmt.Errorf("%w: %w", ErrNoFit, err)
	}
	if err != nil {
		return nil, err
	}
	p.grids = gridsIn(p.tiles, placed)
	hull, parts := partsOf(ship.Collider)
	_, added := partsOf(module.Collider)
	for i, part := range added {
		turn := float64(float64(p.piece.Turns) * (math.Pi / 2))
		part.Offset = p.piece.Point(part.Offset)
		added[i] = keepSurface(part).WithSurfaceTurned(turn).WithAngle(part.Angle + turn)
	}
	p.parts = slices.Concat(parts, added, refitted(hull, p.tiles))
	p.joinFrames(ship, module)
	return p, p.check()
}

// align finds the nearest place for the module at which its first grid lines up with the ship's.
func (p *weldPlan) align(s *body.Store, ship, module *body.Body) error {
	stance := s.Stance(ship)
	pos, angle := s.PlaceOn(module, ship.ID, &stance)
	quarters := math.Round(angle / (math.Pi / 2))
	p.piece.Turns, p.angle = int(math.Mod(quarters, 4))&3, float64(quarters*(math.Pi/2))

	own, other, bounds := p.ship.Tilemap.Grids()[0], p.module.Tilemap.Grids()[0], p.module.Tilemap.Blocking()
	step, rot := min(own.Size, other.Size), shape.RotOf(angle)
	lying := func(point geom.Vec2) geom.Vec2 { return pos.Add(rot.Apply(point)) }
	// The middle of its tiles moves least if the module is first turned about that.
	corner := p.piece.rect(other.Bounds()).Min
	cells := lying(bounds.Center()).Sub(p.piece.turned(bounds.Center())).Add(corner).Sub(own.Offset)
	p.piece.Shift = own.Offset.Add(geom.V(math.Round(cells.X/step), math.Round(cells.Y/step)).Scale(step)).Sub(corner)

	farthest := 0.0
	for _, point := range [...]geom.Vec2{bounds.Min, bounds.Max, geom.V(bounds.Min.X, bounds.Max.Y), geom.V(bounds.Max.X, bounds.Min.Y)} {
		farthest = max(farthest, p.piece.Point(point).Sub(lying(point)).Len())
	}
	if limit := float64(weldTolerance * step); farthest > limit+exact.Touch {
		return fmt.Errorf("%w: it is turned %.4f rad from square, a corner of it is %.2f px from the ship's grid, and the limit is %v px",
			ErrNoFit, angle-p.angle, farthest, limit)
	}
	return nil
}

// weighed returns a body's mass in its own axes, and how many times that is what its shapes weigh.
func weighed(b *body.Body) (mass shape.Mass, scale float64) {
	_, parts := partsOf(b.Collider)
	mass = massOf(b.Options().Tilemap, parts, b.Options().Material)
	scale = b.Mass / cmp.Or(mass.Mass, b.Mass)
	if b.Has(body.HasAngle) {
		return shape.Mass{Mass: b.Mass, Center: b.Compound.Center, Inertia: b.Compound.Inertia}, scale
	}
	return shape.Mass{Mass: b.Mass, Center: mass.Center, Inertia: float64(mass.Inertia * scale)}, scale
}

// surfaceKeeper returns a function that gives a part of the module its own material and layers, where the ship's would change it.
// The ship scales what its shapes weigh to any Mass that it has, so a part's density is multiplied by the ratio of the two scales.
func (p *weldPlan) surfaceKeeper(ratio float64) func(shape.Part) shape.Part {
	const same = 1e-9 // the pieces of one ship differ by rounding
	return func(part shape.Part) shape.Part {
		material := part.MaterialOr(p.module.Material)
		if math.Abs(ratio-1) > same {
			material.Density = material.MassOf(ratio)
		}
		if material != part.MaterialOr(p.ship.Material) {
			part.Material, part.OwnMaterial = material, true
		}
		if p.module.Layers != p.ship.Layers {
			part.Layers = part.LayersOr(p.module.Layers)
		}
		if p.module.Fluid != p.ship.Fluid {
			part.Fluid = part.FluidOr(p.module.Fluid)
		}
		return part
	}
}

func (p *weldPlan) joinFrames(ship, module *body.Body) {
	p.frame = p.ship.Frame
	if !module.HasFrameArea() {
		return
	}
	area := p.piece.rect(module.FrameBounds())
	switch {
	case !ship.Has(body.HasFrame):
		p.frame = p.module.Frame
		p.frame.Gravity = p.piece.turned(p.frame.Gravity)
		if hasArea(p.frame.Area) {
			p.frame.Area = area
		}
	case hasArea(p.frame.Area):
		p.frame.Area = p.frame.Area.Union(area)
	case !ship.HasFrameArea():
		p.frame.Area = area
	}
}

var errTooLarge = errors.New("together they would be too large or too heavy for a body")

// check returns why the ship would be set aside, or nil.
func (p *weldPlan) check() error {
	if len(p.parts) > 0 {
		if err := body.CheckCollider(shape.NewCollider(p.parts...)); err != nil {
			return fmt.Errorf("their colliders cannot be joined: %w", err)
		}
	}
	inRange := exact.Holds(geom.Rect{}.Grow(exact.MaxSize), p.tiles.Bounds()) && p.frame.Check() == nil
	return body.Unless(inRange && (p.ship.Mass == 0 || p.mass.Mass <= exact.MaxMass), errTooLarge)
}
