// Package scenes holds the worlds that the tests, the benchmarks and the demo's
// gallery share.
//
// A [Scene] is plain data, in metres with y up, so that other engines can be
// given the very same input. [Scene.Build] makes a Ballast world of it through
// the public API, at 16 px a metre with y down. [Named] finds a scene by name.
package scenes

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"

	"github.com/ballast/ballast/geom"
)

// TickRate is the number of ticks in a second, in every scene.
const TickRate = 60

// Scene is a world before its first tick, and how long to run it.
type Scene struct {
	Name    string
	Bodies  []Body  // in order of creation
	Gravity float64 // m/s² along y, so negative is down
	Sleep   bool    // whether resting bodies may sleep
	Fast    bool    // whether an engine should turn on its continuous collision
	Warmup  int     // ticks before the timed ones
	Timed   int

	// Turnover is how many dynamic bodies are removed and spawned again before each tick.
	Turnover int

	// ManualChanges opts in to the setting of that name.
	ManualChanges bool

	// setup finishes a Ballast world with what Bodies cannot describe.
	setup func(*World)
}

// Body is a box or a circle that does not rotate.
type Body struct {
	Pos, Half, Vel geom.Vec2
	Mass           float64 // kg; 0 is static
	Surface
	Weightless bool // gravity does not pull on it
	Round      bool // a circle of radius Half.X
}

// Surface is the friction and restitution of a contact between two bodies that both have it.
type Surface struct {
	Friction, Restitution float64
}

// Dynamic reports whether b moves.
func (b *Body) Dynamic() bool { return b.Mass > 0 }

// Checksum identifies the input, so that a port of a scene can be checked: it
// is the first 6 bytes of the SHA-256 of each body's centre, half size and
// velocity, as little-endian float64.
func (s Scene) Checksum() string {
	var data []byte
	for _, b := range s.Bodies {
		for _, v := range [...]float64{b.Pos.X, b.Pos.Y, b.Half.X, b.Half.Y, b.Vel.X, b.Vel.Y} {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
		}
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

// Dynamic returns the indexes of the dynamic bodies.
func (s Scene) Dynamic() []int {
	var indexes []int
	for i := range s.Bodies {
		if s.Bodies[i].Dynamic() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Bounds returns the extent of the bodies before the first tick.
func (s Scene) Bounds() geom.Rect {
	inf := math.Inf(1)
	bounds := geom.R(inf, inf, -inf, -inf)
	for _, b := range s.Bodies {
		bounds = bounds.Union(geom.Rect{Min: b.Pos.Sub(b.Half), Max: b.Pos.Add(b.Half)})
	}
	return bounds
}
