package scenes

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// Scenes are laid out in whole units of 1/1024 m, so that every input is exact
// even in an engine that computes in float32.
const (
	metre         = 1024
	wallThickness = 2 * metre
	earthGravity  = -10
)

// scatter is a prime stride, which visits a list's places far apart and each once.
const scatter = 7919

func elastic() Surface { return Surface{Restitution: 1} }
func rough() Surface   { return Surface{Friction: 0.5} }

func metres(x, y int) geom.Vec2 { return geom.V(float64(x), float64(y)).Scale(1.0 / metre) }

// wall returns a static box by its corners.
func wall(x0, y0, x1, y1 int, surface Surface) Body {
	return Body{Pos: metres(x0+x1, y0+y1).Scale(0.5), Half: metres(x1-x0, y1-y0).Scale(0.5), Surface: surface}
}

// room returns four elastic walls around the rectangle from the origin to (width, height).
func room(width, height int) []Body {
	const t = wallThickness
	return []Body{
		wall(-t, -t, width+t, 0, elastic()),
		wall(-t, height, width+t, height+t, elastic()),
		wall(-t, 0, 0, height, elastic()),
		wall(width, 0, width+t, height, elastic()),
	}
}

// crate returns a box of 1 m and 1 kg by its centre.
func crate(x, y int, surface Surface) Body {
	return Body{Pos: metres(x, y), Half: metres(metre/2, metre/2), Mass: 1, Surface: surface}
}

// moved moves bodies in place, and returns them.
func moved(bodies []Body, x, y int) []Body {
	for i := range bodies {
		bodies[i].Pos = bodies[i].Pos.Add(metres(x, y))
	}
	return bodies
}

// columnsFor returns the side of the smallest square grid with n cells.
func columnsFor(n int) int { return int(math.Ceil(math.Sqrt(float64(n)))) }

// velocity returns up to 5 m/s either way on each axis.
func velocity(r *worldgen.Rand) geom.Vec2 {
	const limit = 5 * metre
	return metres(r.Int(-limit, limit), r.Int(-limit, limit))
}
