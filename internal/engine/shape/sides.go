package shape

import "github.com/ballast/ballast/geom"

// Sides is a set of a box's four faces.
type Sides uint8

// The faces, named for the way that they look.
const (
	Up Sides = 1 << iota
	Down
	Left
	Right
	AllSides = Up | Down | Left | Right
)

// EachSide returns the four faces, in the order that breaks ties.
func EachSide() [4]Sides { return [4]Sides{Up, Down, Left, Right} }

// diagonalBias is how far x² must exceed y² for a unit normal to look sideways, so that rounding cannot tip a diagonal.
const diagonalBias = 1e-9

// SideOf returns the face that looks most nearly along n. A diagonal counts as up or down.
func SideOf(n geom.Vec2) Sides {
	if float64(n.X*n.X) > float64(n.Y*n.Y)+diagonalBias {
		if n.X < 0 {
			return Left
		}
		return Right
	}
	if n.Y > 0 {
		return Down
	}
	return Up
}

// Normal returns the outward normal of a single face.
func (s Sides) Normal() geom.Vec2 {
	switch s {
	case Up:
		return geom.V(0, -1)
	case Down:
		return geom.V(0, 1)
	case Left:
		return geom.V(-1, 0)
	}
	return geom.V(1, 0)
}

// Mirrored returns the faces after flipping the box along each chosen axis.
func (s Sides) Mirrored(x, y bool) Sides {
	if across := s & (Left | Right); x && (across == Left || across == Right) {
		s ^= Left | Right
	}
	if upright := s & (Up | Down); y && (upright == Up || upright == Down) {
		s ^= Up | Down
	}
	return s
}

// IsAxis reports whether the unit vector n is level or upright.
func IsAxis(n geom.Vec2) bool { return n.X == 0 || n.Y == 0 }
