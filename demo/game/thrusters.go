package game

import (
	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

const (
	thrust = 15000 // of one thruster, in mass·px/s²

	// The flight computer asks for no more than the thrusters can about give.
	mostAhead, mostAstern = 300, 90 // px/s²
	mostSideways          = 140     // px/s²
	mostTurn              = 1.1     // rad/s²

	leverArm   = 250  // px: an error in the turn counts as the acceleration that it gives this far from the centre
	sweeps     = 24   // over the thrusters, in a tick
	mostThrift = 0.08 // off each throttle in the first sweep
)

// Direction returns the way that an action drives the ship, in its axes. Docking and steering have none.
func Direction(action assets.Action) geom.Vec2 {
	switch action {
	case assets.Left:
		return geom.V(-1, 0)
	case assets.Right:
		return geom.V(1, 0)
	case assets.Up:
		return geom.V(0, -1)
	case assets.Down:
		return geom.V(0, 1)
	default:
		return geom.Vec2{}
	}
}

// An effect is an acceleration of the hauler, in its axes.
type effect struct {
	linear geom.Vec2
	turn   float64 // times leverArm
}

func (e effect) dot(f effect) float64 { return e.linear.Dot(f.linear) + float64(e.turn*f.turn) }

func (e effect) less(f effect, times float64) effect {
	return effect{e.linear.Sub(f.linear.Scale(times)), e.turn - float64(f.turn*times)}
}

// nozzle is a thruster of the hauler's, on this tick.
type nozzle struct {
	pos, force geom.Vec2 // in the world
	effect     effect    // at full throttle
	throttle   *float64
}

// fire comes as near to an acceleration, in the hauler's axes, as its thrusters can. None of them points through the
// centre of mass, so each both pushes and turns it. Each throttle in turn is set to make up what the others leave
// wanting. So a thruster that is welded on is put to work with no more said.
func (w *World) fire(accel geom.Vec2, turn float64) {
	var room [10]nozzle
	nozzles := w.nozzles(room[:0], w.body(w.Hauler))
	wanting := effect{
		linear: geom.R(-mostAstern, -mostSideways, mostAhead, mostSideways).Clamp(accel),
		turn:   float64(clamped(turn, mostTurn) * leverArm),
	}
	for _, n := range nozzles {
		wanting = wanting.less(n.effect, *n.throttle)
	}
	for left := sweeps - 1; left >= 0; left-- {
		// Easing every throttle shuts those that only cancel each other. The last sweeps do less of it, to be exact.
		thrift := mostThrift * float64(left*left) / (sweeps * sweeps)
		for _, n := range nozzles {
			best := min(max(*n.throttle+wanting.dot(n.effect)/n.effect.dot(n.effect)-thrift, 0), 1)
			wanting, *n.throttle = wanting.less(n.effect, best-*n.throttle), best
		}
	}
	for _, n := range nozzles {
		if *n.throttle > 0 { // Ballast shares the push with all who are aboard, so they keep their footing
			w.Physics.ImpulseAt(w.Entry(w.Hauler).Entity(), n.force.Scale(*n.throttle/TickRate), n.pos)
		}
	}
}

// nozzles appends the thrusters that are mounted on the hauler. A force F at r from the centre of mass gives it
// a = F/m and α = r × F / I.
func (w *World) nozzles(dst []nozzle, hauler plugin.Body) []nozzle {
	for _, id := range w.thrusters {
		entry := w.Entry(id)
		if components.Mount.GetValue(entry) != w.Hauler {
			continue
		}
		push := Direction(Thruster.GetValue(entry)).Scale(thrust)
		n := nozzle{pos: w.Pos(id), force: push.Rotate(hauler.Angle), throttle: Throttle.Get(entry)}
		n.effect = effect{push.Scale(1 / hauler.Mass), n.pos.Sub(hauler.CenterOfMass).Cross(n.force) / (hauler.Inertia / leverArm)}
		dst = append(dst, n)
	}
	return dst
}

func (w *World) cutThrust() {
	for _, id := range w.thrusters {
		*Throttle.Get(w.Entry(id)) = 0
	}
}

// Burn returns how hard the thrusters for an action are firing, from 0 to 1: the most that any of them is.
func (w *World) Burn(action assets.Action) (burn float64) {
	if w.isClassic {
		return classic{w}.burn(action)
	}
	for _, id := range w.thrusters {
		if entry := w.Entry(id); Thruster.GetValue(entry) == action {
			burn = max(burn, Throttle.GetValue(entry))
		}
	}
	return burn
}
