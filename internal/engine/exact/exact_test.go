package exact_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func anyLength(r *worldgen.Rand) float64 {
	return math.Ldexp(r.Float(-1, 1), r.Int(-30, 27))
}

func TestRoundGivesTheNearestPointOfTheGrid(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	values := []float64{0, exact.MaxPos, -exact.MaxPos, exact.Quantum / 2, -1.5 * exact.Quantum}
	for range 10000 {
		values = append(values, anyLength(r))
	}
	for _, x := range values {
		want := math.RoundToEven(x/exact.Quantum) * exact.Quantum
		if got := exact.Round(x); got != want || got == 0 && math.Signbit(got) {
			t.Fatalf("Round(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestSumsOnTheGridAreExact(t *testing.T) {
	r := worldgen.NewRand(2, 0)
	for range 10000 {
		a, b, c := exact.Round(anyLength(r)), exact.Round(anyLength(r)), exact.Round(anyLength(r))
		if got := a + b + c - a - b; got != c {
			t.Fatalf("%v + %v + %v, less the first two, is %v", a, b, c, got)
		}
	}
}

func TestFloorClampsWhatDoesNotFit(t *testing.T) {
	const low, high = -10, 10
	for _, c := range []struct {
		x    float64
		want int
	}{
		{0, 0}, {0.99, 0}, {-0.5, -1}, {-3, -3}, {9.99, 9}, {-9.99, low}, {3e9, high}, {1e30, high}, {-1e30, low},
		{math.Inf(1), high}, {math.Inf(-1), low}, {math.NaN(), low},
	} {
		if got := exact.Floor(c.x, low, high); got != c.want {
			t.Errorf("Floor(%v) = %d, want %d", c.x, got, c.want)
		}
	}
}

func TestRangesHoldTheirEndsAndNeverNaN(t *testing.T) {
	for x, want := range map[float64]bool{-1: true, 1: true, 1.01: false, math.Inf(-1): false, math.NaN(): false} {
		if exact.Between(x, -1, 1) != want || exact.Within(geom.V(x, 0), 1) != want || exact.Within(geom.V(0, x), 1) != want {
			t.Errorf("%v within 1: want %t", x, want)
		}
	}
}

func TestSweptBoundsBothEndsOfAMove(t *testing.T) {
	r := worldgen.NewRand(3, 0)
	for range 1000 {
		box, d := geom.Rect{}.Grow(r.Pixels(0, 50)).Add(r.Vec(1e8)), r.Vec(1e6)
		if got, want := exact.Swept(box, d), box.Union(box.Add(d)); got != want {
			t.Fatalf("Swept(%v, %v) = %v, want %v", box, d, got, want)
		}
	}
}
