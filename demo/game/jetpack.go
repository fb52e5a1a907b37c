package game

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/plugin/platformer"
)

const holdingThrust = 160 // px/s²

// jetpackTuning leaves the braking to [World.aimJetpacks].
func jetpackTuning() platformer.Tuning {
	tuning := crewTuning()
	tuning.JetBrake = 0
	return tuning
}

// aimJetpacks turns the stick from the screen's axes to the world's, for those in open space. With the stick at rest
// they move as a part of the hauler would, so that a hull that turns does not slide away from under their tools.
func (w *World) aimJetpacks(*ecs.ECS) {
	for player, id := range w.Crew {
		entry := w.Entry(id)
		switch input := platformer.Input.Get(entry); {
		case w.Aboard(id) != 0:
		case input.Move.IsZero():
			slip := velocityAt(w.body(w.Hauler), w.Pos(id)).Sub(w.Vel(id))
			w.Physics.Impulse(entry.Entity(), limited(slip, float64(holdingThrust)/TickRate).Scale(w.body(id).Mass))
		default:
			input.Move = input.Move.Unit().Rotate(w.Suit(player).Bearing)
		}
	}
}
