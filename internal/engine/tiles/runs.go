package tiles

import "fmt"

// Run is a stretch of like cells, in reading order.
type Run struct {
	Length int
	Kind   int // in the palette, counting from 1; 0 is empty
}

// Runs returns g's cells, and its kinds in order of first appearance. Neither depends on past edits.
func (g *Grid) Runs() (palette []Tile, runs []Run) {
	numbers := map[*Kind]int{nil: 0}
	var last *Kind
	for row := range g.Rows {
		for col := range g.Cols {
			if kind := g.Kind(col, row); kind != last || runs == nil {
				if _, ok := numbers[kind]; !ok {
					palette = append(palette, kind.Tile)
					numbers[kind] = len(palette)
				}
				last, runs = kind, append(runs, Run{Kind: numbers[kind]})
			}
			runs[len(runs)-1].Length++
		}
	}
	return palette, runs
}

// FromRuns returns the grid that some runs describe, or why they describe none.
func FromRuns(size float64, cols, rows int, palette []Tile, runs []Run) (*Grid, error) {
	g, err := NewGrid(size, cols, rows, nil)
	if err != nil {
		return nil, err
	}
	indexes, cell := make([]uint16, len(palette)), 0
	for _, run := range runs {
		if run.Length < 1 || run.Length > cols*rows-cell || run.Kind < 0 || run.Kind > len(palette) {
			return nil, fmt.Errorf("a run of %d tiles of kind %d does not fit a grid of %d by %d with %d kinds",
				run.Length, run.Kind, cols, rows, len(palette))
		}
		if run.Kind > 0 {
			index := &indexes[run.Kind-1]
			if *index == 0 {
				*index, err = g.intern(palette[run.Kind-1])
				if err != nil {
					return nil, tileError(cell%cols, cell/cols, err)
				}
			}
			for at := cell; *index != 0 && at < cell+run.Length; at++ {
				g.put(at%cols, at/cols, *index)
			}
		}
		cell += run.Length
	}
	if cell != cols*rows {
		return nil, fmt.Errorf("its runs fill %d of %d by %d cells", cell, cols, rows)
	}
	return g, nil
}

// BudgetCells is the most cells that one file may describe. Runs make a huge grid out of a few bytes.
const BudgetCells = 1 << 27

// Budget counts the cells in a file.
type Budget struct{ cells int }

// Spend reports whether one more grid fits. It counts whole chunks, which are what takes memory.
func (b *Budget) Spend(cols, rows int) bool {
	padded := func(side int) int { return (min(max(side, 0), MaxSide) + chunkMask) &^ chunkMask }
	b.cells = min(b.cells+padded(cols)*padded(rows), BudgetCells+1)
	return b.cells <= BudgetCells
}
