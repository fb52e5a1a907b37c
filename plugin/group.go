package plugin

import (
	"errors"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Group is a body and all that fixed joints hold to it, taken as one. Its sums are over
// its dynamic bodies, and leave out their passengers.
type Group struct {
	Mass         float64
	CenterOfMass geom.Vec2 // in the world; with no mass, its oldest body's
	Vel          geom.Vec2 // of that point, in the world
	Inertia      float64   // about that point
	Anchored     bool      // it has a static or a kinematic body, so no force moves it
}

// Group describes a body's fixed group, as of the last tick or [Physics.Sync]. It
// reports false when [Physics.Body] does. It searches the world's joints, and allocates.
func (p *Physics) Group(entity donburi.Entity) (Group, bool) {
	b := p.world.Body(entity)
	if !b.Present() {
		return Group{}, false
	}
	members, anchored := p.world.Store.FixedGroup(b)
	g := measure(p.world.Store, members)
	g.Anchored = anchored
	return g, true
}

// measure adds up the dynamic bodies among some.
func measure(store *body.Store, members []*body.Body) Group {
	first := members[0]
	var sum shape.Mass // from the first's origin
	var momentum geom.Vec2
	for _, b := range members {
		if b.Kind == body.Dynamic {
			own := body.MassOf(b)
			own.Center = b.Pos.Sub(first.Pos).Add(store.Rot(b).Apply(own.Center))
			sum, momentum = sum.Add(own), momentum.Add(b.Vel.Scale(b.Mass))
		}
	}
	if sum.Mass == 0 {
		return Group{CenterOfMass: first.Pos.Add(store.Center(first)), Vel: store.WorldVel(first)}
	}
	return Group{Mass: sum.Mass, CenterOfMass: first.Pos.Add(sum.Center), Vel: momentum.Scale(1 / sum.Mass), Inertia: sum.Inertia}
}

var (
	errAngle    = errors.New("the angle must be a number within 1e15")
	errNotABody = errors.New("it is not a body, or is disabled or set aside")
)

// Teleport gives a body a Pos and an Angle, and takes its whole fixed group along, with their mounts
// and passengers. A write to Pos moves one body alone. The group keeps its velocity and its spin, and
// leaves any other static body behind. A body that has no Angle does not turn, nor does its group.
//
// Its passengers are those of the last tick, so cargo that was spawned since then stays behind.
// It calls [Physics.Sync], before and after. A bad value is refused, and listed by [Physics.Faults].
func (p *Physics) Teleport(entity donburi.Entity, pos geom.Vec2, angle float64) {
	p.Sync()
	store, b := p.world.Store, p.world.Body(entity)
	switch {
	case !inRange(pos):
		p.Report(entity, "Teleport", errPoint)
		return
	case !(math.Abs(angle) <= shape.MaxAngle):
		p.Report(entity, "Teleport", errAngle)
		return
	case !b.Present():
		p.Report(entity, "Teleport", errNotABody)
		return
	}
	from, to := store.Stance(b), body.OnGrid(pos)
	if b.Options().Components&body.HasAngle == 0 {
		angle = from.Angle
	}
	members, _ := store.FixedGroup(b)
	turn, vel := shape.RotOf(angle-from.Angle), measure(p.world.Store, members).Vel
	for _, m := range members {
		entry, own := p.ecs.World.Entry(donburi.Entity(m.Key)), angle+(store.Stance(m).Angle-from.Angle)
		components.Pos.SetValue(entry, to.Add(body.OnGrid(turn.Apply(m.Pos.Sub(from.Pos)))))
		p.Changed(entry.Entity())
		if angle == from.Angle {
			continue
		}
		if entry.HasComponent(components.Angle) {
			components.Angle.SetValue(entry, own)
		} else if m.Options().Posed { // its group has turned it
			store.SetAngle(m, own)
			store.UpdateProxy(m)
			store.Dirty.Mark(m)
		}
		if circling := m.Vel.Sub(vel); m.Kind == body.Dynamic && len(members) > 1 && !circling.IsZero() {
			components.Vel.SetValue(entry, vel.Add(turn.Apply(circling)))
		}
	}
	p.Sync()
}
