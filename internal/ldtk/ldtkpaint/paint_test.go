package ldtkpaint_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

type set = fixture.Object

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scene is a level with its sheets.
type scene struct {
	*testing.T
	sheets   []ldtkpaint.Sheet
	problems []error
	tilemap  components.TilemapData
	picture  *image.RGBA
}

func filesOf(level set, layers ...fixture.Layer) fstest.MapFS {
	files := fixture.Project{Levels: []fixture.Level{{Name: "Cave", Layers: layers, Set: level}}}.FS()
	files["game/tiles.png"] = fixture.Tileset()
	return files
}

func open(t *testing.T, files fstest.MapFS, options ldtkpaint.Options) *scene {
	project := must(ldtk.Load(files, fixture.File))
	collision := must(project.Levels()[0].Collision(ldtk.Mapping{}))
	s := &scene{T: t, tilemap: collision.Tilemap}
	s.sheets, s.problems = ldtkpaint.Sheets(collision, ldtkpaint.NewImages(project), options)
	s.repaint()
	return s
}

func paint(t *testing.T, layers ...fixture.Layer) *scene {
	return open(t, filesOf(nil, layers...), ldtkpaint.Options{NoBackground: true})
}

func (s *scene) repaint() {
	s.picture = image.NewRGBA(image.Rect(-32, -32, 600, 100))
	for _, sheet := range s.sheets {
		for at := range ldtkpaint.Chunks(sheet.Bounds) {
			if chunk := sheet.Paint(at, s.tilemap); chunk != nil {
				draw.Draw(s.picture, chunk.Rect, chunk, chunk.Rect.Min, draw.Over)
			}
		}
	}
}

func (s *scene) edit(column int, tile components.Tile) {
	if err := s.tilemap.SetTile(column, 0, tile); err != nil {
		s.Fatal(err)
	}
	s.repaint()
}

func (s *scene) want(what string, x, y int, want color.RGBA) {
	s.Helper()
	if got := s.picture.RGBAAt(x, y); got != want {
		s.Errorf("%s: the pixel at %d,%d is %v, want %v", what, x, y, got, want)
	}
}

func art(name string, columns int, tiles ...fixture.Tile) fixture.Layer {
	return fixture.Layer{Name: name, Type: "Tiles", Rows: []string{strings.Repeat(".", columns)}, Tiles: tiles}
}

func walls(row string, tiles ...fixture.Tile) fixture.Layer {
	return fixture.Layer{Name: "Collisions", Values: []string{"wall"}, Rows: []string{row}, Tiles: tiles}
}

func blank() color.RGBA      { return color.RGBA{} }
func plainSolid() color.RGBA { return color.RGBA{R: 0xb4, G: 0xbc, B: 0xcc, A: 0xff} }

func TestTheFirstLayerAndTheLastTileAreOnTop(t *testing.T) {
	hidden := art("Hidden", 2, fixture.Tile{ID: 3}, fixture.Tile{ID: 3, X: 16})
	hidden.Set = set{"visible": false}
	layers := []fixture.Layer{hidden, art("Top", 2, fixture.Tile{ID: 0}),
		art("Bottom", 2, fixture.Tile{ID: 1}, fixture.Tile{ID: 1, X: 16}, fixture.Tile{ID: 2, X: 16})}
	s := paint(t, layers...)
	s.want("layers", 3, 5, fixture.TileColor(0, 3, 5))
	s.want("a stack", 19, 5, fixture.TileColor(2, 3, 5))

	s = open(t, filesOf(nil, layers...), ldtkpaint.Options{Layers: func(l *ldtk.Layer) bool { return l.Name != "Top" }})
	s.want("with the top left out", 3, 5, fixture.TileColor(1, 3, 5))
}

func TestFlips(t *testing.T) {
	s := paint(t, art("Art", 3, fixture.Tile{Flip: 1}, fixture.Tile{X: 16, Flip: 2}, fixture.Tile{X: 32, Flip: 3}))
	s.want("x", 1, 2, fixture.TileColor(0, 14, 2))
	s.want("y", 17, 2, fixture.TileColor(0, 1, 13))
	s.want("both", 33, 2, fixture.TileColor(0, 14, 13))
}

func TestTileAlphaAndLayerOpacityMultiply(t *testing.T) {
	layer := art("Art", 2, fixture.Tile{}, fixture.Tile{X: 16, Set: set{"a": 0.4}})
	layer.Set = set{"__opacity": 0.5}
	s := paint(t, layer)
	s.want("opacity", 0, 0, color.RGBA{B: 128, A: 128})
	s.want("both", 16, 0, color.RGBA{B: 51, A: 51})
}

func TestTilesComeFromWhereverSpacingAndPaddingPutThem(t *testing.T) {
	paint(t, art("Art", 1, fixture.Tile{ID: 1, Set: set{"src": []int{19, 0}}})).want("source", 0, 0, fixture.TileColor(1, 3, 0))
}

func TestTilesCrossChunksAndStopAtTheLevelsEdge(t *testing.T) {
	layer := art("Art", 20, fixture.Tile{X: 245}, fixture.Tile{X: -10}, fixture.Tile{X: 310})
	layer.Set = set{"__pxTotalOffsetX": 3}
	s := paint(t, layer)
	s.want("before the join", 255, 0, fixture.TileColor(0, 7, 0))
	s.want("after the join", 256, 0, fixture.TileColor(0, 8, 0))
	s.want("at the edge", 0, 0, fixture.TileColor(0, 7, 0))
	s.want("left of the level", -1, 0, blank())
	s.want("right of the level", 320, 0, blank())
}

func TestThePivotAlignsATileThatIsNotTheSizeOfItsCell(t *testing.T) {
	layer := art("Art", 1, fixture.Tile{})
	layer.Grid, layer.SetDef = 32, set{"tilePivotX": 0.5, "tilePivotY": 1}
	s := paint(t, layer)
	s.want("its corner", 8, 16, fixture.TileColor(0, 0, 0))
	s.want("beside it", 7, 16, blank())
}

func TestAnIntGridWithoutATilesetShowsItsColours(t *testing.T) {
	s := paint(t, walls(".1"))
	s.want("a value", 16, 0, color.RGBA{R: 0xff, G: 0x80, A: 0xff})
	s.want("no value", 15, 0, blank())
	s.edit(1, components.Tile{})
	s.want("a dug cell", 16, 0, blank())
}

func TestBackgrounds(t *testing.T) {
	background := func(mode string, scale, topLeft int) *scene {
		return open(t, filesOf(set{
			"bgRelPath": "tiles.png", "bgPos": mode, "bgPivotX": 1,
			"__bgPos": set{"topLeftPx": []int{topLeft, 0}, "scale": []int{scale, 1}, "cropRect": []int{16, 0, 10, 16}},
		}, walls("....")), ldtkpaint.Options{})
	}
	s := background("Contain", 2, 8)
	s.want("the colour", 7, 0, color.RGBA{B: 0x40, A: 0xff})
	s.want("the scaled image", 13, 4, fixture.TileColor(1, 2, 4))
	s.want("past the crop", 28, 0, color.RGBA{B: 0x40, A: 0xff})
	s = background("Repeat", 1, 0)
	s.want("at the pivot", 63, 0, fixture.TileColor(1, 9, 0))
	s.want("a repeat", 3, 0, fixture.TileColor(1, 9, 0))
}

func TestEntitiesAreDrawnOnRequest(t *testing.T) {
	files := filesOf(nil, fixture.Layer{Name: "Things", Type: "Entities", Rows: []string{"...."}, Entities: []fixture.Entity{
		{Name: "Chest", Set: set{"width": 32, "height": 32, "__tile": set{"tilesetUid": 1000, "x": 16, "w": 16, "h": 16}}},
		{Name: "Zone", X: 32, Set: set{"__smartColor": "#00ff00"}},
		{Name: "Player", X: 48, Set: set{"__smartColor": "#00ff00"}},
	}})
	open(t, files, ldtkpaint.Options{NoBackground: true}).want("by default", 6, 6, blank())
	s := open(t, files, ldtkpaint.Options{NoBackground: true, Entities: func(e *ldtk.Entity) bool { return e.Name != "Player" }})
	s.want("a sprite", 6, 6, fixture.TileColor(1, 3, 3))
	s.want("an outline", 32, 6, color.RGBA{G: 0xff, A: 0xff})
	s.want("one left out", 48, 6, blank())
}

func TestEditedCellsTakeTheUsualArtOfTheirKind(t *testing.T) {
	const odd, wall, floor = 0, 1, 2
	ground := fixture.Layer{Name: "Floor", Type: "AutoLayer", Rows: []string{"....."}, SetDef: set{"autoSourceLayerDefUid": 1},
		Tiles: []fixture.Tile{{ID: floor, X: 48}, {ID: floor, X: 64}}}
	s := paint(t, walls("111..", fixture.Tile{ID: odd}, fixture.Tile{ID: wall, X: 16}, fixture.Tile{ID: wall, X: 32}), ground)
	original := s.tilemap.Tile(0, 0)

	s.edit(0, components.Tile{})
	s.want("dug", 1, 1, fixture.TileColor(floor, 1, 1))
	s.edit(4, components.SolidTile())
	s.want("built", 65, 1, fixture.TileColor(wall, 1, 1))
	s.edit(3, components.SlopeTile(components.BottomRight, 0, 1))
	s.want("a kind with no art", 62, 14, plainSolid())
	s.want("above its slope", 49, 1, blank())
	s.edit(0, original)
	s.want("put back", 1, 1, fixture.TileColor(odd, 1, 1))
}

func TestAnImageThatCannotBeHadIsNamedAndCollisionIsDrawnInstead(t *testing.T) {
	good := fixture.Tileset().Data
	vast := append([]byte{}, good...)
	binary.BigEndian.PutUint32(vast[20:], 1<<21) // the height
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))

	hidden := walls("1.")
	hidden.Set = set{"visible": false}
	for want, data := range map[string][]byte{
		"does not exist": nil, "export it as PNG": []byte("an Aseprite file"), "png: ": good[:100], "over the limit": vast,
	} {
		files := filesOf(nil, art("A", 2, fixture.Tile{X: 16}), art("B", 2, fixture.Tile{X: 16}), hidden)
		if files["game/tiles.png"].Data = data; data == nil {
			delete(files, "game/tiles.png")
		}
		s := open(t, files, ldtkpaint.Options{NoBackground: true})
		if got := fmt.Sprint(s.problems); len(s.problems) != 1 || !strings.Contains(got, want) || !strings.Contains(got, `"tiles.png"`) {
			t.Errorf("problems are %s, want one that names tiles.png and has %q", got, want)
		}
		s.want(want, 0, 0, plainSolid())
		s.want(want, 16, 0, blank())
	}
}
