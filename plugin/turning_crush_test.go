package plugin_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A ship flies hatch first onto a spike, which pins a crate to the rear wall, off the ship's centre.
func TestACrushedPassengerGivesATurningShipNoEnergy(t *testing.T) {
	tiles, err := components.TilesFromText(16, "####", "#..#", "#...", "#...", "####")
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(60) {
		random, world := rand.New(rand.NewPCG(seed, 0)), donburi.NewWorld()
		physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
		angle := 6 * random.Float64()
		vel := geom.V(100+300*random.Float64(), 0).Rotate(angle)

		ship := components.SpawnTilemap(world, geom.Vec2{}, tiles, components.Vel, components.Angle, components.Spin, components.Frame)
		components.Frame.SetValue(ship, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, 900)})
		components.Angle.SetValue(ship, angle)
		components.Vel.SetValue(ship, vel)
		crate := components.SpawnDynamic(world, geom.V(24, 56).Rotate(angle), components.Box(16, 16),
			[][]donburi.IComponentType{{components.Angle}, {components.Angle, components.Spin}}[seed%2]...)
		components.Angle.SetValue(crate, angle)
		components.Vel.SetValue(crate, vel)
		spike := components.SpawnStatic(world, geom.V(150, 52).Rotate(angle), components.Box(160, 6),
			[][]donburi.IComponentType{{components.Angle}, {components.Angle, components.Vel}}[seed/2%2]...)
		components.Angle.SetValue(spike, angle)

		energy := func() (sum float64) {
			for _, entry := range []*donburi.Entry{ship, crate, spike} {
				b, ok := physics.Body(entry.Entity())
				if !ok {
					t.Fatalf("seed %d: %v", seed, physics.Faults())
				}
				sum += (b.Mass*b.Vel.Dot(b.Vel) + b.Inertia*b.Spin*b.Spin) / 2
			}
			return sum
		}
		physics.Sync()
		before := energy()
		for range 60 {
			if physics.Step(); !(energy() <= 1.01*before) {
				t.Errorf("seed %d, tick %d: the energy has grown from %.4g to %.4g", seed, physics.Tick(), before, energy())
				break
			}
		}
	}
}
