package scenes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

func square(x, y, angle float64) scenes.Body {
	return scenes.Body{Pos: geom.V(x, y), Half: geom.V(1, 1), Angle: angle, Mass: 1, Turns: true}
}

func ball(x, y float64) scenes.Body {
	b := square(x, y, 0)
	b.Round = true
	return b
}

func capsule(x, y, angle float64) scenes.Body {
	b := square(x, y, angle)
	b.Parts = []scenes.Shape{{Vertices: []geom.Vec2{geom.V(-0.5, 0), geom.V(0.5, 0)}, Radius: 0.5}}
	return b
}

func TestOverlapOfEachKindOfPair(t *testing.T) {
	wall := scenes.Body{Half: geom.V(1, 1)}
	for name, c := range map[string]struct {
		a, b scenes.Body
		want float64
	}{
		"a corner in a face":      {square(0, 0, 0), square(2, 0, math.Pi/4), math.Sqrt2 - 1},
		"only the bounds meet":    {square(0, 0, 0), square(2, 2, math.Pi/4), 0},
		"a ball on a corner":      {square(0, 0, 0), ball(1.3, 1.4), 0.5},
		"a ball beside a corner":  {square(0, 0, 0), ball(1.8, 1.8), 0},
		"a ball deep in a box":    {square(0, 0, 0), ball(0.2, 0.5), 1.5},
		"balls with one centre":   {ball(0, 0), ball(0, 0), 2},
		"capsules end to end":     {capsule(0, 0, 0), capsule(1.75, 0, 0), 0.25},
		"crossed capsules":        {capsule(0, 0, 0), capsule(0, 0, math.Pi/2), 1.5},
		"a capsule up in a wall":  {wall, capsule(0, 1.75, math.Pi/2), 0.25},
		"two walls do not matter": {wall, wall, 0},
	} {
		for _, pair := range [][]scenes.Body{{c.a, c.b}, {c.b, c.a}} {
			if got := scenes.Overlap(pair); math.Abs(got-c.want) > 1e-12 {
				t.Errorf("%s: the overlap is %g, want %g", name, got, c.want)
			}
		}
	}
}

func TestEnergyCountsSpin(t *testing.T) {
	for _, c := range []struct {
		body    scenes.Body
		inertia float64
	}{
		{square(0, 0, 0), 2.0 / 3},
		{ball(0, 0), 0.5},
		{capsule(0, 0, 0), (1.0/3 + 3*math.Pi/32) / (1 + math.Pi/4)},
	} {
		c.body.Spin = 2
		if got := scenes.Energy([]scenes.Body{c.body}); math.Abs(got-2*c.inertia) > 1e-12 {
			t.Errorf("%+v has the energy %g, want %g", c.body, got, 2*c.inertia)
		}
	}
}

func TestEscapesAreJudgedInTheDrumsAxes(t *testing.T) {
	s := scenes.Tumbler(2000)
	bodies := slices.Clone(s.Bodies[:4])
	bodies[0].Angle = math.Pi / 6
	for i, inDrum := range []geom.Vec2{geom.V(9.9, 9.9), geom.V(10.1, 0), geom.V(0, 30)} {
		bodies[1+i].Pos = inDrum.Rotate(bodies[0].Angle)
	}
	if lost := s.Lost(bodies); lost != 2 {
		t.Errorf("%d bodies are lost, want the one in the wall and the one above", lost)
	}
}

func TestSlumpAndSpeeds(t *testing.T) {
	s := scenes.Tower(2)
	bodies := slices.Clone(s.Bodies)
	bodies[2].Pos = bodies[2].Pos.Add(geom.V(0.5, -0.25))
	bodies[1].Vel, bodies[2].Vel = geom.V(1, 0), geom.V(0, -7)
	sag, drift := s.Slump(bodies)
	greatest, rms := scenes.Speeds(bodies)
	if got, want := [...]float64{sag, drift, greatest, rms}, [...]float64{0.25, 0.5, 7, 5}; got != want {
		t.Errorf("sag, drift, greatest and rms speed are %v, want %v", got, want)
	}
}

// A blow off centre shows the mass, the inertia, the centre of mass and the sense of angles that Ballast was given.
func TestTheHeapsShapesAreBuiltFaithfully(t *testing.T) {
	s := scenes.Heap(60)
	s.Gravity = 0
	w := s.Build(plugin.Config{})
	w.Run(1)
	const blow, arm = 0.01, 0.25
	for _, i := range s.Dynamic() {
		at := s.Bodies[i].Pos.Add(geom.V(arm, 0))
		w.Physics.ImpulseAt(w.Entities[i], scenes.ToPixels(geom.V(0, blow)), scenes.ToPixels(at))
	}
	w.Run(1)
	for _, i := range s.Dynamic() {
		b := w.Body(i)
		if momentum, angular := b.Mass*b.Vel.Y/blow, b.Inertia()*b.Spin/(blow*arm); math.Abs(momentum-1) > 1e-3 || math.Abs(angular-1) > 1e-3 {
			t.Errorf("%+v took %g of the momentum and %g of the angular momentum", b, momentum, angular)
		}
	}
}

func TestTurningScenesStartClear(t *testing.T) {
	for _, n := range []int{1, 7, 80, 700} {
		for _, scene := range []func(int) scenes.Scene{scenes.Pyramid, scenes.Smash, scenes.Tumbler, scenes.Heap, scenes.SpinSwarm} {
			s := scene(n)
			if overlap, lost := scenes.Overlap(s.Bodies), s.Lost(s.Bodies); overlap > 1e-12 || lost > 0 {
				t.Errorf("%s starts with an overlap of %g m and %d bodies lost", s.Name, overlap, lost)
			}
		}
	}
}
