package game

import (
	"slices"

	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const (
	thrust        = 110 // px/s² from one terminal
	terminalReach = 14  // px from an astronaut's middle to a terminal's
)

// Direction returns the way that an action drives the ship, which for docking is none.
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

// TerminalFor returns the terminal that has an action.
func (w *World) TerminalFor(action assets.Action) components.ID {
	return w.terminals[slices.IndexFunc(w.terminals, func(id components.ID) bool { return Terminal.GetValue(w.Entry(id)) == action })]
}

// reachTerminals finds the terminal that each astronaut stands at.
func (w *World) reachTerminals(*ecs.ECS) {
	for _, id := range w.Crew {
		crew, nearest := Crew.Get(w.Entry(id)), float64(terminalReach)
		crew.Terminal = 0
		for _, terminal := range w.terminals {
			if distance := w.Pos(terminal).Sub(w.Pos(id)).Len(); distance < nearest {
				crew.Terminal, nearest = terminal, distance
			}
		}
	}
}

// steer turns what the crew does at the terminals into a force on the hauler. Ballast shares that with all who
// are aboard, so they keep their footing.
func (w *World) steer(*ecs.ECS) {
	var accel geom.Vec2
	for _, id := range w.Crew {
		crew := Crew.Get(w.Entry(id))
		if crew.Terminal == 0 || !crew.Input.Use {
			continue
		}
		switch action := Terminal.GetValue(w.Entry(crew.Terminal)); {
		case action != assets.Dock:
			w.castOff()
			accel = accel.Add(Direction(action).Scale(thrust))
		case crew.Pressed:
			w.toggleDocking()
		}
	}
	hauler := w.Entry(w.Hauler)
	if helm := Helm.Get(hauler); helm.Port != 0 && !helm.Docked {
		accel = w.closeOn(helm.Port)
	}
	w.accelerate(hauler, accel)
}

// Burn returns how hard the thrusters for an action are firing, from 0 to 1.
func (w *World) Burn(action assets.Action) float64 {
	hauler := w.Entry(w.Hauler)
	body, ok := w.Physics.Body(hauler.Entity())
	if !ok {
		return 0
	}
	return min(max(components.Force.Get(hauler).Dot(Direction(action))/body.Mass/thrust, 0), 1)
}
