package solver_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/test/worldgen"
)

const slack = 1e-6

// system is a solver with the nodes that it works on.
type system struct {
	solver.Solver
	v, invMass []geom.Vec2
}

func newSystem(nodes int, node func() (v geom.Vec2, mass float64)) *system {
	s := &system{v: make([]geom.Vec2, nodes+1), invMass: make([]geom.Vec2, nodes+1)}
	s.Reset(nodes+1, nodes+1)
	for i := 1; i <= nodes; i++ {
		v, mass := node()
		s.v[i], s.invMass[i] = v, geom.V(1/mass, 1/mass)
	}
	return s
}

func (s *system) solve() {
	s.islands()
	s.Solve(s.v, s.invMass, parallel.New(1))
}

func (s *system) islands() []solver.Island {
	violated := make([]int32, len(s.Rows))
	for i := range violated {
		violated[i] = int32(i)
	}
	islands, _ := s.Find(violated)
	return islands
}

func (s *system) totals() (momentum geom.Vec2, energy float64) {
	for i := 1; i < len(s.v); i++ {
		momentum, energy = momentum.Add(s.v[i].Scale(1/s.invMass[i].X)), energy+s.v[i].Dot(s.v[i])/s.invMass[i].X/2
	}
	return momentum, energy
}

func anyNormal(r *worldgen.Rand) geom.Vec2 { return cmp.Or(r.Vec(10).Unit(), geom.V(0, -1)) }

// tangle returns free nodes with rows between them at random.
func tangle(r *worldgen.Rand) *system {
	nodes := r.Int(2, 30)
	s := newSystem(nodes, func() (geom.Vec2, float64) { return r.Vec(100), worldgen.Pick(r, 0.1, 1, 50) })
	for range r.Int(1, nodes) {
		a := r.Int(1, nodes)
		s.Add(int32(a), int32((a+r.Int(0, nodes-2))%nodes+1), anyNormal(r), 0, 0)
	}
	return s
}

func TestRowsBetweenFreeNodesKeepMomentumAndMakeNoEnergy(t *testing.T) {
	for seed := range uint64(1000) {
		r := worldgen.NewRand(seed, 0)
		s := tangle(r)
		for i := range s.Rows {
			s.Rows[i].Friction = worldgen.Pick(r, 0, 0.5)
		}
		momentum, energy := s.totals()
		s.solve()
		if gotMomentum, gotEnergy := s.totals(); gotMomentum.Sub(momentum).Len() > slack || gotEnergy > energy+slack {
			t.Fatalf("seed %d: %v and %v became %v and %v", seed, momentum, energy, gotMomentum, gotEnergy)
		}
		for _, row := range s.Rows {
			if row.NormalImpulse < 0 || math.Abs(row.TangentImpulse) > row.Friction*row.NormalImpulse+slack {
				t.Fatalf("seed %d: a row pulls, or grips beyond its friction: %+v", seed, row)
			}
		}
	}
}

func TestIslandsShareNoNodeAndHoldEachRowOnce(t *testing.T) {
	for seed := range uint64(300) {
		r := worldgen.NewRand(seed, 0)
		s := tangle(r)
		for range 3 {
			s.Add(int32(r.Int(1, len(s.v)-1)), solver.Static, anyNormal(r), 0, 0)
		}
		rows, nodes := make([]int, len(s.Rows)), make([]int, len(s.v))
		for _, island := range s.islands() {
			for _, node := range island.Nodes {
				nodes[node]++
			}
			for _, i := range island.Rows {
				if rows[i]++; !slices.Contains(island.Nodes, s.Rows[i].A) || s.Rows[i].B != solver.Static && !slices.Contains(island.Nodes, s.Rows[i].B) {
					t.Fatalf("seed %d: row %d leads out of its island", seed, i)
				}
			}
		}
		if slices.Min(rows) != 1 || slices.Max(rows) != 1 || slices.Max(nodes) != 1 || nodes[solver.Static] != 0 {
			t.Fatalf("seed %d: islands hold the rows %v times, and the nodes %v times", seed, rows, nodes)
		}
	}
}

// Iterations alone cannot do this: it is the work of the ground-up pass.
func TestAStackOfAnyHeightAndMassesStopsAtOnce(t *testing.T) {
	for seed := range uint64(200) {
		r := worldgen.NewRand(seed, 0)
		up, height := worldgen.Pick(r, geom.V(0, -1), geom.V(0, 1), geom.V(1, 0), geom.V(-1, 0)), r.Int(1, 200)
		s := newSystem(height, func() (geom.Vec2, float64) { return up.Scale(-15), worldgen.Pick(r, 1, 1, 0.01, 1000) })
		for node := range int32(height) {
			if node == solver.Static || r.OneIn(2) {
				s.Add(node+1, node, up, 0, 0)
			} else {
				s.Add(node, node+1, up.Neg(), 0, 0)
			}
		}
		momentum, _ := s.totals()
		s.solve()
		if i := slices.IndexFunc(s.v, func(v geom.Vec2) bool { return v.Len() > slack }); i >= 0 {
			t.Fatalf("seed %d: node %d of %d still moves at %v", seed, i, height, s.v[i])
		}
		if load := s.Rows[0].NormalImpulse; math.Abs(load/momentum.Len()-1) > slack {
			t.Fatalf("seed %d: the ground bears %v, not %v", seed, load, momentum.Len())
		}
	}
}

func TestFrictionTakesNoMoreThanItsShareOfTheLoad(t *testing.T) {
	for speed, want := range map[float64]float64{100: 95, -100: -95, 4: 0} {
		s := newSystem(1, func() (geom.Vec2, float64) { return geom.V(speed, 10), 3 })
		row := s.Add(1, solver.Static, geom.V(0, -1), 0, 0)
		s.Rows[row].Friction = 0.5
		if s.solve(); s.v[1].Sub(geom.V(want, 0)).Len() > slack {
			t.Errorf("sliding at %v: got %v, want %v", speed, s.v[1], want)
		}
	}
}

func TestALockedAxisStaysStill(t *testing.T) {
	s := newSystem(1, func() (geom.Vec2, float64) { return geom.V(0, 10), 1 })
	s.invMass[1].X = 0
	s.Add(1, solver.Static, geom.V(0.6, -0.8), 0, 0)
	if s.solve(); s.v[1].X != 0 || math.Abs(s.v[1].Y) > slack {
		t.Errorf("on a slope it moves at %v", s.v[1])
	}
}

func allows(planes solver.Planes, p geom.Vec2) bool {
	return !slices.ContainsFunc(planes, func(plane solver.Plane) bool { return p.Dot(plane.Normal) < plane.Offset-slack })
}

// leastDistance tries want itself, its foot on each line, and each crossing of two.
func leastDistance(planes solver.Planes, want geom.Vec2) float64 {
	candidates := []geom.Vec2{want}
	for _, a := range planes {
		foot := want.Add(a.Normal.Scale(a.Offset - want.Dot(a.Normal)))
		candidates = append(candidates, foot)
		for _, b := range planes {
			if rate := a.Normal.Perp().Dot(b.Normal); rate != 0 {
				candidates = append(candidates, foot.Add(a.Normal.Perp().Scale((b.Offset-foot.Dot(b.Normal))/rate)))
			}
		}
	}
	least := math.Inf(1)
	for _, p := range candidates {
		if allows(planes, p) {
			least = min(least, p.Sub(want).Len())
		}
	}
	return least
}

// Walls that are at rest always allow standing still.
func TestNearestAllowedPointMatchesBruteForce(t *testing.T) {
	for seed := range uint64(5000) {
		r := worldgen.NewRand(seed, 0)
		var planes solver.Planes
		for range r.Int(0, 6) {
			planes = planes.With(solver.Plane{Normal: anyNormal(r), Offset: -r.Pixels(0, 4), Priority: uint8(r.Int(0, 2))})
		}
		want := r.Vec(20)
		if got, least := planes.Nearest(want), leastDistance(planes, want); !allows(planes, got) || got.Sub(want).Len() > least+exact.Touch {
			t.Fatalf("seed %d: %+v gave %v for %v, but an allowed point is %v away", seed, planes, got, want, least)
		}
	}
}

func TestTheHighestPriorityWinsACrush(t *testing.T) {
	for seed := range uint64(5000) {
		r := worldgen.NewRand(seed, 0)
		var all, walls solver.Planes
		for range r.Int(1, 6) {
			plane := solver.Plane{Normal: anyNormal(r), Offset: r.Pixels(0, 10)}
			if r.OneIn(2) {
				plane.Offset, plane.Priority = -r.Pixels(0, 2), 1
				walls = append(walls, plane)
			}
			all = all.With(plane)
		}
		if got := all.Nearest(r.Vec(20)); !allows(walls, got) {
			t.Fatalf("seed %d: %+v gave %v, which is in a wall", seed, all, got)
		}
	}
}
