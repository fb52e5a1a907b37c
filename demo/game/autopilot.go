package game

import (
	"math"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Autopilot plays the whole game as the first player, with only a player's buttons. It is the demo's built-in
// script, and the game behind the menu. It decides afresh on each tick, so a crash or a rewind does not lose it its place.
type Autopilot struct {
	world *World
	me    components.ID
}

// NewAutopilot returns an autopilot for a game that [New] made.
func NewAutopilot(w *World) *Autopilot { return &Autopilot{world: w, me: w.Crew[0]} }

// Next returns the input for the next tick.
func (a *Autopilot) Next() Input {
	w := a.world
	mission, helm := Mission.Get(w.Entry(w.Hauler)), Helm.Get(w.Entry(w.Hauler))
	switch {
	case mission.Goal == Done:
		return Input{}
	case mission.Goal == ReachHome:
		return a.flyTo(w.Outpost)
	case !helm.Docked || helm.Port != w.Derelict:
		return a.flyTo(w.Derelict)
	case int(mission.Stowed) < len(w.Cargo):
		return a.fetchCargo()
	default:
		return a.fetchModule()
	}
}

// fetchCargo hooks the nearest loose cargo, and with none left, makes for the hold.
func (a *Autopilot) fetchCargo() Input {
	w := a.world
	ship, nearest := w.Hauler, math.Inf(1)
	place := w.ToWorld(ship, Ship.Get(w.Entry(ship)).Hold.Center())
	for _, id := range w.Cargo {
		if distance := w.Pos(id).Sub(w.Hatch(w.Derelict)).Len(); distance < nearest && Cargo.GetValue(w.Entry(id)) == (CargoData{}) {
			ship, place, nearest = w.Aboard(id), w.Pos(id), distance
		}
	}
	return a.goTo(ship, place)
}

// fetchModule works from above, where nothing is in the way.
func (a *Autopilot) fetchModule() Input {
	w := a.world
	socket := Socket.Get(w.Entry(w.Hauler)).Center()
	place := w.ToWorld(w.Hauler, socket.Add(geom.V(52, -34)))
	switch salvage := Salvage.Get(w.Entry(w.Hauler)); {
	case salvage.Stage == Attached:
		strut, module := w.ToLocal(w.Module(), w.Struts(nil)[0]), w.ToLocal(w.Module(), w.Pos(w.booster))
		place = w.ToWorld(w.Module(), strut.Add(geom.V(math.Copysign(18, strut.X-module.X), -30)))
	case salvage.Stage == Adrift && salvage.Rope == 0:
		place = w.body(w.Module()).CenterOfMass
	case salvage.Stage == Adrift:
		place = w.ToWorld(w.Hauler, socket.Add(geom.V(0, -50)))
	}
	input := a.goTo(0, place)
	input.Use = w.Suit(0).Tool != NoTool && place.Sub(w.Pos(a.me)).Len() < 16
	return input
}

// flyTo takes the helm, and brings the hauler to a port's berth from behind. It ignores the rocks.
func (a *Autopilot) flyTo(port components.ID) Input {
	w := a.world
	crew := Crew.Get(w.Entry(a.me))
	if !w.Suit(0).AtHelm {
		input := a.goTo(w.Hauler, w.Pos(w.TerminalFor(assets.Steer)))
		input.Use = crew.Terminal != 0
		return input
	}
	approach, hauler := w.Approach(port), w.body(w.Hauler)
	distance := approach.Offset.Len()
	turn, speed := approach.Turn, approach.Offset.X/4
	// The nearer it is, the longer a turn it can afford before the berth has moved on.
	if !approach.Near() || math.Abs(turn) > dockAngle+(dockRange-distance)/40 {
		gate := w.BerthCentre(port).Sub(geom.V(min(distance/2, 400), 0).Rotate(w.Angle(port)))
		way := a.round(w.Outpost, a.round(w.Derelict, gate.Sub(w.Centre(w.Hauler))))
		turn, speed = shortest(way.Angle()-hauler.Angle), distance/2.5
		if math.Abs(turn) > 0.6 {
			speed = 0
		}
	}
	return Input{
		X:   sign(speed-hauler.Vel.Rotate(-hauler.Angle).X, 12),
		Y:   sign(turn-hauler.Spin/3, 0.05),
		Use: Helm.Get(w.Entry(w.Hauler)).Port == 0 && w.PortInRange() == port && !crew.Input.Use,
	}
}

// round bends a way that leads through a ship, to the tangent of a circle about it.
func (a *Autopilot) round(ship components.ID, way geom.Vec2) geom.Vec2 {
	w := a.world
	radius, towards := w.BerthCentre(ship).Sub(w.Centre(ship)).Len(), w.Centre(ship).Sub(w.Centre(w.Hauler))
	tangent := math.Sqrt(max(towards.Dot(towards)-float64(radius*radius), 0))
	clearance, off := geom.Atan2(radius, tangent), shortest(way.Angle()-towards.Angle())
	if math.Abs(off) >= clearance || way.Len() < tangent {
		return way
	}
	return way.Rotate(math.Copysign(clearance, off) - off)
}

// sign returns the way that v points, or 0 if it is small.
func sign(v, small float64) int8 {
	if math.Abs(v) <= small {
		return 0
	}
	return int8(math.Copysign(1, v))
}
