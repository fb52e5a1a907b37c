package assembly_test

import (
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
)

func TestAGunOnATurretIsAimedInEitherOrder(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.V(100, 50), cabin())
		turret, gun, sight := s.sensor(), s.sensor(), components.Create(s.world, components.Rollback)
		s.mount(gun, turret, geom.V(12, 0), 0)
		s.mount(sight, gun, geom.V(5, -2), 0)
		for tick := range 20 {
			aim, recoil := float64(tick)/7, geom.V(float64(12-tick%3), 0)
			if tick == 9 {
				components.Pos.SetValue(ship, geom.V(-700, 30))
			}
			if tick%2 == 0 {
				s.mount(turret, ship, geom.V(40, -4), aim)
			}
			s.mount(gun, turret, recoil, -aim/2)
			if tick%2 != 0 {
				s.mount(turret, ship, geom.V(40, -4), aim)
			}
			s.Step()
			s.near("the turret", s.toLocal(ship, s.body(turret).Pos), geom.V(40, -4), 1e-6)
			s.near("the gun", s.toLocal(turret, s.body(gun).Pos), recoil, 1e-6)
			s.near("the sight", s.toLocal(gun, s.body(sight).Pos), geom.V(5, -2), 1e-5)
			s.about("its angle", s.body(sight).Angle-s.body(ship).Angle, aim/2, 1e-9)
		}
	})
}

func TestAGunCanBeHeldStillWhileItsTurretTurns(t *testing.T) {
	s := newScene(t, plugin.Config{})
	base, turret, gun := s.sensor(), s.sensor(components.Angle), s.sensor(components.Angle)
	for _, aim := range []float64{0, 0.5, 1} {
		s.mount(turret, base, geom.Vec2{}, aim)
		s.mount(gun, turret, geom.Vec2{}, -aim)
		s.Step()
		s.about("the gun's angle", s.body(gun).Angle, 0, 1e-12)
	}
}

func TestMountingInTheSamePlaceWakesNothing(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, cabin())
		crate, lamp := s.crate(ship, geom.V(40, 40)), s.sensor()
		for tick := range 40 {
			s.mount(lamp, ship, geom.V(40.1, 30.7), 0.3)
			s.Step()
			equal(s, "the crate is awake", tick > 20 && !s.body(crate).Asleep, false)
		}
	})
}

func TestACarriedThingIsLetGoWithTheVelocityThatItHad(t *testing.T) {
	s := newScene(t, plugin.Config{})
	arm := s.rock(flight{vel: geom.V(100, 0), spin: 2}, geom.Vec2{}, []string{"#"})
	crate := components.SpawnDynamic(s.world, geom.V(300, 300), components.Box(4, 4), components.Angle, components.Spin)
	components.Vel.SetValue(crate, geom.V(9, 9))
	s.mount(crate, arm, geom.V(88, 8), 0)
	s.run(15)
	from := s.body(crate).Pos
	assembly.Unmount(s.Physics, crate.Entity())
	s.run(30)
	s.near("its flight", s.body(crate).Pos.Sub(from), geom.V(100, 0).Add(geom.V(0, 160).Rotate(0.5)).Scale(0.5), 1e-4)
	s.about("its spin", s.body(crate).Spin, 2, 1e-9)
	equal(s, "it is dynamic", s.body(crate).Dynamic, true)
}

func TestRemoveTakesNestedMountsAndLeavesTheRest(t *testing.T) {
	s := newScene(t, plugin.Config{})
	ship, other := s.ship(flight{}, geom.Vec2{}, cabin()), s.sensor()
	turret := s.mount(s.sensor(), ship, geom.Vec2{}, 0)
	s.mount(s.sensor(components.Disabled), turret, geom.Vec2{}, 0)
	stay := []donburi.Entity{s.crate(ship, geom.V(40, 40)).Entity(), other.Entity(), s.mount(s.sensor(), other, geom.Vec2{}, 0).Entity()}
	s.Step()
	components.Mount.SetValue(s.sensor(components.Mount), s.ID(turret.Entity())) // not read yet
	count, entity := s.world.Len(), ship.Entity()
	assembly.Remove(s.Physics, entity)
	assembly.Remove(s.Physics, entity)
	equal(s, "the number removed", count-s.world.Len(), 4)
	for _, entity := range stay {
		equal(s, "a bystander is there", s.world.Valid(entity), true)
	}
}

func TestMountSaysWhyItCannot(t *testing.T) {
	s := newScene(t, plugin.Config{})
	base, free := s.sensor(), s.sensor()
	top := s.mount(s.sensor(), s.mount(s.sensor(), base, geom.Vec2{}, 0), geom.Vec2{}, 0)
	mount := func(entry, carrier *donburi.Entry, offset geom.Vec2, angle float64) error {
		return assembly.Mount(s.Physics, entry.Entity(), carrier.Entity(), offset, angle)
	}
	for want, err := range map[string]error{
		"carries it":       mount(base, top, geom.Vec2{}, 0),
		"is the carrier":   mount(free, free, geom.Vec2{}, 0),
		"offset":           mount(free, base, geom.V(math.Inf(1), 0), 0),
		"angle":            mount(free, base, geom.Vec2{}, math.NaN()),
		"is no body":       mount(free, components.Create(s.world, components.Pos), geom.Vec2{}, 0),
		"is disabled":      mount(free, s.sensor(components.Disabled), geom.Vec2{}, 0),
		"has been removed": assembly.Mount(s.Physics, free.Entity(), donburi.Null, geom.Vec2{}, 0),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
	equal(s, "something was mounted", base.HasComponent(components.Mount) || free.HasComponent(components.Mount), false)
}

func TestANewMountBringsWhatIsMountedOnIt(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.V(100, 50), cabin())
		for _, turret := range []*donburi.Entry{s.sensor(), components.SpawnDynamic(s.world, geom.V(-400, 0), components.Box(8, 8))} {
			gun := s.mount(s.sensor(), turret, geom.V(12, 0), 0.25)
			sight := s.mount(s.sensor(), gun, geom.V(5, -2), 0)
			s.run(3)
			s.mount(turret, ship, geom.V(40, -8), 1)
			s.run(3)
			s.near("the gun", s.toLocal(turret, s.body(gun).Pos), geom.V(12, 0), 1e-5)
			s.near("the sight", s.toLocal(gun, s.body(sight).Pos), geom.V(5, -2), 1e-5)
			s.about("its angle", s.body(sight).Angle-s.body(ship).Angle, 1.25, 1e-9)
		}
	})
}

func TestAShuttleKeepsItsCargoAsItIsMountedAndLetGo(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		tug, other := s.ship(f, geom.Vec2{}, cabin()), s.ship(flight{vel: geom.V(0, 200), upright: f.upright}, geom.V(0, 3000), cabin())
		own := f
		own.vel, own.spin = geom.V(-100, 0), 0.3
		shuttle := s.ship(own, geom.V(900, 20), []string{"######", "#....#", "#....#", "######"})
		crate := s.crate(shuttle, geom.V(48, 40))
		stays := func(when string) {
			for range 20 {
				s.Step()
			}
			s.near("the crate "+when, s.toLocal(shuttle, s.body(crate).Pos), geom.V(48, 40), 1e-4)
			s.about("its angle", s.body(crate).Angle, s.body(shuttle).Angle, 1e-9)
		}
		stays("at first")
		s.mount(shuttle, tug, geom.V(0, -120), 0)
		stays("on the tug")
		s.mount(shuttle, other, geom.V(0, -120), 0)
		stays("on another")
		assembly.Unmount(s.Physics, shuttle.Entity())
		stays("once it is let go")
	})
}

func TestAZoneCanBeMountedOnABodyThatIsInIt(t *testing.T) {
	s := newScene(t, plugin.Config{})
	bubble := components.Create(s.world, components.Pos, components.Frame)
	components.Frame.Get(bubble).Area = geom.Rect{}.Grow(50)
	hero := components.SpawnDynamic(s.world, geom.V(20, 0), components.Box(8, 8))
	s.run(2)
	s.mount(bubble, hero, geom.Vec2{}, 0)
	s.run(2)
	s.near("the hero", s.body(hero).Pos, geom.V(20, 0), 0)
	s.near("the bubble", s.body(bubble).Pos, geom.V(20, 0), 0)
}

func TestAShipThatIsPlacedAsItChangesItsKindTakesAllAlong(t *testing.T) {
	eachFlight(t, func(s *scene, f flight) {
		ship := s.ship(f, geom.Vec2{}, []string{"######", "#....#", "#....#", "######"})
		crate, lamp := s.crate(ship, geom.V(48, 40)), s.mount(s.sensor(), ship, geom.V(9, 0), 0)
		s.run(5)
		ship.AddComponent(components.Kinematic)
		components.Pos.SetValue(ship, geom.V(2000, 0))
		s.Changed(ship.Entity())
		s.run(5)
		s.near("the crate", s.toLocal(ship, s.body(crate).Pos), geom.V(48, 40), 1e-4)
		s.near("the lamp", s.toLocal(ship, s.body(lamp).Pos), geom.V(9, 0), 1e-4)
	})
}
