package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
)

// window is the screen of these tests. It is part of a larger image, and its sides are odd and even.
func window() image.Rectangle { return image.Rect(7, 12, 168, 132) }

func capture(draw func(screen *ebiten.Image)) *image.RGBA {
	canvas := ebiten.NewImage(180, 140)
	defer canvas.Deallocate()
	screen := canvas.SubImage(window()).(*ebiten.Image)
	draw(screen)
	picture := image.NewRGBA(window())
	screen.ReadPixels(picture.Pix)
	return picture
}

// hull is a level with art on each cell that is not a dot. A comma is an empty cell with a back wall.
func hull(name string, rows ...string) fixture.Level {
	layer := fixture.Layer{Name: "Walls", Values: []string{"wall"}}
	for y, row := range rows {
		layer.Rows = append(layer.Rows, strings.ReplaceAll(row, ",", "."))
		for x, cell := range row {
			if cell != '.' {
				layer.Tiles = append(layer.Tiles, fixture.Tile{ID: (x + 2*y + len(name)) % 4, X: 16 * x, Y: 16 * y})
			}
		}
	}
	return fixture.Level{Name: name, Layers: []fixture.Layer{layer}}
}

// hullArt returns the colour that such a level has at each point.
func hullArt(name string, rows ...string) func(geom.Vec2) color.RGBA {
	return func(at geom.Vec2) color.RGBA {
		x, y := int(math.Floor(at.X)), int(math.Floor(at.Y))
		if x < 0 || y < 0 || y/16 >= len(rows) || x/16 >= len(rows[0]) || rows[y/16][x/16] == '.' {
			return color.RGBA{}
		}
		return fixture.TileColor((x/16+2*(y/16)+len(name))%4, x%16, y%16)
	}
}

func block(cols, rows int) []string { return slices.Repeat([]string{strings.Repeat("1", cols)}, rows) }

// wantArt compares every pixel with what the world has there. One on an edge in the art may show either side.
func wantArt(t *testing.T, what string, picture *image.RGBA, view render.View, art func(world geom.Vec2) color.RGBA) {
	t.Helper()
	const slack = 0.01
	painted := 0
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			at, got := view.ToWorld(picture.Rect, geom.V(float64(x)+0.5, float64(y)+0.5)), picture.RGBAAt(x, y)
			fits := art(at) == got
			for i := 0; i < 16 && !fits; i++ {
				fits = art(at.Add(geom.V(slack, 0).Rotate(float64(i)*math.Pi/8))) == got
			}
			if !fits {
				t.Fatalf("%s, in %+v: the pixel at %d,%d is %v, want %v", what, view, x, y, got, art(at))
			}
			painted += int(got.A)
		}
	}
	if painted == 0 {
		t.Fatalf("%s, in %+v: nothing is in view", what, view)
	}
}

func TestATurnedShipShowsTheRightPixelEverywhere(t *testing.T) {
	needGame(t)
	rows := block(19, 18) // four chunks
	ship := must(load(hull("A", rows...))[0].SpawnShip(donburi.NewWorld(), ldtk.Mapping{}, ldtk.Ship{}))
	r, art, random := newRenderer(), hullArt("A", rows...), rand.New(rand.NewPCG(7, 8))
	for i := range 40 {
		pose := render.Pose{Pos: geom.V(1e8*random.Float64(), -3.3), Angle: 1000 * random.Float64()}
		view := render.View{Center: pose.ToWorld(geom.V(256+random.Float64(), 250)), Zoom: 0.1 * math.Pow(80, random.Float64())}
		if i%2 == 0 {
			view.Angle = random.Float64()
		}
		picture := capture(func(screen *ebiten.Image) { r.DrawView(screen, view, ship, pose) })
		wantArt(t, "the ship", picture, view, func(at geom.Vec2) color.RGBA { return art(pose.ToLocal(at)) })
	}
}

// The levels are half transparent, so a pixel that is drawn twice shows as well as one that is missed.
func TestChunksAndNeighboursHaveNoSeamsAtAnyAngle(t *testing.T) {
	needGame(t)
	left, right := hull("A", block(17, 30)...), hull("B", block(17, 30)...)
	left.X, right.X, right.Y = 77, 77+272, -21
	left.Layers[0].Set, right.Layers[0].Set = fixture.Object{"__opacity": 0.5}, fixture.Object{"__opacity": 0.5}
	levels := load(left, right)
	r, a, b := newRenderer(), spawn(levels[0]), spawn(levels[1])
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 120 {
		view := render.View{Center: geom.V(340+9*random.Float64(), 245), Zoom: 0.5 + 4*random.Float64(), Angle: 7 * random.Float64()}
		if i%3 == 0 { // where pixels fall exactly on edges
			view = render.View{Center: geom.V(340+float64(i%4)/2, 245), Zoom: float64(1+i%5) / 2, Angle: float64(1+i%7) * math.Pi / 4}
		}
		picture := capture(func(screen *ebiten.Image) {
			r.DrawView(screen, view, a, render.Pose{Pos: geom.V(77, 0)})
			r.DrawView(screen, view, b, render.Pose{Pos: geom.V(349, -21)})
		})
		for p := 3; p < len(picture.Pix); p += 4 {
			if picture.Pix[p] != 128 {
				t.Fatalf("%+v: pixel %d has an alpha of %d", view, p/4, picture.Pix[p])
			}
		}
	}
}

func TestAShipThatTheViewTurnsWithLooksAsIfParked(t *testing.T) {
	needGame(t)
	ship := must(load(hull("A", block(19, 3)...))[0].SpawnShip(donburi.NewWorld(), ldtk.Mapping{}, ldtk.Ship{}))
	r, random := newRenderer(), rand.New(rand.NewPCG(11, 12))
	from := func(pose render.Pose, zoom float64) []byte {
		view := render.View{Center: pose.ToWorld(geom.V(250, 20.5)), Zoom: zoom, Angle: pose.Angle}
		return capture(func(screen *ebiten.Image) { r.DrawView(screen, view, ship, pose) }).Pix
	}
	for _, zoom := range []float64{1, 1.13, 3} {
		for range 10 {
			pose := render.Pose{Pos: geom.V(1e6*random.Float64(), 5), Angle: 100 * random.Float64()}
			if !slices.Equal(from(pose, zoom), from(render.Pose{}, zoom)) {
				t.Fatalf("at zoom %v, it looks different at %+v", zoom, pose)
			}
		}
	}
}

func TestDrawTakesAShipsAngle(t *testing.T) {
	needGame(t)
	pose, camera := render.Pose{Pos: geom.V(5, -20), Angle: 0.7}, render.Camera{Zoom: 2}
	ship := must(load(hull("A", "111", "1.."))[0].SpawnShip(donburi.NewWorld(), ldtk.Mapping{}, ldtk.Ship{Pos: pose.Pos, Angle: pose.Angle}))
	picture, art := capture(func(screen *ebiten.Image) { newRenderer().Draw(screen, camera, ship) }), hullArt("A", "111", "1..")
	wantArt(t, "the ship", picture, camera.Turned(0), func(at geom.Vec2) color.RGBA { return art(pose.ToLocal(at)) })
}

func TestParallaxFollowsATurnedView(t *testing.T) {
	needGame(t)
	level := load(slab("A", 1000, fixture.Object{"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true}))[0]
	view := render.View{Center: geom.V(1152, 8), Zoom: 4, Angle: 2}
	picture := capture(func(screen *ebiten.Image) {
		newRenderer().DrawView(screen, view, spawn(level), render.Pose{Pos: geom.V(1000, 0)})
	})
	art := hullArt("", block(19, 1)...)
	wantArt(t, "the layer", picture, view, func(at geom.Vec2) color.RGBA { return art(at.Sub(view.Center).Scale(2).Add(geom.V(152, 8))) })
}
