package scenes

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// The scenes with tiles and characters are for Ballast alone. They have no
// Bodies, and are laid out in pixels with y down.
const (
	tileSize    = worldgen.TileSize
	gameGravity = 900 // px/s²
)

func cellCentre(col, row int) geom.Vec2 {
	return geom.V(float64(col)+0.5, float64(row)+0.5).Scale(tileSize)
}

// resident is a body that belongs within a tilemap.
type resident struct {
	body, home donburi.Entity
}

// Strays counts the characters and crates that are outside their ship or
// level, or inside one of its solid tiles.
func (w *World) Strays() int {
	strays := 0
	for _, r := range w.residents {
		home := w.ECS.World.Entry(r.home)
		grid := components.Tilemap.Get(home).Grid(0)
		at := components.Pos.Get(w.ECS.World.Entry(r.body)).Sub(components.Pos.GetValue(home))
		if home.HasComponent(components.Angle) {
			at = at.Rotate(-components.Angle.GetValue(home))
		}
		col, row, _ := grid.Cell(at)
		if !grid.Bounds().Contains(at) || grid.Tile(col, row) == components.SolidTile() {
			strays++
		}
	}
	return strays
}

// addCharacters installs the controller, and returns a function that spawns a
// character which runs to and fro and jumps, each to a rhythm of its own.
func (w *World) addCharacters() (spawn func(pos, vel geom.Vec2, home donburi.Entity)) {
	var characters []donburi.Entity
	platformer.Add(w.Physics)
	w.Physics.AddSystem(plugin.Input, "Steer", func(world *ecs.ECS) {
		for i, character := range characters {
			beat := w.Physics.Tick() + 37*uint64(i)
			lap, hop := uint64(90+i%60), uint64(70+i%50)
			input := platformer.InputData{Move: geom.V(1, 0), Jump: beat%hop < 20}
			if beat/lap%2 == 1 {
				input.Move.X = -1
			}
			platformer.Input.SetValue(world.World.Entry(character), input)
		}
	})
	return func(pos, vel geom.Vec2, home donburi.Entity) {
		character := platformer.Spawn(w.ECS.World, pos, components.Box(12, 16), w.kit.components()...)
		components.Vel.SetValue(character, vel)
		characters = append(characters, character.Entity())
		w.residents = append(w.residents, resident{character.Entity(), home})
	}
}
