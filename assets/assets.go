// Package assets holds the demo's levels and art.
//
// Edit the levels by opening ships.ldtk in LDtk. The images are made from the pixel maps in the folder art:
// edit those, then run go generate ./assets.
package assets

import "embed"

//go:generate go run ./internal/generate tiles.png sprites.png font.png

// FS holds [Project], [Tiles], [Sprites] and [Font].
//
//go:embed ships.ldtk tiles.png sprites.png font.png
var FS embed.FS

// The names of the files in [FS].
const (
	Project = "ships.ldtk"  // the levels
	Tiles   = "tiles.png"   // the tileset that the levels are drawn from
	Sprites = "sprites.png" // the sheet that this package's rectangles lie on
	Font    = "font.png"    // the sheet that [Glyph] indexes
)
