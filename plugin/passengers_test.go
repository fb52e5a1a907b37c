package plugin_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestPushingOffLeavesAShipAsItWas(t *testing.T) {
	eachCase(t, map[string]func(*scene) body{
		"upright": func(s *scene) body { return s.ship(0, 0).angled(0) },
		"turned":  func(s *scene) body { return s.turningShip(0.4, 0) },
	}, func(t *testing.T, build func(*scene) body) {
		s := newScene(t, topDown)
		ship := build(s).framed(zero)
		runner := s.dynamic(box, square(0, 0, 16).Add(ship.onShip(geom.V(60, 40)))).weighing(20)
		s.run(1)
		for _, change := range []geom.Vec2{{X: 120}, {X: -120, Y: 60}, {X: -60, Y: -60}, {X: 60}} {
			want := runner.state().LocalVel.Add(change)
			s.physics.PushOff(runner.entity, change.Rotate(ship.angle()).Scale(20))
			history := rollback.New(s.physics, rollback.Config{})
			s.expect(history.Load(history.Snapshot()) == nil, "a snapshot does not load")
			s.run(30)
			s.nearVec("its velocity in the ship", runner.state().LocalVel, want)
			s.nearVec("the momentum", momentum(ship, runner), zero)
		}
		s.within("the ship's spin", ship.state().Spin, 0, 1e-9)
		s.nearVec("the ship's velocity", ship.vel(), zero)
	})
}

func TestAQueryInAShipsAxesIsThatInAParkedShip(t *testing.T) {
	build := func(angle, spin float64) (*scene, plugin.Filter) {
		s := newScene(t, topDown)
		ship := s.hulk(0, 0, "########", "#..=...#", "#./#...#", "########").framed(zero).angled(angle).spinning(spin)
		s.physics.Sync()
		ship.stowed(geom.V(90, 30))
		s.run(20)
		return s, plugin.Filter{In: ship.entity}
	}
	parked, _ := build(0, 0)
	s, in := build(0.65, 2)
	random, found := rand.New(rand.NewPCG(1, 1)), 0
	same := func(got, want plugin.Hit) {
		s.Helper()
		s.expect(got.ID == want.ID && got.Col == want.Col && got.Row == want.Row && got.Normal.Sub(want.Normal).Len() < 1e-6 &&
			got.Point.Sub(want.Point).Len()+math.Abs(got.Distance-want.Distance) < 1e-6, "it found %+v, want %+v", got, want)
		found += min(int(want.ID), 1)
	}
	for range 300 {
		from, move := geom.V(128*random.Float64(), 64*random.Float64()), geom.V(random.NormFloat64(), random.NormFloat64()).Scale(30)
		probe := components.Box(6, 8)
		got, _ := s.physics.ShapeCast(probe, from, move, in)
		want, _ := parked.physics.ShapeCast(probe, from, move, plugin.Filter{})
		same(got, want)
		got, _ = s.physics.RayCast(from, move, in)
		want, _ = parked.physics.RayCast(from, move, plugin.Filter{})
		same(got, want)
		got, _ = s.physics.Nearest(from, 100, in)
		want, _ = parked.physics.Nearest(from, 100, plugin.Filter{})
		same(got, want)
		all, wanted := s.physics.Overlap(nil, probe, from, in), parked.physics.Overlap(nil, probe, from, plugin.Filter{})
		s.expect(len(all) == len(wanted), "it overlaps %+v, want %+v", all, wanted)
		for i := range all {
			same(all[i], wanted[i])
		}
	}
	s.expect(found > 600, "it found only %d", found)
}
