package components_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func ExamplePolygon() {
	arrow := components.Polygon(geom.V(0, -12), geom.V(8, 8), geom.V(0, 4), geom.V(-8, 8))
	hills := components.Polyline(geom.V(0, 100), geom.V(80, 90), geom.V(160, 110))
	ramp := components.Box(64, 4).Turned(-0.3).Moved(geom.V(200, 90))

	for _, part := range components.Compound(arrow, hills, ramp).Parts() {
		fmt.Println(part.Size(), part.Angle(), len(part.Outline()))
	}
	// Output:
	// {16 20} 0 4
	// {160 20} 0 3
	// {64 4} -0.3 4
}

func TestPartsReadBack(t *testing.T) {
	v := geom.V
	for _, c := range []struct {
		collider components.ColliderData
		kind     components.ShapeKind
		radius   float64
		outline  []geom.Vec2
	}{
		{components.Box(4, 2).Turned(math.Pi / 2), components.BoxShape, 0, []geom.Vec2{v(-1, -2), v(1, -2), v(1, 2), v(-1, 2)}},
		{components.Circle(3).Moved(v(5, 0)).Turned(math.Pi), components.CircleShape, 3, []geom.Vec2{v(-5, 0)}},
		{components.Capsule(2, 8), components.CapsuleShape, 1, []geom.Vec2{v(0, -3), v(0, 3)}},
		{components.RoundedBox(4, 4, 1), components.RoundedBoxShape, 1, []geom.Vec2{v(-1, -1), v(1, -1), v(1, 1), v(-1, 1)}},
		{components.Slope(4, 2, components.BottomLeft), components.SlopeShape, 0, []geom.Vec2{v(-2, 1), v(-2, -1), v(2, 1)}},
		{components.Polygon(v(0, 4), v(6, 0), v(3, 0), v(0, 0)).Moved(v(1, 1)), components.PolygonShape, 0, []geom.Vec2{v(1, 1), v(7, 1), v(1, 5)}},
		{components.Polyline(v(9, 0), v(5, 0), v(0, 0), v(0, 2)).Turned(math.Pi / 2), components.PolylineShape, 0, []geom.Vec2{v(0, 9), v(0, 0), v(-2, 0)}},
	} {
		part := components.Compound(components.Box(1, 1), c.collider.WithValue(7).AsSensor()).Parts()[1]
		if part.Kind() != c.kind || part.Radius() != c.radius || !slices.Equal(part.Outline(), c.outline) || part.Value() != 7 || !part.IsSensor() {
			t.Errorf("kind %d reads back as kind %d, radius %v, outline %v", c.kind, part.Kind(), part.Radius(), part.Outline())
		}
	}
	if components.Box(4, 2).Turned(-3*math.Pi/2) != components.Box(2, 4) || (components.ColliderData{}).Kind() != 0 || (components.ColliderData{}).Outline() != nil {
		t.Error("a box that is turned by quarters is no upright box, or the zero collider has a shape")
	}
}

func TestTurnedCollidersKeepTheirOutlinesAndTightBounds(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	for range 500 {
		collider, angle := r.General(2, 40).Parts()[0].Moved(r.Vec(30)), r.Angle()
		turned := collider.Turned(angle)
		survivesJSON(t, turned)
		corners := turned.Outline()
		want := geom.Rect{Min: corners[0], Max: corners[0]}
		for _, corner := range collider.Outline() {
			corner = corner.Rotate(angle)
			want = want.Union(geom.Rect{Min: corner, Max: corner})
			if !slices.ContainsFunc(corners, func(c geom.Vec2) bool { return c.Sub(corner).Len() < 1e-6 }) {
				t.Fatalf("%v turned by %v is %v", collider.Outline(), angle, corners)
			}
		}
		if want, got := want.Grow(turned.Radius()), turned.Bounds(); got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() > 1e-6 {
			t.Fatalf("the bounds of %v are %v, want %v", corners, got, want)
		}
	}
}

func TestOutlinesInJSON(t *testing.T) {
	survivesJSON(t, components.Polygon(), components.Polyline(geom.V(math.NaN(), 0)), components.Polyline(geom.V(0.1, 0), geom.V(7, 3)).Turned(2))
	var c components.ColliderData
	if err := json.Unmarshal([]byte(`[{"Polygon":[{"X":0},{"X":8},{"Y":8}]}]`), &c); err != nil || c != components.Polygon(geom.V(0, 0), geom.V(8, 0), geom.V(0, 8)) {
		t.Errorf("got %v (%v)", c.Outline(), err)
	}
	for text, want := range map[string]string{
		`[{"Polygon":[],"Polyline":[]}]`:    "both",
		`[{},{"Polygon":[],"Radius":2}]`:    "part 1 of a collider has an outline",
		`[{"Polyline":[],"Slope":1}]`:       "a Slope",
		`[{"Polygon":[[0,0],[8,0],[0,8]]}]`: "Polygon",
	} {
		after := c
		if err := json.Unmarshal([]byte(text), &after); err == nil || !strings.Contains(err.Error(), want) || after != c {
			t.Errorf("%s: got %v, want an error with %q and no change", text, err, want)
		}
	}
}

// Points on a small grid often repeat, line up and touch.
func FuzzOutlines(f *testing.F) {
	f.Add([]byte{0x00, 0x80, 0x44, 0x88, 0x08}, 0.5)
	f.Add([]byte{0x00, 0x88, 0x80, 0x08}, 0.0)
	f.Fuzz(func(t *testing.T, data []byte, angle float64) {
		var points []geom.Vec2
		for _, b := range data {
			points = append(points, geom.V(float64(b/16), float64(b%16)).Scale(0.1))
		}
		if math.Abs(angle) < 1e15 {
			survivesJSON(t, components.Polygon(points...).Turned(angle), components.Polyline(points...).Turned(angle))
		}
	})
}
