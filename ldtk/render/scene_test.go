package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin"
)

// stage is a weightless world with a scene that draws every entity.
type stage struct {
	*testing.T
	*render.Scene
	world   donburi.World
	physics *plugin.Physics
	view    render.View
}

func newStage(t *testing.T) *stage {
	needGame(t)
	s := &stage{T: t, world: donburi.NewWorld(), view: render.View{Center: geom.V(40.3, 30.1), Angle: 0.3}}
	s.physics = plugin.Add(ecs.NewECS(s.world), plugin.Config{})
	s.Scene = render.NewScene(s.physics, render.Options{NoBackground: true, Entities: func(*ldtk.Entity) bool { return true }})
	return s
}

func (s *stage) launch(level fixture.Level, ship ldtk.Ship) *ldtk.Instance {
	ship.ID = s.physics.ID
	instance := must(load(level)[0].SpawnShip(s.world, ldtk.Mapping{OtherEntities: ldtk.Sensor()}, ship))
	if problems := s.AddLevel(instance); problems != nil {
		s.Fatal(problems)
	}
	return instance
}

func (s *stage) shoot(alpha float64) *image.RGBA {
	return capture(func(screen *ebiten.Image) { s.Draw(screen, s.view, alpha) })
}

// want checks that the screen shows art in a body's axes, and nothing else.
func (s *stage) want(what string, pose render.Pose, art func(geom.Vec2) color.RGBA) {
	s.Helper()
	wantArt(s.T, what, s.shoot(1), s.view, func(at geom.Vec2) color.RGBA { return art(pose.ToLocal(at)) })
}

func (s *stage) edit(entity donburi.Entity, col, row int, tile components.Tile) {
	if err := components.Tilemap.Get(s.world.Entry(entity)).SetTile(col, row, tile); err != nil {
		s.Fatal(err)
	}
}

func tileset(pick func(render.Cell) int) *render.Tileset {
	return must(render.NewTileset(must(png.Decode(bytes.NewReader(fixture.Tileset().Data))), 16, pick))
}

// tilesetArt returns the colours of cells of a size, each with the tile that its digit names.
func tilesetArt(size float64, rows ...string) func(geom.Vec2) color.RGBA {
	return func(at geom.Vec2) color.RGBA {
		at = geom.V(math.Floor(at.X)+0.5, math.Floor(at.Y)+0.5).Scale(16 / size)
		x, y := int(math.Floor(at.X)), int(math.Floor(at.Y))
		if x < 0 || y < 0 || y/16 >= len(rows) || x/16 >= len(rows[0]) || rows[y/16][x/16] == '.' {
			return color.RGBA{}
		}
		return fixture.TileColor(int(rows[y/16][x/16]-'0'), x%16, y%16)
	}
}

func TestASceneDrawsASpinningShipBetweenTicks(t *testing.T) {
	s := newStage(t)
	s.launch(hull("A", "1111", "1111"), ldtk.Ship{Vel: geom.V(600, 0), Spin: 240, Kinematic: true})
	s.physics.Step()
	// It has turned 4 rad about its middle, so the short way round is backwards.
	art := hullArt("A", "1111", "1111")
	wantArt(t, "a quarter of the way", s.shoot(0.25), s.view, func(at geom.Vec2) color.RGBA {
		return art(render.Pose{Pos: geom.V(34.5, 16), Angle: 1}.ToLocal(at).Add(geom.V(32, 16)))
	})
}

func TestATilesetFollowsEditsAndTheirNeighbours(t *testing.T) {
	s := newStage(t)
	wide := strings.Repeat(".", 14)
	body := components.SpawnTilemap(s.world, geom.V(-220, 0), must(components.TilesFromText(16, wide+"###.", wide+"##.#"))).Entity()
	s.AddTilemap(body, tileset(func(c render.Cell) int {
		if c.Beside(1, 0).IsEmpty() {
			return 3
		}
		return c.Row
	}))
	pose := render.Pose{Pos: geom.V(-220+14*16, 0)}
	s.want("at first", pose, tilesetArt(16, "003.", "13.3"))
	s.edit(body, 16, 0, components.Tile{}) // its neighbour is in another chunk
	s.edit(body, 16, 1, components.SolidTile())
	s.want("edited", pose, tilesetArt(16, "03..", "1113"))
}

func TestADefaultTilesetTakesValuesAndScalesToTheCells(t *testing.T) {
	s := newStage(t)
	solid := components.SolidTile()
	legend := map[rune]components.Tile{'1': solid.WithValue(1), '2': solid.WithValue(2), '-': solid.WithValue(-1), '9': solid.WithValue(9)}
	body := components.SpawnTilemap(s.world, geom.Vec2{}, must(components.TilesFromLegend(32, legend, "12", "-1")), components.Angle)
	components.Angle.SetValue(body, -0.2)
	plain := func(rows ...string) func(geom.Vec2) color.RGBA {
		return func(at geom.Vec2) color.RGBA {
			if tilesetArt(32, rows...)(at).A == 0 {
				return color.RGBA{}
			}
			return color.RGBA{R: 0xb4, G: 0xbc, B: 0xcc, A: 0xff}
		}
	}
	s.want("with no art", render.Pose{Angle: -0.2}, plain("00", "00"))
	s.SetDefault(tileset(nil))
	s.want("with a default", render.Pose{Angle: -0.2}, tilesetArt(32, "12", ".1"))
	components.Tilemap.SetValue(body, must(components.TilesFromLegend(32, legend, "9")))
	s.want("past the last tile", render.Pose{Angle: -0.2}, plain("0"))

	s.AddTilemap(body.Entity(), tileset(func(render.Cell) int { return 3 }))
	s.want("with its own", render.Pose{Angle: -0.2}, tilesetArt(32, "3"))
	s.Forget(s.physics.ID(body.Entity()))
	s.want("with that forgotten", render.Pose{Angle: -0.2}, plain("0"))
}

func TestBadTilesetsAreRefused(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 64, 16))
	for _, size := range []int{0, -1, 17} {
		if _, err := render.NewTileset(picture, size, nil); err == nil || !strings.Contains(err.Error(), "64 by 16") {
			t.Errorf("size %d: the error is %v", size, err)
		}
	}
	if _, err := render.NewTileset(nil, 16, nil); err == nil {
		t.Error("a tileset needs no picture")
	}
}

func TestArtIsDrawnInTheOrderItWasAdded(t *testing.T) {
	s := newStage(t)
	var bodies [2]donburi.Entity
	for i := range bodies {
		bodies[i] = components.SpawnTilemap(s.world, geom.Vec2{}, must(components.TilesFromText(16, "#"))).Entity()
	}
	s.AddTilemap(bodies[1], tileset(func(render.Cell) int { return 1 }))
	s.AddTilemap(bodies[0], tileset(func(render.Cell) int { return 2 }))
	s.want("both", render.Pose{}, tilesetArt(16, "2"))
	s.world.Remove(bodies[0])
	s.want("the one that is left", render.Pose{}, tilesetArt(16, "1"))
}

func fitted(rows ...string) fixture.Level {
	level := hull("A", rows...)
	lamp := fixture.Entity{Name: "Lamp", X: 32, Y: 16, Set: fixture.Object{"__smartColor": "#ffff00"}}
	things := fixture.Layer{Name: "Things", Type: "Entities", Rows: level.Layers[0].Rows, Entities: []fixture.Entity{lamp}}
	level.Layers = slices.Insert(level.Layers, 0, things)
	return level
}

// A renderer paints entities into the level, so it shows where one should be for as long as it keeps its place.
func TestAMountedEntityIsDrawnInItsPlaceOnATurningShip(t *testing.T) {
	s := newStage(t)
	ship := s.launch(fitted("1111", "1..."), ldtk.Ship{Vel: geom.V(7, 3), Angle: 0.4, Spin: 2})
	painted := render.New(render.Options{NoBackground: true, Entities: func(*ldtk.Entity) bool { return true }})
	differing := func(r *render.Renderer, alpha float64) (count int) {
		got := s.shoot(alpha)
		want := capture(func(screen *ebiten.Image) { r.DrawView(screen, s.view, ship, s.Pose(ship.Body, alpha)) })
		for i := 0; i < len(got.Pix); i += 4 {
			if !bytes.Equal(got.Pix[i:i+4], want.Pix[i:i+4]) {
				count++
			}
		}
		return count
	}
	for tick := range 20 {
		s.physics.Step()
		alpha := float64(tick%5) / 4
		pose := s.Pose(ship.Body, alpha)
		s.view = render.View{Center: pose.ToWorld(geom.V(30, 20)), Zoom: 2.5, Angle: pose.Angle * float64(tick%2)}
		if count := differing(painted, alpha); count > 0 {
			t.Fatalf("on tick %d, %d pixels differ", tick, count)
		}
	}
	lamp := ship.Spawned(must(ship.Level.Entities())[0])
	m, pose := s.GeoM(window(), s.view, lamp.Entity(), 1, geom.V(-8, -8)), s.Pose(ship.Body, 1)
	if want := s.view.GeoM(window(), pose, geom.V(32, 16)); m != want {
		t.Errorf("a sprite of the game's is at %v, want %v", m, want)
	}

	if differing(newRenderer(), 1) == 0 {
		t.Error("the lamp was never drawn")
	}
	lamp.Remove()
	if count := differing(newRenderer(), 1); count > 0 {
		t.Errorf("a removed lamp leaves %d pixels", count)
	}
}
