package render_test

import (
	"bytes"
	"image"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
	"github.com/ballast/ballast/plugin/rollback"
)

// trackedStage is a stage whose scene is told only of its Levels.
type trackedStage struct {
	*stage
	project  *ldtk.Project
	tracking ldtk.Tracking
	levels   *ldtk.Levels
	history  *rollback.History
}

func newTrackedStage(t *testing.T, project *ldtk.Project, tracking ldtk.Tracking) *trackedStage {
	s := &trackedStage{stage: newStage(t), project: project, tracking: tracking}
	s.levels = ldtk.Track(s.physics, project, tracking)
	s.history = rollback.New(s.physics, rollback.Config{Window: 40})
	s.AddLevels(s.levels)
	return s
}

// reopened loads the game into a fresh one, which runs no tick.
func (s *trackedStage) reopened() *trackedStage {
	fresh := newTrackedStage(s.T, s.project, s.tracking)
	if err := fresh.history.Load(s.history.Snapshot()); err != nil {
		s.Fatal(err)
	}
	fresh.view = s.view
	return fresh
}

func (s *trackedStage) wantPicture(what string, want *image.RGBA) {
	s.Helper()
	before := s.physics.Checksum()
	if got := s.shoot(1); !bytes.Equal(got.Pix, want.Pix) || s.physics.Checksum() != before {
		s.Errorf("%s: the picture differs, or drawing changed the world", what)
	}
}

// untracked returns the picture of some levels that are spawned and added by hand.
func (s *trackedStage) untracked(levels ...*ldtk.Level) *image.RGBA {
	plain := newStage(s.T)
	plain.view = s.view
	for _, level := range levels {
		plain.AddLevel(must(level.Spawn(plain.world, s.tracking.Mapping)))
	}
	plain.physics.Sync()
	return plain.shoot(1)
}

func shed(name string, x int) fixture.Level {
	level := hull(name, "1,,1", "1111")
	level.X = x
	level.Layers = append([]fixture.Layer{{Name: "Things", Type: "Entities", Rows: []string{"....", "...."}, Entities: []fixture.Entity{
		{Name: "Coin", X: 16, Set: fixture.Object{"__smartColor": "#ff00ff"}},
	}}}, level.Layers...)
	return level
}

func TestASceneDrawsTheLevelsThatAreInPlay(t *testing.T) {
	sheds := load(shed("A", 0), shed("B", 65), shed("C", 130))
	s := newTrackedStage(t, sheds[0].World.Project, ldtk.Tracking{
		Mapping: ldtk.Mapping{OtherEntities: ldtk.Sensor()}, Remember: func(l *ldtk.Level) bool { return l.Name == "A" },
	})
	s.view = render.View{Center: geom.V(97, 16), Zoom: 0.5}
	s.run(1, s.history)
	for _, level := range sheds[1:] { // each gets the same ids
		must(s.levels.Enter(level))
		s.run(1, s.history)
		s.wantPicture(level.Name, s.untracked(level))
		s.restore(s.history, 1)
	}
	s.wantPicture("none", s.untracked())

	a, coin := must(s.levels.Enter(sheds[0])), must(sheds[0].Entities())[0]
	s.run(1, s.history)
	whole := s.shoot(1)
	must(s.levels.Enter(sheds[2]))
	s.run(1, s.history)
	s.wantPicture("with A dormant", s.untracked(sheds[2]))
	s.reopened().wantPicture("loaded with A dormant", s.untracked(sheds[2]))

	s.levels.Release(a.Spawned(coin).Entity())
	s.run(1, s.history)
	at := s.view.ToScreen(whole.Rect, geom.V(24, 8))
	x, y := int(at.X), int(at.Y)
	if c := s.reopened().shoot(1).RGBAAt(x, y); c.A == 0 || c.R != c.A || c.G != 0 {
		t.Errorf("a released coin, with no level behind it, is drawn as %v", c)
	}

	must(s.levels.Enter(sheds[0]))
	s.run(1, s.history)
	s.wantPicture("back in A", whole)
	a.Spawned(coin).Remove()
	collected := s.shoot(1)
	if collected.RGBAAt(x, y) == whole.RGBAAt(x, y) {
		t.Error("a collected coin is still drawn")
	}
	s.reopened().wantPicture("loaded with the coin collected", collected)
}

func TestALoadedGameDrawsThePiecesOfAShipThatIsGone(t *testing.T) {
	rows := []string{"111.111", "1,,.,,1", "1111111"}
	level := load(hull("A", rows...))[0]
	s := newTrackedStage(t, level.World.Project, ldtk.Tracking{})
	ship := must(s.levels.SpawnShip(level, ldtk.Ship{Angle: 0.1, Spin: 1.5}))
	s.run(1, s.history)
	s.reopened().want("whole", s.Pose(ship.Body, 1), hullArt("A", rows...))

	s.edit(ship.Body, 3, 2, components.Tile{})
	pieces := must(assembly.Split(s.physics, ship.Body))
	s.run(5, s.history)
	s.reopened().wantPicture("split", s.shoot(1))
	ship.Remove()
	s.run(1, s.history)
	s.reopened().want("the piece", s.sourcePose(pieces[1]), hullArt("A", "....111", "....,,1", "....111"))

	s.world.Remove(pieces[1].Entity)
	s.levels.Clear()
	for in := range s.levels.All() {
		t.Errorf("%v is still on record", in.Level)
	}
}

func TestASavedGameWithAStreamHasItsFourLevelsDrawn(t *testing.T) {
	needGame(t)
	project := must(ldtk.LoadFile(filepath.Join(fixture.Corpus(t), "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk")))
	first, bottom := geom.V(400, 150), geom.V(300, 450)
	players := donburi.NewQuery(filter.Contains(components.Kinematic))
	// roundTrip leaves the first level and returns, under the sync test.
	roundTrip := func(s *trackedStage) {
		var goal geom.Vec2
		s.physics.AddSystem(plugin.AfterPhysics, "levels", func(*ecs.ECS) {
			player, _ := players.First(s.world)
			components.Pos.SetValue(player, goal)
			if err := s.levels.Follow(player.Entity()); err != nil {
				t.Fatal(err)
			}
		})
		test := rollback.NewSyncTest(s.history, 4, func(pos geom.Vec2) { goal = pos })
		for _, pos := range []geom.Vec2{first, first, bottom, bottom, first, first} {
			if err := test.Step(pos); err != nil {
				t.Fatal(err)
			}
		}
	}
	wantFour := func(what string, s *trackedStage) {
		if n := donburi.NewQuery(filter.Contains(components.Tilemap)).Count(s.world); n != 4 || len(s.levels.Instances()) != 4 {
			t.Errorf("%s: %d tilemaps and %d levels", what, n, len(s.levels.Instances()))
		}
		for _, level := range project.Levels() {
			sum := level.Bounds.Min.Add(level.Bounds.Max)
			view := render.View{Center: geom.V(float64(sum.X/2), float64(sum.Y/2))}
			scene := render.NewScene(s.physics, render.Options{})
			scene.AddLevels(s.levels)
			got := capture(func(screen *ebiten.Image) { scene.Draw(screen, view, 1) })
			want := capture(func(screen *ebiten.Image) {
				render.New(render.Options{}).Draw(screen, render.Camera{Center: view.Center}, spawn(level))
			})
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Errorf("%s: %v is not drawn as the file has it: %v", what, level, scene.Problems())
			}
		}
	}
	saved := newTrackedStage(t, project, ldtk.Tracking{Mapping: ldtk.Mapping{OtherEntities: ldtk.Sensor()}})
	components.SpawnKinematic(saved.world, first, geom.Vec2{}, components.Box(8, 8).AsSensor())
	roundTrip(saved)
	loaded := saved.reopened()
	wantFour("loaded", loaded)
	roundTrip(loaded)
	wantFour("after another round trip", loaded)
}

func TestASceneNamesAMissingImageOnce(t *testing.T) {
	project := must(ldtk.Load(fixture.Project{Levels: []fixture.Level{shed("A", 0), shed("B", 64)}}.FS(), fixture.File))
	s := newTrackedStage(t, project, ldtk.Tracking{})
	must(s.levels.Enter(project.Levels()[0]))
	if s.shoot(1); len(s.Problems()) != 1 {
		t.Errorf("the problems are %v", s.Problems())
	}
}
