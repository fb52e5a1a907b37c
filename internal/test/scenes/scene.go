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
	"slices"

	"github.com/ballast/ballast/geom"
)

// TickRate is the number of ticks in a second, in every scene.
const TickRate = 60

// Scene is a world before its first tick, and how long to run it.
type Scene struct {
	Name    string
	Bodies  []Body  // in order of creation
	Hinges  []Hinge `json:",omitzero"` // created after the bodies
	Gravity float64 // m/s² along y, so negative is down
	Sleep   bool    // whether resting bodies may sleep
	Fast    bool    // whether an engine should turn on its continuous collision
	Warmup  int     // ticks before the timed ones
	Timed   int

	// GapInterval is how many ticks pass between two measures of the [Scene.Gap].
	GapInterval int `json:",omitzero"`

	// Turnover is how many dynamic bodies are removed and spawned again before each tick.
	Turnover int

	// ManualChanges opts in to the setting of that name.
	ManualChanges bool

	// Pursuit, if set, is the speed in m/s at which the dynamic bodies make for the last one. See [Scene.Steered].
	Pursuit float64 `json:",omitzero"`

	// Kit is the optional components that each dynamic body has in Ballast, whether it needs them or not.
	Kit Kit `json:",omitzero"`

	// setup finishes a Ballast world with what Bodies cannot describe.
	setup func(*World)
}

// Body is an upright box, unless its fields say otherwise. Its centre of mass is its Pos.
type Body struct {
	Pos, Half, Vel geom.Vec2
	Mass           float64 // kg; 0 is static, or kinematic if it Turns
	Surface
	Weightless bool // gravity does not pull on it
	Round      bool // a circle of radius Half.X

	Parts       []Shape `json:",omitzero"` // if set, stand for the box, and lie within it
	Ghost       bool    `json:",omitzero"` // it collides with nothing
	Sensor      bool    `json:",omitzero"` // only in Ballast
	Turns       bool    `json:",omitzero"`
	Angle, Spin float64 `json:",omitzero"` // anticlockwise
}

// Surface is the friction and restitution of a contact between two bodies that both have it.
type Surface struct {
	Friction, Restitution float64
}

// Dynamic reports whether forces move b.
func (b *Body) Dynamic() bool { return b.Mass > 0 }

// Turning reports whether any of the bodies turns.
func (s Scene) Turning() bool {
	return slices.ContainsFunc(s.Bodies, func(b Body) bool { return b.Turns })
}

// Checksum identifies the input, so that a port of a scene can be checked: it
// is the first 6 bytes of the SHA-256 of each body's centre, half size and
// velocity, as little-endian float64. Where bodies turn, it is of each one's
// centre, velocity and spin, and then the radius and vertices of each shape.
func (s Scene) Checksum() string {
	var data []byte
	put := func(values ...float64) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
		}
	}
	turning := s.Turning()
	for _, b := range s.Bodies {
		if !turning {
			put(b.Pos.X, b.Pos.Y, b.Half.X, b.Half.Y, b.Vel.X, b.Vel.Y)
			continue
		}
		put(b.Pos.X, b.Pos.Y, b.Vel.X, b.Vel.Y, b.Spin)
		for _, shape := range b.Shapes() {
			put(shape.Radius)
			for _, v := range shape.Vertices {
				put(v.X, v.Y)
			}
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
	bounds := nowhere()
	for _, b := range s.Bodies {
		bounds = bounds.Union(geom.Rect{Min: b.Pos.Sub(b.Half), Max: b.Pos.Add(b.Half)})
	}
	return bounds
}

// nowhere is the rectangle that adds nothing to a union.
func nowhere() geom.Rect {
	inf := math.Inf(1)
	return geom.R(inf, inf, -inf, -inf)
}
