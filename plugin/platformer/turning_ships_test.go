package platformer_test

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// forSeeds runs a test for the first few seeds, or for as many as BALLAST_SEEDS says.
func forSeeds(t *testing.T, count int, test func(t *testing.T, seed uint64)) {
	t.Helper()
	if more, err := strconv.Atoi(os.Getenv("BALLAST_SEEDS")); err == nil {
		count = more
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, seed) })
	}
}

func (s *scene) body(entry *donburi.Entry) plugin.Body {
	body, ok := s.physics.Body(entry.Entity())
	if !ok {
		s.Helper()
		s.Fatalf("tick %d: it is not a body: %v", s.physics.Tick(), s.physics.Faults())
	}
	return body
}

// turningShip spawns a ship that has been read.
func (s *scene) turningShip(angle, spin float64, vel, gravity geom.Vec2, rows []string, extra ...donburi.IComponentType) *donburi.Entry {
	ship := s.tilemap(0, 0, rows, append(extra, components.Vel, components.Frame, components.Force, components.Angle, components.Spin, components.Torque)...)
	components.Frame.SetValue(ship, components.FrameData{Area: components.Tilemap.Get(ship).Bounds(), Gravity: gravity})
	components.Vel.SetValue(ship, vel)
	components.Angle.SetValue(ship, angle)
	components.Spin.SetValue(ship, spin)
	s.physics.Sync()
	return ship
}

// stow puts a body at a place in a ship's axes, with a velocity relative to that.
func (s *scene) stow(entry, ship *donburi.Entry, local, vel geom.Vec2) {
	b := s.body(ship)
	pos := b.Pos.Add(local.Rotate(b.Angle))
	components.Pos.SetValue(entry, pos)
	components.Vel.SetValue(entry, b.Vel.Add(pos.Sub(b.CenterOfMass).Perp().Scale(b.Spin)).Add(vel.Rotate(b.Angle)))
}

// within returns the hero's place in a body's axes.
func (s *scene) within(entry *donburi.Entry) geom.Vec2 {
	b := s.body(entry)
	return components.Pos.Get(s.hero).Sub(b.Pos).Rotate(-b.Angle)
}

func (p *player) between(low, high float64) float64 { return low + (high-low)*p.Float64() }

func (p *player) anyWay(most float64) geom.Vec2 {
	return geom.V(p.between(-most, most), p.between(-most, most))
}

func TestAPathIsTheSameInAParkedOrATurningShip(t *testing.T) {
	type flight func(s *scene, ship *donburi.Entry, pilot *player)
	flights := []struct {
		name      string
		kinematic bool
		steer     flight
	}{
		{"tumbling", false, func(*scene, *donburi.Entry, *player) {}},
		{"under thrust and torque", false, func(_ *scene, ship *donburi.Entry, pilot *player) {
			components.Force.SetValue(ship, pilot.anyWay(1e5))
			components.Torque.SetValue(ship, pilot.between(-5e6, 5e6))
		}},
		{"with a thruster off its centre", false, func(s *scene, ship *donburi.Entry, pilot *player) {
			s.physics.ImpulseAt(ship.Entity(), pilot.anyWay(5e3), components.Pos.GetValue(ship))
		}},
		{"steered by Vel and Spin", true, func(_ *scene, ship *donburi.Entry, pilot *player) {
			components.Vel.SetValue(ship, pilot.anyWay(3000))
			components.Spin.SetValue(ship, pilot.between(-4, 4))
		}},
		{"teleported and turned", false, func(s *scene, ship *donburi.Entry, pilot *player) {
			s.physics.Teleport(ship.Entity(), pilot.anyWay(1e4), pilot.between(-7, 7))
		}},
	}
	forSeeds(t, 20, func(t *testing.T, seed uint64) {
		path := func(build func(s *scene, gravity geom.Vec2, rows []string) *donburi.Entry, steer func(*scene, *donburi.Entry)) (places []geom.Vec2, states []platformer.StateData) {
			s, p, gravity := plainly().inSpace(t), newPlayer(seed), geom.V(0, 900)
			if seed%4 == 3 {
				gravity = geom.Vec2{}
			}
			rows := p.level()
			ship := build(s, gravity, rows)
			*s.spawn(0, 0) = allAids()
			s.tuning().RunSpeed *= float64(1 + seed%3)
			s.stow(s.hero, ship, geom.V(24, 24), geom.Vec2{})
			s.hold(idle, 1)
			if ship.HasComponent(components.Spin) { // only now, so that both start from the very same place in the ship
				start := newPlayer(seed + 1<<32)
				components.Vel.SetValue(ship, start.anyWay(3000))
				components.Spin.SetValue(ship, start.between(-4, 4))
				s.physics.Teleport(ship.Entity(), geom.Vec2{}, start.between(-7, 7))
			}
			for tick := range 800 {
				if tick%10 == 9 {
					steer(s, ship)
				}
				s.hold(p.next(), 1)
				places, states = append(places, s.within(ship)), append(states, *s.state())
			}
			return places, states
		}
		want, wantStates := path(func(s *scene, gravity geom.Vec2, rows []string) *donburi.Entry {
			ship := s.ship(geom.Vec2{}, geom.Vec2{}, gravity, rows...)
			s.physics.Sync()
			return ship
		}, func(*scene, *donburi.Entry) {})

		pilot, f := newPlayer(^seed), flights[seed%uint64(len(flights))]
		got, states := path(func(s *scene, gravity geom.Vec2, rows []string) *donburi.Entry {
			var extra []donburi.IComponentType
			if f.kinematic {
				extra = append(extra, components.Kinematic)
			}
			return s.turningShip(0, 0, geom.Vec2{}, gravity, rows, extra...)
		}, func(s *scene, ship *donburi.Entry) { f.steer(s, ship, pilot) })

		for tick, a := range wantStates {
			b := states[tick]
			if got[tick].Sub(want[tick]).Len() > tolerance {
				t.Fatalf("tick %d: %v when %s, and %v when parked", tick, got[tick], f.name, want[tick])
			}
			if a.Mode != b.Mode || a.Events != b.Events || a.Grounded != b.Grounded || a.Walls != b.Walls || a.Ceiling != b.Ceiling ||
				a.Facing.Sub(b.Facing).Len()+a.Vel.Sub(b.Vel).Len()+a.GroundNormal.Sub(b.GroundNormal).Len() > tolerance {
				t.Fatalf("tick %d: the state is\n%+v when %s, and\n%+v when parked", tick, b, f.name, a)
			}
		}
	})
}

func TestRunningAboutDoesNotSpinAShipUp(t *testing.T) {
	forSeeds(t, 4, func(t *testing.T, seed uint64) {
		s, p, spin, fastest := plainly().inSpace(t), newPlayer(seed), float64(seed/2%2), 0.0
		ship := s.turningShip(0.65, spin, geom.Vec2{}, geom.V(0, 900*float64(seed%2)), playground())
		*s.spawn(0, 0) = allAids()
		s.stow(s.hero, ship, geom.V(150, 104), geom.Vec2{})
		for range 3000 {
			s.hold(p.next(), 1)
			fastest = max(fastest, math.Abs(s.body(ship).Spin-spin))
		}
		s.until(left|down, func() bool { return s.state().Vel.IsZero() && s.state().Walls != 0 })
		s.hold(idle, 60)
		s.expect(fastest > 1e-3, "the ship to recoil")
		s.expect(s.body(s.hero).Asleep, "to sleep")
		// The couple for a step up leaves out the crew's own shift of the ship's centre.
		s.expect(math.Abs(s.body(ship).Spin-spin) < 1e-4, fmt.Sprint("the spin that the ship began with, not ", s.body(ship).Spin))
		s.expect(s.body(ship).Vel.Len() < tolerance, fmt.Sprint("a ship at rest, not at ", s.body(ship).Vel))
	})
}

func TestItKeepsItsPlaceOnATurntable(t *testing.T) {
	s := plainly().inSpace(t)
	deck := s.turningShip(0, 1, geom.Vec2{}, geom.Vec2{}, room(16, 16), components.Kinematic)
	s.spawn(0, 0)
	s.stow(s.hero, deck, geom.V(192, 128), geom.Vec2{})
	s.hold(idle, 3600, func() { s.near("the radius", s.body(s.hero).Pos.Sub(s.body(deck).CenterOfMass).Len(), 64) })
}

func TestItLeavesASpinningShipInAStraightLineAndBoardsAParkedOne(t *testing.T) {
	s := plainly().inSpace(t)
	hub := s.platform(-4, -4, 4, 4, geom.V(100, 0), components.Angle, components.Spin, components.Frame)
	components.Spin.SetValue(hub, 2)
	components.Frame.SetValue(hub, components.FrameData{Area: geom.Rect{}.Grow(100)})
	components.Angle.SetValue(hub, -2.0/6)
	parked := s.ship(geom.V(100, 130), geom.Vec2{}, geom.Vec2{}, "#......#", "#......#", "#......#", "########")
	s.physics.Sync()
	s.spawn(0, 0)
	s.stow(s.hero, hub, geom.V(80, 0), geom.Vec2{})
	test := rollback.NewSyncTest(rollback.New(s.physics, rollback.Config{}), 7, func(leave bool) {
		if leave {
			components.Frame.Get(hub).Area = geom.Rect{}.Grow(4)
		}
	})
	for tick := range 40 {
		if s.must(test.Step(tick == 10)); tick >= 10 {
			s.nearVec("the velocity", s.body(s.hero).Vel, geom.V(100, 160))
		}
	}
	s.near("the distance from the axis", s.within(hub).Len(), 80*math.Sqrt2)
	for range 60 {
		s.must(test.Step(false))
	}
	hero := s.body(s.hero)
	s.expect(hero.Frame == parked.Entity() && hero.Angle == 0 && hero.Spin == 0 && s.state().Vel.IsZero(), "to be upright and at rest aboard")
}

func TestCharactersPassTheSyncTestInATumblingShip(t *testing.T) {
	v := newVoyage(t, 5)
	ship, _ := components.Frame.First(v.world)
	spin := 0.5
	donburi.Add(ship, components.Spin, &spin)
	ship.AddComponent(components.Angle)
	test := rollback.NewSyncTest(rollback.New(v.physics, rollback.Config{}), 7, v.press)
	for range 300 {
		v.must(test.Step(v.nextKeys()))
	}
}

func TestBoardingAtAnyAngleNeverLaunchesTrapsOrTunnels(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, seed uint64) {
		s, p := plainly().inSpace(t), newPlayer(seed)
		// The hatch is two tiles high, or in every third ship one and a half.
		rows := []string{"########", "#......#", "#......#", "#.......", "#.......", "########"}
		if seed%3 == 0 {
			rows[4] = "#......_"
		}
		gravity, spin := geom.V(0, 900*float64(seed%2)), p.between(-0.5, 0.5)
		ship := s.turningShip(p.between(-7, 7), spin, p.anyWay(1000), gravity, rows)
		*s.spawn(0, 0) = allAids()
		speed := p.between(40, 600)
		s.stow(s.hero, ship, geom.V(140, p.between(58, 66)), geom.V(-speed, 0))
		s.until(idle, func() bool { return s.body(s.hero).Frame == ship.Entity() })

		last, hits := s.within(ship), []plugin.Hit(nil)
		s.hold(left, 180, func() {
			hero, at := s.body(s.hero), s.within(ship)
			s.expect(hero.LocalVel.Len() < max(speed, 120)+250 && at.Sub(last).Len() < (max(speed, 120)+250)/60+4, fmt.Sprint("no launch, but it goes at ", hero.LocalVel, " from ", last, " to ", at))
			s.expect(geom.R(16, 16, 134, 80).Contains(at), fmt.Sprint("to be in the ship, not at ", at))
			last, hits = at, s.physics.Overlap(hits[:0], components.Box(12, 16).Turned(hero.Angle), hero.Pos, plugin.Filter{As: s.hero.Entity()})
			for _, hit := range hits {
				s.expect(hit.Distance > -2, fmt.Sprint("to be clear of the tiles, not in by ", -hit.Distance))
			}
		})
		s.near("its distance from the far wall", s.within(ship).X, 22)
		s.expect(s.body(s.hero).LocalAngle == 0 && s.grounded() == !gravity.IsZero(), "to be upright, and on any floor")
	})
}
