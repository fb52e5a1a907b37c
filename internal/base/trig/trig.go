// Package trig is the sine and the cosine that bodies turn by, with the same bits on every platform.
package trig

import "math"

// MaxAngle is the largest angle, in radians, that keeps its accuracy. A float64 of that size moves in steps of 1/8.
const MaxAngle = 1e15

// Reduce splits an angle into quarter turns and a rest of about an eighth of a turn at most:
//
//	angle = quarters·π/2 + rest
//
// π/2 and quarters are each cut into pieces of up to 26 bits, whose products are exact (Cody and Waite).
func Reduce(angle float64) (quarters, rest float64) {
	const (
		first  = 0x1.921fb5p0
		second = 0x4442d1p-48
		third  = math.Pi/2 - first - second
	)
	if math.Abs(angle) > MaxAngle {
		angle = math.Mod(angle, 2*math.Pi)
	}
	quarters = math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	high := float64(math.Trunc(float64(quarters*0x1p-26)) * 0x1p26)
	low := quarters - high
	rest = angle - float64(high*first) - float64(low*first) - float64(high*second) - float64(low*second)
	return quarters, rest - float64(quarters*third)
}

// SinCos returns the sine and the cosine of an angle, within 1e-14. An angle that is a
// whole number of quarter turns but for its own rounding gives exactly 0 and ±1.
func SinCos(angle float64) (sin, cos float64) {
	const maxRounding = 1e-14   // rad
	if math.Abs(angle) < 0.75 { // which has no quarter turn to take out
		return series(angle)
	}
	quarters, x := Reduce(angle)
	if math.Abs(x) < maxRounding && quarters != 0 {
		x = 0
	}
	sin, cos = series(x)
	// Each quarter turn moves both one place along. A switch here could not be predicted.
	cycle, quadrant := [4]float64{sin, cos, 0 - sin, 0 - cos}, int64(quarters)
	return cycle[quadrant&3], cycle[(quadrant+1)&3]
}

// series sums Taylor's series by Horner's rule, for x up to 1.
func series(x float64) (sin, cos float64) {
	square := float64(x * x)
	sin, cos = -1.0/1307674368000, 1.0/20922789888000
	sin, cos = float64(sin*square)+1.0/6227020800, float64(cos*square)-1.0/87178291200
	sin, cos = float64(sin*square)-1.0/39916800, float64(cos*square)+1.0/479001600
	sin, cos = float64(sin*square)+1.0/362880, float64(cos*square)-1.0/3628800
	sin, cos = float64(sin*square)-1.0/5040, float64(cos*square)+1.0/40320
	sin, cos = float64(sin*square)+1.0/120, float64(cos*square)-1.0/720
	sin, cos = float64(sin*square)-1.0/6, float64(cos*square)+1.0/24
	cos = float64(cos*square) - 1.0/2
	return x + float64(sin*square*x), 1 + float64(cos*square)
}
