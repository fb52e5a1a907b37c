package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin/debugdraw"
)

// Games convert these, so they must keep the same fields.
var (
	_ = debugdraw.Camera(render.Camera{})
	_ = debugdraw.View(render.View{})
)

func near(t *testing.T, what string, got, want geom.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-6) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func cornersOf(r image.Rectangle) []geom.Vec2 {
	x0, y0, x1, y1 := float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)
	return []geom.Vec2{geom.V(x0, y0), geom.V(x1, y0), geom.V(x0, y1), geom.V(x1, y1)}
}

func TestAViewConvertsBothWays(t *testing.T) {
	screen := image.Rect(100, 50, 300, 150)
	view := render.Camera{Center: geom.V(1000, 0), Zoom: 2}.Turned(math.Pi / 2)
	near(t, "what is below in the world", view.ToScreen(screen, geom.V(1000, 10)), geom.V(220, 100))
	near(t, "what is above on the screen", view.ToWorld(screen, geom.V(200, 90)), geom.V(1005, 0))
	near(t, "the first corner of what is visible", view.Visible(screen).Min, geom.V(975, -50))
	near(t, "the last", view.Visible(screen).Max, geom.V(1025, 50))
	near(t, "a point in the zero view", render.View{}.ToScreen(screen, geom.V(3, 4)), geom.V(203, 104))

	m := view.GeoM(screen, render.Pose{Pos: geom.V(1000, 10), Angle: math.Pi}, geom.V(4, 0))
	near(t, "a pixel of a sprite", geom.V(m.Apply(1, 0)), view.ToScreen(screen, geom.V(995, 10)))
}

func TestAViewKeepsWithinBoundsAndMovesNoFurther(t *testing.T) {
	screen, bounds := image.Rect(0, 0, 200, 100), geom.R(-50, 20, 450, 320)
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		ship := render.Pose{Pos: geom.V(1000*random.Float64(), 77), Angle: 7 * random.Float64()}
		wish := geom.V(-200+800*random.Float64(), -100+600*random.Float64())
		free := render.View{Center: ship.ToWorld(wish), Zoom: 1 + random.Float64(), Angle: 7 * random.Float64()}
		view := free.Within(screen, bounds, ship)

		center := ship.ToLocal(view.Center)
		seen := geom.Rect{Min: center, Max: center}
		for _, corner := range cornersOf(screen) {
			at := ship.ToLocal(view.ToWorld(screen, corner))
			seen = seen.Union(geom.Rect{Min: at, Max: at})
		}
		half := seen.Size().Scale(0.5)
		near(t, "the centre", center, geom.Rect{Min: bounds.Min.Add(half), Max: bounds.Max.Sub(half)}.Clamp(wish))
	}
	narrow := render.View{Center: geom.V(999, 999)}.Within(screen, geom.R(0, 0, 80, 400), render.Pose{})
	near(t, "the centre in bounds that are too narrow", narrow.Center, geom.V(40, 350))
}
