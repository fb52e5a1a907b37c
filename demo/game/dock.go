package game

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const (
	dockGap = 112 // px between the hatches of docked ships: a short spacewalk

	// How well the pilot must match a berth for the docking computer to take over.
	dockRange = 220 // px
	dockAngle = 0.4 // rad
	dockDrift = 80  // px/s

	// How well the computer must, to latch.
	latchRange = 4
	latchAngle = 0.01
	latchDrift = 5

	closingGain  = 1.2 // px/s for each px still to go, and rad/s for each rad
	partingSpeed = 50  // px/s at which the latch springs two ships apart
)

// Approach is how the hauler stands to a berth, which goes round with its port.
type Approach struct {
	Offset geom.Vec2 // from the hauler's middle to the berth's, in the port's axes
	Turn   float64   // that would line the hauler up
	Drift  float64   // px/s
}

// Near reports whether the hauler is close to the berth, with nothing of the port in its way.
func (a Approach) Near() bool { return a.Offset.Len() < dockRange && a.Offset.X > -dockGap/2 }

// Level reports whether the hauler points about as the port does.
func (a Approach) Level() bool { return math.Abs(a.Turn) < dockAngle }

// Slow reports whether the hauler moves about as the berth does.
func (a Approach) Slow() bool { return a.Drift < dockDrift }

// Stalled reports whether the hauler has stopped closing on the berth.
func (a Approach) Stalled() bool { return a.Drift < 1 }

// Approach returns how well the hauler matches a port.
func (w *World) Approach(port components.ID) Approach {
	hauler := w.body(w.Hauler)
	return Approach{
		Offset: w.BerthCentre(port).Sub(w.Centre(w.Hauler)).Rotate(-w.Angle(port)),
		Turn:   shortest(w.Angle(port) - w.Angle(w.Hauler)),
		Drift:  hauler.Vel.Sub(velocityAt(w.body(port), hauler.CenterOfMass)).Len(),
	}
}

// Berth returns where the hauler lies when it is docked with a port. The rectangle is turned about its Min, by the
// port's angle.
func (w *World) Berth(port components.ID) geom.Rect {
	hauler := Ship.Get(w.Entry(w.Hauler))
	corner := w.Hatch(port).Sub(hauler.Hatch.Add(geom.V(dockGap, 0)).Rotate(w.Angle(port)))
	return geom.Rect{Max: hauler.Size}.Add(corner)
}

// BerthCentre returns the middle of a port's berth.
func (w *World) BerthCentre(port components.ID) geom.Vec2 {
	berth := w.Berth(port)
	return berth.Min.Add(berth.Size().Scale(0.5).Rotate(w.Angle(port)))
}

// Hatch returns the middle of a ship's hatch.
func (w *World) Hatch(ship components.ID) geom.Vec2 {
	return w.ToWorld(ship, Ship.Get(w.Entry(ship)).Hatch)
}

// PortInRange returns the ship that the hauler matches well enough to dock with, or 0.
func (w *World) PortInRange() components.ID {
	if w.isClassic {
		return classic{w}.portInRange()
	}
	for _, port := range [...]components.ID{w.Derelict, w.Outpost} {
		if a := w.Approach(port); a.Near() && a.Level() && a.Slow() {
			return port
		}
	}
	return 0
}

// closeOn flies the hauler the rest of the way to its berth, and latches it there.
func (w *World) closeOn(port components.ID) {
	a := w.Approach(port)
	switch {
	case a.Offset.Len() < latchRange && math.Abs(a.Turn) < latchAngle && a.Drift < latchDrift:
		w.Physics.Teleport(w.Entry(w.Hauler).Entity(), w.Berth(port).Min, w.Angle(port)) // square, with all aboard
		w.latch(port)
		// When a hull is cut apart, a joint goes with the piece that is nearest its anchor. So hold the keel.
		components.Joint.Get(w.Entry(w.Hauler)).AnchorB = Ship.Get(w.Entry(port)).Size.Mul(geom.V(0.5, 1))
		for _, id := range w.Crew {
			Suit.Get(w.Entry(id)).AtHelm = false
		}
	case a.Offset.Len() > 2*dockRange: // it was knocked away
		w.castOff()
	default:
		// Move as a part of the port would, and close in on top of that.
		hauler, target := w.body(w.Hauler), w.body(port)
		vel := velocityAt(target, hauler.CenterOfMass).Add(limited(a.Offset.Scale(closingGain), dockDrift).Rotate(target.Angle))
		spin := target.Spin + clamped(float64(a.Turn*closingGain), turnRate)
		w.fire(vel.Sub(hauler.Vel).Scale(speedGain).Rotate(-hauler.Angle), spinGain*(spin-hauler.Spin))
	}
}

// latch makes the two ships one body, which turns as one.
func (w *World) latch(port components.ID) {
	hauler := w.Entry(w.Hauler)
	Helm.Get(hauler).Docked = true
	components.Joint.SetValue(hauler, components.JointData{Kind: components.FixedJoint, A: w.Hauler, B: port})
}

func (w *World) castOff() {
	hauler := w.Entry(w.Hauler)
	Helm.SetValue(hauler, HelmData{})
	components.Joint.SetValue(hauler, components.JointData{})
}

// pushOff undocks, with room to turn.
func (w *World) pushOff(port components.ID) {
	w.castOff()
	shove := geom.V(partingSpeed*w.body(w.Hauler).Mass, 0).Rotate(w.Angle(port))
	w.Physics.Impulse(w.Entry(port).Entity(), shove)
	w.Physics.Impulse(w.Entry(w.Hauler).Entity(), shove.Neg())
}
