package plugin_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A test describes a scene once, in its own coordinates: 16 px tiles, y down,
// and a floor whose top is at floorY. A view maps that into the world.
const (
	floorY    = 160.0
	tolerance = 0.01
	dt        = 1.0 / 60
)

var (
	sideOn  = plugin.Config{Gravity: geom.V(0, 900)}
	topDown = plugin.Config{}

	zero  = geom.Vec2{}
	up    = geom.V(0, -1)
	down  = geom.V(0, 1)
	left  = geom.V(-1, 0)
	right = geom.V(1, 0)
)

// view is a way to place a scene that must not change how it plays.
type view struct {
	name       string
	scale      geom.Vec2 // negative to mirror
	origin     geom.Vec2
	drift      geom.Vec2 // the velocity of the whole scene
	aboard     bool      // the scenery is mounted on a ship, whose frame holds the rest
	thrust     geom.Vec2 // that ship's acceleration, which makes it dynamic
	tilt, spin float64   // of that ship
}

var (
	plain      = view{name: "plain", scale: geom.V(1, 1)}
	stillViews = []view{
		plain,
		{name: "mirrored", scale: geom.V(-1, 1)},
		{name: "upside down", scale: geom.V(1, -1)},
		{name: "far", scale: geom.V(1, 1), origin: geom.V(1e6, -1e6)},
		{name: "far and small", scale: geom.V(-0.5, 0.5), origin: geom.V(-1e6, 1e6)},
		{name: "large", scale: geom.V(3, 3), origin: geom.V(0.3, 0.7)},
	}
	// In these, "at rest" means something, as sleep, drag and locks need.
	framedViews = append(slices.Clone(stillViews),
		view{name: "aboard", scale: geom.V(1, 1), drift: geom.V(3000, -3000), aboard: true},
		view{name: "under thrust", scale: geom.V(1, 1), drift: geom.V(-100, 40), aboard: true, thrust: geom.V(500, 200)},
	)
	allViews = append(slices.Clone(framedViews), view{name: "drifting", scale: geom.V(1, 1), drift: geom.V(600, -120)})
	// For a test that reads and writes its bodies only by the scene's methods, and gives them no angle.
	turningViews = append(slices.Clone(allViews), view{name: "turning", scale: geom.V(1, 1), drift: geom.V(100, -40), aboard: true, tilt: 37 * math.Pi / 180, spin: 2})
)

func everywhere(t *testing.T, config plugin.Config, test func(*scene)) {
	t.Helper()
	inViews(t, allViews, config, test)
}

// atAnyAngle runs a test everywhere, and inside a turning ship.
func atAnyAngle(t *testing.T, config plugin.Config, test func(*scene)) {
	t.Helper()
	inViews(t, turningViews, config, test)
}

func inViews(t *testing.T, views []view, config plugin.Config, test func(*scene)) {
	t.Helper()
	if testing.Short() {
		views = []view{views[1], views[len(views)-1]}
	}
	for _, v := range views {
		t.Run(v.name, func(t *testing.T) { test(v.scene(t, config)) })
	}
}

// each runs a subtest for each value.
func each[T any](t *testing.T, values []T, test func(*testing.T, T)) {
	t.Helper()
	for _, value := range values {
		t.Run(fmt.Sprint(value), func(t *testing.T) { test(t, value) })
	}
}

// eachCase runs a subtest for each named case.
func eachCase[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	t.Helper()
	for name, value := range cases {
		t.Run(name, func(t *testing.T) { test(t, value) })
	}
}

// shape makes a collider of a given size.
type shape func(width, height float64) components.ColliderData

var (
	box   shape = components.Box
	round shape = components.Capsule // a circle, where the sides are equal

	bothShapes = map[string]shape{"box": box, "round": round}
)

func sensor(width, height float64) components.ColliderData { return box(width, height).AsSensor() }

// everyShape runs a test everywhere, with boxes and with circles or capsules.
func everyShape(t *testing.T, config plugin.Config, test func(*scene, shape)) {
	t.Helper()
	eachCase(t, bothShapes, func(t *testing.T, form shape) {
		everywhere(t, config, func(s *scene) { test(s, form) })
	})
}

// everyShapeAtAnyAngle is everyShape, and inside a turning ship.
func everyShapeAtAnyAngle(t *testing.T, config plugin.Config, test func(*scene, shape)) {
	t.Helper()
	eachCase(t, bothShapes, func(t *testing.T, form shape) {
		atAnyAngle(t, config, func(s *scene) { test(s, form) })
	})
}

// scene is a world under test. Each step checks that events pair up and that nothing is set aside.
type scene struct {
	*testing.T
	view
	world   donburi.World
	physics *plugin.Physics
	carrier *donburi.Entry // of a scene that is aboard
	log     []event
	open    map[meeting]int

	expectFaults bool
}

type event struct {
	plugin.Event
	tick int
}

type meeting struct {
	a, b   components.ID
	sensor bool
}

func newScene(t *testing.T, config plugin.Config) *scene { return plain.scene(t, config) }

func (v view) scene(t *testing.T, config plugin.Config) *scene {
	s := &scene{T: t, view: v, world: donburi.NewWorld(), open: map[meeting]int{}}
	config.Gravity = config.Gravity.Mul(v.scale)
	if v.aboard {
		const mass = 1e12
		s.carrier = components.SpawnDynamic(s.world, v.origin, box(1, 1).Moved(geom.V(0, -1e5)),
			components.Frame, components.Mass, components.Force)
		components.Frame.SetValue(s.carrier, components.FrameData{Area: geom.Rect{}.Grow(5e4), Gravity: config.Gravity, Priority: -1})
		components.Vel.SetValue(s.carrier, v.drift)
		components.Mass.SetValue(s.carrier, mass)
		components.Force.SetValue(s.carrier, v.thrust.Scale(mass))
		if config.Gravity = zero; v.thrust.IsZero() {
			s.carrier.AddComponent(components.Kinematic)
		}
		if v.spin != 0 {
			components.Collider.SetValue(s.carrier, box(1, 1)) // so that it turns about the scene's origin
			donburi.Add(s.carrier, components.Layers, &components.LayersData{})
			donburi.Add(s.carrier, components.Angle, &v.tilt)
			donburi.Add(s.carrier, components.Spin, &v.spin)
		}
	}
	s.physics = plugin.Add(ecs.NewECS(s.world), config)
	return s
}

func (s *scene) tick() int { return int(s.physics.Tick()) }

// run steps, and calls each function after every tick.
func (s *scene) run(ticks int, after ...func()) {
	s.Helper()
	for range ticks {
		s.physics.ECS().Update()
		s.record()
		for _, check := range after {
			check()
		}
	}
}

func (s *scene) record() {
	if faults := s.physics.Faults(); len(faults) > 0 && !s.expectFaults {
		s.fail("%v", faults)
	}
	for _, e := range s.physics.Events() {
		key := meeting{min(e.A.ID, e.B.ID), max(e.A.ID, e.B.ID), e.A.Sensor || e.B.Sensor}
		switch e.Kind {
		case plugin.ContactBegan, plugin.SensorEntered:
			s.open[key]++
		case plugin.ContactEnded, plugin.SensorExited:
			if s.open[key]--; s.open[key] < 0 {
				s.fail("an end with no beginning: %+v", e)
			}
		default:
		}
		e.Point, e.Normal, e.Speed = s.fromWorld(e.Point), s.unscaled(e.Normal).Unit(), e.Speed/s.zoom()
		s.log = append(s.log, event{e, s.tick()})
	}
}

func (s *scene) zoom() float64 { return math.Abs(s.scale.X) }

func (s *scene) unscaled(v geom.Vec2) geom.Vec2 {
	v = v.Rotate(-s.turn())
	return geom.V(v.X/s.scale.X, v.Y/s.scale.Y)
}

// way returns a vector of the scene as one of the world.
func (s *scene) way(v geom.Vec2) geom.Vec2 { return v.Mul(s.scale).Rotate(s.turn()) }

// turn returns the scene's angle in the world.
func (s *scene) turn() float64 {
	if s.spin == 0 {
		return 0
	}
	return components.Angle.GetValue(s.carrier)
}

// base returns the place and velocity in the world of the scene's origin.
func (s *scene) base() (pos, vel geom.Vec2) {
	if s.aboard {
		return components.Pos.GetValue(s.carrier), components.Vel.GetValue(s.carrier)
	}
	return s.origin.Add(s.drift.Scale(float64(s.tick()) / 60)), s.drift
}

func (s *scene) toWorld(p geom.Vec2) geom.Vec2 {
	origin, _ := s.base()
	return origin.Add(s.way(p))
}

func (s *scene) fromWorld(p geom.Vec2) geom.Vec2 {
	origin, _ := s.base()
	return s.unscaled(p.Sub(origin))
}

// facing returns a direction of the scene as one of the world.
func (s *scene) facing(faces components.Direction) components.Direction {
	return components.SolidTile().OneWay(faces).Flipped(s.scale.X < 0, s.scale.Y < 0).OneWayFaces()
}

func (s *scene) fail(format string, values ...any) {
	s.Helper()
	s.Fatalf("tick %d: %s", s.tick(), fmt.Sprintf(format, values...))
}

func (s *scene) expect(ok bool, format string, values ...any) {
	if !ok {
		s.Helper()
		s.fail(format, values...)
	}
}

func (s *scene) within(what string, got, want, slack float64) {
	if !(math.Abs(got-want) <= slack) {
		s.Helper()
		s.fail("%s is %v, want %v within %v", what, got, want, slack)
	}
}

func (s *scene) near(what string, got, want float64) {
	if !(math.Abs(got-want) <= tolerance) {
		s.Helper()
		s.fail("%s is %v, want %v", what, got, want)
	}
}

func (s *scene) nearVec(what string, got, want geom.Vec2) {
	if !(got.Sub(want).Len() <= tolerance) {
		s.Helper()
		s.fail("%s is %v, want %v", what, got, want)
	}
}

// events returns the logged events of a kind between two bodies, with a as A.
func (s *scene) events(kind plugin.EventKind, a, b body) []event {
	var found []event
	for _, e := range s.log {
		if own, ok := e.For(a.entity); ok && e.Kind == kind && own.B.Entity == b.entity {
			found = append(found, event{own, e.tick})
		}
	}
	return found
}

// expectEvents checks the ticks on which two bodies had events of a kind.
func (s *scene) expectEvents(kind plugin.EventKind, a, b body, ticks ...int) []event {
	s.Helper()
	found := s.events(kind, a, b)
	var got []int
	for _, e := range found {
		got = append(got, e.tick)
	}
	s.expect(slices.Equal(got, ticks), "%v on ticks %v, want %v", kind, got, ticks)
	return found
}

func expectPanic(t *testing.T, advice string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if message := fmt.Sprint(recover()); !strings.Contains(message, advice) {
			t.Errorf("the panic was %q, want one that mentions %q", message, advice)
		}
	}()
	misuse()
}

// standing returns the bounds of a body whose feet are at (x, y).
func standing(x, y, width, height float64) geom.Rect {
	return geom.R(x-width/2, y-height, x+width/2, y)
}

// square returns the bounds of a body whose centre is at (x, y).
func square(x, y, side float64) geom.Rect { return geom.R(x, y, x, y).Grow(side / 2) }

func (s *scene) spawn(form shape, bounds geom.Rect) body {
	size := bounds.Size().Scale(s.zoom())
	entry := components.SpawnStatic(s.world, s.toWorld(bounds.Center()), form(size.X, size.Y))
	return body{s, entry, entry.Entity(), bounds.Size()}
}

// fixed adds a body that stays where it is in the scene.
func (s *scene) fixed(form shape, bounds geom.Rect) body { return s.spawn(form, bounds).asScenery() }

// floor adds a wide box whose top is at floorY.
func (s *scene) floor() body { return s.fixed(box, geom.R(-4000, floorY, 4000, floorY+16)) }

// dynamic adds a body at rest, which weighs 1 for each 256 px² of its bounds.
func (s *scene) dynamic(form shape, bounds geom.Rect) body {
	b := s.spawn(form, bounds)
	set(b, components.Mass, b.size.X*b.size.Y/256)
	return b.moving(zero)
}

func (s *scene) crate(x, feet float64) body { return s.dynamic(box, standing(x, feet, 16, 16)) }

func (s *scene) hero(form shape, x, feet float64) body {
	return s.dynamic(form, standing(x, feet, 12, 16)).slippery()
}

// stack adds a tower of crates on the floor, and returns them from the bottom up.
func (s *scene) stack(x float64, height int) []body {
	crates := make([]body, height)
	for i := range crates {
		crates[i] = s.crate(x, floorY-16*float64(i))
	}
	return crates
}

// tiles adds a level whose top-left corner is at (x, y).
func (s *scene) tiles(x, y float64, rows ...string) body { return s.legend(nil, x, y, rows...) }

func (s *scene) legend(legend map[rune]components.Tile, x, y float64, rows ...string) body {
	return s.tilemap(legend, x, y, rows...).asScenery()
}

func (s *scene) tilemap(legend map[rune]components.Tile, x, y float64, rows ...string) body {
	s.Helper()
	drawn, err := components.TilesFromLegend(16, legend, rows...)
	s.expect(err == nil, "%v", err)
	cols, height := drawn.Grid(0).Size()
	b := body{s: s, size: drawn.Bounds().Size()}
	grid, err := components.NewGrid(16*s.zoom(), cols, height, func(col, row int) components.Tile {
		return drawn.Tile(b.cell(col, row)).Flipped(s.scale.X < 0, s.scale.Y < 0)
	})
	s.expect(err == nil, "%v", err)
	extent := b.size.Mul(s.scale)
	grid = grid.Moved(geom.V(min(extent.X, 0), min(extent.Y, 0)))
	b.Entry = components.SpawnTilemap(s.world, s.toWorld(geom.V(x, y)), components.NewTilemap(grid))
	b.entity = b.Entity()
	return b
}

// room returns the rows of a closed room, walls included.
func room(cols, rows int) []string {
	wall := strings.Repeat("#", cols)
	return slices.Concat([]string{wall}, repeat("#"+strings.Repeat(".", cols-2)+"#", rows-2), []string{wall})
}

func repeat(row string, count int) []string { return slices.Repeat([]string{row}, count) }

func solid(cols int) string { return strings.Repeat("#", cols) }

// body is an entity of a scene. Its methods speak the scene's coordinates.
type body struct {
	s *scene
	*donburi.Entry
	entity donburi.Entity // which outlasts the entry
	size   geom.Vec2
}

// set writes a component as it is given, and adds it if need be.
func set[T any](b body, component *donburi.ComponentType[T], value T) {
	if !b.HasComponent(component) {
		b.AddComponent(component)
	}
	component.SetValue(b.Entry, value)
}

func (b body) with(tag donburi.IComponentType) body {
	if !b.HasComponent(tag) {
		b.AddComponent(tag)
	}
	return b
}

func (b body) asScenery() body {
	if b.s.aboard {
		set(b, components.Mount, b.s.physics.ID(b.s.carrier.Entity()))
	} else if !b.s.drift.IsZero() {
		b.driven(zero)
	}
	return b
}

// driven makes scenery kinematic.
func (b body) driven(vel geom.Vec2) body { return b.with(components.Kinematic).moving(vel) }

func (b body) baseVel() geom.Vec2 {
	if b.HasComponent(components.Mount) {
		return zero
	}
	origin, vel := b.s.base()
	return vel.Add(components.Pos.Get(b.Entry).Sub(origin).Perp().Scale(b.s.spin))
}

// velTurn returns the angle of the scene in the axes of a body's Vel. A mount's are its carrier's.
func (b body) velTurn() float64 {
	if b.HasComponent(components.Mount) {
		return 0
	}
	return b.s.turn()
}

func (b body) moving(vel geom.Vec2) body {
	set(b, components.Vel, b.baseVel().Add(vel.Mul(b.s.scale).Rotate(b.velTurn())))
	return b
}

func (b body) walk(speed float64) {
	if b.velTurn() != 0 {
		b.moving(geom.V(speed, b.vel().Y))
		return
	}
	components.Vel.Get(b.Entry).X = b.baseVel().X + speed*b.s.scale.X
}

func (b body) jump(speed float64) {
	if b.velTurn() != 0 {
		b.moving(geom.V(b.vel().X, -speed))
		return
	}
	components.Vel.Get(b.Entry).Y = b.baseVel().Y - speed*b.s.scale.Y
}

func (b body) madeOf(material components.MaterialData) body {
	set(b, components.Material, material)
	return b
}

func (b body) slippery() body { return b.madeOf(components.MaterialData{}) }

func (b body) elastic() body { return b.madeOf(components.MaterialData{Restitution: 1}) }

func (b body) weighing(mass float64) body {
	set(b, components.Mass, mass)
	return b
}

func (b body) oneWay(faces components.Direction) body {
	set(b, components.OneWayPlatform, b.s.facing(faces))
	return b
}

func (b body) on(member, mask uint64) body {
	set(b, components.Layers, components.LayersData{Member: member, Mask: mask})
	return b
}

func (b body) teleport(pos geom.Vec2) { set(b, components.Pos, b.s.toWorld(pos)) }

func (b body) force(force geom.Vec2) { set(b, components.Force, b.s.way(force)) }

func (b body) impulse(impulse geom.Vec2) { b.s.physics.Impulse(b.entity, b.s.way(impulse)) }

func (b body) displace(step geom.Vec2) { b.s.physics.Displace(b.entity, b.s.way(step)) }

// cell maps a tile between the scene and the world, either way.
func (b body) cell(col, row int) (int, int) {
	if b.s.scale.X < 0 {
		col = int(b.size.X/16) - 1 - col
	}
	if b.s.scale.Y < 0 {
		row = int(b.size.Y/16) - 1 - row
	}
	return col, row
}

func (b body) setTile(col, row int, tile components.Tile) {
	col, row = b.cell(col, row)
	err := components.Tilemap.Get(b.Entry).SetTile(col, row, tile)
	b.s.expect(err == nil, "%v", err)
}

func (b body) id() components.ID { return b.s.physics.ID(b.entity) }

func (b body) pos() geom.Vec2 { return b.s.fromWorld(components.Pos.GetValue(b.Entry)) }

func (b body) feet() float64 { return b.pos().Y + b.size.Y/2 }

func (b body) vel() geom.Vec2 {
	return b.s.unscaled(components.Vel.GetValue(b.Entry).Sub(b.baseVel()).Rotate(b.s.turn() - b.velTurn()))
}

func (b body) state() plugin.Body {
	state, ok := b.s.physics.Body(b.entity)
	b.s.expect(ok, "entity %v is not a body", b.entity)
	return state
}

func (b body) asleep() bool { return b.state().Asleep }

func (b body) contacts() []plugin.Contact {
	contacts := b.s.physics.Contacts(nil, b.entity)
	for i := range contacts {
		c := &contacts[i]
		c.Point, c.Normal, c.Depth = b.s.fromWorld(c.Point), b.s.unscaled(c.Normal).Unit(), c.Depth/b.s.zoom()
	}
	return contacts
}

// pushed reports whether a contact has the given normal.
func (b body) pushed(normal geom.Vec2) bool {
	return slices.ContainsFunc(b.contacts(), func(c plugin.Contact) bool { return c.Normal.Sub(normal).Len() < 1e-6 })
}

func (b body) grounded() bool { return b.pushed(up) }

func (b body) touches(other body) bool {
	return slices.ContainsFunc(b.contacts(), func(c plugin.Contact) bool { return c.Other.Entity == other.entity })
}

// depth returns the deepest of a body's overlaps.
func (b body) depth() float64 {
	return slices.MaxFunc(append(b.contacts(), plugin.Contact{}), func(c, d plugin.Contact) int { return cmp.Compare(c.Depth, d.Depth) }).Depth
}

// rise returns how far a body thrown upwards at a speed has risen after some ticks.
func rise(speed float64, ticks int) float64 {
	n := float64(ticks)
	return speed*dt*n - 900*dt*dt*n*(n+1)/2
}
