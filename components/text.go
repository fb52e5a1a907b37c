package components

import (
	"errors"
	"fmt"
)

// TilesFromText returns a tilemap of one grid, drawn a character a tile:
//
//	#    solid
//	=    one-way, blocking from above
//	/ \  1:1 floor slopes
//	.    empty, as is a space
//
// All rows must be equally long.
func TilesFromText(tileSize float64, rows ...string) (TilemapData, error) {
	return TilesFromLegend(tileSize, nil, rows...)
}

// TilesFromLegend is [TilesFromText] with more characters, or other meanings
// for the usual ones.
func TilesFromLegend(tileSize float64, legend map[rune]Tile, rows ...string) (TilemapData, error) {
	if len(rows) == 0 {
		return TilemapData{}, errors.New("ballast: a tilemap needs at least one row of text")
	}
	text := make([][]rune, len(rows))
	for row := range rows {
		text[row] = []rune(rows[row])
		if len(text[row]) != len(text[0]) {
			return TilemapData{}, fmt.Errorf("ballast: row %d has %d tiles, but row 0 has %d", row, len(text[row]), len(text[0]))
		}
		for col, char := range text[row] {
			if _, ok := tileFor(char, legend); !ok {
				return TilemapData{}, fmt.Errorf(`ballast: unknown tile %q at column %d, row %d: use # = / \ . or a legend`, char, col, row)
			}
		}
	}
	grid, err := NewGrid(tileSize, len(text[0]), len(text), func(col, row int) Tile {
		tile, _ := tileFor(text[row][col], legend)
		return tile
	})
	return NewTilemap(grid), err
}

func tileFor(char rune, legend map[rune]Tile) (Tile, bool) {
	if tile, ok := legend[char]; ok {
		return tile, true
	}
	switch char {
	case '#':
		return SolidTile(), true
	case '=':
		return SolidTile().OneWay(Up), true
	case '/':
		return SlopeTile(BottomRight, 0, 1), true
	case '\\':
		return SlopeTile(BottomLeft, 0, 1), true
	}
	return Tile{}, char == '.' || char == ' '
}
