package ldtkpaint

import (
	"image"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/ldtk"
)

// Source is the art of a body as it was first made, in that body's axes. Its cells may since have gone to others.
type Source struct {
	original components.TilemapData
	sheets   []Sheet
	tileset  *Tileset // instead of sheets
	backdrop bool     // its first sheet is the background of a level that does not move

	kinds []components.Tile // in original; listed when first needed
}

// LevelSource returns the art of a level, and an error for each image that it has to do without.
func LevelSource(collision *ldtk.Collision, images *Images, options Options, static bool) (*Source, []error) {
	sheets, problems := Sheets(collision, images, options)
	return &Source{original: collision.Tilemap, sheets: sheets, backdrop: static && !options.NoBackground}, problems
}

// TilesetSource returns the art of a tilemap that was made in code. Where welded bodies overlap, original tells
// whose tile is whose; it may be zero.
func TilesetSource(tileset *Tileset, original components.TilemapData) *Source {
	return &Source{original: original, tileset: tileset}
}

// Original returns the tiles that the source was made with.
func (s *Source) Original() components.TilemapData { return s.original }

// Sheets returns, from the bottom up, the sheets of the body that was made with this art. find gives the art of its
// patches, if it has any. They serve for as long as it has those patches, and a tilemap of the [SameLayout].
func (s *Source) Sheets(tilemap components.TilemapData, patches []components.Patch, find func(components.ID) *Source) []Sheet {
	if len(patches) == 0 {
		if s.tileset == nil && SameLayout(s.original, tilemap) {
			return s.sheets
		}
		patches, find = patch.Whole(0, tilemap), func(components.ID) *Source { return s }
		for _, sheet := range s.sheets {
			patches[0].Area = patches[0].Area.Union(rect(sheet.Bounds))
		}
	}
	return s.around(patchworkSheet(tilemap, patches, find))
}

// isScenery reports whether a sheet lies behind or before the level's tiles rather than on them, and so is never cut.
func (s *Source) isScenery(sheet int) bool {
	layer := s.sheets[sheet].Layer
	return sheet == 0 && s.backdrop || layer != nil && !layer.Parallax.IsZero()
}

// around puts the source's scenery beneath and above the sheet that shows all the rest.
func (s *Source) around(rest Sheet) []Sheet {
	var sheets []Sheet
	beneath := 0
	for i, sheet := range s.sheets {
		if !s.isScenery(i) {
			continue
		}
		paint := sheet.paint
		sheet.Reach, sheet.paint = unedited, func(dst *image.RGBA, _ cells) { paint(dst, cells{tilemap: s.original}) }
		if sheets = append(sheets, sheet); i == beneath {
			beneath++
		}
	}
	return slices.Insert(sheets, beneath, rest)
}

// paint lays all but the scenery over dst.
func (s *Source) paint(dst *image.RGBA, now cells) {
	if s.tileset != nil {
		s.tileset.paint(dst, now)
	}
	for i, sheet := range s.sheets {
		switch {
		case s.isScenery(i):
		case sheet.Reach == unedited:
			sheet.paint(within(dst, sheet.Bounds), now)
		default:
			sheet.paint(dst, now) // tiles can be built beyond its bounds
		}
	}
}

// recognise returns the kind of tile that the source knows a tile as, in a cell that had another or the same.
// A weld can give tiles a material and layers of their own, and that is no edit.
func (s *Source) recognise(tile, had components.Tile) components.Tile {
	if s.kinds == nil {
		for _, grid := range tiles.Map(s.original).Grids() {
			for _, use := range grid.Uses(nil) {
				s.kinds = append(s.kinds, components.Tile(use.Tile))
			}
		}
	}
	if tile == had || slices.Contains(s.kinds, tile) {
		return tile
	}
	if tile = bare(tile); tile == bare(had) {
		return had
	}
	if i := slices.IndexFunc(s.kinds, func(kind components.Tile) bool { return bare(kind) == tile }); i >= 0 {
		return s.kinds[i]
	}
	return tile
}

// bare returns a tile with no material or layers of its own.
func bare(tile components.Tile) components.Tile {
	if tile.IsEmpty() {
		return tile
	}
	part := tiles.Tile(tile.WithMaterial(components.MaterialData{}).WithLayers(components.LayersData{})).Part()
	part.OwnMaterial = false
	return components.Tile(tiles.NewTile(part))
}

// SameLayout reports whether two tilemaps differ at most in what their cells hold.
func SameLayout(a, b components.TilemapData) bool {
	for i := range max(a.Len(), b.Len()) {
		if a, b := a.Grid(i), b.Grid(i); a.TileSize() != b.TileSize() || a.Bounds() != b.Bounds() {
			return false
		}
	}
	return true
}
