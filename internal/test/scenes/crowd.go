package scenes

import (
	"fmt"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// Crowd is n characters, who run and jump on a level of 1024 by 1024 tiles with
// floors, holes, slopes and one-way platforms.
func Crowd(n int) Scene {
	return Scene{
		Name: fmt.Sprint("crowd-", n), Gravity: -1.0 * gameGravity / PixelsPerMetre, Sleep: true,
		Warmup: 60, Timed: 600, setup: func(w *World) { w.addCrowd(n) },
	}
}

func (w *World) addCrowd(characters int) {
	const side, storeyHeight, emptyRow = 1024, 8, 2
	storey := worldgen.Must(components.TilesFromText(tileSize,
		`................................`,
		`................................`,
		`................................`,
		`................................`,
		`............=====.......====....`,
		`................................`,
		`..../###\..........#............`,
		`#############..#################`,
	)).Grid(0)
	storeyWidth, _ := storey.Size()
	tiles := worldgen.Tiles(side, side, func(col, row int) components.Tile {
		if min(col, row) == 0 || max(col, row) == side-1 {
			return components.SolidTile()
		}
		shift := row / storeyHeight * 11 // so that no hole is above another
		return storey.Tile((col+shift)%storeyWidth, row%storeyHeight)
	})
	level := worldgen.Body{Tilemap: tiles}.Spawn(w.ECS.World).Entity()

	const columns, places = side - 2, (side - 2) * side / storeyHeight
	spawnCharacter := w.addCharacters()
	for i := range characters {
		place := int(uint64(i) * scatter % places)
		spawnCharacter(cellCentre(1+place%columns, place/columns*storeyHeight+emptyRow), geom.Vec2{}, level)
	}
}
