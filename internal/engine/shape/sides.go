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

// SideOf returns the face that looks most nearly along n. A diagonal counts as
// up or down.
func SideOf(n geom.Vec2) Sides {
	if float64(n.X*n.X) > float64(n.Y*n.Y)+1e-9 {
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
	if x {
		s = s&(Up|Down) | s&Left<<1 | s&Right>>1
	}
	if y {
		s = s&(Left|Right) | s&Up<<1 | s&Down>>1
	}
	return s
}

// IsAxis reports whether the unit vector n is level or upright.
func IsAxis(n geom.Vec2) bool { return n.X == 0 || n.Y == 0 }
