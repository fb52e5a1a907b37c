package exhibit

import (
	"strings"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const tileSize = 16

// BeltSpeed is how fast conveyors run, in px/s.
const BeltSpeed = 50

// The values that tiles carry. Plain ones carry 0.
const (
	Ladder int32 = iota + 1
	Ice
	BeltLeft
	BeltRight
	Brick
)

func legend() map[rune]components.Tile {
	solid := components.SolidTile()
	gentle := func(low, high float64) components.Tile {
		return components.SlopeTile(components.BottomRight, low, high)
	}
	return map[rune]components.Tile{
		'(': gentle(0, 0.5), '[': gentle(0.5, 1),
		']': gentle(0.5, 1).Flipped(true, false), ')': gentle(0, 0.5).Flipped(true, false),
		'F': components.SlopeTile(components.TopLeft, 0, 1), '7': components.SlopeTile(components.TopRight, 0, 1),
		'H': solid.AsSensor().WithValue(Ladder), 'T': solid.OneWay(components.Up).WithValue(Ladder),
		'~': solid.WithMaterial(components.Ice()).WithValue(Ice),
		'<': solid.WithSurfaceVel(geom.V(-BeltSpeed, 0)).WithValue(BeltLeft),
		'>': solid.WithSurfaceVel(geom.V(BeltSpeed, 0)).WithValue(BeltRight),
		'%': solid.WithValue(Brick),
	}
}

// lay spawns the level that some rows of text draw. Each of the markers is an empty cell, and it returns their centres
// in reading order.
func (e *Exhibit) lay(markers string, rows ...string) map[rune][]geom.Vec2 {
	tiles, places := legend(), map[rune][]geom.Vec2{}
	for row, text := range rows {
		for col, r := range text {
			if strings.ContainsRune(markers, r) {
				tiles[r] = components.Tile{}
				places[r] = append(places[r], cell(geom.V(tileSize/2, tileSize/2), geom.V(tileSize, tileSize), col, row))
			}
		}
	}
	e.Level = components.SpawnTilemap(e.world, geom.Vec2{}, must(components.TilesFromLegend(tileSize, tiles, rows...)))
	return places
}

// must is for levels that are written in this package, where an error is a slip in the source.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
