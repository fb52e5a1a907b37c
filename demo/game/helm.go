package game

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

const (
	terminalReach = 14 // px from an astronaut's middle to a terminal's

	cruiseSpeed  = 200  // px/s
	boostedSpeed = 300  // with the module welded on
	asternSpeed  = 80   // px/s
	turnRate     = 0.55 // rad/s

	// The share of an error that the flight computer tries to take out in a second.
	speedGain = 3
	spinGain  = 6
	coastGain = 0.5 // of the speed ahead, with the stick at rest
)

// TerminalFor returns the terminal that has an action. The helm has them all.
func (w *World) TerminalFor(action assets.Action) components.ID {
	for _, id := range w.terminals {
		if has := Terminal.GetValue(w.Entry(id)); has == action || has == assets.Steer {
			return id
		}
	}
	return 0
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

// steer flies the hauler, for its pilot or for the docking computer.
func (w *World) steer(*ecs.ECS) {
	stick, dock := w.readHelm()
	helm := Helm.Get(w.Entry(w.Hauler))
	switch {
	case helm.Docked && !stick.IsZero():
		w.pushOff(helm.Port)
	case helm.Port == 0 && dock:
		helm.Port = w.PortInRange()
	case !helm.Docked && dock && w.Approach(helm.Port).Stalled(): // something is in the way
		w.castOff()
	}

	switch helm := Helm.Get(w.Entry(w.Hauler)); {
	case helm.Docked:
		w.cutThrust()
	case helm.Port != 0:
		w.closeOn(helm.Port)
	default:
		w.obey(stick)
	}
}

// readHelm lets an astronaut take the helm with Use, and leave it with Jump. It returns the pilot's stick, which no
// longer moves them, and whether they have asked to dock.
func (w *World) readHelm() (stick geom.Vec2, dock bool) {
	taken := false
	for _, id := range w.Crew {
		taken = taken || Suit.Get(w.Entry(id)).AtHelm
	}
	for _, id := range w.Crew {
		entry := w.Entry(id)
		crew, suit := Crew.Get(entry), Suit.Get(entry)
		switch {
		case crew.Input.Jump:
			suit.AtHelm = false
		case suit.AtHelm:
			stick, dock = geom.V(float64(crew.Input.X), float64(crew.Input.Y)), crew.Pressed
		case crew.Terminal != 0 && crew.Input.Use && !taken:
			suit.AtHelm, taken = true, true
		}
		if suit.AtHelm {
			w.holdAtHelm(id)
		}
	}
	return stick, dock
}

// holdAtHelm walks the pilot back to the helm, should a crash throw them from it.
func (w *World) holdAtHelm(pilot components.ID) {
	const slack = 8
	way := w.ToLocal(w.Hauler, w.Pos(w.terminals[0])).Sub(w.ToLocal(w.Hauler, w.Pos(pilot)))
	platformer.Input.SetValue(w.Entry(pilot), platformer.InputData{Move: geom.V(float64(sign(way.X-slack, slack/2)), 0)})
	Suit.Get(w.Entry(pilot)).AtHelm = way.Y > -SuitHeight && w.Aboard(pilot) == w.Hauler // and not from its deck
}

// obey makes the hauler handle like a boat: the stick sets its speed and its rate of turn, and it does not slide
// sideways.
func (w *World) obey(stick geom.Vec2) {
	body := w.body(w.Hauler)
	vel := body.Vel.Rotate(-body.Angle)
	// To go round a bend takes an acceleration of ω·v towards its inside.
	accel := geom.V(-coastGain*vel.X, float64(body.Spin*vel.X)-float64(speedGain*vel.Y))
	switch {
	case stick.X > 0 && w.Stage() == Welded:
		accel.X = speedGain * (boostedSpeed - vel.X)
	case stick.X > 0:
		accel.X = speedGain * (cruiseSpeed - vel.X)
	case stick.X < 0:
		accel.X = speedGain * (-asternSpeed - vel.X)
	}
	w.fire(accel, spinGain*(float64(stick.Y*turnRate)-body.Spin))
}
