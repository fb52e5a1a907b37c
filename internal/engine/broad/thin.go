package broad

// mostInCell is how many boxes a cell may hold. The work of finding its pairs grows with the square of that.
const mostInCell = 16

// Thin takes out of a built grid the boxes in overfull cells, and appends their items to dense.
// Which those are depends on where the cells lie, so the caller must find the same pairs for them by another way.
func (g *Grid) Thin(dense []int32) []int32 {
	for g.fullest > mostInCell {
		levels := g.levels
		g.Reset() // which leaves the filed entries as they are, until the next Build
		for i := range levels {
			l := &levels[i]
			for _, e := range l.entries {
				if l.starts[e.key+1]-l.starts[e.key] > mostInCell {
					dense = append(dense, e.item)
				} else {
					g.Add(e.Box, e.item)
				}
			}
		}
		g.Build()
	}
	return dense
}
