package game_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

func exploreOurShips(t *testing.T, level string) (x *game.Explorer, file string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, assets.FS); err != nil {
		t.Fatal(err)
	}
	file = filepath.Join(folder, assets.Project)
	x, err := game.Explore(file, level)
	if err != nil {
		t.Fatal(err)
	}
	hold(x.World, game.Input{}, 10)
	return x, file
}

func state(x *game.Explorer) *platformer.StateData { return platformer.State.Get(x.Entry(x.Crew[0])) }

func TestExplorerReloadsAndOutlivesABrokenSave(t *testing.T) {
	x, file := exploreOurShips(t, "Outpost")
	original, _ := assets.FS.ReadFile(assets.Project)
	save := func(data []byte) bool {
		t.Helper()
		if err := os.WriteFile(file, data, 0o644); err != nil {
			t.Fatal(err)
		}
		reloaded := x.Reload()
		hold(x.World, game.Input{}, 10)
		return reloaded
	}
	pos := x.Pos(x.Crew[0])
	if x.Reload() {
		t.Error("it reloaded with no save")
	}
	if save(original[:len(original)/2]) || x.Trouble == nil || !strings.Contains(x.Trouble.Error(), assets.Project) {
		t.Errorf("after a broken save the trouble is %v", x.Trouble)
	}
	if !save(bytes.ReplaceAll(original, []byte(`"Outpost"`), []byte(`"Harbour Town"`))) || x.Trouble != nil || x.Level().Level.Name != "Harbour Town" {
		t.Errorf("after a renaming the level is %v, and the trouble is %v", x.Level().Level, x.Trouble)
	}
	if now := x.Pos(x.Crew[0]); now != pos || !state(x).Grounded {
		t.Errorf("the player went from %v to %v", pos, now)
	}
}

func TestExplorerIsSavedWithItsLevels(t *testing.T) {
	saved, _ := exploreOurShips(t, "Outpost")
	x, _ := exploreOurShips(t, "Hauler")
	if err := rollback.New(x.Physics, rollback.Config{}).Load(rollback.New(saved.Physics, rollback.Config{}).Snapshot()); err != nil {
		t.Fatal(err)
	}
	x.Crew = saved.Crew
	if hold(x.World, game.Input{}, 10); x.Level().Level.Name != "Outpost" || len(x.Levels) != len(saved.Levels) {
		t.Errorf("it is in %v, with %d levels", x.Level().Level, len(x.Levels))
	}
}

func TestExplorerStartsAgainAfterAFall(t *testing.T) {
	x, _ := exploreOurShips(t, "")
	start := x.Pos(x.Crew[0])
	teleport(x.World, x.Crew[0], geom.V(-100, 0))
	if hold(x.World, game.Input{}, 120); x.Pos(x.Crew[0]) != start {
		t.Errorf("the player is at %v, not %v", x.Pos(x.Crew[0]), start)
	}
}

func TestExplorerWalksUpWhenTopDown(t *testing.T) {
	x, _ := exploreOurShips(t, "")
	start := x.Pos(x.Crew[0])
	x.SetTopDown(true)
	if hold(x.World, game.Input{Y: -1}, 20); state(x).Mode != platformer.TopDown || x.Pos(x.Crew[0]).Y > start.Y-20 {
		t.Errorf("the player went from %v to %v, in mode %v", start, x.Pos(x.Crew[0]), state(x).Mode)
	}
}

func TestEveryCorpusProjectCanBeExplored(t *testing.T) {
	corpus := os.Getenv("BALLAST_LDTK_CORPUS")
	if corpus == "" || testing.Short() {
		t.Skip("it needs BALLAST_LDTK_CORPUS, and is long")
	}
	explored := 0
	err := filepath.WalkDir(corpus, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".ldtk" {
			return err
		}
		x, err := game.Explore(file, "")
		if err != nil {
			t.Error(err)
			return nil
		}
		x.Controls = func(player int) game.Input { return game.Drill(player, x.Physics.Tick()) }
		for range 400 {
			x.Physics.Step()
		}
		if faults := x.Physics.Faults(); len(faults) > 0 || x.Trouble != nil {
			t.Errorf("%s: faults %v, trouble %v", file, faults, x.Trouble)
		}
		explored++
		return nil
	})
	if err != nil || explored == 0 {
		t.Fatalf("explored %d projects: %v", explored, err)
	}
}
