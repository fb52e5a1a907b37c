package game

import (
	"fmt"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// fallLimit is how far outside every level the player may go before starting again, in px.
const fallLimit = 200

// Explorer is one player in anyone's LDtk project. Levels come and go as the player crosses between them.
type Explorer struct {
	*World
	levels  *ldtk.Levels
	Trouble error // why a save or a neighbouring level could not be loaded

	watcher *ldtk.Watcher
	size    geom.Vec2 // the player's
	topDown bool
}

// Explore loads a project from disk, and drops a player into the level with the given name or, with none, into the
// level that has a start.
func Explore(file, levelName string) (*Explorer, error) {
	project, err := ldtk.LoadFile(file)
	if err != nil {
		return nil, err
	}
	var level *ldtk.Level
	if levelName == "" {
		level, err = project.StartLevel()
	} else {
		level, err = project.Level(levelName)
	}
	if err != nil {
		return nil, err
	}

	x := &Explorer{World: newWorld(geom.V(0, deckGravity)), watcher: project.Watch()}
	x.levels = ldtk.Track(x.Physics, project, ldtk.Tracking{Mapping: anyProject()})
	first, err := x.levels.Enter(level)
	if err != nil {
		return nil, err
	}

	scale := suitScale(first)
	x.size = geom.V(SuitWidth, SuitHeight).Scale(scale)
	start, ok := first.Start(x.size)
	if !ok {
		return nil, fmt.Errorf("%s: level %s has no room for a player", file, level)
	}
	x.spawnAstronaut(start, x.size, scaledTuning(scale))
	if _, err := x.levels.Enter(level, x.player()); err != nil {
		return nil, err
	}
	x.SetTopDown(strings.Contains(strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(file)), "topdown"))
	x.Physics.AddSystem(plugin.AfterPhysics, "levels", x.followPlayer)
	rollback.AfterRestore(x.Physics, func(bool) { x.listLevels() })
	x.listLevels()
	return x, nil
}

func (x *Explorer) listLevels() { x.Levels = x.levels.Instances() }

func anyProject() ldtk.Mapping {
	return ldtk.Mapping{Tiles: []ldtk.Rule{
		{Like: "ladder ladders rope vine", Tile: components.SolidTile().AsSensor().WithValue(ladder)},
	}}
}

// suitScale makes the player one tile tall.
func suitScale(level *ldtk.Instance) float64 {
	if len(level.Layers) == 0 {
		return 1
	}
	return min(max(level.Tilemap.Grid(0).TileSize()/SuitHeight, 0.5), 16)
}

func scaledTuning(scale float64) platformer.Tuning {
	t := crewTuning()
	t.InSpace, t.AirJumps = platformer.TopDown, 1 // the level was made for someone else's jump
	for _, length := range []*float64{
		&t.RunSpeed, &t.RunAccel, &t.RunBrake, &t.AirAccel, &t.AirBrake, &t.JumpHeight, &t.ApexSpeed, &t.FallSpeed,
		&t.SnapDistance, &t.StepHeight, &t.CornerCorrection, &t.CrouchHeight, &t.CrouchSpeed, &t.ClimbSpeed,
	} {
		*length = float64(*length * scale)
	}
	return t
}

// Level returns the level that the player is in.
func (x *Explorer) Level() *ldtk.Instance { return x.levels.Current(x.player()) }

func (x *Explorer) player() donburi.Entity { return x.Entry(x.Crew[0]).Entity() }

// TopDown reports whether the level is played from above. At first that goes by the file's name.
func (x *Explorer) TopDown() bool { return x.topDown }

// SetTopDown turns gravity off or on.
func (x *Explorer) SetTopDown(topDown bool) {
	x.topDown = topDown
	scale := 1.0
	if topDown {
		scale = 0
	}
	components.GravityScale.SetValue(x.Entry(x.Crew[0]), scale)
}

// Reload swaps in the project if it has been saved since the last call, and reports whether it did. A broken save
// leaves the old levels in place, and sets Trouble.
func (x *Explorer) Reload() bool {
	project, err := x.watcher.Poll()
	if project == nil && err == nil {
		return false
	}
	if err == nil {
		err = x.enter(project)
	}
	x.Trouble = err
	return err == nil
}

func (x *Explorer) enter(project *ldtk.Project) error {
	old := x.Level().Level
	level, err := project.Level(old.String())
	if err != nil { // it was renamed or deleted
		if level, err = project.Level(old.IID); err != nil {
			level, err = project.StartLevel()
		}
	}
	if err != nil {
		return err
	}
	// If the player's level is gone, a reload leaves it in none. So first be sure that the next can be entered.
	for _, near := range append(level.Neighbours(), level) {
		if _, err := near.Collision(anyProject()); err != nil {
			return err
		}
	}
	if err := x.levels.Reload(project); err != nil {
		return err
	}
	if _, err := x.levels.Enter(level, x.player()); err != nil {
		return err
	}
	x.listLevels()
	x.Physics.Sync()
	player := x.Entry(x.Crew[0])
	if walls := x.Physics.Overlap(nil, components.Collider.GetValue(player), x.Pos(x.Crew[0]), plugin.Filter{As: player.Entity(), SkipOneWay: true}); len(walls) > 0 {
		x.restart()
	}
	return nil
}

func (x *Explorer) followPlayer(*ecs.ECS) {
	pos := x.Pos(x.Crew[0])
	if err := x.levels.Follow(x.player()); err != nil {
		x.Trouble = err
	}
	x.listLevels()
	b := x.Level().Level.Bounds
	if !geom.R(float64(b.Min.X), float64(b.Min.Y), float64(b.Max.X), float64(b.Max.Y)).Grow(fallLimit).Contains(pos) {
		x.restart()
	}
}

func (x *Explorer) restart() {
	if start, ok := x.Level().Start(x.size); ok {
		components.Pos.SetValue(x.Entry(x.Crew[0]), start)
		components.Vel.SetValue(x.Entry(x.Crew[0]), geom.Vec2{})
	}
}
