package scenes

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// block returns a rough box that turns, by its centre and half sizes.
func block(x, y, halfWidth, halfHeight int, mass float64) Body {
	return Body{Pos: metres(x, y), Half: metres(halfWidth, halfHeight), Mass: mass, Surface: rough(), Turns: true}
}

// ground returns a floor whose top is at y = 0, and which reaches 100 m either way.
func ground() Body { return wall(-100*metre, -wallThickness, 100*metre, 0, rough()) }

// Pyramid is the tallest pyramid that n turning crates can make, in which
// neighbours touch exactly. The last body is the top one. The standard size is
// 5,050, which is 100 rows.
func Pyramid(n int) Scene {
	const half = metre / 2
	rows := pyramidRows(n)
	bodies := []Body{ground()}
	bodies[0].Half.X = max(bodies[0].Half.X, float64(rows))
	for row := range rows {
		for i := range rows - row {
			bodies = append(bodies, block((2*i+row-rows+1)*half, row*metre+half, half, half, 1))
		}
	}
	return Scene{Name: fmt.Sprint("pyramid-", n), Bodies: bodies, Gravity: earthGravity, Timed: 600}
}

func pyramidRows(boxes int) int {
	rows := 0
	for (rows+1)*(rows+2)/2 <= boxes {
		rows++
	}
	return rows
}

// Smash is a [Pyramid] between two walls, and a block of 200 kg that strikes it half way up at 20 m/s.
func Smash(n int) Scene {
	const t, reach = wallThickness, 100 * metre
	s := Pyramid(n)
	height := pyramidRows(n) * metre
	ram := block(-height/4-5*metre, max(height/2, metre), metre, metre, 200)
	ram.Vel.X = 20
	edge := max(reach, height)
	walls := []Body{wall(-edge-t, 0, -edge, edge, rough()), wall(edge, 0, edge+t, edge, rough())}
	s.Name, s.Bodies, s.Timed = fmt.Sprint("smash-", n), slices.Concat(walls, s.Bodies, []Body{ram}), 1800
	return s
}

const drumThickness = metre

func isDrum(b Body) bool { return b.Turns && !b.Dynamic() }

// inHollow reports whether a point is between the walls of b, which is a drum.
func (b *Body) inHollow(point geom.Vec2) bool {
	hollow := geom.Rect{Min: b.Half.Neg(), Max: b.Half}.Grow(-drumThickness / metre)
	return hollow.Contains(point.Sub(b.Pos).Rotate(-b.Angle))
}

// Tumbler is n small boxes in a square drum that turns at 0.5 rad/s, so their
// contacts never settle. The first body is the drum. The standard size is 2,000.
func Tumbler(n int) Scene {
	const half, pitch, jitter = 128, 352, 32
	columns := max(columnsFor(n*5/4), 10)
	inner := columns * metre / 5
	outer := inner + drumThickness
	side := func(x0, y0, x1, y1 int) Shape { return rectangle(metres(x0, y0), metres(x1, y1)) }
	bodies := []Body{{
		Half: metres(outer, outer), Surface: rough(), Turns: true, Spin: 0.5,
		Parts: []Shape{
			side(-outer, -outer, outer, -inner), side(-outer, inner, outer, outer),
			side(-outer, -outer, -inner, outer), side(inner, -outer, outer, outer),
		},
	}}
	r := worldgen.NewLinearRand()
	for i := range n {
		x := (2*(i%columns)-columns+1)*pitch/2 + r.Int(-jitter, jitter)
		y := i/columns*pitch - inner*9/10 + r.Int(-jitter, jitter)
		bodies = append(bodies, block(x, y, half, half, 1))
	}
	return Scene{Name: fmt.Sprint("tumbler-", n), Bodies: bodies, Gravity: earthGravity, Timed: 600}
}

// Heap is n circles, capsules and polygons of 3 to 8 sides, which all fall at
// once into a pit. The standard size is 5,000.
func Heap(n int) Scene {
	const t, pitch, jitter = wallThickness, 1280, 96
	columns := columnsFor(2 * n)
	width, height := columns*pitch+pitch/2, max(80*metre, columns*pitch/2)
	bodies := []Body{
		wall(-t, -t, width+t, 0, rough()),
		wall(-t, 0, 0, height, rough()),
		wall(width, 0, width+t, height, rough()),
	}
	r := worldgen.NewLinearRand()
	for i := range n {
		row := i / columns
		x := i%columns*pitch + pitch/2 + row%2*pitch/2 + r.Int(-jitter, jitter)
		y := row*pitch + pitch/2 + r.Int(-jitter, jitter)
		radius := r.Int(320, 512)
		b := block(x, y, radius, radius, 0)
		b.Parts = []Shape{pebble(r.Int(1, 8), radius)}
		b.Mass = b.moments().area
		bodies = append(bodies, b)
	}
	return Scene{Name: fmt.Sprint("heap-", n), Bodies: bodies, Gravity: earthGravity, Timed: 600}
}

// pebble returns a shape with a number of vertices that reaches a radius from its centre.
func pebble(vertices, radius int) Shape {
	switch vertices {
	case 1:
		return disc(float64(radius) / metre)
	case 2:
		return Shape{Vertices: []geom.Vec2{metres(-radius/2, 0), metres(radius/2, 0)}, Radius: float64(radius/2) / metre}
	}
	return regular(vertices, radius)
}

// SpinSwarm is a [Swarm] whose boxes turn, at up to 5 rad/s at first. The standard size is 10,000.
func SpinSwarm(n int) Scene {
	r := worldgen.NewLinearRand()
	walls, boxes := swarmOf(n, r, func(box *Body) {
		box.Turns, box.Spin = true, float64(r.Int(-5*metre, 5*metre))/metre
	})
	return Scene{Name: fmt.Sprint("spin-swarm-", n), Bodies: append(walls, boxes...), Warmup: 60, Timed: 300}
}
