package tiles

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// eachFilled visits the cells that are not empty, with their places in the palette.
func (g *Grid) eachFilled(visit func(col, row int, index uint16)) {
	for y, band := range g.chunks {
		for x, c := range band {
			for at := 0; c != nil && at < len(c.cells); at++ {
				if c.cells[at] != 0 {
					visit(x*chunkSide+at%chunkSide, y*chunkSide+at/chunkSide, c.cells[at])
				}
			}
		}
	}
}

// blank returns an empty grid with g's palette over some of its cells, which may lie beyond it. Their number must be in range.
func (g *Grid) blank(s Span) *Grid {
	b := &Grid{Offset: g.Corner(s.Left, s.Top), Size: g.Size, Cols: s.Right - s.Left, Rows: s.Bottom - s.Top, palette: g.palette}
	b.sums = make([]cellSums, len(g.sums))
	b.makeChunks()
	return b
}

// Resized returns a grid over some of g's cells, which may lie beyond it. Each tile stays where it is.
func (g *Grid) Resized(s Span) (*Grid, error) {
	if err := checkSize(g.Size, s.Right-s.Left, s.Bottom-s.Top); err != nil {
		return nil, err
	}
	return g.resized(s), nil
}

func (g *Grid) resized(s Span) *Grid {
	resized := g.blank(s)
	g.eachFilled(func(col, row int, index uint16) {
		if resized.holds(col-s.Left, row-s.Top) {
			resized.put(col-s.Left, row-s.Top, index)
		}
	})
	return resized
}

// QuarterTurns returns the rotation by a number of them, which is exact.
func QuarterTurns(turns int) shape.Rot { return shape.RotOf(float64(float64(turns&3) * (math.Pi / 2))) }

var errSidewaysSlope = errors.New("a slope whose low end is above 0 cannot lie on its side")

// Turned returns t after some quarter turns about its cell's centre, clockwise on the screen.
func (t Tile) Turned(turns int) (Tile, error) {
	if t == (Tile{}) || turns&3 == 0 {
		return t, nil
	}
	p, rot, middle := t.part.WithSurfaceTurned(float64(float64(turns&3)*(math.Pi/2))), QuarterTurns(turns), geom.V(0.5, 0.5)
	p.Shape = p.Turned(rot)
	if p.IsGeneral() {
		return Tile{}, errSidewaysSlope
	}
	p.Offset = rot.Apply(p.Offset.Sub(middle)).Add(middle)
	return Tile{p}, nil
}

// Placed returns m turned about the origin by some quarters and then moved, with each kind of tile passed through a function.
func (m Map) Placed(turns int, shift geom.Vec2, change func(Tile) Tile) (Map, error) {
	var list []*Grid
	rot := QuarterTurns(turns)
	for _, g := range m.Grids() {
		cols, rows := g.Cols, g.Rows
		if turns&1 != 0 {
			cols, rows = rows, cols
		}
		placed, err := NewGrid(g.Size, cols, rows, nil)
		if err != nil {
			return Map{}, err
		}
		placed = placed.Moved(rot.Bounds(g.Bounds()).Min.Add(shift))
		err = placed.paste(g, func(t Tile) (Tile, error) { return change(t).Turned(turns) }, func(col, row int) (int, int) {
			return placed.Lattice().Nearest(rot.Apply(g.CellBounds(col, row).Center()).Add(shift))
		})
		if err != nil {
			return Map{}, err
		}
		list = append(list, placed)
	}
	return NewMap(list), nil
}

// paste copies another grid's tiles into one that nobody else can see yet. A sensor gives way to any tile that is there.
func (g *Grid) paste(from *Grid, change func(Tile) (Tile, error), place func(col, row int) (int, int)) (err error) {
	indexes := make([]uint16, len(from.palette))
	from.eachFilled(func(fromCol, fromRow int, index uint16) {
		kind := from.palette[index-1]
		col, row := place(fromCol, fromRow)
		if err != nil || kind.Sensor && g.Kind(col, row) != nil {
			return
		}
		if indexes[index-1] == 0 {
			var tile Tile
			tile, err = change(kind.Tile)
			if err == nil {
				indexes[index-1], err = g.intern(tile)
			}
			if err != nil {
				err = tileError(fromCol, fromRow, err)
				return
			}
		}
		g.put(col, row, indexes[index-1])
	})
	return err
}

// Joined returns m with the tiles of another map added where they are. Each of its grids goes into m's
// of the same number if their cells line up, and otherwise after the last. No blocking cells may overlap, and some must touch.
func (m Map) Joined(other Map) (Map, error) {
	if err := m.checkFit(other); err != nil {
		return Map{}, err
	}
	list := slices.Clone(m.Grids())
	for i, g := range other.Grids() {
		var left, top int
		aligned := false
		if i < len(m.Grids()) {
			left, top, aligned = list[i].Lattice().cellOf(g.Lattice())
		}
		if !aligned {
			list = append(list, g)
			continue
		}
		span := list[i].Lattice().All()
		g.eachFilled(func(col, row int, _ uint16) {
			span = span.Union(Span{left + col, top + row, left + col + 1, top + row + 1})
		})
		joined, err := list[i].Resized(span)
		if err != nil {
			return Map{}, err
		}
		err = joined.paste(g, func(t Tile) (Tile, error) { return t, nil }, func(col, row int) (int, int) { return left + col - span.Left, top + row - span.Top })
		if err != nil {
			return Map{}, err
		}
		list[i] = joined
	}
	if len(list) > MaxGrids {
		return Map{}, fmt.Errorf("together they have %d grids that do not line up, and the limit is %d", len(list), MaxGrids)
	}
	return NewMap(list), nil
}

// Why two maps cannot be joined.
var (
	ErrOverlap = errors.New("their tiles overlap")
	ErrApart   = errors.New("no tile of one lies beside a tile of the other")
)

func (m Map) checkFit(other Map) error {
	overlap, touch := false, false
	for _, g := range other.Grids() {
		g.eachFilled(func(col, row int, _ uint16) {
			if !g.Blocks(col, row) {
				return
			}
			overlap = overlap || m.Covers(g.CellBounds(col, row))
			for _, own := range m.Grids() {
				own.Beside(g.CellBounds(col, row), func(int, int) { touch = true })
			}
		})
	}
	switch {
	case overlap:
		return ErrOverlap
	case !touch:
		return ErrApart
	}
	return nil
}

// Moved returns m with all its grids moved.
func (m Map) Moved(shift geom.Vec2) Map {
	list := make([]*Grid, len(m.Grids()))
	for i, g := range m.Grids() {
		list[i] = g.Moved(g.Offset.Add(shift))
	}
	return NewMap(list)
}
