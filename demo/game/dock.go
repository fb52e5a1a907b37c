package game

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const (
	dockGap   = 112 // px between the hatches of docked ships: a short spacewalk
	dockRange = 300 // px from the berth at which the docking computer can take over

	// The computer pulls like a damped spring.
	dockStiffness = 6   // px/s² for each px
	dockDamping   = 4.2 // px/s² for each px/s
	dockThrust    = 2.5 * thrust

	latchDistance = 0.25 // px
	latchSpeed    = 6    // px/s
)

// Berth returns where the hauler lies when it is docked with a port.
func (w *World) Berth(port components.ID) geom.Rect {
	hauler := Ship.Get(w.Entry(w.Hauler))
	corner := w.Hatch(port).Sub(geom.V(dockGap, 0)).Sub(hauler.Hatch)
	return geom.Rect{Max: hauler.Size}.Add(corner)
}

// Hatch returns the middle of a ship's hatch.
func (w *World) Hatch(ship components.ID) geom.Vec2 {
	return w.Pos(ship).Add(Ship.Get(w.Entry(ship)).Hatch)
}

// PortInRange returns the ship that the docking computer could reach in a straight line, or 0.
func (w *World) PortInRange() components.ID {
	for _, port := range [...]components.ID{w.Derelict, w.Outpost} {
		if offset := w.Berth(port).Min.Sub(w.Pos(w.Hauler)); offset.Len() < dockRange && offset.X > -dockGap {
			return port
		}
	}
	return 0
}

func (w *World) toggleDocking() {
	if helm := Helm.Get(w.Entry(w.Hauler)); helm.Port == 0 {
		helm.Port = w.PortInRange()
	} else if helm.Docked {
		w.castOff()
	}
}

// closeOn returns the acceleration that brings the hauler to its berth, and latches it once it is there.
func (w *World) closeOn(port components.ID) geom.Vec2 {
	offset, drift := w.Berth(port).Min.Sub(w.Pos(w.Hauler)), w.Vel(w.Hauler).Sub(w.Vel(port))
	if offset.Len() > latchDistance || drift.Len() > latchSpeed {
		return limited(offset.Scale(dockStiffness).Sub(drift.Scale(dockDamping)), dockThrust)
	}
	hauler := w.Entry(w.Hauler)
	Helm.Get(hauler).Docked = true
	components.Joint.SetValue(hauler, components.JointData{Kind: components.FixedJoint, A: w.Hauler, B: port})
	return geom.Vec2{}
}

func (w *World) castOff() {
	hauler := w.Entry(w.Hauler)
	Helm.SetValue(hauler, HelmData{})
	components.Joint.SetValue(hauler, components.JointData{})
}
