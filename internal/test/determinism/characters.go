package determinism

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin/platformer"
)

// addCharacters puts characters with every aid in the level, in the ship and in space.
func (w *World) addCharacters() {
	platformer.Add(w.Physics)
	tuning := platformer.DefaultTuning()
	tuning.AirJumps, tuning.LadderValue, tuning.WallSlideSpeed, tuning.WallJumpSpeed = 1, water, 41.7, 133.3
	for i, at := range []geom.Vec2{{X: 100, Y: 290}, {X: 260, Y: 250}, {X: 460, Y: 310}, {X: 930, Y: 200}, {X: 465, Y: -560}, {X: 300, Y: -900}} {
		shapes := [...]components.ColliderData{components.Box(9.9, 14.3), components.Capsule(9.9, 14.3)}
		character := platformer.Spawn(w.entities, at, shapes[i%2])
		platformer.Character.SetValue(character, tuning)
		w.characters = append(w.characters, w.ID(character.Entity()))
	}
}

// steer gives one of the characters new input, unless it has fallen out of the world.
func (w *World) steer(r *worldgen.Rand) {
	if entity, ok := w.Entity(worldgen.Pick(r, w.characters...)); ok {
		platformer.Input.SetValue(w.entities.Entry(entity), platformer.InputData{Move: r.FloatVec(1.3), Jump: r.OneIn(2), Crouch: r.OneIn(6)})
	}
}
