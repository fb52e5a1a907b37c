package assembly

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/plugin"
)

// ErrNoFit is in the error of a [Weld] that failed only because of how the two bodies lie.
var ErrNoFit = errors.New("the module does not fit the ship")

// Weld adds a module's tiles to a ship's, and removes the module's entity. It returns where they went. The ship's own
// tiles keep their places from its Pos, but its grids grow, which can renumber their columns and rows.
//
// The module may be turned by any number of quarters. Each of its tiles must be within a quarter of a tile
// of a cell of the ship's first grid, or of where that grid would go on; the two are drawn together by the rest. No
// tiles may then overlap, and some must share a side. Otherwise the error is an [ErrNoFit].
//
// A dynamic ship keeps the momentum of the two and of all aboard, and if it has a Spin their angular momentum. Any
// other keeps its motion. The module's passengers, mounts and joints move over, and joints between the two are removed.
// Its tiles keep their weight, material and layers. Weld reads the components, as [plugin.Physics.Sync] does.
func Weld(physics *plugin.Physics, ship, module donburi.Entity) (Placement, error) {
	y := yardOf(physics)
	plan, err := y.prepareWeld(ship, module)
	if err != nil {
		return Placement{}, fmt.Errorf("ballast: Weld: %w", err)
	}
	y.weld(ship, module, plan)
	return plan.piece, nil
}

var (
	errSelf     = errors.New("the ship and the module are one entity")
	errImmobile = errors.New("the module is not dynamic, but the ship is: weld them the other way round")
	errCarried  = errors.New("the module carries the ship: weld them the other way round")
)

func (y yard) prepareWeld(ship, module donburi.Entity) (*weldPlan, error) {
	named := func(name string, err error) error {
		if err != nil {
			return fmt.Errorf("the %s %w", name, err)
		}
		return nil
	}
	_, shipErr := y.tilemap(ship)
	_, moduleErr := y.tilemap(module)
	if err := cmp.Or(named("ship", shipErr), named("module", moduleErr), body.Unless(ship != module, errSelf)); err != nil {
		return nil, err
	}
	y.physics.Sync()
	if err := cmp.Or(named("ship", y.absence(ship)), named("module", y.absence(module))); err != nil {
		return nil, err
	}
	s, a, b := y.Store, y.Body(ship), y.Body(module)
	switch {
	case y.carries(b, a):
		return nil, errCarried
	case a.Kind == body.Dynamic && b.Kind != body.Dynamic && s.Base(b) != a:
		return nil, errImmobile
	}
	return planWeld(s, a, b)
}

// carries reports whether one body is among another's parents.
func (y yard) carries(carrier, b *body.Body) bool {
	for range y.Store.Len() {
		if b = y.Store.Parent(b); b == nil || b == carrier {
			break
		}
	}
	return b == carrier
}

func (y yard) weld(ship, module donburi.Entity, plan *weldPlan) {
	piece := plan.piece
	a, b := y.Body(ship), y.Body(module)
	shipID, moduleID, before := a.ID, b.ID, y.motionOf(a)
	riders := y.riders(shipID, moduleID)
	y.seat(riders) // which brings their velocities up to date with any that the game has given their ships
	total := y.measure(momentum{pos: a.Pos, vel: a.Vel}, riders, a, b)

	y.passOnImpulse(b, a)
	y.removeJoints(components.ID(shipID), components.ID(moduleID))
	y.moveJoints(moduleID, func(geom.Vec2) (body.ID, Placement) { return shipID, piece }, plan.angle)
	y.rescueJoint(module)
	y.joinPatches(ship, module, plan)
	y.join(ship, plan)
	for _, mount := range y.mountedOn(moduleID) {
		set(y, mount, components.Mount, components.ID(shipID))
	}
	y.Entities.Remove(module)
	y.physics.Sync()

	for i := range riders {
		if r := &riders[i]; r.parent == moduleID {
			r.parent, r.Pos, r.Angle = shipID, piece.Point(r.Pos), r.Angle+plan.angle
			r.Vel, r.Written = piece.turned(r.Vel), piece.turned(r.Written)
		}
	}
	y.carryOn(y.Body(ship), &before)
	y.seat(riders)
	if a := y.Body(ship); a.Kind == body.Dynamic {
		y.restore(total, a, riders)
	}
}

// passOnImpulse hands over what the game has asked of one body for the next tick, to act where it would have.
func (y yard) passOnImpulse(from, to *body.Body) {
	s := y.Store
	impulse, apart := s.Cold[from.Slot].Impulse, from.Pos.Sub(to.Pos)
	if !to.Has(body.HasSpin) {
		s.Push(to.Slot, impulse, geom.Vec2{})
		return
	}
	atPoints := s.Rotation(from)
	s.PushAt(to.Slot, impulse.Sub(atPoints.Impulse), apart.Add(s.Center(from)))
	s.PushAt(to.Slot, atPoints.Impulse, apart)
	if atPoints.Moment != 0 {
		s.Poses[to.Slot].Moment += atPoints.Moment
		to.Flags |= body.HasPending
	}
}

// join gives the ship the shapes, the mass and the interior of both.
func (y yard) join(ship donburi.Entity, plan *weldPlan) {
	set(y, ship, components.Tilemap, components.TilemapData(plan.tiles))
	y.setCollider(ship, plan.parts)
	own, other := &plan.ship, &plan.module
	if own.Mass != 0 {
		set(y, ship, components.Mass, plan.mass.Mass)
	}
	if own.Components&body.HasAngle != 0 {
		if shifted := !own.CenterOfMass.IsZero() || !other.CenterOfMass.IsZero(); shifted || own.Inertia != 0 || other.Inertia != 0 {
			set(y, ship, components.Inertia, plan.mass.Inertia)
			if shifted {
				set(y, ship, components.CenterOfMass, plan.mass.Center.Sub(massOf(plan.tiles, plan.parts, own.Material).Center))
			}
		}
	}
	if plan.frame != own.Frame || other.Components&^own.Components&body.HasFrame != 0 {
		set(y, ship, components.Frame, components.FrameData(plan.frame))
	}
	if own.Components&body.HasFrame == 0 && other.Components&body.HasRooms != 0 {
		set(y, ship, components.Rooms, components.RoomsData(other.Rooms))
	}
}
