package rigid_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// particles returns a solver with nodes of some masses that cannot turn.
func particles(masses ...float64) *rigid.Solver {
	s := &rigid.Solver{}
	s.Reset(len(masses) + 1)
	for i, mass := range masses {
		s.Nodes[i+1].InvMass.Linear = geom.V(1/mass, 1/mass)
	}
	return s
}

func link(s *rigid.Solver, a, b int32, normal geom.Vec2) *rigid.Contact {
	c := s.Add(a, b)
	c.Normal, c.Count = normal, 1
	return c
}

// solves are the two ways in which a blow is met: at the start of a tick, and at its end.
func solves() map[string]func(*rigid.Solver, float64) {
	return map[string]func(*rigid.Solver, float64){"start": (*rigid.Solver).SolveVelocities, "end": (*rigid.Solver).SolveImpacts}
}

func TestABlowRunsAlongARowOfElasticBalls(t *testing.T) {
	for when, solve := range solves() {
		for _, balls := range []int32{2, 5, 60} {
			for _, backwards := range []bool{false, true} {
				masses := make([]float64, balls)
				for i := range masses {
					masses[i] = 1
				}
				s := particles(masses...)
				for i := int32(1); i < balls; i++ {
					link(s, i+1, i, geom.V(1, 0)).Restitution = 1
				}
				first, last, speed := int32(1), balls, 240.0
				if backwards {
					first, last, speed = last, first, -speed
				}
				s.Nodes[first].Velocity.Linear.X = speed
				solve(s, dt)
				s.Nodes[last].Velocity.Linear.X -= speed
				for i, n := range s.Nodes {
					if n.Velocity.Linear.Len() > 1e-6 {
						t.Fatalf("at the %s of a tick, ball %d of %d is off by %v", when, i, balls, n.Velocity.Linear)
					}
				}
			}
		}
	}
}

func TestABallBouncesOffACrateAsOffItsFloor(t *testing.T) {
	for when, solve := range solves() {
		s := particles(1, 1)
		link(s, 1, rigid.Static, geom.V(0, -1))
		link(s, 2, 1, geom.V(0, -1)).Restitution = 0.75
		s.Nodes[2].Velocity.Linear.Y = 100
		solve(s, dt)
		expect(t, "the ball's speed at the "+when, s.Nodes[2].Velocity.Linear.Y, -75, 1e-6)
		expect(t, "the floor's impulse", s.Contacts[0].Points[0].Applied, 175, 1e-6)
	}
}

// tangle is free bodies that touch at random, with the place of each.
type tangle struct {
	rigid.Solver
	places []geom.Vec2
}

func newTangle(r *rand.Rand, nodes, contacts int) *tangle {
	vec := func(size float64) geom.Vec2 { return geom.V(2*r.Float64()-1, 2*r.Float64()-1).Scale(size) }
	pick := func(choices ...float64) float64 { return choices[r.IntN(len(choices))] }
	g := &tangle{places: make([]geom.Vec2, nodes+1)}
	g.Reset(nodes + 1)
	for i := 1; i <= nodes; i++ {
		mass := pick(0.1, 1, 1, 50)
		g.places[i] = vec(20)
		g.Nodes[i].InvMass = rigid.Motion{Linear: geom.V(1/mass, 1/mass), Angular: 1 / mass / pick(10, 40, 400)}
		g.Nodes[i].Velocity = rigid.Motion{Linear: vec(300), Angular: vec(20).X}
	}
	for range contacts {
		a := r.IntN(nodes)
		c := link(&g.Solver, int32(1+a), int32(1+(a+1+r.IntN(nodes-1))%nodes), vec(1).Unit())
		c.Count, c.Friction, c.Restitution, c.Rolling = 1+r.Int32N(2), pick(0, 0.5, 3), pick(0, 0.5, 1, 1), pick(0, 0, 0.5)
		place := vec(20)
		for i := range c.Count {
			c.Points[i].ArmA, c.Points[i].ArmB = place.Sub(g.places[c.A]), place.Sub(g.places[c.B])
			place = place.Add(c.Normal.Perp().Scale(10 * r.Float64()))
		}
	}
	return g
}

func (g *tangle) totals() (momentum rigid.Motion, energy float64) {
	for i, n := range g.Nodes[1:] {
		linear, angular := n.Velocity.Linear.Scale(1/n.InvMass.Linear.X), n.Velocity.Angular/n.InvMass.Angular
		momentum.Linear, momentum.Angular = momentum.Linear.Add(linear), momentum.Angular+angular+g.places[i+1].Perp().Dot(linear)
		energy += (linear.Dot(n.Velocity.Linear) + angular*n.Velocity.Angular) / 2
	}
	return momentum, energy
}

func TestBlowsKeepMomentumAndMakeNoEnergy(t *testing.T) {
	for when, solve := range solves() {
		for seed := range uint64(1500) {
			r := rand.New(rand.NewPCG(seed, 0))
			nodes, slack := 2+r.IntN(8), 1e-8
			if seed%50 == 0 {
				nodes, slack = 100, 1e-5 // soft, and so in float32
			}
			g := newTangle(r, nodes, 1+r.IntN(2*nodes))
			before, energy := g.totals()
			solve(&g.Solver, dt)
			after, gotEnergy := g.totals()
			scale := slack * math.Sqrt(energy*float64(50*nodes))
			if !(gotEnergy <= energy*(1+slack)) || after.Linear.Sub(before.Linear).Len() > scale || math.Abs(after.Angular-before.Angular) > 30*scale {
				t.Fatalf("seed %d, at the %s: %v and %v became %v and %v", seed, when, before, energy, after, gotEnergy)
			}
		}
	}
}

func TestABadWarmStartLaunchesNothing(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := newTangle(r, 2+r.IntN(20), 1+r.IntN(30))
		for i := range g.Contacts {
			g.Contacts[i].Warm.Points[0].Impulse, g.Contacts[i].Warm.Tangent = 1e6*r.Float64(), 1e5*r.Float64()
		}
		_, before := g.totals()
		g.SolveVelocities(dt)
		if _, after := g.totals(); !(after <= before*(1+1e-8)) {
			t.Fatalf("seed %d: the energy rose from %v to %v", seed, before, after)
		}
	}
}

func TestALockedAxisStaysStill(t *testing.T) {
	s := particles(1)
	s.Nodes[1].InvMass.Linear.X, s.Nodes[1].Velocity.Linear.Y = 0, 10
	link(s, 1, rigid.Static, geom.V(0.6, -0.8))
	link(s, 1, rigid.Static, geom.V(1, 0)).Warm.Points[0].Impulse = 5
	s.SolveVelocities(dt)
	expect(t, "the speed on a slope", s.Nodes[1].Velocity.Linear.Len(), 0, 1e-9)
	expect(t, "the load that a lock bears", s.Contacts[1].Warm.Points[0].Impulse, 0, 0)
}

func TestAMovingSurfaceCarriesItsLoad(t *testing.T) {
	s := particles(2)
	c := link(s, 1, rigid.Static, geom.V(0, -1))
	c.Friction, c.Points[0].Bias, c.TangentBias = 0.5, -30, -10
	s.SolveVelocities(dt)
	expect(t, "the velocity's error", s.Nodes[1].Velocity.Linear.Sub(geom.V(10, -30)).Len(), 0, 1e-9)
	expect(t, "the impulse of friction", c.TangentApplied, 20, 1e-9)
}

// A rod is two opposite rows, which no plain factorisation could take.
func TestAChainOfRodsHoldsAHeavyLoad(t *testing.T) {
	s := particles(1, 1, 1, 1, 1, 1e5)
	for node := range int32(6) {
		s.Nodes[node+1].Velocity.Linear.Y = 15
		link(s, node+1, node, geom.V(0, -1))
		link(s, node+1, node, geom.V(0, 1))
	}
	s.SolveVelocities(dt)
	expect(t, "the load's speed", s.Nodes[6].Velocity.Linear.Y, 0, 1e-4)
}

func TestACrushTakesNoGreatImpulse(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 2))
		s := particles(1, 1, 1, 1)
		for i := range s.Nodes[1:] {
			s.Nodes[i+1].Velocity.Linear = geom.V(20*r.Float64()-10, 20*r.Float64())
		}
		link(s, 1, rigid.Static, geom.V(1, 0)).Points[0].Bias = -100
		link(s, 2, 1, geom.V(1, 0))
		link(s, 2, rigid.Static, geom.V(-1, 0))
		link(s, 3, 2, geom.V(0, -1))
		link(s, 4, 3, geom.V(0.6, -0.8))
		for i := range s.Contacts {
			s.Contacts[i].Friction = float64(r.IntN(2)) / 2
		}
		s.SolveVelocities(dt)
		for _, c := range s.Contacts {
			if !(c.Points[0].Applied < 1e4 && s.Nodes[c.A].Velocity.Linear.Len() < 200) {
				t.Fatalf("seed %d: an impulse of %v, and a velocity of %v", seed, c.Points[0].Applied, s.Nodes[c.A].Velocity)
			}
		}
	}
}

func TestOverlapOpensSlowlyAndLaunchesNothing(t *testing.T) {
	w := floored()
	w.gravity = geom.Vec2{}
	crate := w.addBox(geom.V(8, 8), geom.V(0, -2), 1)
	w.tick()
	expect(t, "the height after a tick", crate.pos.Y, -6, 1e-6)
	w.run(5)
	expect(t, "the last height", crate.pos.Y, -8, 1e-6)
	expect(t, "the speed", w.fastest(), 0, 0)
}

func TestANarrowWedgeSqueezesNothingFar(t *testing.T) {
	s := particles(1)
	link(s, 1, rigid.Static, geom.V(1, -0.001).Unit()).Points[0].Separation = -1
	link(s, 1, rigid.Static, geom.V(-1, 0))
	s.SolveMoves(dt)
	expect(t, "the move", s.Nodes[1].Move.Linear.Len(), 0, 4+1e-9)
}
