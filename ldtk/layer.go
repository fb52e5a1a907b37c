package ldtk

import (
	"image"
	"image/color"

	"github.com/ballast/ballast/geom"
)

// LayerType says what a layer holds.
type LayerType string

// The types of layer.
const (
	IntGridLayer LayerType = "IntGrid"   // a value in each cell, and perhaps tiles made from them
	AutoLayer    LayerType = "AutoLayer" // tiles made from the values of another layer
	TileLayer    LayerType = "Tiles"     // tiles placed by hand
	EntityLayer  LayerType = "Entities"
)

// LayerDef is what a layer has in common in every level.
type LayerDef struct {
	Name            string
	Type            LayerType
	Values          []ValueDef // of an IntGrid layer, in the editor's order
	Source          *LayerDef  // the IntGrid layer that an auto-layer's tiles are made from, or nil
	Parallax        geom.Vec2  // 0 moves with the level, 1 with the camera
	ParallaxScaling bool       // parallax also shrinks or grows the layer
	TilePivot       geom.Vec2  // aligns tiles that are not the size of a cell

	tileset *Tileset    // unless a level overrides it
	byValue map[int]int // indexes into Values
}

// ValueDef describes one value of an IntGrid layer.
type ValueDef struct {
	Value int
	Name  string // may be empty
	Group string // may be empty
	Color color.RGBA
}

// Describe returns the definition of an IntGrid value. One that the project does not define has no name.
func (d *LayerDef) Describe(value int) ValueDef {
	if i, ok := d.byValue[value]; ok {
		return d.Values[i]
	}
	return ValueDef{Value: value, Color: color.RGBA{R: 0x80, G: 0x80, B: 0x80, A: 0xff}}
}

// Layer is one layer of one level.
type Layer struct {
	*LayerDef
	Level         *Level
	IID           string // empty in old files
	GridSize      int    // pixels along the side of a cell
	Columns, Rows int
	Offset        image.Point // from the level's top-left corner to the layer's
	Visible       bool        // hidden layers still collide
	Opacity       float64
	Tileset       *Tileset // nil when the layer has none
	Tiles         []Tile   // in drawing order: a later tile covers an earlier one
	Entities      []*Entity

	values []int32 // row by row; nil unless this is an IntGrid layer
}

// Tile is one piece of a tileset, placed in a layer. It need not be aligned to the layer's cells.
type Tile struct {
	ID           int         // in the tileset
	Pos          image.Point // in the layer, without the layer's offset
	Src          image.Point // the top-left corner in the tileset's image
	FlipX, FlipY bool
	Alpha        float64
}

// Value returns the IntGrid value of a cell: 0 if it is empty or outside the layer.
func (l *Layer) Value(column, row int) int {
	if l.values == nil || !image.Pt(column, row).In(l.cells()) {
		return 0
	}
	return int(l.values[row*l.Columns+column])
}

// Cell returns the column and row that hold a tile's top-left corner, which is where the tile collides.
// Auto-layer rules can put it outside the layer.
func (l *Layer) Cell(tile Tile) image.Point {
	return image.Pt(floorDiv(tile.Pos.X, l.GridSize), floorDiv(tile.Pos.Y, l.GridSize))
}

// Tags returns the enum tags that the layer's tileset gives to a tile.
func (l *Layer) Tags(tile Tile) []string {
	if l.Tileset == nil {
		return nil
	}
	return l.Tileset.Tags[tile.ID]
}

func (l *Layer) cells() image.Rectangle { return image.Rect(0, 0, l.Columns, l.Rows) }

// fail blames this layer.
func (l *Layer) fail(err error) *Error {
	failure := l.Level.fail(err)
	failure.Layer = l.Name
	return failure
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// Tileset is an image cut into tiles.
type Tileset struct {
	Name       string
	Image      string           // for [Project.ReadFile]; empty for the icons built into the editor
	TileSize   int              // in pixels
	Tags       map[int][]string // enum tags, by tile id
	CustomData map[int]string   // by tile id

	tagNames []string // every tag on offer, used or not
}

// Sprite is a rectangle of a tileset's image.
type Sprite struct {
	Tileset *Tileset
	Rect    image.Rectangle
}

// Entity is an entity as placed in the editor.
type Entity struct {
	Layer  *Layer
	Name   string
	IID    string    // empty in old files
	Bounds geom.Rect // in the level, with the layer's offset and the pivot applied
	Size   geom.Vec2 // in whole pixels, even where the pivot makes Bounds fractional
	Pivot  geom.Vec2 // from (0, 0) at the top left of Bounds to (1, 1) at the bottom right
	Tags   []string
	Color  color.RGBA
	Sprite *Sprite // nil when the editor shows a plain shape
	Fields Fields
}
