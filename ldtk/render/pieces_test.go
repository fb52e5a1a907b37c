package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/rollback"
)

type art = func(geom.Vec2) color.RGBA

// placed returns art as the world has it.
func placed(pose render.Pose, a art) art {
	return func(at geom.Vec2) color.RGBA { return a(pose.ToLocal(at)) }
}

// stacked returns the first art that has something at a point.
func stacked(arts ...art) art {
	return func(at geom.Vec2) (c color.RGBA) {
		for _, a := range arts {
			if c = a(at); c.A != 0 {
				break
			}
		}
		return c
	}
}

// sourcePose returns where the origin of a piece's source would be.
func (s *stage) sourcePose(piece assembly.Placement) render.Pose {
	pose := s.Pose(piece.Entity, 1)
	return render.Pose{Pos: pose.ToWorld(piece.Shift), Angle: pose.Angle + float64(piece.Turns)*math.Pi/2}
}

func (s *stage) run(ticks int, history *rollback.History) {
	for range ticks {
		s.physics.Step()
		history.Save()
	}
}

func (s *stage) restore(history *rollback.History, tick uint64) {
	if err := history.Restore(tick); err != nil {
		s.Fatal(err)
	}
}

func TestPiecesKeepTheirArtAndTheirBackWallsThroughRollback(t *testing.T) {
	s := newStage(t)
	rows := []string{"111.111", "1,,.,,1", "1111111"}
	ship := s.launch(hull("A", rows...), ldtk.Ship{Angle: 0.1, Spin: 1.5})
	s.view.Center = geom.V(56.3, 30.1)
	history := rollback.New(s.physics, rollback.Config{Window: 40})
	s.run(1, history)
	s.want("whole", s.Pose(ship.Body, 1), hullArt("A", rows...))

	var saved []byte
	var picture *image.RGBA
	for _, round := range []string{"split", "split again after a rollback"} {
		s.edit(ship.Body, 3, 2, components.Tile{})
		pieces := must(assembly.Split(s.physics, ship.Body))
		s.want("cut", s.Pose(ship.Body, 1), hullArt("A", "111.111", "1,,.,,1", "111.111"))
		s.run(20, history)
		halves := stacked(
			placed(s.sourcePose(pieces[0]), hullArt("A", "111....", "1,,....", "111....")),
			placed(s.sourcePose(pieces[1]), hullArt("A", "....111", "....,,1", "....111")))
		s.want(round, render.Pose{}, halves)

		saved, picture = history.Snapshot(), s.shoot(1)
		s.restore(history, 1)
		s.want("rolled back", s.Pose(ship.Body, 1), hullArt("A", rows...))
	}

	other := newStage(t)
	other.view = s.view
	other.launch(hull("A", rows...), ldtk.Ship{})
	if err := rollback.New(other.physics, rollback.Config{}).Load(saved); err != nil {
		t.Fatal(err)
	}
	wantSame(t, "loaded into another world", other.shoot(1), picture)
}

// The module is turned by a quarter, is of another material, and one of its tiles goes where the ship has a back wall.
func TestAWeldedModuleKeepsItsArtThroughRollbackAndAnotherSplit(t *testing.T) {
	s := newStage(t)
	shipRows, moduleRows := []string{"111", "11,"}, []string{"111.", "1,.."}
	shipPose := render.Pose{Pos: geom.V(10, -10), Angle: 0.2}
	inShip := render.Pose{Pos: geom.V(48, 16), Angle: math.Pi / 2}
	modulePose := render.Pose{Pos: shipPose.ToWorld(geom.V(64, 16)), Angle: shipPose.Angle + inShip.Angle}
	ship := s.launch(hull("A", shipRows...), ldtk.Ship{Pos: shipPose.Pos, Angle: shipPose.Angle, Kinematic: true})
	module := s.launch(hull("BB", moduleRows...), ldtk.Ship{
		Pos: modulePose.Pos, Angle: modulePose.Angle, Kinematic: true, With: []donburi.IComponentType{components.Material},
	})
	components.Material.SetValue(module.Entry(), components.Steel())
	id, history := s.physics.ID(module.Body), rollback.New(s.physics, rollback.Config{})
	s.run(1, history)
	both := stacked(placed(modulePose, hullArt("BB", moduleRows...)), placed(shipPose, hullArt("A", shipRows...)))

	for _, round := range []string{"welded", "welded again after a rollback"} {
		s.restore(history, 1)
		entity, _ := s.physics.Entity(id)
		s.view.Angle = 0.3
		s.want("apart", render.Pose{}, both)
		must(assembly.Weld(s.physics, ship.Body, entity))
		s.run(2, history)
		s.want(round, render.Pose{}, both)
	}

	// The module's tiles are at (3, 1), (3, 2), (3, 3) and (2, 1).
	s.edit(ship.Body, 3, 2, components.Tile{})
	pieces := must(assembly.Split(s.physics, ship.Body))
	components.Pos.Get(s.world.Entry(pieces[1].Entity)).X += 20
	s.run(1, history)
	moved := render.Pose{Pos: modulePose.Pos.Add(geom.V(20, 0)), Angle: modulePose.Angle}
	s.want("split", render.Pose{}, stacked(placed(moved, hullArt("BB", "..1", "...")),
		placed(modulePose, hullArt("BB", "1..", "1,.")), placed(shipPose, hullArt("A", shipRows...))))
}

func TestPiecesOfATilemapMadeInCodeKeepTheirTileset(t *testing.T) {
	s := newStage(t)
	byColumn := func(first int) *render.Tileset {
		return tileset(func(c render.Cell) int { return (first + c.Col) % 4 })
	}
	ship := components.SpawnTilemap(s.world, geom.Vec2{}, must(components.TilesFromText(16, "###")), components.Vel).Entity()
	module := components.SpawnTilemap(s.world, geom.V(48, 0), must(components.TilesFromText(16, "##")), components.Vel).Entity()
	s.AddTilemap(ship, byColumn(0))
	s.SetDefault(byColumn(1))
	must(assembly.Weld(s.physics, ship, module))
	s.want("welded", render.Pose{}, tilesetArt(16, "01212"))
	s.edit(ship, 1, 0, components.Tile{})
	must(assembly.Split(s.physics, ship))
	s.want("split", render.Pose{}, tilesetArt(16, "0.212"))
}

func TestATileBuiltOnAGrownGridLooksLikeTheLevels(t *testing.T) {
	s := newStage(t)
	ship := s.launch(hull("A", "11"), ldtk.Ship{})
	if err := components.Tilemap.Get(ship.Entry()).Grow(2, 1, 0, 0); err != nil {
		t.Fatal(err)
	}
	s.want("grown", render.Pose{}, hullArt("A", "11"))
	s.edit(ship.Body, 1, 1, components.SolidTile())
	s.want("built on", render.Pose{}, stacked(hullArt("A", "11"), placed(render.Pose{Pos: geom.V(-16, 0)}, hullArt("A", "1"))))
}

// The far half's back wall lies beyond its grid, which is cut to its tiles.
func TestAPieceOfAPieceKeepsTheArtBeyondItsGrid(t *testing.T) {
	s := newStage(t)
	ship := s.launch(hull("A", "11111111,", "111.....,"), ldtk.Ship{})
	s.view.Center.X = 70
	s.edit(ship.Body, 3, 0, components.Tile{})
	half := must(assembly.Split(s.physics, ship.Body))[1].Entity
	s.edit(half, 1, 0, components.Tile{})
	if pieces := must(assembly.Split(s.physics, half)); len(pieces) != 2 {
		t.Fatalf("there are %d pieces", len(pieces))
	}
	s.want("in three", render.Pose{}, hullArt("A", "111.1.11,", "111.....,"))
}

// Its cells are half the size, so it stays a grid of its own, which is the ship's second.
func TestEditsToAWeldedGridOfAnotherSizeShow(t *testing.T) {
	s := newStage(t)
	small := fixture.Level{Name: "B", Layers: []fixture.Layer{{Name: "Walls", Values: []string{"wall"}, Rows: []string{"111"}, Grid: 8}}}
	ship, module := s.launch(hull("A", "11"), ldtk.Ship{}), s.launch(small, ldtk.Ship{Pos: geom.V(32, 0)})
	before := s.shoot(1)
	must(assembly.Weld(s.physics, ship.Body, module.Body))
	wantSame(t, "welded", s.shoot(1), before)

	tilemap := components.Tilemap.Get(ship.Entry())
	grid := tilemap.Grid(1)
	if err := grid.SetTile(2, 0, components.Tile{}); err != nil {
		t.Fatal(err)
	}
	tilemap.SetGrid(1, grid)
	s.want("dug", render.Pose{}, stacked(hullArt("A", "11"), func(at geom.Vec2) (c color.RGBA) {
		if geom.R(32, 0, 48, 8).Contains(at) {
			c = color.RGBA{R: 0xff, G: 0x80, A: 0xff}
		}
		return c
	}))
}

func wantSame(t *testing.T, what string, got, want *image.RGBA) {
	t.Helper()
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("%s: the picture is different", what)
	}
}
