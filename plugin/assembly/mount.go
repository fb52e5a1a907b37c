package assembly

import (
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/plugin"
)

// Mount fixes an entity to a carrier, with its Pos at an offset from the carrier's and turned by an angle, both in the
// carrier's axes. It adds [components.Mount] and Pos if they are missing, and Angle if it has to turn the entity.
//
// Call it again to move or to aim the entity, as often as every tick: what is mounted on it goes along. If you also
// write a carrier's Pos or Angle, do that first.
//
// On a new carrier the entity starts at rest, its own mounts and passengers keep their places and their motion
// on it, and the components are read, as by [plugin.Physics.Sync].
func Mount(physics *plugin.Physics, entity, carrier donburi.Entity, offset geom.Vec2, angle float64) error {
	y := yardOf(physics)
	if err := y.checkMount(entity, carrier, offset, angle); err != nil {
		return fmt.Errorf("ballast: Mount: %w", err)
	}
	b, parent := y.Body(entity), y.Body(carrier)
	offset = exact.RoundVec(offset)
	if parent.Present() && b.Options().Mount == parent.ID && get(y, entity, components.Mount) == components.ID(parent.ID) {
		y.place(entity, carrier, offset, angle)
		return nil
	}
	physics.Sync()
	if err := y.absence(carrier); err != nil {
		return fmt.Errorf("ballast: Mount: the carrier %w", err)
	}
	var riders []rider
	if b = y.Body(entity); b.Present() && !y.carries(b, y.Body(carrier)) { // a zone may be mounted on a body that is in it
		riders = y.riders(b.ID)
	}
	y.attach(entity, carrier)
	y.place(entity, carrier, offset, angle)
	physics.Sync()
	if y.Body(entity).Present() {
		y.seat(riders)
	}
	return nil
}

var (
	errOffset = errors.New("each coordinate of the offset must be within 2^26 px")
	errAngle  = errors.New("the angle must be a number within 1e15 radians")
	errNoBody = errors.New("the carrier is no body: it needs a Collider, a Tilemap, a Frame or a Mount")
	errCircle = errors.New("the entity is the carrier, or carries it")
)

func (y yard) checkMount(entity, carrier donburi.Entity, offset geom.Vec2, angle float64) error {
	switch {
	case !y.Entities.Valid(entity):
		return fmt.Errorf("the entity %w", errGone)
	case !y.Entities.Valid(carrier):
		return fmt.Errorf("the carrier %w", errGone)
	case !exact.Within(offset, exact.MaxSize/2):
		return errOffset
	case !exact.Between(angle, -shape.MaxAngle, shape.MaxAngle):
		return errAngle
	}
	if table, _ := y.Locate(carrier); table.Components&body.Placed == 0 {
		return errNoBody
	}
	for links, ok := 0, true; ok && links <= y.Entities.Len(); links++ {
		if carrier == entity {
			return errCircle
		}
		carrier, ok = y.physics.Entity(get(y, carrier, components.Mount))
	}
	return nil
}

func (y yard) attach(entity, carrier donburi.Entity) {
	set(y, entity, components.Mount, y.physics.ID(carrier))
	set(y, entity, components.Pos, get(y, entity, components.Pos))
	if y.has(entity, components.Vel) {
		set(y, entity, components.Vel, geom.Vec2{})
	}
	if y.has(entity, components.Spin) {
		set(y, entity, components.Spin, 0)
	}
}

// place writes an entity's Pos and Angle. The next read takes along what is mounted on it, but for those that were written too: it moves them itself.
func (y yard) place(entity, carrier donburi.Entity, offset geom.Vec2, angle float64) {
	from, old := y.expected(carrier), y.expected(entity)
	to := stanceAt(from.ToWorld(offset), from.Angle+angle)
	b := y.Body(entity)
	mounted := b.Present() && b.Options().Mount == y.Body(carrier).ID
	if mounted && exact.Within(to.Pos.Sub(old.Pos), exact.Noise) && math.Abs(to.Angle-old.Angle) <= exact.Settled {
		return // so that rounding wakes nothing
	}
	if now := y.Store.Stance(b); mounted && to.Pos == now.Pos && to.Angle == now.Angle {
		y.physics.Sync() // or it would look unwritten, and go along with its carrier
		b = y.Body(entity)
	}
	y.put(entity, &to)
	y.takeAlong(b.ID, &old, &to)
}

func (y yard) put(entity donburi.Entity, at *body.Stance) {
	set(y, entity, components.Pos, at.Pos)
	if y.has(entity, components.Angle) || at.Angle != y.Store.Stance(y.Body(entity)).Angle {
		set(y, entity, components.Angle, at.Angle)
	}
}

func (y yard) takeAlong(carrier body.ID, from, to *body.Stance) {
	for _, slot := range y.Store.Mounts {
		b := &y.Store.Bodies[slot]
		if b.Options().Mount != carrier {
			continue
		}
		entity := donburi.Entity(b.Key)
		if own, written := y.written(entity); written {
			moved := stanceAt(to.ToWorld(from.ToLocal(own.Pos)), own.Angle+(to.Angle-from.Angle))
			y.put(entity, &moved)
		}
		y.takeAlong(b.ID, from, to)
	}
}

func stanceAt(pos geom.Vec2, angle float64) body.Stance {
	return body.Stance{Pos: pos, Angle: angle, Rot: shape.RotOf(angle)}
}

// written returns where an entity's components say that it is, and whether the game has changed that since the last read.
func (y yard) written(entity donburi.Entity) (body.Stance, bool) {
	b := y.Body(entity)
	read := y.Store.Stance(b)
	own := stanceAt(body.OnGrid(get(y, entity, components.Pos)), read.Angle)
	if y.has(entity, components.Angle) {
		own = stanceAt(own.Pos, get(y, entity, components.Angle))
	}
	return own, !b.Present() || own.Pos != read.Pos || own.Angle != read.Angle
}

// expected returns where the next read will put an entity: where the game has, or else where its parent takes it.
func (y yard) expected(entity donburi.Entity) body.Stance {
	own, written := y.written(entity)
	b := y.Body(entity)
	parent := y.Store.Parent(b)
	if written || parent == nil || y.carries(b, b) || b.Kind == body.Dynamic && !parent.Movable() {
		return own
	}
	before, after := y.Store.Stance(parent), y.expected(donburi.Entity(parent.Key))
	if after.Pos == before.Pos && after.Angle == before.Angle {
		return own
	}
	pos, angle := y.Store.PlaceOn(b, parent.ID, &before)
	return stanceAt(after.ToWorld(pos), after.Angle+angle)
}

// Unmount lets go of an entity. Its Vel and its Spin, if it has them, become those that it had in the world, and its
// Mount becomes 0. It reads the components, as [plugin.Physics.Sync] does, unless the entity is gone or is not mounted.
func Unmount(physics *plugin.Physics, entity donburi.Entity) {
	y := yardOf(physics)
	if !y.Entities.Valid(entity) || get(y, entity, components.Mount) == 0 {
		return
	}
	physics.Sync()
	set(y, entity, components.Mount, 0)
	b := y.Body(entity)
	if b.Present() && b.Has(body.HasVel) {
		set(y, entity, components.Vel, y.Store.WorldVel(b))
	}
	if b.Present() && b.Has(body.HasSpin) {
		set(y, entity, components.Spin, y.Store.WorldSpin(b))
	}
}

// Remove takes an entity out of the world, with all that is mounted on it, however indirectly. Its
// passengers stay, and so do joints, which then do nothing. It does nothing to an entity that is gone.
func Remove(physics *plugin.Physics, entity donburi.Entity) {
	y := yardOf(physics)
	for doomed := []donburi.Entity{entity}; len(doomed) > 0; doomed = doomed[1:] {
		if !y.Entities.Valid(doomed[0]) {
			continue
		}
		id := y.Body(doomed[0]).ID
		y.Entities.Remove(doomed[0])
		if id != 0 {
			doomed = append(doomed, y.mountedOn(id)...)
		}
	}
}
