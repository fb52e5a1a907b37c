package assembly_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
)

const degree = math.Pi / 180

// scene is outer space.
type scene struct {
	*plugin.Physics
	t     testing.TB
	world donburi.World
}

func newScene(t testing.TB, config plugin.Config) *scene {
	world := donburi.NewWorld()
	return &scene{plugin.Add(ecs.NewECS(world), config), t, world}
}

// flight is a way for a ship to move.
type flight struct {
	name        string
	vel         geom.Vec2
	angle, spin float64
	upright     bool // it has no Angle
	manual      bool
}

func eachFlight(t *testing.T, test func(s *scene, f flight)) {
	for _, f := range []flight{
		{name: "upright", upright: true, vel: geom.V(300, -40)},
		{name: "parked at an angle", angle: 37 * degree},
		{name: "turning", vel: geom.V(300, -40), angle: 37 * degree, spin: 2},
		{name: "turning, with manual changes", vel: geom.V(-20, 90), angle: -4, spin: -0.7, manual: true},
	} {
		t.Run(f.name, func(t *testing.T) { test(newScene(t, plugin.Config{ManualChanges: f.manual}), f) })
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tilesOf(rows ...string) components.TilemapData {
	solid := components.SolidTile()
	return must(components.TilesFromLegend(16, map[rune]components.Tile{
		'~': solid.AsSensor(), 'S': solid.WithMaterial(components.Steel()), 'L': components.SlopeTile(components.BottomRight, 0.5, 1),
	}, rows...))
}

// ship spawns one with gravity in its rooms.
func (s *scene) ship(f flight, pos geom.Vec2, rows []string, extra ...donburi.IComponentType) *donburi.Entry {
	ship := s.rock(f, pos, rows, append(extra, components.Frame, components.Rooms)...)
	components.Frame.Get(ship).Gravity = geom.V(0, 900)
	return ship
}

// rock spawns a dynamic tilemap with no interior.
func (s *scene) rock(f flight, pos geom.Vec2, rows []string, extra ...donburi.IComponentType) *donburi.Entry {
	if extra = append(extra, components.Vel); !f.upright {
		extra = append(extra, components.Angle, components.Spin)
	}
	rock := components.SpawnTilemap(s.world, pos, tilesOf(rows...), extra...)
	components.Vel.SetValue(rock, f.vel)
	if !f.upright {
		components.Angle.SetValue(rock, f.angle)
		components.Spin.SetValue(rock, f.spin)
	}
	return rock
}

// crate spawns one at rest in a ship.
func (s *scene) crate(ship *donburi.Entry, local geom.Vec2, extra ...donburi.IComponentType) *donburi.Entry {
	return s.board(components.SpawnDynamic(s.world, geom.Vec2{}, components.Box(16, 16), extra...), ship, local)
}

func (s *scene) board(entry, ship *donburi.Entry, local geom.Vec2) *donburi.Entry {
	pos := s.toWorld(ship, local)
	components.Pos.SetValue(entry, pos)
	components.Vel.SetValue(entry, s.velAt(ship, pos))
	if entry.HasComponent(components.Spin) {
		components.Angle.SetValue(entry, s.body(ship).Angle)
		components.Spin.SetValue(entry, s.body(ship).Spin)
	}
	s.Changed(entry.Entity())
	return entry
}

func (s *scene) joint(j components.JointData, a, b *donburi.Entry, extra ...donburi.IComponentType) *donburi.Entry {
	j.A, j.B = s.ID(a.Entity()), s.ID(b.Entity())
	entry := components.Create(s.world, append(extra, components.Joint)...)
	components.Joint.SetValue(entry, j)
	return entry
}

// body reads the entity first, if it is new.
func (s *scene) body(entry *donburi.Entry) plugin.Body {
	s.t.Helper()
	if _, ok := s.Body(entry.Entity()); !ok {
		s.Sync()
	}
	b, ok := s.Body(entry.Entity())
	if !ok {
		s.t.Fatalf("the entity is no body; the faults are %v", s.Faults())
	}
	return b
}

func (s *scene) toWorld(entry *donburi.Entry, local geom.Vec2) geom.Vec2 {
	return s.body(entry).ToWorld(local)
}

func (s *scene) toLocal(entry *donburi.Entry, point geom.Vec2) geom.Vec2 {
	return s.body(entry).ToLocal(point)
}

func (s *scene) velAt(entry *donburi.Entry, point geom.Vec2) geom.Vec2 {
	return s.body(entry).VelAt(point)
}

func (s *scene) run(ticks int) {
	for range ticks {
		s.Step()
	}
}

func (s *scene) setTile(ship *donburi.Entry, col, row int, tile components.Tile) {
	s.t.Helper()
	if err := components.Tilemap.Get(ship).SetTile(col, row, tile); err != nil {
		s.t.Fatal(err)
	}
	s.Changed(ship.Entity())
}

// cut empties a column of the first grid.
func (s *scene) cut(ship *donburi.Entry, col int) {
	_, rows := components.Tilemap.Get(ship).Grid(0).Size()
	for row := range rows {
		s.setTile(ship, col, row, components.Tile{})
	}
}

func (s *scene) split(ship *donburi.Entry, want int) (pieces []assembly.Placement, entries []*donburi.Entry) {
	s.t.Helper()
	pieces, err := assembly.Split(s.Physics, ship.Entity())
	if err != nil || len(pieces) != want {
		s.t.Fatalf("got %d pieces and the error %v, want %d", len(pieces), err, want)
	}
	for _, piece := range pieces {
		entries = append(entries, s.world.Entry(piece.Entity))
	}
	return pieces, entries
}

func (s *scene) weld(ship, module *donburi.Entry) assembly.Placement {
	s.t.Helper()
	piece, err := assembly.Weld(s.Physics, ship.Entity(), module.Entity())
	if err != nil {
		s.t.Fatal(err)
	}
	return piece
}

func (s *scene) mount(entry, carrier *donburi.Entry, offset geom.Vec2, angle float64) *donburi.Entry {
	s.t.Helper()
	if err := assembly.Mount(s.Physics, entry.Entity(), carrier.Entity(), offset, angle); err != nil {
		s.t.Fatal(err)
	}
	return entry
}

func (s *scene) sensor(extra ...donburi.IComponentType) *donburi.Entry {
	return components.SpawnStatic(s.world, geom.Vec2{}, components.Box(4, 4).AsSensor(), extra...)
}

func (s *scene) near(what string, got, want geom.Vec2, tolerance float64) {
	s.t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (s *scene) about(what string, got, want, tolerance float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func equal[T comparable](s *scene, what string, got, want T) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// totals is the mass and the momentum of all dynamic bodies. The angular one is about the world's origin.
type totals struct {
	mass, angular float64
	linear        geom.Vec2
}

func (s *scene) totals() (sum totals) {
	s.Sync()
	for entry := range components.Vel.Iter(s.world) {
		b, ok := s.Body(entry.Entity())
		if !ok || !b.Dynamic {
			continue
		}
		center := b.Pos
		if entry.HasComponent(components.Spin) {
			center, sum.angular = b.CenterOfMass, sum.angular+b.Inertia*b.Spin
		}
		sum.mass, sum.linear, sum.angular = sum.mass+b.Mass, sum.linear.Add(b.Vel.Scale(b.Mass)), sum.angular+b.Mass*center.Cross(b.Vel)
	}
	return sum
}

func (s *scene) keeps(before totals, f flight) {
	s.t.Helper()
	after := s.totals()
	s.about("the mass", after.mass, before.mass, 1e-9*before.mass)
	s.near("the momentum", after.linear, before.linear, 1e-6*(before.linear.Len()+1))
	if !f.upright {
		s.about("the angular momentum", after.angular, before.angular, 1e-6*(math.Abs(before.angular)+1))
	}
}

// draw returns a tilemap's first grid as text, with a question mark for any unusual tile.
func draw(entry *donburi.Entry) (text string) {
	grid := components.Tilemap.Get(entry).Grid(0)
	cols, rows := grid.Size()
	for row := range rows {
		for col := range cols {
			char := "?"
			for _, known := range [...]string{".", "#", "~", "=", "/", `\`, "S"} {
				if grid.Tile(col, row) == tilesOf(known).Tile(0, 0) {
					char = known
				}
			}
			text += char
		}
		text += " "
	}
	return text[:len(text)-1]
}
