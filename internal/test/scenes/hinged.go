package scenes

import (
	"fmt"

	"github.com/ballast/ballast/geom"
)

// Hinge pins two of a scene's bodies together. It has no limit, motor or spring.
type Hinge struct {
	A, B             int       // indexes of Bodies
	AnchorA, AnchorB geom.Vec2 // from each body's Pos, in its own axes
}

// bead returns a circle that turns and collides with nothing.
func bead(x, y, radius int, mass float64) Body {
	b := block(x, y, radius, radius, mass)
	b.Round, b.Ghost = true, true
	return b
}

// Net is a square of n circles, each hinged to its neighbours, which hangs from
// a static top row and is set swinging. The standard size is 2,500.
func Net(n int) Scene {
	const radius, half = 384, metre / 2
	s := Scene{Name: fmt.Sprint("net-", n), Gravity: earthGravity, Timed: 600, GapInterval: 20}
	columns := columnsFor(n)
	for i := range n {
		row, column := i/columns, i%columns
		b := bead(column*metre, -row*metre, radius, 1)
		b.Vel = metres(64*row, 0)
		if row == 0 {
			b.Mass, b.Turns = 0, false
		} else {
			s.Hinges = append(s.Hinges, Hinge{i - columns, i, metres(0, -half), metres(0, half)})
			if column > 0 {
				s.Hinges = append(s.Hinges, Hinge{i - 1, i, metres(half, 0), metres(-half, 0)})
			}
		}
		s.Bodies = append(s.Bodies, b)
	}
	return s
}

// Chain is n links of 1 kg and a ball of 100 kg, which hang from a static link
// at the origin and are let go level. The standard size is 40.
func Chain(n int) Scene {
	const half, radius = 256, 512
	s := Scene{Name: fmt.Sprint("chain-", n), Gravity: earthGravity, Timed: 600, GapInterval: 1}
	for i := range n + 1 {
		link := block((2*i-1)*half, 0, half, 64, 1)
		link.Ghost = true
		s.Bodies = append(s.Bodies, link)
		s.Hinges = append(s.Hinges, Hinge{i, i + 1, metres(half, 0), metres(-half, 0)})
	}
	s.Bodies[0].Mass, s.Bodies[0].Turns = 0, false
	s.Bodies = append(s.Bodies, bead(2*n*half+radius, 0, radius, 100))
	s.Hinges[n].AnchorB = metres(-radius, 0)
	return s
}

// Gap returns the greatest distance between a hinge's two anchors, in metres. It asks for each body as it is now.
func (s Scene) Gap(body func(int) Body) float64 {
	anchor := func(i int, local geom.Vec2) geom.Vec2 {
		b := body(i)
		return b.Pos.Add(local.Rotate(b.Angle))
	}
	widest := 0.0
	for _, h := range s.Hinges {
		widest = max(widest, anchor(h.A, h.AnchorA).Sub(anchor(h.B, h.AnchorB)).Len())
	}
	return widest
}

// SwingLost returns the share of a [Chain]'s energy, kinetic and potential, that has gone since
// the start. It is 1 for a chain that hangs straight and still, and negative for one that has gained.
func (s Scene) SwingLost(bodies []Body) float64 {
	// With heights measured from where each body would hang, E = K + Σ m·g·(y + x₀).
	first, now := 0.0, Energy(bodies)
	for i, b := range bodies {
		weight, length := float64(-s.Gravity*b.Mass), s.Bodies[i].Pos.X
		first += float64(weight * length)
		now += float64(weight * (b.Pos.Y + length))
	}
	return 1 - now/first
}
