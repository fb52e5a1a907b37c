package tiles

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// cellSums is the moments of the cells that hold one kind. They are whole
// numbers, so an edit updates them exactly, and they do not depend on past edits.
type cellSums struct {
	count, cols, rows int64
	squares           int64 // of col² + row²
}

func (s *cellSums) add(col, row int, count int64) {
	x, y := int64(col), int64(row)
	s.count += count
	s.cols += count * x
	s.rows += count * y
	s.squares += count * (x*x + y*y)
}

// Mass returns the mass of all of g's cells of one kind, with its centre from the body's origin.
// For n tiles of mass m and inertia I, in cells of side s at whole places p:
//
//	inertia = n·I + m·s²·(Σp² − n·mean(p)²)
func (g *Grid) Mass(use Use, body shape.Material) shape.Mass {
	tile, sums, n := use.Mass(body), use.sums, float64(use.Count)
	// Measured from a whole place near the mean, the sums are still exact, and little is left to cancel.
	col, row := sums.cols/sums.count, sums.rows/sums.count
	squares := sums.squares - 2*(col*sums.cols+row*sums.rows) + sums.count*(col*col+row*row)
	mean := geom.V(float64(sums.cols%sums.count)/n, float64(sums.rows%sums.count)/n)
	spread := float64(squares) - float64(n*mean.Dot(mean))
	return shape.Mass{
		Mass:    float64(n * tile.Mass),
		Center:  g.Corner(int(col), int(row)).Add(mean.Scale(g.Size)).Add(tile.Center),
		Inertia: float64(n*tile.Inertia) + float64(tile.Mass*g.Size*g.Size*spread),
	}
}
