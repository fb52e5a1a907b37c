package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Integrate gathers the unusual movers and applies gravity, forces and drag to
// their velocities; the common bodies are only surveyed. It changes no body's
// motion, so it can run again when sleepers wake.
func (w *World) Integrate() {
	w.index.stale.Store(true)
	w.tied, w.thrust, w.bonds = len(w.frames)+len(w.joints)+len(w.mounts) > 0, false, w.bonds[:0]
	if w.linking, w.anyAsleep = w.tied, false; w.tied {
		w.summonLinked()
		w.fileZones()
	}
	anyUnusual, workers := w.tied, w.share(len(w.Roster()), (*survey)(w))
	for i := range workers {
		anyUnusual = anyUnusual || workers[i].anyUnusual
	}
	if w.resetMovers(); anyUnusual {
		w.gatherUnusual()
	}
	if !w.tied {
		return
	}
	w.tie()
	for m := range w.movers {
		switch flags := w.movers[m].flags; {
		case flags&(awake|falls|linked) == awake|falls && w.ties[m].zone == 0:
			w.letFall(int32(m))
		case flags&awake != 0:
			w.accelerate(int32(m))
		}
	}
}

func (w *World) gatherUnusual() {
	for i := 0; w.tied && i < len(w.summoned); i++ {
		w.moverAt[w.summoned[i]] = unusual
	}
	for _, slot := range w.roster.slots {
		if w.moverAt[slot] == unusual || w.tied && w.mayBeInZone(&w.Bodies[slot]) {
			w.gather(&w.Bodies[slot])
		}
	}
}

func (w *World) gather(b *Body) {
	m := int32(len(w.movers))
	w.setMovers(len(w.movers) + 1)
	w.bounds, b.marks = append(w.bounds, b.Bounds()), b.marks&^coasting
	mv := &w.movers[m]
	*mv = mover{}
	mv.id, mv.slot, mv.root, mv.rank, w.moverAt[b.slot] = b.ID, b.slot, m, b.rank(), m
	w.vel[m], w.invMass[m] = b.Vel, geom.Vec2{}
	if b.is(hasTouches) {
		mv.flags |= touched
	}
	if b.form == nil && b.options.usual {
		mv.flags |= bare
	}
	if !b.movable() || !b.shaped() {
		w.bounds[m] = nowhere()
	}
	if b.Flags&Nudged != 0 {
		mv.flags |= nudged
	}
	if b.Flags&Linked != 0 {
		mv.flags |= wasLinked
	}
	w.linking = w.linking || b.Flags&Linked != 0
	switch {
	case !b.movable():
		w.vel[m] = geom.Vec2{}
	case b.Kind == Kinematic:
		w.thrust = w.thrust || b.Flags&Nudged != 0
	case b.asleep():
		mv.flags, w.vel[m], w.anyAsleep = mv.flags|free, geom.Vec2{}, true
	case b.options.fallOnly && b.Flags&Nudged == 0:
		mv.flags, w.invMass[m] = mv.flags|free|awake|falls, geom.V(1/b.mass, 1/b.mass)
		if !w.tied {
			w.letFall(m)
		}
	default:
		mv.flags |= free | awake
		if !w.tied {
			w.accelerate(m)
		}
	}
}

// letFall is accelerate for a body that only the world's gravity acts on.
func (w *World) letFall(m int32) {
	w.vel[m] = capped(w.vel[m].Add(w.fall.Scale(w.body(m).options.GravityScale)))
}

// weight returns the mass that a push on a mover has to move: its own and its passengers'.
func (w *World) weight(m int32) float64 {
	if w.tied {
		return w.body(m).mass + w.ties[m].load
	}
	return w.body(m).mass
}

// gravity returns the acceleration of a dynamic mover in free fall.
func (w *World) gravity(m int32) geom.Vec2 {
	gravity := w.Config.Gravity
	if w.tied {
		zone := w.ties[m].zone
		if root := w.movers[m].root; w.movers[root].flags&free != 0 {
			zone = w.ties[root].zone
		}
		if zone != 0 {
			gravity = w.Bodies[zone].options.Frame.Gravity
		}
	}
	return gravity.Scale(w.body(m).options.GravityScale)
}

// pull returns the acceleration that gravity and forces give a node.
func (w *World) pull(node int32) geom.Vec2 {
	if node == 0 {
		return geom.Vec2{}
	}
	b := w.body(node)
	return b.options.Lock.without(w.gravity(node)).Add(b.options.Force.Mul(w.invMass[node]))
}

// weigh sets a root's inverse mass from that of all that is fixed to it.
func (w *World) weigh(root int32, withPassengers bool) (mass float64, lock Axes) {
	for m := root; m != 0; m = w.movers[m].fellow {
		if lock |= w.body(m).options.Lock; withPassengers {
			mass += w.weight(m)
		} else {
			mass += w.body(m).mass
		}
	}
	w.invMass[root] = lock.without(geom.V(1/mass, 1/mass))
	return mass, lock
}

func (w *World) accelerate(root int32) {
	mass, lock := w.weigh(root, true)
	var fall, push geom.Vec2
	drag, limit := 0.0, math.Inf(1)
	for m := root; m != 0; m = w.movers[m].fellow {
		o, share := w.body(m).Options(), w.weight(m)/mass
		fall, drag = fall.Add(w.gravity(m).Scale(share)), drag+float64(o.Drag*share)
		push = push.Add(w.outsidePush(m))
		if o.MaxSpeed > 0 {
			limit = min(limit, o.MaxSpeed)
		}
	}
	push = push.Mul(w.invMass[root])
	if w.tied {
		w.ties[root].expected = w.ties[root].expected.Add(push)
	}
	v := lock.without(w.vel[root].Add(fall.Scale(w.dt)).Add(push))
	v = capped(v.Scale(1 / (1 + float64(drag*w.dt))))
	if speed := v.Len(); speed > limit {
		v = v.Scale(limit / speed)
	}
	w.vel[root] = v
}

// outsidePush returns the impulse that the game gives a mover over this tick.
func (w *World) outsidePush(m int32) geom.Vec2 {
	push := w.body(m).options.Force.Scale(w.dt)
	if w.movers[m].flags&nudged != 0 {
		push = push.Add(w.Extras[w.movers[m].slot].Impulse)
	}
	return push
}

// capped keeps a velocity or a move within the range in which the arithmetic is exact.
func capped(v geom.Vec2) geom.Vec2 {
	if exact.Within(v, exact.MaxSpeed) {
		return v
	}
	return geom.R(-exact.MaxSpeed, -exact.MaxSpeed, exact.MaxSpeed, exact.MaxSpeed).Clamp(v)
}
