package components_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func drawn(t *testing.T, rows ...string) components.TilemapData {
	t.Helper()
	tilemap, err := components.TilesFromText(16, rows...)
	if err != nil {
		t.Fatal(err)
	}
	return tilemap
}

func expectRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %v, want one that mentions %q", err, cause)
	}
}

func TestTextDrawsATileForEachCharacter(t *testing.T) {
	water, ice := components.SolidTile().AsSensor(), components.SolidTile().WithMaterial(components.Ice())
	tilemap, err := components.TilesFromLegend(8, map[rune]components.Tile{'≈': water, '#': ice}, `#=/`, `\≈ `)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []components.Tile{
		ice, components.SolidTile().OneWay(components.Up), components.SlopeTile(components.BottomRight, 0, 1),
		components.SlopeTile(components.BottomLeft, 0, 1), water, {},
	} {
		expectSame(t, fmt.Sprint("tile ", i), tilemap.Tile(i%3, i/3), want)
	}
	expectSame(t, "the bounds", tilemap.Bounds(), geom.R(0, 0, 24, 16))
	expectSame(t, "the tile size", tilemap.Grid(0).TileSize(), 8)
}

func TestBadTextIsRefusedWithItsPlace(t *testing.T) {
	for cause, rows := range map[string][]string{
		"at least one row":       nil,
		"row 1 has 1 tiles":      {"##", "#"},
		"'x' at column 1, row 2": {"..", "..", ".x"},
		"0":                      {""},
	} {
		_, err := components.TilesFromText(16, rows...)
		expectRefusal(t, err, cause)
	}
}

func FuzzTilesFromText(f *testing.F) {
	f.Add(16.0, "#=/\n\\. ")
	f.Add(math.NaN(), "#\n\xff")
	f.Fuzz(func(t *testing.T, size float64, text string) {
		rows := strings.Split(text, "\n")
		tilemap, err := components.TilesFromText(size, rows...)
		if err != nil {
			expectSame(t, "the tilemap beside an error", tilemap, components.TilemapData{})
			return
		}
		for row := range rows {
			for col, char := range rows[row] {
				expectSame(t, "a tile's emptiness", tilemap.Tile(col, row).IsEmpty(), char == '.' || char == ' ')
			}
		}
	})
}

func TestAGridBeyondTheLimitsIsRefused(t *testing.T) {
	for _, c := range []struct {
		size       float64
		cols, rows int
	}{
		{0, 1, 1}, {-16, 1, 1}, {math.NaN(), 1, 1}, {math.Inf(1), 1, 1}, {1.0 / 32, 1, 1},
		{16, 0, 1}, {16, 1, -1}, {16, 32768, 1}, {1, 32767, 32767}, {1 << 26, 2, 1}, {16, math.MaxInt, math.MaxInt},
	} {
		_, err := components.NewGrid(c.size, c.cols, c.rows, nil)
		expectRefusal(t, err, "ballast: ")
	}
	_, err := components.NewGrid(16, 5000, 1, func(col, _ int) components.Tile { return components.SolidTile().WithValue(int32(col)) })
	expectRefusal(t, err, "4096")
}

func TestARefusedEditChangesNothing(t *testing.T) {
	tilemap := drawn(t, "#.")
	before, solid := tilemap, components.SolidTile()
	for _, cell := range [][2]int{{-1, 0}, {2, 0}, {0, 1}} {
		expectRefusal(t, tilemap.SetTile(cell[0], cell[1], solid), "outside")
	}
	for _, bad := range []components.Tile{
		components.BoxTile(geom.R(0, 0, 2, 1)), components.BoxTile(geom.R(1, 1, 0, 0)), components.BoxTile(geom.R(0, 0, math.NaN(), 1)),
		components.SlopeTile(0, 0, 1), components.SlopeTile(components.TopLeft, 1, 0.5), components.SlopeTile(components.TopLeft, 0, 2),
		solid.OneWay(16), solid.WithMaterial(components.MaterialData{Friction: -1}), solid.WithSurfaceVel(geom.V(math.Inf(1), 0)),
	} {
		expectRefusal(t, tilemap.SetTile(1, 0, bad), "ballast: ")
	}
	expectSame(t, "the tilemap", tilemap, before)
	expectRefusal(t, new(components.TilemapData).SetTile(0, 0, solid), "no cells")
}

func TestCopiesOfATilemapDoNotShareEdits(t *testing.T) {
	original := drawn(t, slices.Repeat([]string{strings.Repeat("#", 40)}, 40)...)
	edited := original
	expectSame(t, "the error", edited.SetTile(17, 33, components.SolidTile()), nil)
	expectSame(t, "equality after an edit that changes nothing", edited == original, true)
	expectSame(t, "the error", edited.SetTile(17, 33, components.Tile{}), nil)
	expectSame(t, "equality after an edit", edited == original, false)
	for i := range 40 * 40 {
		expectSame(t, "a tile of the original", original.Tile(i%40, i/40), components.SolidTile())
		expectSame(t, "emptiness in the copy", edited.Tile(i%40, i/40).IsEmpty(), i == 33*40+17)
	}
}

// A tile that counts its damage in its value goes through many kinds, but holds one at a time.
func TestKindsThatAreNoLongerUsedDoNotFillAGrid(t *testing.T) {
	tilemap := drawn(t, "##")
	for value := range int32(5000) {
		if err := tilemap.SetTile(0, 0, components.SolidTile().WithValue(value)); err != nil {
			t.Fatalf("edit %d: %v", value, err)
		}
	}
	expectSame(t, "the edited tile's value", tilemap.Tile(0, 0).Value(), 4999)
	expectSame(t, "its neighbour", tilemap.Tile(1, 0), components.SolidTile())
}

func TestCellsOfFarAndBadPoints(t *testing.T) {
	grid := drawn(t, "##").Grid(0)
	for _, x := range []float64{1e30, -1e30, 3e9, math.NaN()} {
		if col, _, ok := grid.Cell(geom.V(x, 0)); ok {
			t.Errorf("x = %v is in column %d", x, col)
		}
	}
	for x, want := range map[float64]int{-16: -1, -0.5: -1, 0: 0, 15.9: 0, 16: 1, 800: 50} {
		col, row, ok := grid.Moved(geom.V(0, -32)).Cell(geom.V(x, 0))
		if !ok || col != want || row != 2 {
			t.Errorf("x = %v is in cell (%d, %d), want (%d, 2)", x, col, row, want)
		}
	}
	expectSame(t, "a tile far outside", grid.Tile(math.MinInt, math.MaxInt), components.Tile{})
}

func TestATilemapHoldsSeveralGrids(t *testing.T) {
	first, second := drawn(t, "#").Grid(0), drawn(t, "..").Grid(0).Moved(geom.V(-40, 8))
	tilemap := components.NewTilemap(first, components.Grid{}, second)
	expectSame(t, "the number of grids", tilemap.Len(), 2)
	expectSame(t, "the bounds", tilemap.Bounds(), geom.R(-40, 0, 16, 24))
	expectSame(t, "a grid that does not exist", tilemap.Grid(2), components.Grid{})

	before := tilemap
	tilemap.SetGrid(1, first)
	expectSame(t, "the replaced grid", tilemap.Grid(1), first)
	expectSame(t, "the copy's grid", before.Grid(1), second)
	defer func() { expectRefusal(t, fmt.Errorf("%v", recover()), "use NewTilemap") }()
	tilemap.SetGrid(2, first)
}

func TestTheZeroGridHasNoCells(t *testing.T) {
	grid := components.Grid{}.Moved(geom.V(1, 1))
	cols, rows := grid.Size()
	_, _, ok := grid.Cell(geom.Vec2{})
	if cols != 0 || rows != 0 || ok || grid.TileSize() != 0 || grid.Bounds() != (geom.Rect{}) || !grid.Tile(0, 0).IsEmpty() {
		t.Error("it has cells")
	}
}

func TestTileOutlines(t *testing.T) {
	for name, c := range map[string]struct {
		tile components.Tile
		want []geom.Vec2
	}{
		"empty":         {components.Tile{}, nil},
		"lower half":    {components.BoxTile(geom.R(0, 0.5, 1, 1)), []geom.Vec2{geom.V(0, 0.5), geom.V(1, 0.5), geom.V(1, 1), geom.V(0, 1)}},
		"floor slope":   {components.SlopeTile(components.BottomRight, 0, 0.5), []geom.Vec2{geom.V(0, 1), geom.V(1, 0.5), geom.V(1, 1)}},
		"ceiling slope": {components.SlopeTile(components.TopLeft, 0.5, 1), []geom.Vec2{geom.V(0, 0), geom.V(1, 0), geom.V(1, 0.5), geom.V(0, 1)}},
	} {
		got := c.tile.Outline()
		if len(got) != len(c.want) || slices.ContainsFunc(c.want, func(v geom.Vec2) bool { return !slices.Contains(got, v) }) {
			t.Errorf("the corners of the %s tile are %v, want %v", name, got, c.want)
		}
	}
}

func TestFlippingATileTurnsItsShapeFacesAndBelt(t *testing.T) {
	belt := func(corner components.Corner, faces components.Direction, vel geom.Vec2) components.Tile {
		return components.SlopeTile(corner, 0, 0.5).OneWay(faces).WithSurfaceVel(vel)
	}
	tile := belt(components.BottomRight, components.Up|components.Left, geom.V(2, -1))
	expectSame(t, "flipped in x", tile.Flipped(true, false), belt(components.BottomLeft, components.Up|components.Right, geom.V(-2, -1)))
	expectSame(t, "flipped in y", tile.Flipped(false, true), belt(components.TopRight, components.Down|components.Left, geom.V(2, 1)))
	expectSame(t, "flipped twice", tile.Flipped(true, true).Flipped(true, true), tile)
}

func TestATileTellsWhatItWasGiven(t *testing.T) {
	solid, all := components.SolidTile(), components.Up|components.Down|components.Left|components.Right
	expectSame(t, "IsSensor", solid.AsSensor().IsSensor() && !solid.IsSensor(), true)
	expectSame(t, "OneWayFaces", solid.OneWay(components.Left).OneWayFaces(), components.Left)
	expectSame(t, "a tile that blocks on every face", solid.OneWay(all), solid)
	expectSame(t, "an empty tile, changed", components.Tile{}.AsSensor().WithValue(3).Flipped(true, true), components.Tile{})
}
