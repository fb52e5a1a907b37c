package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// join gives a joint, described in the scene's units, an entity of its own.
func join(a, b body, joint components.JointData) body {
	s := a.s
	joint.A, joint.B = a.id(), b.id()
	joint.AnchorA, joint.AnchorB = joint.AnchorA.Mul(s.scale), joint.AnchorB.Mul(s.scale)
	joint.Length, joint.BreakForce = joint.Length*s.zoom(), joint.BreakForce*s.zoom()
	entry := components.Create(s.world, components.Joint)
	components.Joint.SetValue(entry, joint)
	return body{s: s, Entry: entry, entity: entry.Entity()}
}

func weld(a, b body) body { return join(a, b, components.JointData{Kind: components.FixedJoint}) }

func (s *scene) hook() body { return s.fixed(box, square(0, 0, 2)).on(2, 2) }

var allJoints = map[string]components.JointData{
	"fixed":  {Kind: components.FixedJoint},
	"rod":    {Kind: components.DistanceJoint, Length: 50},
	"rope":   {Kind: components.RopeJoint, Length: 50},
	"spring": {Kind: components.SpringJoint, Length: 41, Stiffness: 100, Damping: 20}, // a crate stretches it to 50
}

func TestAPendulumKeepsItsLengthAndItsSwing(t *testing.T) {
	each(t, []components.JointKind{components.DistanceJoint, components.RopeJoint}, func(t *testing.T, kind components.JointKind) {
		everywhere(t, sideOn, func(s *scene) {
			bob := s.dynamic(round, square(60, 80, 8))
			join(s.hook(), bob, components.JointData{Kind: kind, Length: 100})
			taut := func() { s.near("the length", bob.pos().Len(), 100) }
			s.run(600, taut)
			reach := 0.0
			s.run(150, taut, func() { reach = max(reach, bob.pos().X) })
			s.within("the swing", reach, 60, 1)
		})
	})
}

func TestARopeGoesSlackAndARodDoesNot(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		onRope, onRod := s.dynamic(box, square(50, 0, 8)).moving(geom.V(-60, 0)), s.dynamic(box, square(0, 50, 8)).moving(geom.V(0, -60))
		join(s.hook(), onRope, allJoints["rope"])
		join(onRod, s.hook(), allJoints["rod"])
		s.run(30)
		s.nearVec("the body on the rope", onRope.pos(), geom.V(20, 0))
		s.nearVec("the body on the rod", onRod.pos(), geom.V(0, 50))
		s.run(120)
		s.nearVec("the body at the rope's end", onRope.pos(), geom.V(-50, 0))
		s.nearVec("its velocity", onRope.vel(), zero)
	})
}

func TestARopeStopsABodyAtAnySpeed(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		harpoon := s.dynamic(box, square(1, 0, 2)).moving(geom.V(60000, 0))
		join(s.hook(), harpoon, allJoints["rope"])
		s.run(5, func() { s.nearVec("the harpoon", harpoon.pos(), geom.V(50, 0)) })
	})
}

func TestAJointHoldsAtItsAnchors(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		lamp := s.dynamic(box, square(25, 40, 8))
		join(s.hook(), lamp, components.JointData{Kind: components.RopeJoint, Length: 50, AnchorA: geom.V(20, 10), AnchorB: geom.V(-5, -4)})
		s.run(60)
		s.nearVec("the lamp", lamp.pos(), geom.V(25, 64))
	})
}

func TestAHangingChainHoldsAHeavyLoad(t *testing.T) {
	each(t, []float64{1, 100}, func(t *testing.T, mass float64) {
		everywhere(t, sideOn, func(s *scene) {
			last := s.hook()
			for i := range 10 {
				link := s.dynamic(round, square(0, 20*float64(i+1), 8)).weighing(1)
				join(last, link, components.JointData{Kind: components.DistanceJoint, Length: 20})
				last = link
			}
			last.weighing(mass)
			s.run(120, func() { s.within("the chain's length", last.pos().Y, 200, 0.5) })
		})
	})
}

func TestASwingingChainGainsNoEnergy(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		links := []body{s.hook()}
		for i := range 6 {
			links = append(links, s.dynamic(round, square(20*float64(i+1), 0, 8)).weighing(1))
			join(links[i], links[i+1], components.JointData{Kind: components.RopeJoint, Length: 20})
		}
		s.run(600, func() {
			energy := 0.0 // as a height, and zero at the start
			for i, link := range links[1:] {
				energy += link.vel().Dot(link.vel())/(2*900) - link.pos().Y
				s.within("a link's length", link.pos().Sub(links[i].pos()).Len(), 10, 11)
			}
			s.expect(energy/6 < 5, "it has gained %v px of height", energy/6)
		})
	})
}

func TestASpringSwingsAtItsNaturalPeriod(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		bob := s.dynamic(box, square(70, 0, 8)).weighing(2)
		join(s.hook(), bob, components.JointData{Kind: components.SpringJoint, Length: 50, Stiffness: 2 * math.Pi * math.Pi})
		for _, x := range []float64{30, 70, 30, 70} {
			s.run(60)
			s.within("x", bob.pos().X, x, 0.1)
		}
	})
}

func TestAnAbsurdlyStiffSpringStaysStable(t *testing.T) {
	each(t, []float64{0, 1e12}, func(t *testing.T, damping float64) {
		s := newScene(t, topDown)
		bob := s.dynamic(box, square(60, 0, 8))
		join(s.hook(), bob, components.JointData{Kind: components.SpringJoint, Length: 50, Stiffness: 1e12, Damping: damping})
		s.run(600, func() { s.within("x", bob.pos().X, 50, 11) })
	})
}

func TestJointsKeepMomentum(t *testing.T) {
	eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
		everywhere(t, topDown, func(s *scene) {
			light, heavy := s.crate(0, 0).moving(geom.V(-200, 120)), s.crate(50, 0).weighing(3)
			join(light, heavy, joint)
			s.run(120, func() { s.nearVec("the momentum", light.vel().Add(heavy.vel().Scale(3)), geom.V(-200, 120)) })
			s.within("the distance", light.pos().Sub(heavy.pos()).Len(), 45, 10)
		})
	})
}

func TestAJointBreaksAboveItsForceAndNotBelow(t *testing.T) {
	eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
		everywhere(t, sideOn, func(s *scene) {
			hook, load := s.hook(), s.dynamic(box, square(0, 50, 16))
			joint.BreakForce = 1000
			link := join(hook, load, joint)
			s.run(120)
			s.within("the hanging load", load.pos().Y, 50, 0.1)
			s.expectLog()

			load.weighing(1.25)
			s.run(60)
			s.expectLog(plugin.JointBroke)
			broke := s.log[0]
			s.expect(broke.A.Entity == hook.entity && broke.B.Entity == load.entity && broke.Joint == s.physics.ID(link.entity), "the event is %+v", broke)
			s.expect(components.Joint.Get(link.Entry).Broken && load.pos().Y > 100, "the load is at %v", load.pos())

			load.weighing(1).moving(zero).teleport(geom.V(0, 50))
			components.Joint.Get(link.Entry).Broken = false
			s.run(60)
			s.within("the load on the mended joint", load.pos().Y, 50, 0.1)
		})
	})
}

func TestASleeperFallsWhenItsJointLetsGo(t *testing.T) {
	releases := map[string]func(hook, link body){
		"joint removed":     func(_, link body) { link.Remove() },
		"component removed": func(_, link body) { link.with(components.Rollback).RemoveComponent(components.Joint) },
		"joint disabled":    func(_, link body) { link.with(components.Disabled) },
		"marked broken":     func(_, link body) { components.Joint.Get(link.Entry).Broken = true },
		"hook removed":      func(hook, _ body) { hook.Remove() },
		"hook disabled":     func(hook, _ body) { hook.with(components.Disabled) },
	}
	eachCase(t, releases, func(t *testing.T, release func(hook, link body)) {
		eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
			inViews(t, framedViews, sideOn, func(s *scene) {
				hook, load := s.hook(), s.dynamic(box, square(0, 50, 16))
				link := join(hook, load, joint)
				s.run(120)
				s.expectAsleep(load)
				release(hook, link)
				s.hook() // it may take the old one's place in storage
				s.run(2)
				s.nearVec("the velocity", load.vel(), geom.V(0, 30))
			})
		})
	})
}

func TestAJointFollowsAMovingHook(t *testing.T) {
	eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
		everywhere(t, sideOn, func(s *scene) {
			hook, load := s.hook(), s.dynamic(box, square(0, 50, 16))
			join(load, hook, joint)
			s.run(120)
			hook.driven(geom.V(0, -60))
			s.run(120)
			s.within("the load", load.pos().Y, -70, 0.1)
		})
	})
}

func TestWeldedBodiesMoveAsOneAndPassThroughEachOther(t *testing.T) {
	everyShape(t, sideOn, func(s *scene, form shape) {
		s.tiles(-16, floorY, "##")
		foot, arm := s.dynamic(form, square(0, 0, 16)), s.dynamic(form, geom.R(4, -12, 60, -4))
		set(foot, components.Joint, components.JointData{Kind: components.FixedJoint, A: foot.id(), B: arm.id()})
		s.run(60, func() { s.nearVec("the offset", arm.pos().Sub(foot.pos()), geom.V(32, -8)) })
		s.nearVec("the foot", foot.pos(), geom.V(0, floorY-8))
		s.expectEvents(plugin.ContactBegan, foot, arm)
	})
}

func TestAJointCannotDragABodyThroughAWall(t *testing.T) {
	eachCase(t, map[string]components.JointData{"rod": allJoints["rod"], "rope": allJoints["rope"], "spring": allJoints["spring"]},
		func(t *testing.T, joint components.JointData) {
			everyShape(t, topDown, func(s *scene, form shape) {
				s.fixed(box, geom.R(-30, -500, -29, 500))
				towed := s.dynamic(form, square(-50, 0, 8))
				join(s.hook().driven(geom.V(600, 0)), towed, joint)
				s.run(60, func() { s.expect(towed.pos().X <= -34+tolerance, "it is at %v", towed.pos()) })
			})
		})
}

func TestAJointToNothingOrToItselfDoesNothing(t *testing.T) {
	eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
		s := newScene(t, sideOn)
		crate := s.crate(0, 0)
		join(crate, crate, joint)
		components.Joint.Get(join(crate, crate, joint).Entry).B = 99
		s.run(60)
		s.nearVec("the velocity", crate.vel(), geom.V(0, 900))
	})
}

func TestARingOfWeldsHoldsUntilItIsCutTwice(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		a, b, c := s.crate(0, 0), s.crate(30, 0), s.crate(0, 30)
		ab, _, ca := weld(a, b), weld(b, c), weld(c, a)
		a.force(geom.V(-180, 0))
		s.run(30)
		ab.Remove()
		s.run(30)
		ca.Remove()
		s.run(30)
		s.nearVec("the freed body's velocity", a.vel(), geom.V(-150, 0))
		s.nearVec("the others' velocity", b.vel(), geom.V(-60, 0))
	})
}

func TestARopeBridgeBearsACrate(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		planks := []body{s.hook()}
		for i := range 7 {
			planks = append(planks, s.dynamic(box, standing(20*float64(i+1), 2, 18, 4)).weighing(1))
			set(planks[i+1], components.Drag, 2)
		}
		planks = append(planks, s.fixed(box, square(160, 0, 2)))
		for i := range 8 {
			join(planks[i], planks[i+1], components.JointData{Kind: components.RopeJoint, Length: 21})
		}
		crate := s.crate(80, -2).weighing(10)
		s.run(600)
		s.nearVec("the crate's offset", geom.V(0, crate.offset(planks[4]).Y), geom.V(0, -10))
		for i := range 8 {
			s.within("a rope's length", planks[i].offset(planks[i+1]).Len(), 21, 0.25)
		}
		s.within("the crate's speed", crate.vel().Len(), 0, 0.5)
	})
}
