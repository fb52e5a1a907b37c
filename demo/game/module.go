package game

import (
	"math"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const (
	towReach   = 72  // px from an astronaut's middle to the module's
	towedMass  = 0.5 // light enough for a jetpack
	clampReach = 100 // px from the socket's middle to the module's
	clampSpeed = 90  // px/s
	clampGain  = 5   // px/s for each px still to go, and rad/s for each rad
)

// Stage returns how far the module has come.
func (w *World) Stage() Stage {
	if w.booster == 0 {
		return NoModule
	}
	return Salvage.Get(w.Entry(w.Hauler)).Stage
}

// Module returns the body that has the module's tiles: the derelict, a piece of it, and at last the hauler. Cuts and
// welds carry mounts along, so its thruster says which. It is 0 in a game that has no module.
func (w *World) Module() components.ID {
	if w.booster == 0 {
		return 0
	}
	return components.Mount.GetValue(w.Entry(w.booster))
}

// freeModule readies the module for towing. Like cargo, it is light and lets the crew through.
func (w *World) freeModule() {
	module := w.Entry(w.Module())
	components.Mass.SetValue(module, towedMass)
	components.Layers.SetValue(module, components.LayersData{Member: layerCargo, Mask: layerSolid})
	components.Vel.SetValue(module, geom.V(0, -50).Rotate(w.Angle(w.Module())))
	Salvage.Get(w.Entry(w.Hauler)).Stage = Adrift
}

// handleModule has the loose module towed, until it is near enough for the hauler's socket to draw it in.
func (w *World) handleModule(*ecs.ECS) {
	salvage := Salvage.Get(w.Entry(w.Hauler))
	if salvage.Stage != Adrift && salvage.Stage != Clamping {
		return
	}
	socket := Socket.GetValue(w.Entry(w.Hauler))
	offset := socket.Center().Sub(w.ToLocal(w.Hauler, w.body(w.Module()).CenterOfMass))
	if offset.Len() < clampReach {
		salvage.Stage = Clamping
		w.dropRope(salvage)
		w.clamp(offset)
	} else {
		salvage.Stage = Adrift
		w.tow(salvage)
	}
}

// tow ropes the module to an astronaut who comes near it, for as long as they stay outside.
func (w *World) tow(salvage *SalvageData) {
	if salvage.Rope != 0 {
		if w.Aboard(components.Joint.Get(w.Entry(salvage.Rope)).A) != 0 {
			w.dropRope(salvage)
		}
		return
	}
	middle := w.body(w.Module()).CenterOfMass
	for _, id := range w.Crew {
		if w.Aboard(id) == 0 && w.Pos(id).Sub(middle).Len() < towReach {
			rope := w.Physics.Join(w.Entry(id), w.Entry(w.Module())).Rope(w.Pos(id), middle)
			components.Joint.Get(rope).Length = towReach
			salvage.Rope = w.id(rope)
			return
		}
	}
}

func (w *World) dropRope(salvage *SalvageData) {
	if salvage.Rope != 0 {
		w.Entry(salvage.Rope).Remove()
		salvage.Rope = 0
	}
}

// clamp draws the module to the socket, which is offset from it in the hauler's axes. A weld needs the two grids
// to line up within a quarter of a tile.
func (w *World) clamp(offset geom.Vec2) {
	entry, hauler, module := w.Entry(w.Module()), w.body(w.Hauler), w.body(w.Module())
	turn := shortest(hauler.Angle - module.Angle)
	if offset.Len() < 1 && math.Abs(turn) < 0.02 && w.socketIsClear() {
		components.Mass.SetValue(entry, 0) // what its tiles weigh
		components.Layers.SetValue(entry, components.Layers.GetValue(w.Entry(w.Derelict)))
		w.Physics.Join(w.Entry(w.Hauler), entry).Fixed()
		Salvage.Get(w.Entry(w.Hauler)).Stage = Seated
		return
	}
	offset.Y -= min(float64(math.Abs(offset.X)/2)+float64(40*math.Abs(turn)), 40) // it hovers until it is square over its place
	closing := limited(offset.Scale(clampGain), clampSpeed).Rotate(hauler.Angle)
	components.Vel.SetValue(entry, velocityAt(hauler, module.CenterOfMass).Add(closing))
	components.Spin.SetValue(entry, hauler.Spin+float64(clampGain*turn))
}

// socketIsClear reports whether the module can turn solid with nobody inside it.
func (w *World) socketIsClear() bool {
	socket := Socket.Get(w.Entry(w.Hauler)).Grow(SuitHeight * 2 / 3)
	for _, id := range w.Crew {
		if socket.Contains(w.ToLocal(w.Hauler, w.Pos(id))) {
			return false
		}
	}
	return true
}
