package game

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const (
	hookReach  = 24 // px from an astronaut's middle to the cargo's
	ropeLength = 20 // px: too short to reach through a wall, so a train follows its tower round corners
	winchSpeed = 1  // px a tick
)

func (w *World) spawnCargo(pos geom.Vec2, extra ...donburi.IComponentType) *donburi.Entry {
	entry := components.SpawnDynamic(w.ECS.World, pos, components.Box(16, 16), append(extra, Cargo,
		components.Joint, components.Layers, components.Mass, components.GravityScale, components.Drag, components.Material)...)
	unhook(entry)
	w.Cargo = append(w.Cargo, w.id(entry))
	return entry
}

// spawnNet closes the hauler's hatch to cargo that is not in tow, so that no crash throws it out.
func (w *World) spawnNet() {
	net := components.SpawnStatic(w.ECS.World, w.Hatch(w.Hauler), components.Box(8, 48), components.Mount, components.Layers)
	components.Mount.SetValue(net, w.Hauler)
	components.Layers.SetValue(net, components.LayersData{Member: layerCargo, Mask: layerCargo})
}

// handleCargo hooks the cargo that an astronaut comes near, tows it, and stows it in the hauler's hold.
func (w *World) handleCargo(*ecs.ECS) {
	hold := Ship.Get(w.Entry(w.Hauler)).Hold
	for _, id := range w.Cargo {
		entry := w.Entry(id)
		switch cargo := Cargo.Get(entry); {
		case cargo.Stowed:
			cargo.Stowed = w.Aboard(id) == w.Hauler
		case hold.Contains(w.ToLocal(w.Hauler, w.Pos(id))):
			w.stow(entry)
		case cargo.Tower != 0:
			rope := components.Joint.Get(entry)
			rope.Length = max(rope.Length-winchSpeed, ropeLength)
			w.Physics.DropThrough(entry.Entity())
		default:
			for _, astronaut := range w.Crew {
				if cargo.Tower == 0 && w.Pos(astronaut).Sub(w.Pos(id)).Len() < hookReach {
					w.hook(entry, astronaut)
				}
			}
		}
	}
}

// hook puts cargo at the head of an astronaut's train. In tow it is weightless, round and slippery, so that it
// catches on nothing.
func (w *World) hook(entry *donburi.Entry, astronaut components.ID) {
	w.passRope(astronaut, w.id(entry))
	w.tie(entry, astronaut)
	Cargo.Get(entry).Tower = astronaut
	components.Collider.SetValue(entry, components.Circle(7))
	components.Layers.SetValue(entry, components.LayersData{Member: layerCargo, Mask: layerSolid})
	components.Material.SetValue(entry, components.MaterialData{})
	components.Mass.SetValue(entry, 0.02)
	components.GravityScale.SetValue(entry, 0)
	components.Drag.SetValue(entry, 3)
}

// unhook makes cargo a plain crate.
func unhook(entry *donburi.Entry) {
	Cargo.Get(entry).Tower = 0
	components.Joint.SetValue(entry, components.JointData{})
	components.Collider.SetValue(entry, components.Box(16, 16))
	components.Layers.SetValue(entry, components.LayersData{Member: layerCargo, Mask: layerSolid | layerCargo})
	components.Material.SetValue(entry, components.Wood())
	components.Mass.SetValue(entry, 1)
	components.GravityScale.SetValue(entry, 1)
	components.Drag.SetValue(entry, 0.5)
}

// stow takes cargo out of its train, and tosses it clear of the hatch.
func (w *World) stow(entry *donburi.Entry) {
	if Cargo.Get(entry).Tower != 0 {
		w.passRope(w.id(entry), components.Joint.Get(entry).A)
		components.Vel.SetValue(entry, w.Vel(w.Hauler).Add(geom.V(-150, -60).Rotate(w.Angle(w.Hauler))))
	}
	unhook(entry)
	Cargo.Get(entry).Stowed = true
}

// cutTrain lets go of all that an astronaut tows.
func (w *World) cutTrain(astronaut components.ID) {
	for _, id := range w.Cargo {
		if entry := w.Entry(id); Cargo.Get(entry).Tower == astronaut {
			unhook(entry)
		}
	}
}

// passRope ties whatever follows one body to another instead.
func (w *World) passRope(from, to components.ID) {
	for _, id := range w.Cargo {
		if entry := w.Entry(id); components.Joint.Get(entry).A == from {
			w.tie(entry, to)
		}
	}
}

// tie gives cargo a rope that is just taut, for the winch to shorten.
func (w *World) tie(entry *donburi.Entry, leader components.ID) {
	id := w.id(entry)
	length := max(w.Pos(leader).Sub(w.Pos(id)).Len(), ropeLength)
	components.Joint.SetValue(entry, components.JointData{Kind: components.RopeJoint, A: leader, B: id, Length: length})
}
