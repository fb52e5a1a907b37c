package plugin_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// The reference is a count of points, each looked up by a query. A weld that holds the body bears its weight, less what it displaces.
func TestLiftAmongOverlappingFluidsIsThatOfTheDensestAtEachPoint(t *testing.T) {
	const mass, side = 1e6, 60
	for seed := range uint64(20) {
		s, r := newScene(t, sideOn), worldgen.NewRand(seed, 0)
		for range r.Int(1, 5) {
			density := r.Int(1, 3)
			collider := r.General(15, 60).AsFluid(components.FluidData{Density: float64(density)}).WithValue(int32(density))
			components.Angle.SetValue(components.SpawnStatic(s.world, r.FloatVec(20), collider, components.Angle), r.Angle())
		}
		b := s.dynamic(box, square(0, 0, 1)).weighing(mass).angled(r.Angle())
		set(b, components.Collider, r.General(15, 40))
		s.physics.Sync()

		bounds, displaced, area := b.state().Bounds, 0.0, 0.0
		cell := bounds.Size().Scale(1.0 / side)
		var hits []plugin.Hit
		for i := range side * side {
			at := bounds.Min.Add(geom.V(float64(i%side)+r.Float(0, 1), float64(i/side)+r.Float(0, 1)).Mul(cell))
			parts, densest := 0.0, int32(0)
			hits = s.physics.AtPoint(hits[:0], at, plugin.Filter{Sensors: true})
			for _, hit := range hits {
				if hit.Entity != b.entity {
					densest = max(densest, hit.Value)
				} else if !hit.Sensor {
					parts++ // those that overlap count twice, as they do in its mass
				}
			}
			displaced, area = displaced+parts*float64(densest)*cell.X*cell.Y, area+parts*cell.X*cell.Y
		}
		weld := rod(components.FixedJoint, s.post(geom.V(500, 0)), b)
		s.run(1)
		s.within(fmt.Sprintf("seed %d: the displaced mass for each px²", seed), (mass-weld.read().Force.Len()/900)/area, displaced/area, 0.03)
	}
}

// With drag, whatever is dropped into a tank comes to rest, and nothing is thrown out.
func TestAnythingInAnyStillFluidSettles(t *testing.T) {
	for seed := range uint64(60) {
		s, r := newScene(t, sideOn), worldgen.NewRand(seed, 1)
		density, drag := math.Pow(10, r.Float(0.2, 5)), math.Pow(10, r.Float(0.3, 1.2))
		s.legend(map[rune]components.Tile{'~': components.SolidTile().AsFluid(s.fluid(density, drag, zero))}, -320, 0, repeat("~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~", 20)...)
		b := s.spawn(box, square(0, -80, 1)).moving(r.FloatVec(50)).angled(r.Angle()).spinning(r.Spin(5))
		set(b, components.Collider, r.General(4, 40))
		for s.run(1); s.tick() < 3600 && !b.asleep(); s.run(1) {
			s.expect(b.centre().Y > -130, "seed %d: it has flown to %v", seed, b.centre())
		}
		s.expect(b.asleep(), "seed %d: in a density of %g with a drag of %g it still goes at %v px/s and %v rad/s", seed, density, drag, b.vel(), b.spin())
		s.within("its share under", b.state().Submerged, 1/density, 0.001)
	}
}

func TestFloaterKeepsItsDepthInSlowMotionAndWhileFrozen(t *testing.T) {
	s := newScene(t, sideOn)
	s.sea(2, 2)
	crate, held := s.crate(0, -20), s.crate(50, 100)
	set(held, components.Frozen, true)
	s.expect(s.physics.SetTimeScale(0.25) == nil, "the time scale was refused")
	s.run(1200)
	s.near("the crate's middle", crate.pos().Y, 0)
	s.near("the frozen one's feet", held.feet(), 100)
	set(held, components.Frozen, false)
	s.expect(s.physics.SetTimeScale(1) == nil, "the time scale was refused")
	s.run(400)
	s.near("the thawed one's middle", held.pos().Y, 0)
	s.expectAsleep(crate, held)
}
