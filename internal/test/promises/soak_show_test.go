package promises_test

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// A show is the soak's game. A busy level lasts throughout, and one act after another is put on beside it.
// The first round of acts is left alone, so that things settle and sleep. In the second everything is edited at random,
// which also throws the acts' bodies into the level. In the third, time changes as well.
//
// It keeps no state outside its world, so it can be rolled back, loaded and replayed.
type show struct {
	edited
	script
	history  *rollback.History
	mistaken *worldgen.Editor
	seen     census // nil while what happens does not count
}

type script struct {
	seed        uint64
	editedUntil uint64 // the tick from which the show's own meddling is the only edit
}

const (
	actTicks   = 120
	roundTicks = len(acts) * actTicks
	cycleTicks = 3 * roundTicks
	residents  = 8 // entities that stay in the level from one act to the next
)

var (
	stage   = geom.V(700, 0) // the top-left corner of each act
	inLevel = geom.R(32, 32, 400, 250)
)

func showScene(seed uint64) worldgen.Scene {
	s := worldgen.BusyJointed(seed)
	s.Config.Gravity, s.Config.Bounds = geom.V(0, 900), geom.R(-200, -300, 1400, 600)
	return s
}

func newShow(s worldgen.Scene, play script) *show {
	g := &show{edited: editorMaker(worldgen.NewJointEditor).build(s, play.seed), script: play}
	g.mistaken = worldgen.NewJointEditor(g.Physics, play.seed+1)
	g.Population, g.mistaken.Population = residents, residents
	platformer.Add(g.Physics)
	g.AddSystem(plugin.AfterPhysics, "Collect", func(*ecs.ECS) { g.collect() })
	g.history = rollback.New(g.Physics, rollback.Config{})
	return g
}

// cue is a tick's input.
type cue struct{ Mistaken bool }

// direct makes the changes for the coming tick. A mistaken cue makes others, as a wrong prediction does.
func (g *show) direct(c cue) {
	editor, stream := g.Editor, 1<<40+g.Tick()
	if c.Mistaken {
		editor, stream = g.mistaken, 1<<41+g.Tick()
	}
	r, now := worldgen.NewRand(g.seed, stream), int(g.Tick())
	act, round := acts[now%roundTicks/actTicks], now%cycleTicks/roundTicks
	if now%actTicks == 0 {
		g.clearStage(r)
		act.set(g, r)
	}
	if act.play != nil {
		act.play(g, r, now%actTicks)
	}
	g.steer(r)
	if round > 0 || c.Mistaken {
		if g.Tick() < g.editedUntil {
			editor.Edit()
		}
		if r.OneIn(30) {
			g.explode(r)
		}
		if r.OneIn(12) {
			g.meddle(r)
		}
	}
	if round == 2 && r.OneIn(3) {
		editor.ChangeTime(r)
	}
}

// clearStage removes the last act, and enough of the rest to leave the level its residents.
func (g *show) clearStage(r *worldgen.Rand) {
	worldgen.Must(0, g.SetTimeScale(1))
	var staying []*donburi.Entry
	for _, entity := range g.Entities()[1:] {
		if entry := g.entry(entity); components.Pos.Get(entry).X > stage.X-200 {
			entry.Remove()
		} else {
			staying = append(staying, entry)
		}
	}
	for len(staying) > residents-3 {
		i := r.Int(0, len(staying)-1)
		staying[i].Remove()
		staying = slices.Delete(staying, i, i+1)
	}
}

// put spawns a body, whose Pos is from the stage's corner.
func (g *show) put(b worldgen.Body) *donburi.Entry {
	b.Pos = b.Pos.Add(stage)
	return b.Spawn(g.ECS().World)
}

// having returns the entities with a component, oldest first, but for the level.
func (g *show) having(component donburi.IComponentType) (entries []*donburi.Entry) {
	for _, entity := range g.Entities()[1:] {
		if entry := g.entry(entity); entry.HasComponent(component) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// steer gives each character new input now and then, and less often an ability.
func (g *show) steer(r *worldgen.Rand) {
	if !r.OneIn(8) {
		return
	}
	for _, hero := range g.having(platformer.Input) {
		platformer.Input.SetValue(hero, platformer.InputData{Move: r.Vec(1), Jump: r.OneIn(3), Crouch: r.OneIn(4)})
		if r.OneIn(4) {
			platformer.Ability.SetValue(hero, platformer.AbilityData{
				Ticks: r.Float(1, 20), Takes: platformer.Controls(r.Int(1, 7)), Vel: r.Vec(400), Free: r.OneIn(3), Jump: r.OneIn(4),
				On: worldgen.Pick(r, 0, 0, g.ID(worldgen.Pick(r, g.Entities()...))),
			})
		}
	}
}

func (g *show) explode(r *worldgen.Rand) {
	bomb, _ := g.Body(worldgen.Pick(r, g.Entities()...))
	for _, blow := range g.Explode(nil, plugin.Explosion{
		Pos: bomb.Pos.Add(r.Vec(20)), Radius: r.Pixels(20, 120), Core: r.Pixels(0, 20), Impulse: r.Pixels(-100, 400), Shelter: r.OneIn(2), Aboard: bomb.Carrier,
	}) {
		g.seen.count("blast", blow.Impulse != geom.Vec2{})
	}
}

// meddle makes one of the changes that an editor does not.
func (g *show) meddle(r *worldgen.Rand) {
	entities := g.Entities()
	if len(entities) < 2 {
		return
	}
	entity := worldgen.Pick(r, entities[1:]...)
	switch entry := g.entry(entity); r.Int(0, 7) {
	case 0:
		worldgen.Set(components.Collider, r.General(20, 90).AsFluid(anyFluid(r))).Apply(entry, worldgen.BySetValue)
	case 1:
		worldgen.Set(components.Collider, withOneWayPart(r)).Apply(entry, worldgen.BySetValue)
	case 2:
		worldgen.Body{Pos: r.Point(inLevel)}.With(anyAttractor(r)).Spawn(g.ECS().World)
	case 3:
		g.Teleport(entity, r.Point(inLevel), r.Angle())
	case 4:
		g.PushOff(entity, r.Vec(200))
	case 5:
		entry.Remove()
	case 6:
		g.putLoose(r, r.Point(inLevel).Sub(stage))
	default:
		g.Wake(entity)
	}
}

// prize is the value of the tiles that have events of their own.
const prize = 5

// collect clears some of the prizes that were touched.
func (g *show) collect() {
	for _, e := range g.Events() {
		for _, piece := range [...]plugin.Piece{e.A, e.B} {
			began := e.Kind == plugin.SensorEntered || e.Kind == plugin.ContactBegan
			if began && piece.Tile && piece.Value == prize && g.Tick()%3 == 0 {
				worldgen.Must(0, components.Tilemap.Get(g.entry(piece.Entity)).SetTile(piece.Col, piece.Row, components.Tile{}))
				g.seen.count("prize collected", true)
			}
		}
	}
}
