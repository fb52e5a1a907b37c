package ldtk_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// lift is in the cell (2, 4), and goes 64 px right and then 48 px up.
func lift(more ...fixture.Field) fixture.Entity {
	path := fixture.Field{Name: "path", Type: "Array<Point>", JSON: `[{"cx":6,"cy":4},null,{"cx":6,"cy":1}]`}
	return fixture.Entity{Name: "Lift", X: 32, Y: 64, Fields: append(more, path)}
}

func shaft(entity fixture.Entity) fixture.Project {
	return cave(walls(append(slices.Repeat([]string{".........."}, 7), "1111111111")...), things(entity))
}

func lifting(route ldtk.Route) ldtk.Tracking {
	return ldtk.Tracking{Mapping: ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Lift": ldtk.MovingPlatform(route, components.Frozen)}}}
}

func liftGame(project fixture.Project, tracking ldtk.Tracking) *game {
	g := newGame(load(project), tracking)
	ldtk.AddPlatforms(g.physics)
	return g
}

// spawnLift returns the game and its platform.
func spawnLift(entity fixture.Entity, route ldtk.Route) (*game, *donburi.Entry) {
	g := liftGame(shaft(entity), lifting(route))
	must(g.Spawn(g.level("Cave")))
	return g, g.thing("Cave", "Lift")
}

func liftOffset(platform *donburi.Entry) geom.Vec2 {
	return components.Pos.Get(platform).Sub(geom.V(40, 72))
}

func TestAPlatformKeepsToItsTimetable(t *testing.T) {
	own := []fixture.Field{{Name: "Speed", Type: "Int", JSON: "32"}, {Name: "LOOP", Type: "Bool", JSON: "true"}, {Name: "pause", Type: "Float", JSON: "null"}}
	single := fixture.Entity{Name: "Lift", X: 32, Y: 64, Fields: []fixture.Field{{Name: "to", Type: "Point", JSON: `{"cx":2,"cy":2}`}}}
	idle := fixture.Entity{Name: "Lift", X: 32, Y: 64, Fields: []fixture.Field{{Name: "path", Type: "Array<Point>", JSON: `[]`}}}
	for _, test := range []struct {
		entity fixture.Entity
		route  ldtk.Route
		want   string // once a second
	}{
		{lift(), ldtk.Route{Speed: 32}, "32,0 64,0 64,-32 64,-32 64,0 32,0 0,0 32,0"},
		{lift(), ldtk.Route{Speed: 32, Loop: true}, "32,0 64,0 64,-32 51.2,-38.4 25.6,-19.2 0,0 32,0"},
		{lift(), ldtk.Route{Speed: 32, Pause: 1}, "0,0 32,0 64,0 64,0 64,-32 64,-48 64,-32 64,0 64,0 32,0 0,0 0,0"},
		{lift(), ldtk.Route{Speed: 32, Pause: 1, Express: true}, "0,0 32,0 64,0 64,-32 64,-48 64,-32 64,0 32,0 0,0 0,0"},
		{lift(own...), ldtk.Route{Speed: 5, Pause: 1, Express: true}, "0,0 32,0 64,0 64,-32 51.2,-38.4 25.6,-19.2 0,0 0,0"},
		{lift(), ldtk.Route{Speed: 0.01}, "0.01,0 0.02,0"},
		{single, ldtk.Route{Speed: 32, Points: "to"}, "0,-32 0,0 0,-32"},
		{idle, ldtk.Route{Speed: 32}, "0,0 0,0"},
	} {
		g, platform := spawnLift(test.entity, test.route)
		for second, text := range strings.Fields(test.want) {
			var want geom.Vec2
			must(fmt.Sscanf(text, "%g,%g", &want.X, &want.Y))
			g.run(60)
			if got := liftOffset(platform); got.Sub(want).Len() > 1e-6 {
				t.Errorf("%+v after %d s: at %v, want %v", test.route, second+1, got, want)
			}
		}
	}
}

func TestRidersNeverDrift(t *testing.T) {
	ships := map[string]*ldtk.Ship{"parked": nil, "flying": {Vel: geom.V(700, -300)}, "turning": {Vel: geom.V(100, 0), Angle: 0.7, Spin: 0.3, Kinematic: true}}
	for name, ship := range ships {
		for _, route := range []ldtk.Route{{Speed: 77}, {Speed: 130, Loop: true, Pause: 0.31}} {
			g := liftGame(shaft(lift()), lifting(route))
			platformer.Add(g.physics)
			site := ldtk.Site{}
			if ship == nil {
				must(g.Spawn(g.level("Cave")))
			} else {
				ship.Gravity, site.Angle = geom.V(0, 900), ship.Angle
				must(g.SpawnShip(g.level("Cave"), *ship))
			}
			platform := g.thing("Cave", "Lift")
			g.physics.Sync()
			start, _ := g.physics.Body(platform.Entity())
			riders := []*donburi.Entry{
				components.SpawnDynamic(g.world, site.ToWorld(geom.V(36, 61)), components.Box(6, 6)),
				platformer.Spawn(g.world, site.ToWorld(geom.V(44, 61)), components.Box(6, 6)),
			}
			for _, rider := range riders {
				components.Vel.SetValue(rider, start.Vel)
			}
			place := func(entry *donburi.Entry) geom.Vec2 {
				if b, _ := g.physics.Body(entry.Entity()); ship != nil {
					return b.LocalPos
				}
				return components.Pos.GetValue(entry)
			}
			components.Frozen.SetValue(platform, true)
			g.run(30)
			components.Frozen.SetValue(platform, false)
			seats := []geom.Vec2{place(riders[0]).Sub(place(platform)), place(riders[1]).Sub(place(platform))}
			drift, stray := 0.0, 0.0
			for range 1800 {
				g.physics.Step()
				for i, rider := range riders {
					drift = max(drift, place(rider).Sub(place(platform)).Sub(seats[i]).Len())
				}
				stray = max(stray, geom.R(40, 24, 104, 72).Clamp(place(platform)).Sub(place(platform)).Len())
			}
			if drift > 0.001 || stray > 1e-6 {
				t.Errorf("%s, %+v: a rider drifts by %v px, and the platform strays by %v", name, route, drift, stray)
			}
		}
	}
}

func TestAPlatformFollowsSimulatedTime(t *testing.T) {
	g, platform := spawnLift(lift(), ldtk.Route{Speed: 32, Pause: 0.5})
	scale, frozen := 1.0, false
	g.physics.AddSystem(plugin.Drive, "late", func(*ecs.ECS) { // after the platform has been steered
		check(g.physics.SetTimeScale(scale))
		components.Frozen.SetValue(platform, frozen)
	})
	for _, phase := range []struct {
		scale  float64
		frozen bool
		ticks  int
		want   float64
	}{{0.25, false, 240, 16}, {0, false, 30, 16}, {1, true, 30, 16}, {2, false, 15, 32}, {0.5, false, 60, 48}} {
		scale, frozen = phase.scale, phase.frozen
		g.run(phase.ticks)
		if got := liftOffset(platform); got.Sub(geom.V(phase.want, 0)).Len() > 1e-6 {
			t.Errorf("after %+v it is at %v", phase, got)
		}
	}
	if allocations := testing.AllocsPerRun(20, g.physics.Step); allocations != 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

func TestPlatformsRollBackStreamAndLoad(t *testing.T) {
	project := fixture.Project{}
	for i, name := range "ABCD" {
		project.Levels = append(project.Levels, room(string(name), 160*i, 0, shaft(lift()).Levels[0].Layers...))
	}
	for _, remember := range []bool{false, true} {
		tracking := lifting(ldtk.Route{Speed: 32})
		tracking.Remember = func(*ldtk.Level) bool { return remember }
		g := liftGame(project, tracking)
		id := g.physics.ID(g.newPlayer())
		sync := rollback.NewSyncTest(g.history, 4, func(room byte) {
			player, _ := g.physics.Entity(id)
			components.Pos.SetValue(g.world.Entry(player), middle(g.level(string(room))))
			check(g.Follow(player))
		})
		for _, room := range []byte(strings.Repeat("A", 30) + strings.Repeat("D", 20) + strings.Repeat("A", 30)) {
			check(sync.Step(room))
		}
		equal(t, "a remembered platform goes on from where it was", math.Round(liftOffset(g.thing("A", "Lift")).X), map[bool]float64{false: 16, true: 32}[remember])

		fresh := liftGame(project, tracking)
		check(fresh.history.Load(g.history.Snapshot()))
		g.run(200)
		fresh.run(200)
		equal(t, "the checksum of a loaded game", fresh.physics.Checksum(), g.physics.Checksum())
	}
}

func TestABadPlatformIsRefused(t *testing.T) {
	far := fixture.Field{Name: "far", Type: "Point", JSON: `{"cx":2000000000,"cy":0}`}
	for want, test := range map[string]struct {
		entity fixture.Entity
		route  ldtk.Route
	}{
		"Speed is 0":                {lift(), ldtk.Route{}},
		"Pause is NaN":              {lift(), ldtk.Route{Speed: 1, Pause: math.NaN()}},
		`"way"; there are: path`:    {lift(), ldtk.Route{Speed: 1, Points: "way"}},
		"needs a field of type":     {fixture.Entity{Name: "Lift"}, ldtk.Route{Speed: 1}},
		`"speed" is "fast"`:         {lift(fixture.Field{Name: "speed", Type: "String", JSON: `"fast"`}), ldtk.Route{Speed: 1}},
		"holds 7, which is no":      {lift(fixture.Field{Name: "to", Type: "Point", JSON: "7"}), ldtk.Route{Speed: 1}},
		"2^24 px from the platform": {lift(far), ldtk.Route{Speed: 1}},
	} {
		g := liftGame(shaft(test.entity), lifting(test.route))
		_, err := g.Spawn(g.level("Cave"))
		wantError(t, err, "Cave", `"Lift"`, want)
		equal(t, "the bodies left", g.count(components.Pos), 0)
	}
	_, err := firstLevel(shaft(lift())).Spawn(donburi.NewWorld(), lifting(ldtk.Route{Speed: 1}).Mapping)
	wantError(t, err, "call ldtk.AddPlatforms")
}

// Real projects have patrols and targets, with many pivots and sizes. Each serves as a platform's route.
func TestPlatformsVisitThePointsOfRealProjects(t *testing.T) {
	visited := 0
	fixture.EachProject(t, func(t *testing.T, dir, name string) {
		for _, level := range must(ldtk.Load(os.DirFS(dir), name)).Levels() {
			physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{ManualStep: true})
			ldtk.AddPlatforms(physics)
			left := map[*donburi.Entry][]geom.Rect{} // where each platform's centre has yet to be
			spawn := func(site ldtk.Site) (*donburi.Entry, error) {
				i := slices.IndexFunc(site.Fields, func(f ldtk.Field) bool { return strings.Contains(f.Type, "Point") })
				if i < 0 {
					return nil, nil
				}
				entry, err := ldtk.MovingPlatform(ldtk.Route{Speed: 1e5, Pause: 0.04})(site)
				for _, field := range append(site.Fields[i].Items(), site.Fields[i]) {
					if point, ok := field.Point(); ok {
						center := site.ToWorld(point).Sub(site.Pivot.Sub(geom.V(0.5, 0.5)).Mul(site.Size))
						left[entry] = append(left[entry], geom.Rect{Min: center, Max: center}.Grow(float64(site.Layer.GridSize)/2))
					}
				}
				return entry, err
			}
			must(level.Spawn(physics.ECS().World, ldtk.Mapping{OtherEntities: spawn}))
			for tick := 0; tick < 200 && len(left) > 0; tick++ {
				physics.Step()
				for entry, cells := range left {
					if cells[0].Contains(components.Pos.GetValue(entry)) {
						left[entry] = cells[1:]
						visited++
					}
					if len(left[entry]) == 0 {
						delete(left, entry)
					}
				}
			}
			equal(t, level.Name+": the platforms whose pivot missed a cell", len(left), 0)
		}
	})
	t.Log(visited, "points")
}

func TestAPlatformKeepsItsRouteInAFrozenShip(t *testing.T) {
	g := liftGame(shaft(lift()), lifting(ldtk.Route{Speed: 32}))
	ship := must(g.SpawnShip(g.level("Cave"), ldtk.Ship{Vel: geom.V(100, 0), With: []donburi.IComponentType{components.Frozen}}))
	for _, frozen := range []bool{false, true, false} {
		components.Frozen.SetValue(ship.Entry(), frozen)
		g.run(30)
	}
	near(t, "its place in the ship", liftOffset(g.thing("Cave", "Lift")).Sub(components.Pos.GetValue(ship.Entry())), geom.V(48, 0))
}
