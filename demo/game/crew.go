package game

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// MaxPlayers is how many suits there are.
const MaxPlayers = 2

// Input is what one player is holding. It is all that replays record and peers exchange.
type Input struct {
	X, Y int8 // -1, 0 or 1; y points down
	Jump bool
	Use  bool
}

// The collision layers. Astronauts pass through each other and through cargo, so that nobody blocks a hatch.
const (
	layerSolid uint64 = 1 << iota // the default: hulls, rocks and plain crates
	layerCrew
	layerCargo
)

// The values that tiles carry.
const (
	ladder = 1
	strut  = 6
)

const strayRange = 700 // px from the hauler at which an astronaut is beamed back

// An astronaut's size, in px.
const (
	SuitWidth  = 12
	SuitHeight = 16
)

func crewTuning() platformer.Tuning {
	tuning := platformer.DefaultTuning()
	tuning.LadderValue, tuning.ClimbSpeed, tuning.CrouchHeight = ladder, 90, 12
	tuning.JetAccel, tuning.JetSpeed, tuning.JetBrake = 480, 150, 110
	return tuning
}

// spawnAstronaut adds the next player.
func (w *World) spawnAstronaut(pos, size geom.Vec2, tuning platformer.Tuning, extra ...donburi.IComponentType) {
	entry := platformer.Spawn(w.ECS.World, pos, components.Box(size.X, size.Y), append(extra, Crew, components.Layers, components.GravityScale)...)
	platformer.Character.SetValue(entry, tuning)
	components.Layers.SetValue(entry, components.LayersData{Member: layerCrew, Mask: layerSolid})
	w.Crew = append(w.Crew, w.id(entry))
}

// readControls hands each player's input to their astronaut.
func (w *World) readControls(*ecs.ECS) {
	for player, id := range w.Crew {
		entry, input := w.Entry(id), w.Controls(player)
		crew := Crew.Get(entry)
		crew.Input, crew.Pressed = input, input.Use && !crew.Input.Use

		move := geom.V(float64(input.X), float64(input.Y))
		platformer.Input.SetValue(entry, platformer.InputData{Move: move, Jump: input.Jump, Crouch: input.Y > 0})
	}
}

// recallStrays beams astronauts who are lost in space back to the bridge.
func (w *World) recallStrays(*ecs.ECS) {
	for player, id := range w.Crew {
		if w.Pos(id).Sub(w.Centre(w.Hauler)).Len() < strayRange {
			continue
		}
		w.cutTrain(id)
		cabin := Ship.Get(w.Entry(w.Hauler)).Cabin[player]
		components.Pos.SetValue(w.Entry(id), w.ToWorld(w.Hauler, cabin))
		components.Vel.SetValue(w.Entry(id), w.Vel(w.Hauler))
	}
}
