package scenes

import (
	"fmt"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// Fleet is n dynamic tile ships in space, each with its own gravity, 5
// characters and 20 crates. They fly together at slightly different
// velocities, so that now and then two collide.
func Fleet(n int) Scene {
	return Scene{Name: fmt.Sprint("fleet-", n), Sleep: true, Warmup: 60, Timed: 600, setup: func(w *World) { w.addFleet(n, false) }}
}

// SpinFleet is [Fleet] with every ship turning, at up to 2 rad/s, and as much further apart as they need to turn.
func SpinFleet(n int) Scene {
	return Scene{Name: fmt.Sprint("spin-fleet-", n), Sleep: true, Warmup: 60, Timed: 600, setup: func(w *World) { w.addFleet(n, true) }}
}

func (w *World) addFleet(ships int, turning bool) {
	const character, crate = 'c', 'x'
	plan := []string{
		`################################`,
		`#..............................#`,
		`#..............................#`,
		`#...x.....................x....#`,
		`#..xx..c............c.....xx...#`,
		`#########====#######====########`,
		`#..............................#`,
		`#.x..........................x.#`,
		`#.x.x......................x.x.#`,
		`#.x.x.c..x./##\..c..x...c.xx.xx#`,
		`################################`,
	}
	tiles := worldgen.Must(components.TilesFromLegend(tileSize, map[rune]components.Tile{character: {}, crate: {}}, plan...))
	frame := worldgen.Set(components.Frame, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, gameGravity)})
	pitch := tiles.Bounds().Size().Add(geom.V(128, 128))
	if turning {
		pitch = geom.V(1, 1).Scale(tiles.Bounds().Size().Len() + 128)
	}
	world, spawnCharacter, columns, r := w.ECS.World, w.addCharacters(), columnsFor(ships), worldgen.NewLinearRand()
	kit := w.kit.complete(nil)

	for i := range ships {
		origin := pitch.Mul(geom.V(float64(i%columns), float64(i/columns)))
		vel := geom.V(float64(r.Int(100, 140)), float64(r.Int(-20, 20)))
		hull, spin := worldgen.Body{Kind: worldgen.Dynamic, Pos: origin, Vel: vel, Tilemap: tiles}.With(frame).With(kit...), 0.0
		if turning {
			spin = float64(r.Int(8, 32)*(1-2*(i%2))) / 16
			hull = hull.With(worldgen.Set(components.Angle, 0), worldgen.Set(components.Spin, spin))
		}
		ship := hull.Spawn(world)
		for row, line := range plan {
			for col, cell := range line {
				pos := origin.Add(cellCentre(col, row))
				switch vel := vel.Add(cellCentre(col, row).Sub(tiles.Bounds().Center()).Perp().Scale(spin)); cell {
				case character:
					spawnCharacter(pos, vel, ship.Entity())
				case crate:
					body := worldgen.Body{Kind: worldgen.Dynamic, Pos: pos, Vel: vel, Collider: components.Box(tileSize, tileSize)}.With(kit...).Spawn(world)
					w.residents = append(w.residents, resident{body.Entity(), ship.Entity()})
				}
			}
		}
	}
}
