package plugin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// The water's surface is at y = 0. A crate of the scene has the density 1, and floats half under in a fluid of 2.

// atRest runs a test in each view in which a body can sleep, and inside a turning ship.
func atRest(t *testing.T, config plugin.Config, test func(*scene)) {
	t.Helper()
	inViews(t, append(slices.Clone(framedViews), turningViews[len(turningViews)-1]), config, test)
}

// fluid returns one in the scene's terms, for a part or a whole body.
func (s *scene) fluid(density, drag float64, flow geom.Vec2) components.FluidData {
	return components.FluidData{Density: density / 256 / (s.zoom() * s.zoom()), Drag: drag, Flow: flow.Mul(s.scale)}
}

func (s *scene) pool(bounds geom.Rect, density, drag float64, flow geom.Vec2) body {
	b := s.fixed(sensor, bounds)
	set(b, components.Fluid, s.fluid(density, drag, flow))
	return b
}

func (s *scene) sea(density, drag float64) body {
	return s.pool(geom.R(-400, 0, 400, 400), density, drag, zero)
}

func TestBoxOfHalfTheDensityFloatsHalfUnderAndSleeps(t *testing.T) {
	eachCase(t, map[string]func(*scene){
		"entity":  func(s *scene) { s.sea(2, 2) },
		"no drag": func(s *scene) { s.sea(2, 0) },
		"part": func(s *scene) {
			s.fixed(func(w, h float64) components.ColliderData { return box(w, h).AsFluid(s.fluid(2, 2, zero)) }, geom.R(-400, 0, 400, 400))
		},
		"tiles": func(s *scene) {
			s.legend(map[rune]components.Tile{'~': components.SolidTile().AsFluid(s.fluid(2, 2, zero))}, -32, 0, repeat("~~~~", 12)...)
		},
		"abutting": func(s *scene) {
			s.pool(geom.R(-400, 0, 1, 400), 2, 2, zero)
			s.pool(geom.R(1, 0, 400, 5), 2, 2, zero)
			s.pool(geom.R(1, 5, 400, 400), 2, 2, zero)
		},
		"overlapping": func(s *scene) {
			s.pool(geom.R(-400, 0, 6, 400), 2, 2, zero)
			s.pool(geom.R(-2, 0, 400, 400), 2, 2, zero)
			s.pool(geom.R(-400, 3, 400, 400), 1.5, 2, zero)
		},
	}, func(t *testing.T, fill func(*scene)) {
		atRest(t, sideOn, func(s *scene) {
			fill(s)
			crate := s.crate(3, -40)
			s.run(300)
			s.within("the crate's middle", crate.pos().Y, 0, 0.01)
			s.within("its share under", crate.state().Submerged, 0.5, 0.001)
			s.expectAsleep(crate)
		})
	})
}

func TestEveryShapeDisplacesItsOwnWeight(t *testing.T) {
	wedge := []geom.Vec2{{X: -20, Y: -8}, {X: 20, Y: -8}, {X: 20, Y: 8}, {X: 0, Y: -2}, {X: -20, Y: 8}}
	eachCase(t, map[string]components.ColliderData{
		"box": box(30, 12), "circle": components.Circle(11), "capsule": round(30, 12), "rounded": components.RoundedBox(30, 14, 4),
		"slope": components.Slope(30, 16, components.BottomLeft), "concave": components.Polygon(wedge...),
		"turned": box(30, 8).Turned(0.4).Moved(geom.V(9, 2)), "sensor": sensor(30, 12),
		"wire":     components.Polyline(geom.V(-20, -6), geom.V(0, 6), geom.V(20, -6)),
		"compound": components.Compound(box(20, 8).Moved(geom.V(-10, 0)), components.Circle(6).Moved(geom.V(6, 0)), sensor(60, 60)),
	}, func(t *testing.T, collider components.ColliderData) {
		for _, share := range []float64{0.2, 0.7} {
			for _, turns := range []bool{false, true} {
				s := newScene(t, sideOn)
				s.sea(1/share, 3)
				b := s.spawn(box, square(0, -20, 1)).moving(zero).angled(0.7)
				set(b, components.Collider, collider)
				if turns {
					b.spinning(1)
				}
				s.run(900)
				s.within("the share under", b.state().Submerged, share, 0.001)
				s.expectAsleep(b)
			}
		}
	})
}

// A disc of radius r that is h deep has r²·acos(1 − h/r) − (r − h)·√(2rh − h²) under.
func TestBallFloatsAtTheDepthOfItsSegment(t *testing.T) {
	const radius, depth = 20.0, 9.0
	under := radius*radius*math.Acos(1-depth/radius) - (radius-depth)*math.Sqrt(2*radius*depth-depth*depth)
	atRest(t, sideOn, func(s *scene) {
		s.sea(4*radius*radius/under, 2)
		ball := s.dynamic(round, square(0, -30, 2*radius))
		s.run(300)
		s.within("the ball's depth", ball.feet(), depth, 0.05)
	})
}

func TestRaftRightsItself(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.sea(2, 2)
		raft := s.dynamic(box, geom.R(-32, -24, 32, -16)).spinning(0).angled(1.2)
		s.run(600)
		s.within("the raft's angle", raft.angle(), 0, 0.001)
		s.within("its middle", raft.pos().Y, 0, 0.01)
		s.expectAsleep(raft)
	})
}

func TestLightRaftBearsAHeavyLoadAtTheRightDepth(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, turns bool) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			s.sea(20, 2)
			raft, load := s.dynamic(box, geom.R(-64, -16, 64, 0)).weighing(0.5), s.crate(0, -16).weighing(79.5)
			if turns {
				raft.spinning(0)
			}
			s.run(480)
			s.within("the raft's depth", raft.feet(), 8, 0.02)
			s.expectAsleep(raft, load)
		})
	})
}

func TestFloatingIsStableAtAnyDensityAndDrag(t *testing.T) {
	for _, density := range []float64{1.5, 30, 1e4, 1e7} {
		for _, drag := range []float64{0, 2, 1e12} {
			for name, form := range bothShapes {
				for _, start := range []float64{-100, 100} {
					s := newScene(t, sideOn)
					s.sea(density, drag)
					s.fixed(box, geom.R(-400, 380, 400, 400))
					upright, turning := s.dynamic(form, square(-100, start, 16)), s.dynamic(form, standing(100, start, 24, 10)).spinning(0).angled(0.5)
					s.run(600, func() {
						for _, b := range []body{upright, turning} {
							// It may rise out of the fluid, but no further than it was under.
							s.expect(b.pos().Y > -130 && b.vel().Len() < 480, "a %s in a density of %g with a drag of %g is at %v, at %v px/s", name, density, drag, b.pos(), b.vel())
						}
					})
					if density > 2 && drag < 1e12 {
						s.within("the depth", upright.feet(), 0, 2)
						s.expect(upright.asleep(), "a %s in a density of %g with a drag of %g is awake, at %v px/s", name, density, drag, upright.vel())
					}
				}
			}
		}
	}
}

func TestSurfaceHoldsNoFloaterBackSideways(t *testing.T) {
	s := newScene(t, sideOn)
	s.sea(1e4, 0)
	balloon := s.crate(0, 0)
	s.run(200)
	balloon.impulse(geom.V(50, 0))
	s.run(1)
	s.within("its speed", balloon.vel().X, 50, 0.5)
}

func TestStoneSinksAtItsTerminalSpeed(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.pool(geom.R(-400, 0, 400, 4000), 16, 8, zero)
		stone := s.crate(0, 40).weighing(64)
		s.run(420)
		s.within("its speed", stone.vel().Y, 900*(64-16)/(8*16.0), 0.01)
	})
}

func TestWindCarriesTheLightSooner(t *testing.T) {
	s := newScene(t, topDown)
	s.pool(geom.R(-100, -100, 4000, 100), 0, 3, geom.V(200, 0))
	leaf, anvil := s.crate(0, -20), s.crate(0, 20).weighing(10)
	s.run(30)
	s.near("the leaf's speed", leaf.vel().X, 200*(1-math.Pow(1+3*dt, -30)))
	s.near("the anvil's speed", anvil.vel().X, 200*(1-math.Pow(1+0.3*dt, -30)))
	in := leaf.state()
	s.expect(in.Submerged == 1 && in.Fluid == components.FluidData{Drag: 3, Flow: geom.V(200, 0)}, "the leaf is in %+v by %v", in.Fluid, in.Submerged)
}

func TestDensestFluidCountsAndThenTheFastest(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		current := s.pool(geom.R(-4000, 0, 4000, 100), 2, 4, geom.V(50, 0))
		s.pool(geom.R(-4000, 0, 4000, 400), 2, 4, zero)
		s.pool(geom.R(-4000, -400, 4000, 400), 0, 9, geom.V(-900, 0))
		diver := s.crate(0, 60).weighing(2)
		s.run(240)
		s.nearVec("the diver's velocity", diver.vel(), geom.V(50, 0))
		in := diver.state()
		s.expect(in.FluidPiece.Entity == current.entity && in.Submerged == 1, "it is in %+v by %v", in.FluidPiece, in.Submerged)
		s.expect(in.Fluid.Flow.Sub(in.Vel).Len() < 0.1, "it goes at %v in a flow of %v", in.Vel, in.Fluid.Flow)
	})
}

func TestFloaterWakesWhenItsWaterChanges(t *testing.T) {
	eachCase(t, map[string]struct {
		change func(s *scene, sea body)
		middle float64
	}{
		"drains":   {func(_ *scene, sea body) { sea.teleport(geom.V(0, 230)) }, 30},
		"thickens": {func(s *scene, sea body) { set(sea, components.Fluid, s.fluid(4, 2, zero)) }, -4},
		"vanishes": {func(s *scene, sea body) { s.world.Remove(sea.entity) }, floorY - 8},
		"rises": {func(s *scene, sea body) {
			sea.driven(geom.V(0, -20))
			s.run(60)
			sea.moving(zero)
		}, -20},
	}, func(t *testing.T, c struct {
		change func(s *scene, sea body)
		middle float64
	},
	) {
		atRest(t, sideOn, func(s *scene) {
			s.floor()
			sea, crate := s.sea(2, 2), s.crate(0, 8)
			s.run(20)
			s.expectAsleep(crate)
			c.change(s, sea)
			s.run(300)
			s.within("the crate's middle", crate.pos().Y, c.middle, 0.01)
			s.expectAsleep(crate)
		})
	})
	atRest(t, sideOn, func(s *scene) {
		tank := s.legend(map[rune]components.Tile{'~': components.SolidTile().AsFluid(s.fluid(2, 2, zero))}, -8, 0, "~", "~", "~")
		crate := s.crate(0, 8)
		s.run(20)
		s.expectAsleep(crate)
		tank.setTile(0, 0, components.Tile{})
		s.run(300)
		s.within("the crate's middle", crate.pos().Y, 16, 0.01)
	})
}

func TestLayersKeepABodyOutOfAFluid(t *testing.T) {
	s := newScene(t, sideOn)
	s.floor()
	s.sea(2, 2).on(2, components.AllLayers)
	crate := s.crate(0, 0).on(1, 1)
	s.run(120)
	s.near("its feet", crate.feet(), floorY)
	s.expect(crate.state().Submerged == 0, "it is under by %v", crate.state().Submerged)
}

func TestBoatFloatsByItsHullAndKeepsItsCrewDry(t *testing.T) {
	s := newScene(t, sideOn)
	s.sea(1, 2)
	boat := s.tilemap(nil, -48, -64, room(6, 4)...).moving(zero).with(components.FittedHull)
	set(boat, components.Frame, components.FrameData{Area: geom.R(0, 0, 96, 64), Gravity: sideOn.Gravity})
	crew := s.crate(0, -16).weighing(0.5)
	s.run(900)
	s.within("the boat's draught", boat.pos().Y+64, 16.5*256/96, 0.05)
	s.expect(crew.grounded() && crew.state().Submerged == 0, "the crew is %+v", crew.state())
	s.expectAsleep(boat, crew)
}

func TestCurrentAboardPropelsNoShip(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, turns bool) {
		s := newScene(t, topDown)
		river := components.SolidTile().AsFluid(s.fluid(3, 4, geom.V(80, 0)))
		ship := s.tilemap(map[rune]components.Tile{'~': river}, 0, 0, "########", "#......#", "#......#", "#~~~~~~#", "#~~~~~~#", "########").moving(zero)
		set(ship, components.Frame, components.FrameData{Area: geom.R(0, 0, 128, 96), Gravity: sideOn.Gravity})
		if turns {
			ship.spinning(0)
		}
		crate := s.crate(30, 34).weighing(2)
		s.run(400, func() {
			momentum := ship.state().Vel.Scale(ship.state().Mass).Add(crate.state().Vel.Scale(2))
			s.expect(momentum.Len() < 1e-3, "the momentum is %v", momentum)
		})
		s.within("the crate's place in the ship", crate.state().LocalPos.X, 104, 0.01)
		s.expect(math.Abs(ship.state().Spin) < 1e-3, "the ship spins at %v", ship.state().Spin)
	})
}

func TestASwimmerThatIsStruckFromOutsideKeepsItsShipsMomentum(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, turns bool) {
		s := newScene(t, topDown)
		pool := components.SolidTile().AsFluid(s.fluid(3, 1, zero))
		ship := s.tilemap(map[rune]components.Tile{'~': pool}, 0, 0, "######", "~~~~~#", "~~~~~#", "######").moving(zero)
		set(ship, components.Frame, components.FrameData{Area: geom.R(0, 0, 96, 64)})
		if turns {
			ship.spinning(0)
		}
		swimmer, ram := s.crate(1, 40).weighing(1), s.crate(-25, 40).weighing(1).moving(geom.V(100, 0))
		s.run(12, func() {
			s.nearVec("the momentum", ship.state().Vel.Scale(ship.state().Mass).Add(swimmer.state().Vel).Add(ram.state().Vel), geom.V(100, 0))
		})
		s.expect(ram.vel().X < 50 && ram.state().Frame == 0, "the ram is %+v", ram.state())
	})
}

func TestWeldedPontoonsFloatAsOneAndBearTheDeck(t *testing.T) {
	s := newScene(t, sideOn)
	s.sea(4, 2)
	deck := s.dynamic(box, geom.R(-48, -24, 48, -16)).weighing(2).spinning(0)
	var welds []joint
	for _, x := range []float64{-40, 40} {
		welds = append(welds, rod(components.FixedJoint, deck, s.crate(x, 0).spinning(0)))
	}
	s.run(600)
	s.within("the deck's underside", deck.feet(), -8, 0.02)
	s.expectAsleep(deck)
	for _, weld := range welds {
		s.about("a weld's load", weld.read().Force.Len(), 900, 0.01)
	}
}

func TestBadFluidsAndAttractorsAreSetAside(t *testing.T) {
	for want, spoil := range map[string]func(body){
		"Density": func(b body) { set(b, components.Fluid, components.FluidData{Density: -1}) },
		"Drag":    func(b body) { set(b, components.Collider, box(9, 9).AsFluid(components.FluidData{Drag: math.NaN()})) },
		"Flow":    func(b body) { set(b, components.Fluid, components.FluidData{Flow: geom.V(math.Inf(1), 0)}) },
		"Radius":  func(b body) { set(b, components.Attractor, components.AttractorData{Radius: -1}) },
		"gravity": func(b body) { set(b, components.Attractor, components.AttractorData{Radius: 9, Gravity: math.NaN()}) },
	} {
		s := newScene(t, sideOn)
		s.expectFaults = true
		spoil(s.sea(2, 2))
		crate := s.crate(0, 8)
		s.run(2)
		faults := s.physics.Faults()
		s.expect(len(faults) == 1 && strings.Contains(faults[0].Error(), want), "the faults are %v, want one about %s", faults, want)
		s.near("the crate's speed", crate.vel().Y, 30)
	}
	if _, err := components.NewGrid(16, 1, 1, func(int, int) components.Tile {
		return components.SolidTile().AsFluid(components.FluidData{Density: -1})
	}); err == nil {
		t.Error("a grid took a fluid of negative density")
	}
}

func TestSteadyTickInFluidsAllocatesNothing(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, NoSleep: true})
	s.sea(2, 2)
	s.legend(map[rune]components.Tile{'~': components.SolidTile().AsFluid(s.fluid(3, 2, zero))}, -32, 0, "~~~~", "~~~~")
	set(s.fixed(round, square(0, 0, 20)), components.Collider, components.Circle(30).AsFluid(s.fluid(2.5, 1, zero)))
	set(s.post(geom.V(0, 900)), components.Attractor, components.AttractorData{Radius: 2000, Gravity: 10, Adds: true})
	ball := s.ball(0, -10, 10)
	s.crate(30, 0)
	s.run(200)
	if n := testing.AllocsPerRun(20, func() { s.physics.ECS().Update(); s.physics.Body(ball.entity) }); n != 0 {
		t.Errorf("a tick and a look at a body allocate %v times", n)
	}
}

func TestWaterTakesLittleOfAFloatingCratesImpulse(t *testing.T) {
	s := newScene(t, sideOn)
	s.sea(2, 2)
	crate := s.crate(0, 8)
	crate.impulse(geom.V(100, -100))
	s.run(1)
	s.within("its speed sideways", crate.vel().X, 97, 0.5)
	s.within("its speed upwards", -crate.vel().Y, 87, 0.5)
}
