package platformer_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// hanging ties a body to a hook, from one point to another.
type hanging func(physics *plugin.Physics, hook, load *donburi.Entry, from, to geom.Vec2)

func byRope(physics *plugin.Physics, hook, load *donburi.Entry, from, to geom.Vec2) {
	physics.Join(hook, load).Rope(from, to)
}

var hangings = map[string]hanging{
	"rope": byRope,
	"rod": func(physics *plugin.Physics, hook, load *donburi.Entry, from, to geom.Vec2) {
		physics.Join(load, hook).Distance(to, from)
	},
	"chain": func(physics *plugin.Physics, hook, load *donburi.Entry, from, to geom.Vec2) {
		links, _ := physics.Join(hook, load).Chain(from, to, plugin.ChainConfig{Links: 6, Extra: []donburi.IComponentType{components.Layers}})
		for _, link := range links {
			components.Layers.Get(link).Mask = 0
		}
	},
}

// hang ties a body to a new hook that is at an offset from it.
func (s *scene) hang(load *donburi.Entry, offset geom.Vec2, tie hanging) {
	to := components.Pos.GetValue(load)
	from := to.Add(s.way(offset.X, offset.Y).Rotate(s.tilt()))
	tie(s.physics, s.scenery(components.SpawnStatic(s.world, from, components.Box(1, 1).AsSensor())), load, from, to)
}

func TestTheHeroSwingsAsFarAsACrate(t *testing.T) {
	for name, tie := range hangings {
		t.Run(name, func(t *testing.T) {
			inVariants(t, func(t *testing.T, v variant) {
				s := v.onEarth(t)
				s.hero = s.setVel(platformer.Spawn(s.world, s.place(-60, 80), components.Box(12, 16)), geom.Vec2{})
				crate := s.setVel(components.SpawnDynamic(s.world, s.place(-60, 580), components.Box(12, 16)), geom.Vec2{})
				s.hang(s.hero, geom.V(60, -80), tie)
				s.hang(crate, geom.V(60, -80), tie)
				for range 3 {
					heroReach, crateReach := 0.0, 0.0
					s.hold(idle, 130, func() { heroReach, crateReach = max(heroReach, s.at(s.hero).X), max(crateReach, s.at(crate).X) })
					s.near("the hero's reach", heroReach, crateReach)
					s.expect(heroReach > 55, "a full swing")
				}
			})
		})
	}
}

func TestTheStickPumpsASwingAndAStillHeroSleeps(t *testing.T) {
	s := plainly().onEarth(t)
	s.spawn(0, 108)
	s.hang(s.hero, geom.V(0, -100), byRope)
	s.hold(idle, 30)
	body, _ := s.physics.Body(s.hero.Entity())
	s.expect(body.Asleep, "sleep")
	s.hold(right, 240, func() { s.expect(s.feet().X < 50, "that leaning alone does not lift it far") })
	reach := 0.0
	for range 240 {
		held := right
		if s.state().Vel.X < 0 {
			held = left
		}
		s.hold(held, 1)
		reach = max(reach, math.Abs(s.feet().X))
	}
	s.expect(reach > 90, "a wide swing")
}

func TestASlackRopeOrALightLoadLeavesTheHeroInControl(t *testing.T) {
	for name, rig := range map[string]func(s *scene){
		"slack rope": func(s *scene) {
			s.hang(s.hero, geom.V(0, -100), func(physics *plugin.Physics, hook, load *donburi.Entry, from, to geom.Vec2) {
				components.Joint.Get(physics.Join(hook, load).Rope(from, to)).Length = 500
			})
		},
		"balloon": func(s *scene) {
			balloon := components.SpawnDynamic(s.world, s.place(0, 120), components.Circle(0.1), components.GravityScale)
			components.GravityScale.SetValue(balloon, -1)
			byRope(s.physics, balloon, s.hero, s.place(0, 120), s.place(0, 152))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := plainly().onFloor(t, 0)
			rig(s)
			s.hold(idle, 5)
			s.hold(right|jump, 10)
			s.expect(s.airborne() && math.Abs(s.state().Vel.X-120) < 1, "to steer in the air")
			s.hold(jump, 1)
			s.expect(math.Abs(s.state().Vel.X) < 1, "to brake in the air")
		})
	}
}

func TestTheHeroJumpsAsHighWithACrateFixedToIt(t *testing.T) {
	for _, mass := range []float64{0.1, 1, 7} {
		s := plainly().onFloor(t, 0)
		crate := components.SpawnDynamic(s.world, s.place(0, 136), components.Box(16, 16), components.Mass)
		components.Mass.SetValue(crate, mass)
		s.physics.Join(s.hero, crate).Fixed()
		s.hold(idle, 5)
		s.near("the jump's height", s.peak(jump), 50)
	}
}

func TestTheHeroDoesNotRunOffWithAVehicle(t *testing.T) {
	s := plainly().onFloor(t, 0)
	wagon := components.SpawnDynamic(s.world, s.place(22, 144), components.Box(32, 32), components.Mass)
	components.Mass.SetValue(wagon, 1000)
	s.physics.Join(s.hero, wagon).Fixed()
	s.hold(right, 60)
	s.near("the wagon's place", s.at(wagon).X, 22)
}
