package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/geom"
)

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestVectorArithmetic(t *testing.T) {
	v, w := geom.V(3, -4), geom.V(5, 2)
	expect(t, "Add", v.Add(w), geom.V(8, -2))
	expect(t, "Sub", v.Sub(w), geom.V(-2, -6))
	expect(t, "Neg", v.Neg(), geom.V(-3, 4))
	expect(t, "Scale", v.Scale(0.5), geom.V(1.5, -2))
	expect(t, "Mul", v.Mul(w), geom.V(15, -8))
	expect(t, "Dot", v.Dot(w), 7)
	expect(t, "Perp", v.Perp(), geom.V(4, 3))
	expect(t, "Len", v.Len(), 5)
	expect(t, "Unit", v.Unit(), geom.V(0.6, -0.8))
	expect(t, "Unit of zero", geom.Vec2{}.Unit(), geom.Vec2{})
	expect(t, "Lerp", v.Lerp(w, 0.25), geom.V(3.5, -2.5))
	expect(t, "IsZero of negative zero", geom.Vec2{}.Neg().IsZero(), true)
	expect(t, "IsZero with one zero", geom.V(0, 1).IsZero() || geom.V(1, 0).IsZero(), false)
}

// The square of 1+2⁻³⁰ ends in 2⁻⁶⁰, which only a fused multiply-add would keep.
func TestProductsAreRoundedBeforeTheyAreAdded(t *testing.T) {
	for _, x := range []float64{1 + 0x1p-30, -1 - 0x1p-30} {
		v, rounded := geom.V(x, x), geom.V(1+0x1p-29, 1+0x1p-29)
		expect(t, "Scale", v.Scale(x).Sub(rounded), geom.Vec2{})
		expect(t, "Mul", v.Mul(v).Sub(rounded), geom.Vec2{})
		expect(t, "Dot", v.Dot(v.Perp()), 0)
	}
}

func TestRectArithmetic(t *testing.T) {
	r := geom.R(1, 2, 5, 10)
	expect(t, "Size", r.Size(), geom.V(4, 8))
	expect(t, "Center", r.Center(), geom.V(3, 6))
	expect(t, "Add", r.Add(geom.V(1, -2)), geom.R(2, 0, 6, 8))
	expect(t, "Grow", r.Grow(1), geom.R(0, 1, 6, 11))
	expect(t, "Union", r.Union(geom.R(-1, 3, 2, 12)), geom.R(-1, 2, 5, 12))
	expect(t, "Clamp from above", r.Clamp(geom.V(9, -9)), geom.V(5, 2))
	expect(t, "Clamp from the left", r.Clamp(geom.V(-9, 4)), geom.V(1, 4))
}

func TestARectIncludesItsEdgesAndNoMore(t *testing.T) {
	r := geom.R(-1, -1, 1, 1)
	for _, edge := range []geom.Vec2{geom.V(1, 0), geom.V(-1, 0), geom.V(0, 1), geom.V(0, -1), geom.V(1, 1)} {
		expect(t, "Contains on the edge", r.Contains(edge), true)
		expect(t, "Contains beyond it", r.Contains(edge.Scale(1.001)), false)
		expect(t, "Touches on the edge", r.Touches(r.Add(edge.Scale(2))), true)
		expect(t, "Touches beyond it", r.Touches(r.Add(edge.Scale(2.001))), false)
	}
	expect(t, "Contains NaN", r.Contains(geom.V(math.NaN(), 0)), false)
}

func TestTrigonometryAgreesWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	agree := func(what string, argument any, got, want float64) {
		if !(math.Abs(got-want) <= 1e-12) {
			t.Fatalf("%s of %v is %v, want %v", what, argument, got, want)
		}
	}
	for i := range 20000 {
		angle := random.Float64()*2000 - 1000
		if i <= 32 {
			angle = float64(i-16) * math.Pi / 4 // where the quadrants meet
		}
		agree("Sin", angle, geom.Sin(angle), math.Sin(angle))
		agree("Cos", angle, geom.Cos(angle), math.Cos(angle))
		v := geom.V(math.Cos(angle), math.Sin(angle)).Scale(math.Pow(10, float64(i%61-30)))
		agree("Atan2", v, geom.Atan2(v.Y, v.X), math.Atan2(v.Y, v.X))
	}
}

func TestTrigonometryAtItsLimits(t *testing.T) {
	expect(t, "Sin(0)", geom.Sin(0), 0)
	expect(t, "Cos(0)", geom.Cos(0), 1)
	expect(t, "Atan2 of the zero vector", geom.Atan2(0, 0), 0)
	expect(t, "Atan2 leftwards", geom.Atan2(0, -1), math.Pi)
	expect(t, "Atan2 infinitely upwards", geom.Atan2(math.Inf(-1), 5), -math.Pi/2)
	for _, bad := range []float64{geom.Sin(math.NaN()), geom.Cos(math.Inf(1)), geom.Atan2(math.NaN(), 1)} {
		expect(t, "the result for a bad angle being NaN", math.IsNaN(bad), true)
	}
	for _, angle := range []float64{1e9, 1e17, -1e22, 1e300} {
		if sin, cos := geom.Sin(angle), geom.Cos(angle); !(math.Abs(sin) <= 1 && math.Abs(cos) <= 1) {
			t.Errorf("the sine of %v is %v, and its cosine %v", angle, sin, cos)
		}
	}
}

func TestHugeAnglesKeepTheirAccuracy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20000 {
		angle := (2*random.Float64() - 1) * math.Pow(10, float64(i%16))
		want := geom.V(math.Cos(angle), math.Sin(angle))
		if got, turned := geom.V(geom.Cos(angle), geom.Sin(angle)), geom.V(1, 0).Rotate(angle); !(got.Sub(want).Len() <= 1e-12 && turned.Sub(want).Len() <= 1e-13) {
			t.Fatalf("%v gives %v and %v, want %v", angle, got, turned, want)
		}
	}
}

func TestTurningVectors(t *testing.T) {
	v := geom.V(3, -4)
	expect(t, "Cross", v.Cross(geom.V(5, 2)), 26)
	expect(t, "Rotate by nothing", v.Rotate(0), v)
	expect(t, "Rotate by a quarter", v.Rotate(math.Pi/2), v.Perp())
	expect(t, "Rotate back by three halves", v.Rotate(-3*math.Pi), v.Neg())
	expect(t, "Angle downwards", geom.V(0, 2).Angle(), math.Pi/2)
}
