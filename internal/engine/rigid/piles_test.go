package rigid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// sleeps returns the tick on which the engine would put the whole world to sleep, or 0.
func (w *world) sleeps(most int) int {
	resting := 0
	return w.until(most, func() bool {
		resting++
		if w.fastest() >= exact.RestSpeed {
			resting = 0
		}
		return resting == exact.RestTicks
	})
}

func (w *world) mustSleep(t *testing.T, most int) {
	t.Helper()
	if w.sleeps(most) == 0 {
		t.Errorf("after %d ticks something moves at %v px/s", most, w.fastest())
	}
}

func (w *world) isSoft() bool {
	return slices.ContainsFunc(w.Nodes, func(n rigid.Node) bool { return n.Soft })
}

func TestAPyramidNeitherSagsNorDrifts(t *testing.T) {
	w := pyramid(40)
	start := w.last().pos
	w.mustSleep(t, 600)
	expect(t, "the top's move", w.last().pos.Sub(start).Len(), 0, 0.04) // 100 rows may move 0.25 px, and that goes with the square of the height
	expect(t, "a bottom box's height", w.bodies[21].pos.Y, -8, 0.01)
	if !w.isSoft() {
		t.Error("it took no substeps")
	}
}

func TestHeapsComeToRest(t *testing.T) {
	for name, c := range map[string]struct {
		*world
		ticks int
	}{
		"small":           {heap(4, 6), 600},
		"large":           {heap(15, 20), 1200},
		"smashed pyramid": {smashedPyramid(20), 1800},
		"upright":         {mixedPit(newDice()), 660}, // ten seconds after the last has landed
	} {
		t.Run(name, func(t *testing.T) {
			c.mustSleep(t, c.ticks)
			expect(t, "the overlap", c.overlap(), 0, 1)
		})
	}
}

func TestNothingLeavesATumbler(t *testing.T) {
	w := tumbler(15, 12)
	w.run(600)
	for i, b := range w.bodies[5:] {
		if !exact.Within(turn(w.bodies[1].angle).Undo(b.pos), 3*metre) {
			t.Errorf("box %d is at %v", i, b.pos)
		}
	}
}

// steer writes each box's velocity on every tick, towards a player who circles at 100 px/s. It returns each tick's greatest speed.
func steer(crowd int) (speeds []float64) {
	w := newWorld(0)
	w.addBox(geom.V(6, 8), geom.V(100, 0), 0)
	for i := range crowd {
		w.add(manifold.Box(geom.V(6, 6), 0), geom.V(float64(i%20*20-190), float64(i/20*20+120)), 1, 0)
	}
	player := &w.bodies[1]
	for tick := range 600 {
		player.vel.Linear = turn(float64(tick) * dt).Apply(geom.V(0, 100))
		for i := range w.bodies[2:] {
			b := &w.bodies[2+i]
			wanted := player.pos.Sub(b.pos).Unit().Scale(60)
			b.vel.Linear, b.steering = wanted, wanted.Sub(b.vel.Linear)
		}
		w.tick()
		speeds = append(speeds, w.fastest())
	}
	return speeds
}

func TestASteeredCrowdIsNotLaunched(t *testing.T) {
	expect(t, "the greatest speed of a few", slices.Max(steer(20)), 100, 10)

	// In a soft island, a box that slips out of a jam is thrown by the springs behind it, for that one tick.
	speeds := steer(300)
	slices.Sort(speeds)
	expect(t, "the greatest speed of many, on nine ticks in ten", speeds[len(speeds)*9/10], 100, 25)
}

func sameBits(a, b rigid.Motion) bool {
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	return same(a.Linear.X, b.Linear.X) && same(a.Linear.Y, b.Linear.Y) && same(a.Angular, b.Angular)
}

// raft is a dynamic plank with more boxes on it than there are colours.
func raft() *world {
	w := grounded()
	w.box(51200, 256, 0, 256, 50)
	for i := range 180 {
		w.box(512, 512, (i%90-45)*1024+i/90*512, 1024+i/90*1024, 1)
	}
	for i := range 60 {
		w.box(512, 512, (i%15)*1024+i/15%2*512, 3072+i/15*1024, 1)
	}
	return w
}

func TestTheVectorKernelChangesNoBit(t *testing.T) {
	if rigid.Widest() == rigid.Portable {
		t.Skip("there is only the portable kernel here")
	}
	for name, build := range map[string]func() *world{
		"heap":    func() *world { return heap(12, 12) },
		"tumbler": func() *world { return tumbler(12, 10) },
		"upright": func() *world { return mixedPit(newDice()) },
		"raft":    raft,
	} {
		var worlds []*world
		for set := range rigid.Widest() + 1 {
			worlds = append(worlds, build())
			worlds[set].Instructions = set
		}
		portable := worlds[rigid.Portable]
		same := func(a, b rigid.Node) bool { return sameBits(a.Velocity, b.Velocity) && sameBits(a.Move, b.Move) }
		for tick := range 150 {
			for set, w := range worlds {
				w.tick()
				if !slices.EqualFunc(w.Nodes, portable.Nodes, same) || !slices.Equal(w.Contacts, portable.Contacts) {
					t.Fatalf("%s: version %d differs on tick %d", name, set, tick)
				}
			}
		}
		if !portable.isSoft() {
			t.Errorf("%s took no substeps", name)
		}
	}
}

func TestNoScratchOutlastsATickAndIslandsAreIndependent(t *testing.T) {
	alone, beside := heap(10, 12), heap(10, 12)
	for _, b := range pyramid(38).bodies[1:] {
		b.pos.X -= 3000
		beside.bodies = append(beside.bodies, b)
	}
	for tick := range 120 {
		alone.Solver = rigid.Solver{}
		alone.tick()
		beside.tick()
		for i, b := range alone.bodies {
			if other := beside.bodies[i]; b.pos != other.pos || !sameBits(b.vel, other.vel) {
				t.Fatalf("body %d differs on tick %d", i, tick)
			}
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for name, w := range map[string]*world{"soft": pyramid(12), "exact": tower(10)} {
		w.run(60)
		if n := testing.AllocsPerRun(20, w.tick); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

// BenchmarkScenes reports the solver's and the manifolds' share of the standard scenes. Run whole ones: -benchtime 600x.
func BenchmarkScenes(b *testing.B) {
	for name, build := range map[string]func() *world{
		"pyramid":    func() *world { return pyramid(100) },
		"heap":       func() *world { return heap(100, 50) },
		"tumbler":    func() *world { return tumbler(50, 40) },
		"spin-swarm": func() *world { return spinSwarm(100) },
	} {
		b.Run(name, func(b *testing.B) {
			w := build()
			for b.Loop() {
				w.tick()
			}
			b.ReportMetric(w.solving.Seconds()*1000/float64(b.N), "solver-ms/op")
			b.ReportMetric(w.narrow.Seconds()*1000/float64(b.N), "contacts-ms/op")
		})
	}
}
