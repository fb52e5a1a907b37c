package plugin_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// No turn parts a locked wheel from what it overlaps. Its lever is zero but for rounding, and must not be used.
func TestALockedWheelIsNotSpunByWhatItCannotLeave(t *testing.T) {
	for _, company := range []string{"alone", "on a joint", "in a heap", "in a heap with another"} {
		for _, speed := range []float64{0, 30} {
			t.Run(fmt.Sprint(company, ", pressed at ", speed), func(t *testing.T) {
				for i := range 12 {
					world := donburi.NewWorld()
					physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
					ball := func(pos geom.Vec2) *donburi.Entry {
						entry := components.SpawnDynamic(world, pos, components.Circle(7), components.Angle, components.Spin, components.Lock, components.Material)
						components.Material.Get(entry).Friction = 0
						return entry
					}
					wheel, way := ball(geom.Vec2{}), geom.V(1, 0).Rotate(0.1+float64(i)/2)
					components.Lock.SetValue(wheel, components.AxisX|components.AxisY)
					components.SpawnKinematic(world, way.Scale(12), way.Scale(-speed), components.Circle(7))
					switch company {
					case "on a joint":
						physics.Join(wheel, ball(way.Scale(-30))).Distance(geom.Vec2{}, way.Scale(-30))
					case "in a heap with another":
						components.Lock.SetValue(ball(way.Perp().Scale(12)), components.AxisX|components.AxisY)
						fallthrough
					case "in a heap":
						for k := range 100 {
							ball(geom.V(-13.9*float64(1+k/10), 13.9*float64(k%10-5)).Rotate(way.Angle()))
						}
					}
					for range 10 {
						physics.Step()
					}
					if angle := components.Angle.GetValue(wheel); !(math.Abs(angle) < 0.001) {
						t.Errorf("from %.2f it was turned by %g", way, angle)
					}
				}
			})
		}
	}
}
