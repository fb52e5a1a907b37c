package patch_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Each cell of the source must end in exactly one share: that of the group whose territory it is.
func TestDividingLosesAndRepeatsNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		grid, _ := components.NewGrid(8, 1+random.IntN(16), 1+random.IntN(12), func(col, row int) (tile components.Tile) {
			if col+row == 0 || random.IntN(4) == 0 {
				tile = components.SolidTile()
			}
			return tile
		})
		source, weld := components.NewTilemap(grid.Moved(geom.V(-3, 5))), patch.Move{Shift: geom.V(40, -8), Turns: trial % 4}
		body, _ := tiles.Map(source).Placed(weld.Turns, weld.Shift, func(t tiles.Tile) tiles.Tile { return t })
		groups := body.Groups()
		territories := groups.Territories()

		shares := patch.Divide(patch.Moved(patch.Whole(7, source), weld), groups, territories)
		for col, row := range tiles.Map(source).Lattice().All().Each {
			center := geom.V(float64(8*col)+1, float64(8*row)+9)
			var found []int
			for group, share := range shares {
				for _, p := range share {
					if p.Area.Contains(center) {
						found = append(found, group)
					}
				}
			}
			if want := territories.At(weld.Point(center)); len(found) != 1 || found[0] != want {
				t.Fatalf("trial %d: cell %d,%d is in the shares %v, want %d", trial, col, row, found, want)
			}
		}
	}
}

func TestAnEncodingReadsBackOrIsRefused(t *testing.T) {
	patches := []components.Patch{{Source: 1 << 40, Area: geom.R(1, 2, 3, 4), Shift: geom.V(-5, 0.25), Turns: 3, Grids: []int{2, -1}}}
	data := patch.Encode(nil, &patches)
	var got []components.Patch
	if err := patch.Decode(data, &got); err != nil || !patch.Equal(got, patches) {
		t.Errorf("it reads back as %v, with the error %v", got, err)
	}
	for size := 1; size < len(data); size++ {
		if patch.Decode(data[:size], new([]components.Patch)) == nil {
			t.Errorf("its first %d bytes are accepted", size)
		}
	}
}
