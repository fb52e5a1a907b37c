package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// slab is a level 304 px wide, and so two chunks, that is all solid and covered in tiles.
func slab(name string, x int, def fixture.Object) fixture.Level {
	layer := fixture.Layer{Name: "Walls", Values: []string{"wall"}, Rows: []string{strings.Repeat("1", 19)}, SetDef: def}
	for i := range 19 {
		layer.Tiles = append(layer.Tiles, fixture.Tile{ID: i % 4, X: 16 * i})
	}
	return fixture.Level{Name: name, X: x, Layers: []fixture.Layer{layer}}
}

func load(levels ...fixture.Level) []*ldtk.Level {
	files := fixture.Project{Levels: levels}.FS()
	files["game/tiles.png"] = fixture.Tileset()
	return must(ldtk.Load(files, fixture.File)).Levels()
}

func spawn(level *ldtk.Level) *ldtk.Instance {
	return must(level.Spawn(donburi.NewWorld(), ldtk.Mapping{}))
}

func newRenderer() *render.Renderer { return render.New(render.Options{NoBackground: true}) }

// shoot returns a 400 by 64 screen with the levels on it.
func shoot(r *render.Renderer, camera render.Camera, levels ...*ldtk.Instance) *image.RGBA {
	screen := ebiten.NewImage(400, 64)
	defer screen.Deallocate()
	for _, level := range levels {
		r.Draw(screen, camera, level)
	}
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	return picture
}

func wantPixel(t *testing.T, what string, picture *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	if got := picture.RGBAAt(x, y); got != want {
		t.Errorf("%s: the pixel at %d,%d is %v, want %v", what, x, y, got, want)
	}
}

func TestTheCamerasCentreIsTheScreens(t *testing.T) {
	needGame(t)
	r, level := newRenderer(), spawn(load(slab("A", 1000, nil))[0])
	wantPixel(t, "unzoomed", shoot(r, render.Camera{Center: geom.V(1019, 5)}, level), 200, 32, fixture.TileColor(1, 3, 5))
	zoomed := render.Camera{Center: geom.V(1256, 0), Zoom: 3}
	wantPixel(t, "in the second chunk", shoot(r, zoomed, level), 207, 35, fixture.TileColor(0, 2, 1))
	level.Remove()
	wantPixel(t, "removed", shoot(r, zoomed, level), 207, 35, color.RGBA{})
}

func TestChunksAndNeighboursHaveNoSeamsAtAnyZoom(t *testing.T) {
	needGame(t)
	levels := load(slab("A", 77, nil), slab("B", 77+304, nil))
	r, a, b := newRenderer(), spawn(levels[0]), spawn(levels[1])
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		camera := render.Camera{Center: geom.V(360+20*random.Float64(), 8), Zoom: 0.75 + 3*random.Float64()}
		picture := shoot(r, camera, a, b)
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, 32).A != 0xff {
				t.Fatalf("%+v: a gap at x=%d", camera, x)
			}
		}
	}
}

func TestAMovingShipKeepsItsPixelsAndItsSprites(t *testing.T) {
	needGame(t)
	ship := must(load(slab("A", 77, nil))[0].SpawnShip(donburi.NewWorld(), ldtk.Mapping{}, ldtk.Ship{}))
	r, screen := newRenderer(), ebiten.NewImage(400, 64)
	random := rand.New(rand.NewPCG(5, 6))
	for _, zoom := range []float64{1, 1.125, 1.13, 1.1875, 0.5, 0.7} {
		camera := render.Camera{Center: geom.V(1e6+152, 8), Zoom: zoom}
		var first []byte
		for range 20 {
			pos := geom.V(1e6+10*random.Float64(), 4*random.Float64())
			components.Pos.SetValue(ship.Entry(), pos)
			picture := shoot(r, camera, ship)

			// Cut the ship out from where a sprite at its corner would go.
			corner := camera.GeoM(screen, pos, geom.Vec2{})
			x, y := corner.Apply(0, 0)
			var cut []byte
			for row := -1; row < 20; row++ {
				cut = append(cut, picture.Pix[picture.PixOffset(int(x)-1, int(y)+row):][:4*int(306*zoom)]...)
			}
			filled := func(dx, dy int) bool { return picture.RGBAAt(int(x)+dx, int(y)+dy).A != 0 }
			if !filled(0, 0) || filled(-1, 0) || filled(0, -1) {
				t.Fatalf("at zoom %v and %v, the ship's corner is not at %v,%v", zoom, pos, x, y)
			}
			if first == nil {
				first = cut
			} else if !bytes.Equal(cut, first) {
				t.Fatalf("at zoom %v, the ship looks different at %v", zoom, pos)
			}
		}
	}
}

func TestEditsAndTheirUndoingShow(t *testing.T) {
	needGame(t)
	r, level := newRenderer(), spawn(load(slab("A", 0, nil))[0])
	camera := render.Camera{Center: geom.V(200, 32)}
	before := shoot(r, camera, level)
	if err := components.Tilemap.Get(level.Entry()).SetTile(16, 0, components.Tile{}); err != nil {
		t.Fatal(err)
	}
	after := shoot(r, camera, level)
	wantPixel(t, "dug", after, 256, 0, color.RGBA{})
	wantPixel(t, "beside it", after, 255, 0, fixture.TileColor(3, 15, 0))

	components.Tilemap.SetValue(level.Entry(), level.Tilemap) // as a rollback would
	if !bytes.Equal(shoot(r, camera, level).Pix, before.Pix) {
		t.Error("the restored level looks different")
	}
}

func TestParallax(t *testing.T) {
	needGame(t)
	layer := func(scaling bool, cameraX float64) *image.RGBA {
		level := load(slab("A", 1000, fixture.Object{"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": scaling}))[0]
		return shoot(newRenderer(), render.Camera{Center: geom.V(cameraX, 8), Zoom: 2}, spawn(level))
	}
	wantPixel(t, "at the middle", layer(false, 1152), 200, 32, fixture.TileColor(1, 8, 8))
	wantPixel(t, "half as far", layer(false, 1162), 200, 32, fixture.TileColor(1, 13, 8))
	wantPixel(t, "half the size", layer(true, 1152), 203, 32, fixture.TileColor(1, 11, 8))
}

func TestOnlyWhatIsInViewIsPaintedAndOnlyOnce(t *testing.T) {
	needGame(t)
	vast := slab("A", 0, nil)
	vast.Set = fixture.Object{"pxWid": 1 << 20, "pxHei": 1 << 20} // 16 million chunks of background
	r, level, screen := render.New(render.Options{}), spawn(load(vast)[0]), ebiten.NewImage(400, 64)
	allocated := func(draws int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range draws {
			r.Draw(screen, render.Camera{}, level)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	const chunk = 4 * 256 * 256 // bytes
	if first, later := allocated(1), allocated(20); first < chunk || later >= chunk {
		t.Errorf("the first draw allocates %d bytes and the next 20 draws %d, where a chunk is %d", first, later, chunk)
	}
}

func TestProblemsNameMissingImages(t *testing.T) {
	project := must(ldtk.Load(fixture.Project{Levels: []fixture.Level{slab("A", 0, nil)}}.FS(), fixture.File))
	r := newRenderer()
	if problems := r.Problems(spawn(project.Levels()[0])); len(problems) != 1 || !strings.Contains(problems[0].Error(), "tiles.png") {
		t.Errorf("problems are %v", problems)
	}
	if problems := r.Problems(spawn(load(slab("A", 0, nil))[0])); problems != nil {
		t.Errorf("with the image there, problems are %v", problems)
	}
}
