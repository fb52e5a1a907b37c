package scenes

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// Horde is n upright circles of radius 6 px, seen from above, which make for a player at 60 px/s.
// They start 16 px apart and close into one crowd. The player is the last body: it weighs 100 kg,
// and walks a circle through them. The standard size is 5,000.
func Horde(n int) Scene {
	const radius, jitter = 384, 96
	columns := columnsFor(n+1) | 1 // odd, so that there is a middle for the player
	side := (columns + 4) * metre
	walls := moved(room(side, side), -side/2, -side/2)
	for i := range walls {
		walls[i].Surface = rough()
	}
	walker := func(x, y int, mass float64) Body {
		return Body{Pos: metres(x, y), Half: metres(radius, radius), Mass: mass, Surface: rough(), Round: true}
	}
	bodies, r := walls, worldgen.NewLinearRand()
	for cell := 0; len(bodies) < len(walls)+n; cell++ {
		if column, row := cell%columns-columns/2, cell/columns-columns/2; column != 0 || row != 0 {
			x := column*metre + r.Int(-jitter, jitter)
			bodies = append(bodies, walker(x, row*metre+r.Int(-jitter, jitter), 1))
		}
	}
	return Scene{Name: fmt.Sprint("horde-", n), Bodies: append(bodies, walker(0, 0, 100)), Pursuit: 3.75, Timed: 600}
}

// Steered returns the velocity that a scene with Pursuit writes, before a tick, into the
// body at pos. The body that is where the player is, is the player. All is in px, with y down.
func (s Scene) Steered(tick uint64, pos, player geom.Vec2) geom.Vec2 {
	const turnRate = 1.0 / TickRate // rad a tick
	speed := s.Pursuit * PixelsPerMetre
	if pos == player {
		return geom.V(speed, 0).Rotate(float64(float64(tick) * turnRate))
	}
	return player.Sub(pos).Unit().Scale(speed)
}

func (w *World) addPursuit(s Scene) {
	w.Physics.AddSystem(plugin.BeforePhysics, "Pursuit", func(world *ecs.ECS) {
		entry := func(i int) *donburi.Entry { return world.World.Entry(w.Entities[i]) }
		tick, player := w.Physics.Tick(), components.Pos.GetValue(entry(len(w.Entities)-1))
		for _, i := range w.dynamic {
			walker := entry(i)
			components.Vel.SetValue(walker, s.Steered(tick, components.Pos.GetValue(walker), player))
		}
	})
}
