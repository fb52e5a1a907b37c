package platformer_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// planetScene is a hero on top of a planet, in a world whose own gravity the planet's replaces.
type planetScene struct {
	*scene
	center func() geom.Vec2
}

func onEachPlanet(t *testing.T, test func(s planetScene, round bool)) {
	t.Helper()
	corners := make([]geom.Vec2, 24)
	for i := range corners {
		corners[i] = geom.V(60, 0).Rotate(2 * math.Pi * float64(i) / float64(len(corners)))
	}
	for name, c := range map[string]struct {
		planet, hero components.ColliderData
		vel          geom.Vec2
	}{
		"a ball on a ball":    {components.Circle(60), components.Circle(8), geom.Vec2{}},
		"on a moving ball":    {components.Circle(60), components.Circle(8), geom.V(70, -30)},
		"on a tiny ball":      {components.Circle(24), components.Circle(8), geom.Vec2{}},
		"a box on a ball":     {components.Circle(60), components.Box(12, 16), geom.Vec2{}},
		"a capsule on a ball": {components.Circle(60), components.Capsule(12, 16), geom.Vec2{}},
		"a ball on a polygon": {components.Polygon(corners...), components.Circle(8), geom.Vec2{}},
	} {
		t.Run(name, func(t *testing.T) {
			s := plainly().onEarth(t)
			planet := components.SpawnKinematic(s.world, geom.Vec2{}, c.vel, c.planet, components.Attractor)
			components.Attractor.SetValue(planet, components.AttractorData{Radius: 250, Gravity: 900})
			s.hero = s.setVel(platformer.Spawn(s.world, geom.V(0, c.planet.Bounds().Min.Y-8), c.hero), c.vel)
			s.hold(idle, 3)
			round := c.planet.Kind() == components.CircleShape && c.hero.Kind() == components.CircleShape
			test(planetScene{s, func() geom.Vec2 { return s.at(planet) }}, round)
		})
	}
}

func (s planetScene) arm() geom.Vec2 { return s.at(s.hero).Sub(s.center()) }

// goRound holds keys until the hero has gone round by an angle, and returns how many ticks that took.
func (s planetScene) goRound(held keys, angle float64, check func()) int {
	s.Helper()
	last, gone := s.arm(), 0.0
	return s.until(held, func() bool {
		check()
		gone, last = gone+math.Atan2(last.Cross(s.arm()), last.Dot(s.arm())), s.arm()
		return gone/angle >= 1
	})
}

func TestItWalksAllTheWayRoundAPlanet(t *testing.T) {
	onEachPlanet(t, func(s planetScene, _ bool) {
		lap := 2 * math.Pi * s.arm().Len() / 2 // ticks
		for held, angle := range map[keys]float64{right: 2 * math.Pi, left: -2 * math.Pi} {
			s.hold(held, 12)
			ticks := s.goRound(held, angle, func() { s.expect(s.grounded() && !s.did(platformer.Landed), "to keep to the ground") })
			s.about("the ticks of a lap", float64(ticks), lap, 0.03*lap)
		}
	})
}

func TestItStandsAndJumpsAnywhereOnAPlanet(t *testing.T) {
	onEachPlanet(t, func(s planetScene, round bool) {
		for range 7 {
			s.goRound(right, 0.8, func() {})
			s.hold(idle, 15)
			start := s.arm()
			s.hold(idle, 60, s.mustBeGrounded)
			s.about("the creep", s.arm().Sub(start).Len(), 0, 0.05)
			s.expect(s.asleep() || !s.center().IsZero(), "sleep")
			s.hold(jump, 20, s.mustBeAirborne)
			s.about("the jump", s.arm().Len()-start.Len(), 52, 0.1)
			s.until(jump, s.grounded)
			s.expect(!round || s.arm().Sub(start).Len() < 0.1, fmt.Sprint("to land at ", start, ", not ", s.arm()))
		}
	})
}

func TestItHopsAllTheWayRoundAPlanet(t *testing.T) {
	onEachPlanet(t, func(s planetScene, _ bool) {
		s.hold(right, 10)
		for range 8 { // each takes it a tenth of the way round, or more
			s.hold(right, 1)
			start := s.arm()
			s.hold(right|jump, 20, s.mustBeAirborne)
			s.about("the jump", s.arm().Len()-start.Len(), 52, 1)
			s.until(right|jump, s.grounded)
			s.expect(math.Atan2(start.Cross(s.arm()), start.Dot(s.arm())) > math.Pi/5, "to get on")
		}
	})
}

func TestADashFollowsAPlanet(t *testing.T) {
	onEachPlanet(t, func(s planetScene, _ bool) {
		s.hero.AddComponent(platformer.Ability)
		s.goRound(right, 2, func() {})
		*s.ability() = platformer.AbilityData{Ticks: 30, Takes: platformer.Run | platformer.Fall, Vel: s.state().Facing.Scale(240)}
		s.hold(idle, 30, s.mustBeGrounded)
		s.about("the speed", s.state().Vel.Len(), 240, 5)
	})
}

func TestAPlanetPassesTheSyncTest(t *testing.T) {
	onEachPlanet(t, func(s planetScene, _ bool) {
		test := rollback.NewSyncTest(rollback.New(s.physics, rollback.Config{}), 3, func(held keys) { platformer.Input.SetValue(s.hero, s.input(held)) })
		player := newPlayer(1)
		for range 100 {
			s.must(test.Step(player.next()))
		}
	})
}
