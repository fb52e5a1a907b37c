package plugin_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

var (
	rodsAndRopes = []components.JointKind{components.DistanceJoint, components.RopeJoint}
	// fewViews is for long runs: one still, and one in a ship.
	fewViews = []view{stillViews[4], framedViews[len(framedViews)-1]}
)

// beads hangs small upright balls from a post, a step apart.
func (s *scene) beads(kind components.JointKind, count int, step geom.Vec2) (beads []body, joints []joint) {
	last := s.post(zero)
	for i := range count {
		at := step.Scale(float64(i + 1))
		bead := s.dynamic(round, square(at.X, at.Y, 4)).weighing(math.Pi * 4 / 256).ghost()
		beads, joints, last = append(beads, bead), append(joints, rod(kind, last, bead)), bead
	}
	return beads, joints
}

func TestASwingingChainKeepsItsLength(t *testing.T) {
	type chain struct {
		links int
		load  float64
	}
	each(t, rodsAndRopes, func(t *testing.T, kind components.JointKind) {
		each(t, []chain{{5, 1}, {10, 1}, {20, 0}}, func(t *testing.T, c chain) {
			inViews(t, fewViews, sideOn, func(s *scene) {
				beads, joints := s.beads(kind, c.links, geom.V(8, 0))
				if c.load > 0 {
					beads[c.links-1].weighing(c.load)
				}
				s.run(1200, func() {
					for _, j := range joints {
						s.within("a joint's gap", j.gap(), 0, 0.08)
					}
					s.expect(energyOf(beads...) < 1, "it has gained %v of energy", energyOf(beads...))
				})
			})
		})
	})
}

func TestANudgedChainUnderAHeavyLoadDoesNotZigzag(t *testing.T) {
	each(t, rodsAndRopes, func(t *testing.T, kind components.JointKind) {
		inViews(t, fewViews, sideOn, func(s *scene) {
			beads, joints := s.beads(kind, 10, geom.V(0, 8))
			load := beads[9].weighing(50)
			s.run(30)
			beads[4].moving(geom.V(60, 0))
			load.moving(geom.V(10, 0))
			s.run(600, expectClosed(joints...), func() {
				for _, bead := range beads {
					s.within("a bead's distance from the straight line", bead.pos().Cross(load.pos().Unit()), 0, 1)
				}
			})
		})
	})
}

// tautBridge joins eight planks, which touch, by rods between two posts 144 px apart.
func (s *scene) tautBridge() (planks []body, joints []joint) {
	last := s.post(zero)
	for i := range 8 {
		plank := s.dynamic(box, standing(16*float64(i+1), 2, 16, 4))
		planks, joints, last = append(planks, plank), append(joints, rod(components.DistanceJoint, last, plank)), plank
	}
	return planks, append(joints, rod(components.DistanceJoint, last, s.post(geom.V(144, 0))))
}

func TestATautBridgeRestsAndSleeps(t *testing.T) {
	each(t, []float64{0, 20}, func(t *testing.T, load float64) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			planks, joints := s.tautBridge()
			if load > 0 {
				s.crate(72, -2).weighing(load)
			}
			s.run(300, expectClosed(joints...))
			s.expectAsleep(planks...)
			s.within("the sag", planks[3].pos().Y, 0, 3)
		})
	})
}

func TestATautBridgeSleepsWhereverItsLoadLands(t *testing.T) {
	for i := range 15 {
		s := newScene(t, sideOn)
		planks, joints := s.tautBridge()
		s.crate(float64(72-i%5*7), float64(-2-i%3*10)).weighing(float64(20 + i))
		s.run(300, expectClosed(joints...))
		s.expectAsleep(planks...)
	}
}

func TestADampedLatticeOfSpringsGainsNoEnergy(t *testing.T) {
	inViews(t, fewViews, sideOn, func(s *scene) {
		s.floor()
		var balls []body
		var springs []joint
		for i := range 25 {
			ball := s.dynamic(round, square(20*float64(i%5), floorY-194+20*float64(i/5), 8)).weighing(math.Pi * 16 / 256)
			for _, other := range balls {
				if other.offset(ball).Len() < 30 {
					springs = append(springs, joint{s.adopt(other.joiner(ball).Spring(s.toWorld(other.pos()), s.toWorld(ball.pos()), 100, 20))})
				}
			}
			balls = append(balls, ball)
		}
		s.physics.Sync()
		start := energyOf(balls...)
		s.run(240, func() {
			energy := energyOf(balls...)
			for _, spring := range springs {
				stretch := spring.read().Travel - spring.data().Length/s.zoom()
				energy += 50 * stretch * stretch
			}
			s.expect(energy <= start+1, "the energy has risen from %v to %v", start, energy)
		})
		s.expect(len(springs) == 72 && balls[2].vel().Len() < 1, "the top of the lattice moves at %v", balls[2].vel())
		s.within("its height", floorY-balls[2].pos().Y, 75, 9)
	})
}

func TestABridgeOfPlanksBearsFourHundredTimesAPlanksWeight(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		planks, hinges := s.chain(s.post(zero), s.post(geom.V(128, 0)), plugin.ChainConfig{Links: 10, Length: 160, Width: 4, Mass: 0.25})
		for _, plank := range planks {
			plank.dragged(4)
		}
		s.physics.Sync()
		middle := hinges[5].read().PointA
		load := s.dynamic(round, square(middle.X, middle.Y, 8)).weighing(100).ghost().dragged(4)
		hinge(planks[4], load, middle)
		s.run(600, expectClosed(hinges...))
		for _, b := range append(planks, load) {
			b.dragged(0) // which takes its share of each tick's gravity too
		}
		s.run(30, expectClosed(hinges...))
		s.within("the sag", load.pos().Y, 48, 0.5)
		s.about("the force up", -hinges[0].read().Force.Y, 46125, 0.01)
		s.about("the force along", -hinges[0].read().Force.X, 60750, 0.01)
		s.expectAsleep(load)
	})
}

func TestABridgeStaysWholeUnderAnyShot(t *testing.T) {
	for _, mass := range []float64{0.05, 20, 300} {
		each(t, []float64{1000, 20_000}, func(t *testing.T, speed float64) {
			for k := range 8 {
				s := newScene(t, sideOn)
				_, hinges := s.chain(s.post(zero), s.post(geom.V(160, 0)), plugin.ChainConfig{Links: 10, Length: 164, Width: 4, Shape: components.Box})
				s.ball(41+10.7*float64(k), -100, 3).weighing(mass).moving(geom.V(0, speed))
				s.run(20, expectClosed(hinges...))
			}
		})
	}
}

func TestAWreckingBallSwingsOnLightLinks(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		ball := s.ball(96, 0, 8).weighing(20).ghost()
		_, hinges := s.chain(s.post(zero), ball, plugin.ChainConfig{Links: 12, Width: 2, Mass: 1.0 / 16})
		held := func() {
			s.expect(ball.pos().Len() <= 97 && ball.pos().Y >= -tolerance, "the ball is at %v", ball.pos())
		}
		for ball.pos().X > 4 {
			s.run(1, held, expectClosed(hinges...))
		}
		s.about("its speed at the bottom", ball.vel().Len(), 417, 0.03)
		s.about("the tension", hinges[12].read().Force.Len(), 3*20*900, 0.1)
		s.run(300, held, expectClosed(hinges...))
	})
}

func TestAChainThatIsTooShortStaysCalm(t *testing.T) {
	each(t, []float64{81, 100, 400}, func(t *testing.T, span float64) {
		inViews(t, fewViews, sideOn, func(s *scene) {
			far := s.post(geom.V(80, 0))
			links, _ := s.chain(s.post(zero), far, plugin.ChainConfig{Links: 10, Width: 2})
			s.run(10)
			far.teleport(geom.V(span, 0))
			s.run(180, func() {
				for _, link := range links {
					// While the gap is shared out, a link may keep some of the speed of a fall that it is not allowed.
					calm := geom.R(0, -4, span, 4).Contains(link.pos()) && link.vel().Len() <= 900*dt*float64(s.tick()-9)
					s.expect(calm, "a link is at %v, and moves at %v", link.pos(), link.vel())
				}
			})
			s.expectAsleep(links...)
		})
	})
}

// A mobile: each bar hangs two more from its ends.
func TestALargeTreeHolds(t *testing.T) {
	s := newScene(t, sideOn)
	var bars []body
	var hinges []joint
	var grow func(parent body, at geom.Vec2, angle float64, depth int)
	grow = func(parent body, at geom.Vec2, angle float64, depth int) {
		way := geom.V(16, 0).Rotate(angle)
		centre := at.Add(way.Scale(0.5))
		bar := s.dynamic(box, standing(centre.X, centre.Y+1, 16, 2)).spinning(0).angled(angle).ghost()
		bars, hinges = append(bars, bar), append(hinges, hinge(parent, bar, at))
		for i := 0; i < 2 && depth > 0; i++ {
			grow(bar, at.Add(way), angle+0.7*float64(i)-0.3, depth-1)
		}
	}
	grow(s.post(zero), zero, 0.3, 7)
	s.physics.Sync()
	start := energyOf(bars...)
	s.run(120, expectClosed(hinges...), func() { s.expect(energyOf(bars...) <= start+1, "it has gained %v", energyOf(bars...)-start) })
	s.expect(len(bars) == 255 && bars[0].angle() > 0.5, "the first of %d bars is at %v", len(bars), bars[0].angle())
}

func TestALoopOfLinksFallsInAHeapAndStaysClosed(t *testing.T) {
	inViews(t, fewViews, sideOn, func(s *scene) {
		s.floor()
		post := s.post(geom.V(0, 40))
		links, hinges := s.chain(post, post, plugin.ChainConfig{Links: 16, Length: 160, Width: 2, Mass: 0.1})
		hinges[0].Remove()
		hinges[16].Remove()
		hinges = append(hinges[1:16], hinge(links[15], links[0], post.pos()))
		for _, link := range links {
			link.dragged(1)
		}
		s.run(600, expectClosed(hinges...))
		s.expect(links[0].pos().Y > floorY-50, "its first link is at %v", links[0].pos())
		s.expectAsleep(links...)
	})
}
