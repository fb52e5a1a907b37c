package scenes

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// These scenes are what games do that can cost an engine the square of its bodies.

const pixel = metre / PixelsPerMetre

// Huddle is n boxes of 6 px, spawned with their centres in a square of 4 px, with no gravity and no walls.
func Huddle(n int) Scene {
	s, r := Scene{Name: fmt.Sprint("huddle-", n), Timed: 48}, worldgen.NewLinearRand()
	for range n {
		x := r.Int(-2*pixel, 2*pixel)
		s.Bodies = append(s.Bodies, Body{Pos: metres(x, r.Int(-2*pixel, 2*pixel)), Half: metres(3*pixel, 3*pixel), Mass: 1, Surface: rough()})
	}
	return s
}

// Ring is n circles of radius 6 px, spawned at random from 200 to 220 px from the origin.
func Ring(n int) Scene {
	s, r := Scene{Name: fmt.Sprint("ring-", n), Timed: 48}, worldgen.NewLinearRand()
	for range n {
		out := metres(r.Int(200*pixel, 220*pixel), 0)
		pos := out.Rotate(float64(r.Int(0, 1<<16)) * (2 * math.Pi / (1 << 16)))
		s.Bodies = append(s.Bodies, Body{Pos: pos, Half: metres(6*pixel, 6*pixel), Mass: 1, Surface: rough(), Round: true})
	}
	return s
}

// Muzzle fires n bullets a second from one point, in a fan, at 600 px/s. By their layers they meet
// only a wall, which is a second away, and the game removes each that hits it.
func Muzzle(n int) Scene {
	return Scene{Name: fmt.Sprint("muzzle-", n), Sleep: true, Warmup: 120, Timed: 300, setup: func(w *World) { w.addMuzzle(uint64(n)) }}
}

func (w *World) addMuzzle(perSecond uint64) {
	const walls, bullets, speed = 1 << 0, 1 << 1, 600
	world, r := w.ECS.World, worldgen.NewLinearRand()
	wall := components.SpawnStatic(world, geom.V(speed+8, 0), components.Box(16, 2*speed)).Entity()
	bullet := worldgen.Body{Kind: worldgen.Dynamic, Collider: components.Circle(2)}
	bullet.Settings = w.kit.complete([]worldgen.Setting{worldgen.Set(components.Layers, components.LayersData{Member: bullets, Mask: walls})})
	w.Physics.AddSystem(plugin.BeforePhysics, "Fire", func(*ecs.ECS) {
		tick := w.Physics.Tick()
		for range (tick+1)*perSecond/TickRate - tick*perSecond/TickRate {
			bullet.Vel = geom.V(speed, 0).Rotate(float64(r.Int(-512, 512)) / 1024)
			bullet.Spawn(world)
		}
	})
	w.Physics.AddSystem(plugin.AfterPhysics, "Hit", func(*ecs.ECS) {
		for _, event := range w.Physics.Events() {
			if hit, ok := event.For(wall); ok && hit.Kind == plugin.ContactBegan {
				world.Remove(hit.B.Entity)
			}
		}
	})
}

// Scanner is [Sleepy] with a kinematic sensor of 160 px that sweeps to and fro over the sleepers, once they are asleep.
func Scanner(n int) Scene {
	s := Sleepy(n)
	s.Name, s.setup = fmt.Sprint("scanner-", n), func(w *World) { w.addScanner(uint64(s.Warmup) / 2) }
	return s
}

func (w *World) addScanner(start uint64) {
	const side, speed, lap = 160, 600, 300
	var scanner *donburi.Entry
	w.Physics.AddSystem(plugin.BeforePhysics, "Scan", func(world *ecs.ECS) {
		tick := w.Physics.Tick()
		if tick == start {
			scanner = components.SpawnKinematic(world.World, geom.V(-side, -side/2), geom.Vec2{}, components.Box(side, side).AsSensor())
		}
		if tick >= start && (tick-start)%lap == 0 {
			components.Vel.SetValue(scanner, geom.V(speed, -speed/16.0).Scale(1-float64((tick-start)/lap%2*2)))
		}
	})
}
