package geom

import (
	"math"

	"github.com/ballast/ballast/internal/base/trig"
)

// Sin returns the sine of an angle in radians. Unlike [math.Sin] it gives the
// same bits everywhere. It is within 1e-12 for angles up to 1e15, and from -1 to 1 beyond.
func Sin(angle float64) float64 { return quarterWave(angle, 0) }

// Cos returns the cosine of an angle in radians, as [Sin] does the sine.
func Cos(angle float64) float64 { return quarterWave(angle, 1) }

const smallAngle = 1000 // rad

// quarterWave returns the sine of angle plus a number of quarter turns.
func quarterWave(angle, shift float64) float64 {
	quarters := math.Floor(angle/(math.Pi/2) + 0.5)
	x := angle - float64(quarters*(math.Pi/2))
	// That one product is good for small angles, and games' replays depend on its last bit.
	if math.Abs(angle) > smallAngle {
		quarters, x = trig.Reduce(angle)
	}
	quarters += shift
	quadrant := quarters - float64(4*math.Floor(quarters/4))

	// Taylor's series, of the sine in even quadrants and the cosine in odd ones.
	first, power := x, 17.0
	if quadrant == 1 || quadrant == 3 {
		first, power = 1, 16
	}
	sum := 1.0
	for ; power > 1; power -= 2 {
		sum = 1 - sum*x*x/(power*(power-1))
	}
	if quadrant >= 2 {
		first = -first
	}
	return float64(first * sum)
}

// Atan2 returns the angle of the vector (x, y), from -π to π. Unlike
// [math.Atan2] it gives the same bits everywhere. The zero vector's angle is 0.
func Atan2(y, x float64) float64 {
	absX, absY := math.Abs(x), math.Abs(y)
	if absX == 0 && absY == 0 {
		return 0
	}
	angle := atanOfFraction(min(absX, absY) / max(absX, absY))
	if absY > absX {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return angle
}

// atanOfFraction halves the angle twice, so that its series converges quickly.
func atanOfFraction(t float64) float64 {
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	sum := 0.0
	for power := 21.0; power > 0; power -= 2 {
		sum = 1/power - float64(sum*t*t)
	}
	return float64(4 * t * sum)
}
