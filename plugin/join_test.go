package plugin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// maker joins two bodies at a point. A kind that has a length starts at another point, above it.
type maker func(j plugin.Joiner, above, at geom.Vec2) *donburi.Entry

var makers = map[string]maker{
	"fixed":    func(j plugin.Joiner, _, _ geom.Vec2) *donburi.Entry { return j.Fixed() },
	"distance": plugin.Joiner.Distance,
	"rope":     plugin.Joiner.Rope,
	"spring":   func(j plugin.Joiner, above, at geom.Vec2) *donburi.Entry { return j.Spring(above, at, 400, 40) },
	"hinge":    func(j plugin.Joiner, _, at geom.Vec2) *donburi.Entry { return j.Hinge(at) },
	"slider":   func(j plugin.Joiner, _, at geom.Vec2) *donburi.Entry { return j.Slider(at, right) },
	"wheel":    func(j plugin.Joiner, _, at geom.Vec2) *donburi.Entry { return j.Wheel(at, down, 400, 40) },
	"pull":     func(j plugin.Joiner, _, at geom.Vec2) *donburi.Entry { return j.Pull(at) },
}

func (m maker) join(a, b body, at geom.Vec2) joint {
	return joint{a.s.adopt(m(a.joiner(b), a.s.toWorld(at.Add(geom.V(0, -20))), a.s.toWorld(at)))}
}

func TestJoiningTurnedBodiesMovesNothing(t *testing.T) {
	eachCase(t, makers, func(t *testing.T, kind maker) {
		everywhere(t, topDown, func(s *scene) {
			a, b := s.bar(0, 0).angled(7).centred(geom.V(3, 1)), s.bar(50, 30).angled(-2)
			j := kind.join(a, b, geom.V(50, 30))
			s.run(30)
			s.nearVec("A", a.pos(), zero)
			s.nearVec("B", b.pos(), geom.V(50, 30))
			s.within("the angle", j.read().Angle, -9, angleTolerance)
			s.nearVec("B's anchor", j.read().PointB, geom.V(50, 30))
		})
	})
}

func TestJoinRefusesWhatIsNoBody(t *testing.T) {
	s := newScene(t, sideOn)
	crate, gone, sprite := s.crate(0, 0), s.crate(50, 0), components.Create(s.world, components.Pos)
	gone.Remove()
	expectPanic(t, "static body", func() { s.physics.Join(nil, crate.Entry).Hinge(zero) })
	for _, entry := range []*donburi.Entry{gone.Entry, sprite, newScene(t, sideOn).crate(0, 0).Entry} {
		expectPanic(t, "not a body", func() { s.physics.Join(crate.Entry, entry).Fixed() })
	}
	expectPanic(t, "a length above 0", func() { s.physics.Join(crate.Entry, nil).Chain(zero, zero, plugin.ChainConfig{}) })
	expectPanic(t, "Links", func() { s.physics.Join(crate.Entry, nil).Chain(zero, right, plugin.ChainConfig{Links: -1}) })
}

func TestAChainIsLaidOutClosedAndSagging(t *testing.T) {
	each(t, []geom.Vec2{{X: 80}, {X: -60, Y: 30}, {X: 5, Y: -70}, {}}, func(t *testing.T, end geom.Vec2) {
		everywhere(t, sideOn, func(s *scene) {
			links, hinges := s.chain(s.post(zero), s.post(end), plugin.ChainConfig{Links: 9, Length: 117, Width: 2})
			s.physics.Sync()
			for i, link := range links {
				s.near("a hinge's gap", hinges[i+1].gap(), 0)
				s.near("a link's length", hinges[i+1].read().PointA.Sub(hinges[i].read().PointB).Len(), 13)
				s.nearVec("a link's velocity", link.vel(), zero)
			}
			s.expect(end.IsZero() || links[4].pos().Y > end.Y/2, "its middle is at %v", links[4].pos())
		})
	})
}

func TestEveryKindTellsItsForceAndBreaksAboveIt(t *testing.T) {
	eachCase(t, makers, func(t *testing.T, kind maker) {
		// Not under thrust, which a frame passes to what is loose in it, but a fixed joint must bear.
		inViews(t, slices.DeleteFunc(slices.Clone(allViews), func(v view) bool { return !v.thrust.IsZero() }), sideOn, func(s *scene) {
			post, load := s.post(geom.V(30, 0)).angled(2), s.dynamic(box, square(0, 50, 16)).spinning(0)
			j := kind.join(post, load, geom.V(0, 50))
			j.data().BreakForce = 1200 * s.zoom()
			s.run(120)
			s.within("the error in the force", j.read().Force.Sub(geom.V(0, -900)).Len(), 0, 1)
			anchor := j.read().PointA

			load.weighing(1.5)
			s.run(60)
			s.expectLog(plugin.JointBroke)
			if s.drift.IsZero() {
				s.nearVec("where it broke", s.log[0].Point, anchor)
			}
			read, holds := s.physics.Joint(j.entity)
			s.expect(j.data().Broken && !holds && read == plugin.Joint{} && load.pos().Y > 100, "the load is at %v, and the joint is %+v", load.pos(), read)
		})
	})
}

func TestAJointThatHoldsNothingReadsAsZero(t *testing.T) {
	eachCase(t, map[string]func(post, link body){
		"disabled":      func(_, link body) { link.with(components.Disabled) },
		"removed":       func(_, link body) { link.Remove() },
		"set aside":     func(_, link body) { components.Joint.Get(link.Entry).Length = -1 },
		"body removed":  func(post, _ body) { post.Remove() },
		"body disabled": func(post, _ body) { post.with(components.Disabled) },
	}, func(t *testing.T, release func(post, link body)) {
		s := newScene(t, sideOn)
		post, crate := s.post(zero), s.crate(0, 8)
		j := hinge(post, crate, zero)
		s.run(3)
		s.near("the force", j.read().Force.Y, -900)
		release(post, j.body)
		s.physics.Sync()
		for _, entity := range []donburi.Entity{j.entity, crate.entity, donburi.Null} {
			read, holds := s.physics.Joint(entity)
			s.expect(!holds && read == plugin.Joint{}, "it reads %+v", read)
		}
	})
}

func TestAJointReadsAlikeAfterARollbackAndALoad(t *testing.T) {
	eachCase(t, makers, func(t *testing.T, kind maker) {
		s, loaded := newScene(t, sideOn), newScene(t, sideOn)
		history := rollback.New(s.physics, rollback.Config{})
		j := kind.join(s.post(zero), s.bar(16, 0), geom.V(4, 0))
		s.run(5, func() { history.Save() })
		want, id := j.read(), j.id()
		s.expect(!want.Force.IsZero(), "it has no load")
		s.expect(rollback.New(loaded.physics, rollback.Config{}).Load(history.Snapshot()) == nil, "it does not load")
		j.data().Broken = true
		s.run(3, func() { history.Save() })
		s.expect(history.Restore(5) == nil, "it does not roll back")
		for _, physics := range []*plugin.Physics{s.physics, loaded.physics} {
			entity, _ := physics.Entity(id)
			got, _ := physics.Joint(entity)
			s.expect(got == want, "it reads %+v, want %+v", got, want)
		}
	})
}

func TestJointCollisionSaysWhetherTheBodiesMeet(t *testing.T) {
	byKind := map[components.JointKind]bool{
		components.RopeJoint: true, components.SpringJoint: true, components.SliderJoint: false, components.WheelJoint: false, components.PullJoint: false,
	}
	for kind, usually := range byKind {
		for setting, meets := range map[components.Collision]bool{components.CollideByKind: usually, components.AlwaysCollide: true, components.NeverCollide: false} {
			s := newScene(t, sideOn)
			crate := s.crate(0, floorY)
			j := slider(s.floor(), crate, down)
			j.data().Kind, j.data().Length = kind, 1e4
			components.JointCollision.SetValue(j.Entry, setting)
			s.run(30)
			s.expect(meets == (crate.feet() < floorY+1), "kind %v with the setting %v is at %v", kind, setting, crate.pos())

			components.JointCollision.SetValue(j.Entry, components.NeverCollide)
			s.run(30)
			s.expect(crate.feet() > floorY+50 && !crate.grounded(), "kind %v stays at %v", kind, crate.pos())
		}
	}
}

func TestAPullDragsABodyOfAnyMassToThePointer(t *testing.T) {
	each(t, []float64{0.001, 1, 1e6}, func(t *testing.T, mass float64) {
		inViews(t, stillViews, sideOn, func(s *scene) {
			crate := s.crate(0, 8).weighing(mass).spinning(0)
			pull := joint{s.adopt(s.physics.Join(nil, crate.Entry).Pull(s.toWorld(zero)))}
			pull.data().AnchorA = s.toWorld(geom.V(30, 0))
			s.run(30, func() { s.expect(crate.pos().X < 30.5, "it has overshot to %v", crate.pos()) })
			s.within("its distance", pull.read().Travel, 0, 1)
		})
	})
}

func TestAPullLiftsAFixedGroupByALightHandle(t *testing.T) {
	s := newScene(t, sideOn)
	handle, load := s.crate(0, 8), s.crate(0, 24).weighing(200)
	handle.joiner(load).Fixed()
	s.physics.Join(nil, handle.Entry).Pull(zero)
	s.run(60)
	s.within("its sag", handle.pos().Y, 900/(10*math.Pi*10*math.Pi), tolerance)
}

func TestAPullGivesNoMoreThanItsMotorsForce(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		crate := s.crate(0, 8).moving(geom.V(0, 200))
		pull := makers["pull"].join(s.post(zero), crate, zero).motor(components.MotorData{MaxForce: 600})
		pull.data().AnchorA = geom.V(300, -400).Mul(s.scale)
		before := crate.vel()
		s.run(40, func() {
			s.about("the force", pull.read().Force.Len(), 600, 0.001)
			s.about("the acceleration", crate.vel().Sub(before).Len()/dt, 600, 0.001)
			before = crate.vel()
		})
		s.run(900)
		s.nearVec("the crate", crate.pos(), geom.V(300, -400))
	})
}

func TestAPullFromTheWorldBreaksAtItsBody(t *testing.T) {
	s := newScene(t, topDown)
	bar := s.bar(100, 0).angled(1)
	pull := joint{s.adopt(s.physics.Join(nil, bar.Entry).Pull(geom.V(104, 6)))}
	pull.data().AnchorA, pull.data().BreakForce = geom.V(1000, 0), 10
	s.run(1)
	s.expectLog(plugin.JointBroke)
	e := s.log[0]
	s.expect(e.A == plugin.Piece{} && e.B.Entity == bar.entity, "the event is %+v", e)
	s.nearVec("the point", e.Point, bar.pos().Add(geom.V(4, 6).Rotate(bar.angle()-1)))
}

func TestABadSettingOfAJointIsReportedByField(t *testing.T) {
	type mistake struct {
		field, reason, kind string
		commit              func(j joint)
	}
	limit := func(low, high float64) func(joint) {
		return func(j joint) { set(j.body, components.JointLimit, components.JointLimitData{Min: low, Max: high}) }
	}
	motor := func(m components.MotorData) func(joint) { return func(j joint) { set(j.body, components.Motor, m) } }
	nan := math.NaN()
	for _, m := range []mistake{
		{"Joint", "same body", "hinge", func(j joint) { j.data().A = j.data().B }},
		{"Joint", "Kind", "hinge", func(j joint) { j.data().Kind = 99 }},
		{"Joint", "AnchorA", "pull", func(j joint) { j.data().AnchorA.X = nan }},
		{"Joint", "AnchorB", "hinge", func(j joint) { j.data().AnchorB.Y = 1e30 }},
		{"Joint", "Length", "rope", func(j joint) { j.data().Length = -1 }},
		{"Joint", "Stiffness", "wheel", func(j joint) { j.data().Stiffness = -1 }},
		{"Joint", "Damping", "wheel", func(j joint) { j.data().Damping = nan }},
		{"Joint", "BreakForce", "slider", func(j joint) { j.data().BreakForce = -1 }},
		{"JointLimit", "Min is above its Max", "hinge", limit(1, -1)},
		{"JointLimit", "Min", "slider", limit(nan, 1)},
		{"JointLimit", "Max", "wheel", limit(0, nan)},
		{"JointLimit", "only a hinge", "rope", limit(0, 1)},
		{"Motor", "Speed", "hinge", motor(components.MotorData{Speed: nan})},
		{"Motor", "MaxForce", "hinge", motor(components.MotorData{MaxForce: -1})},
		{"Motor", "Target", "slider", motor(components.MotorData{Target: math.Inf(1)})},
		{"Motor", "Gain", "wheel", motor(components.MotorData{Gain: -1})},
		{"Motor", "cannot have one", "distance", motor(components.MotorData{MaxForce: 1})},
		{"JointAxis", "number", "slider", func(j joint) { set(j.body, components.JointAxis, geom.V(nan, 0)) }},
		{"RestAngle", "1e15", "hinge", func(j joint) { set(j.body, components.RestAngle, nan) }},
		{"JointCollision", "must be", "hinge", func(j joint) { set(j.body, components.JointCollision, 3) }},
		{"JointCollision", "fixed joint", "fixed", func(j joint) { set(j.body, components.JointCollision, components.AlwaysCollide) }},
	} {
		t.Run(m.field+" "+m.reason, func(t *testing.T) {
			s := newScene(t, sideOn)
			crate := s.crate(0, 8)
			j := makers[m.kind].join(s.post(zero), crate, zero)
			s.run(1)
			m.commit(j)
			s.expectFaults = true
			s.run(30)
			faults := s.physics.Faults()
			s.expect(len(faults) == 1 && faults[0].Entity == j.entity && faults[0].Field == m.field && strings.Contains(faults[0].Error(), m.reason), "the faults are %v", faults)
			s.expect(crate.pos().Y > 100, "the joint still holds the crate at %v", crate.pos())
		})
	}
}
