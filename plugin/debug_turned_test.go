package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

func drawing(view geom.Rect, bodies ...worldgen.Body) []plugin.DebugLine {
	w := worldgen.Scene{Bodies: bodies}.Build()
	w.Sync()
	return w.DebugLines(nil, view, plugin.DebugShapes)
}

func TestDebugLinesTurnWithTheirBody(t *testing.T) {
	all := geom.Rect{}.Grow(1e4)
	for seed := range uint64(200) {
		r := worldgen.NewRand(seed, 0)
		b := worldgen.Pick(r, worldgen.Body{Collider: r.General(4, 40)}, worldgen.Body{Collider: components.Polyline(r.Hills(5, 1)...)},
			worldgen.Body{Tilemap: r.Room(5, 4, r.Tile)})
		angle, pos := r.Angle(), r.Vec(100)
		upright := drawing(all, b.With(worldgen.Set(components.Angle, 0)))
		b.Pos = pos
		b = b.With(worldgen.Set(components.Angle, angle))
		turned := drawing(all, b)
		if len(upright) == 0 || !slices.EqualFunc(upright, turned, func(a, b plugin.DebugLine) bool {
			return a.Color == b.Color && closeTo(pos.Add(a.From.Rotate(angle)), b.From) && closeTo(pos.Add(a.To.Rotate(angle)), b.To)
		}) {
			t.Fatalf("seed %d: %v turned by %v at %v is drawn as %v", seed, upright, angle, pos, turned)
		}
		line := worldgen.Pick(r, turned...)
		if view := square(line.From.Lerp(line.To, 0.5).X, line.From.Lerp(line.To, 0.5).Y, 1); len(drawing(view, b)) == 0 {
			t.Fatalf("seed %d: nothing is drawn in %v, which %v crosses", seed, view, line)
		}
	}
}

func TestDebugLinesLeaveOutTheCutsOfAConcavePolygon(t *testing.T) {
	corner := components.Polygon(outline(0, 0, 10, 0, 10, 20, 30, 20, 30, 30, 0, 30)...)
	wantDebugLengths(t, drawing(square(0, 0, 100), worldgen.Body{Collider: corner}), 120)
}

func TestDebugLinesShowARadiusAndTheCenterOfMass(t *testing.T) {
	ball := worldgen.Body{Kind: worldgen.Dynamic, Collider: components.Circle(16)}.Turning(math.Pi/2, 0).With(worldgen.Set(components.CenterOfMass, geom.V(-4, 0)))
	lines := drawing(square(0, 0, 100), ball)
	radius := slices.ContainsFunc(lines, func(l plugin.DebugLine) bool { return l.From.IsZero() && closeTo(l.To, geom.V(0, 16)) })
	center := slices.ContainsFunc(lines, func(l plugin.DebugLine) bool { return closeTo(l.From.Lerp(l.To, 0.5), geom.V(0, -4)) })
	if !radius || !center {
		t.Errorf("a radius: %v, the centre of mass: %v", radius, center)
	}
}

func TestDebugLinesMarkEachPointOfAContact(t *testing.T) {
	w := onGround(worldgen.Body{Collider: levelGround()}, worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(0, -8), Collider: components.Box(16, 16)}.Turning(0, 0))
	w.Run(5)
	lines := w.DebugLines(nil, square(0, 0, 100), plugin.DebugContacts)
	if !slices.EqualFunc(lines, outline(-8, 0, 8, 0), func(l plugin.DebugLine, at geom.Vec2) bool { return closeTo(l.From.Lerp(l.To, 0.5), at) }) {
		t.Errorf("got %v", lines)
	}
}
