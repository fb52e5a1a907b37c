package platformer_test

import (
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

const (
	tolerance = 0.01 // px
	atOnce    = 1e9
	ladder    = 7
)

// variant is a way to bend a scene without changing what should happen in it.
type variant struct {
	name   string
	side   float64 // -1 mirrors it
	origin geom.Vec2
	pace   float64 // multiplies the hero's speed
	aboard bool    // the scenery is mounted on a turning ship, whose frame holds the rest
}

func plainly() variant { return variant{name: "plain", side: 1, pace: 1} }

// inVariants runs a test in the upright variants, and inside a ship that is at 37 degrees and turns at 2 rad/s.
func inVariants(t *testing.T, test func(t *testing.T, v variant)) {
	t.Helper()
	inUprightVariants(t, test)
	t.Run("turning", func(t *testing.T) { test(t, variant{name: "turning", side: 1, pace: 1, aboard: true}) })
}

// inUprightVariants runs a test as written, mirrored, far from the origin and faster.
func inUprightVariants(t *testing.T, test func(t *testing.T, v variant)) {
	t.Helper()
	for _, v := range []variant{
		plainly(),
		{"mirrored", -1, geom.Vec2{}, 1, false},
		{"shifted", 1, geom.V(1e6, -1e6), 1, false},
		{"faster", 1, geom.Vec2{}, 2, false},
		{"all", -1, geom.V(-1e6+0.3, 777.7), 3, false},
	} {
		t.Run(v.name, func(t *testing.T) { test(t, v) })
	}
}

// scene is a world with a hero in it. Its methods take and give places and
// directions as the plain variant has them.
type scene struct {
	testing.TB
	variant
	world   donburi.World
	physics *plugin.Physics
	hero    *donburi.Entry
	carrier *donburi.Entry // of a scene that is aboard
}

func (v variant) scene(t testing.TB, config plugin.Config) *scene {
	world := ecs.NewECS(donburi.NewWorld())
	s := &scene{TB: t, variant: v, world: world.World}
	if v.aboard {
		s.carrier = components.SpawnDynamic(s.world, geom.V(300, -200), components.Box(1, 1).AsSensor(),
			components.Kinematic, components.Frame, components.Angle, components.Spin, components.Layers)
		components.Layers.Get(s.carrier).Mask = 0
		components.Frame.SetValue(s.carrier, components.FrameData{Area: geom.Rect{}.Grow(1e5), Gravity: config.Gravity})
		components.Vel.SetValue(s.carrier, geom.V(100, -40))
		components.Angle.SetValue(s.carrier, 37*math.Pi/180)
		components.Spin.SetValue(s.carrier, 2)
		config.Gravity = geom.Vec2{}
	}
	s.physics = plugin.Add(world, config)
	platformer.Add(s.physics)
	return s
}

// tilt returns the scene's angle in the world.
func (s *scene) tilt() float64 {
	if s.aboard {
		return components.Angle.GetValue(s.carrier)
	}
	return 0
}

// scenery makes a body a fixture of the scene.
func (s *scene) scenery(entry *donburi.Entry) *donburi.Entry {
	if s.aboard {
		id := s.physics.ID(s.carrier.Entity())
		donburi.Add(entry, components.Mount, &id)
	}
	return entry
}

// baseVel returns the velocity of being at rest in the scene, where a body is. A mount's is relative already.
func (s *scene) baseVel(entry *donburi.Entry) geom.Vec2 {
	if !s.aboard {
		return geom.Vec2{}
	}
	return components.Vel.Get(s.carrier).Add(components.Pos.Get(entry).Sub(components.Pos.GetValue(s.carrier)).Perp().Scale(components.Spin.GetValue(s.carrier)))
}

// setVel writes a body's velocity in the scene. It does not mirror it.
func (s *scene) setVel(entry *donburi.Entry, vel geom.Vec2) *donburi.Entry {
	if s.aboard && !entry.HasComponent(components.Mount) {
		vel = s.baseVel(entry).Add(vel.Rotate(s.tilt()))
	}
	components.Vel.SetValue(entry, vel)
	return entry
}

// vel is the reverse.
func (s *scene) vel(entry *donburi.Entry) geom.Vec2 {
	if entry.HasComponent(components.Mount) {
		return components.Vel.GetValue(entry)
	}
	return components.Vel.Get(entry).Sub(s.baseVel(entry)).Rotate(-s.tilt())
}

func (v variant) onEarth(t testing.TB) *scene {
	return v.scene(t, plugin.Config{Gravity: geom.V(0, 900)})
}

func (v variant) inSpace(t testing.TB) *scene { return v.scene(t, plugin.Config{}) }

// onFloor returns a scene with a long floor at y=160, and the hero standing on it at x.
func (v variant) onFloor(t testing.TB, x float64) *scene {
	s := v.onEarth(t)
	s.tiles(-1600, 160, strings.Repeat("#", 300))
	s.spawn(x, 160)
	return s
}

func (v variant) way(x, y float64) geom.Vec2 { return geom.V(x*v.side, y) }

// base returns the scene's origin in the world.
func (s *scene) base() geom.Vec2 {
	if s.aboard {
		return components.Pos.GetValue(s.carrier)
	}
	return s.origin
}

func (s *scene) place(x, y float64) geom.Vec2 { return s.base().Add(s.way(x, y).Rotate(s.tilt())) }

// ahead returns the side that is the plain variant's right.
func (v variant) ahead() components.Direction {
	if v.side < 0 {
		return components.Left
	}
	return components.Right
}

func legend() map[rune]components.Tile {
	solid := components.SolidTile()
	return map[rune]components.Tile{
		'a': components.SlopeTile(components.BottomRight, 0, 0.5), // ab rises at 1:2, and cd falls
		'b': components.SlopeTile(components.BottomRight, 0.5, 1),
		'c': components.SlopeTile(components.BottomLeft, 0.5, 1),
		'd': components.SlopeTile(components.BottomLeft, 0, 0.5),
		'_': components.BoxTile(geom.R(0, 0.75, 1, 1)),
		'H': solid.AsSensor().WithValue(ladder),
		'T': solid.OneWay(components.Up).WithValue(ladder),
		'~': solid.AsSensor().WithValue(ladder + 1),
		'i': solid.WithMaterial(components.Ice()),
		'>': solid.WithSurfaceVel(geom.V(60, 0)),
	}
}

// tilemap spawns tiles with their top-left corner at (x, y).
func (s *scene) tilemap(x, y float64, rows []string, extra ...donburi.IComponentType) *donburi.Entry {
	s.Helper()
	tiles, err := components.TilesFromLegend(16, legend(), rows...)
	s.must(err)
	if s.side < 0 {
		cols := len(rows[0])
		grid, err := components.NewGrid(16, cols, len(rows), func(col, row int) components.Tile {
			return tiles.Tile(cols-1-col, row).Flipped(true, false)
		})
		s.must(err)
		tiles = components.NewTilemap(grid.Moved(geom.V(-16*float64(cols), 0)))
	}
	return components.SpawnTilemap(s.world, s.place(x, y), tiles, extra...)
}

func (s *scene) tiles(x, y float64, rows ...string) *donburi.Entry {
	return s.scenery(s.tilemap(x, y, rows))
}

// mover spawns tiles that move at a velocity, with no frame.
func (s *scene) mover(vel geom.Vec2, rows ...string) *donburi.Entry {
	entry := s.scenery(s.tilemap(0, 0, rows, components.Vel, components.Kinematic))
	components.Vel.SetValue(entry, vel)
	return entry
}

// ship spawns dynamic tiles with a frame inside them.
func (s *scene) ship(corner, vel, gravity geom.Vec2, rows ...string) *donburi.Entry {
	entry := s.tilemap(corner.X, corner.Y, rows, components.Vel, components.Frame, components.Force)
	components.Vel.SetValue(entry, vel)
	components.Frame.SetValue(entry, components.FrameData{Area: components.Tilemap.Get(entry).Bounds(), Gravity: gravity})
	return entry
}

// room returns the rows of a closed, empty room.
func room(cols, rows int) []string {
	text := make([]string, rows)
	for row := range text {
		text[row] = "#" + strings.Repeat(".", cols-2) + "#"
	}
	text[0], text[rows-1] = strings.Repeat("#", cols), strings.Repeat("#", cols)
	return text
}

func (s *scene) block(x0, y0, x1, y1 float64, extra ...donburi.IComponentType) *donburi.Entry {
	return s.scenery(components.SpawnStatic(s.world, s.place((x0+x1)/2, (y0+y1)/2), components.Box(x1-x0, y1-y0), extra...))
}

func (s *scene) platform(x0, y0, x1, y1 float64, vel geom.Vec2, extra ...donburi.IComponentType) *donburi.Entry {
	entry := s.block(x0, y0, x1, y1, append(extra, components.Vel, components.Kinematic)...)
	components.Vel.SetValue(entry, vel)
	return entry
}

func (s *scene) crate(x, feet float64) *donburi.Entry {
	return s.setVel(components.SpawnDynamic(s.world, s.place(x, feet-8), components.Box(16, 16)), geom.Vec2{})
}

// spawn adds the hero with its feet at (x, feet). It is 12 by 16 px, reaches its
// speed at once, and jumps 50 px on a plain parabola under 900 px/s².
func (s *scene) spawn(x, feet float64, extra ...donburi.IComponentType) *platformer.Tuning {
	s.hero = s.setVel(platformer.Spawn(s.world, s.place(x, feet-8), components.Box(12, 16), extra...), geom.Vec2{})
	t := s.tuning()
	t.RunSpeed, t.RunAccel, t.RunBrake, t.AirAccel, t.AirBrake = 120*s.pace, atOnce, atOnce, atOnce, atOnce
	t.JumpHeight, t.ApexGravity, t.FallGravity, t.LadderValue = 50, 1, 1, ladder
	return t
}

func (s *scene) tuning() *platformer.Tuning { return platformer.Character.Get(s.hero) }

func (s *scene) state() *platformer.StateData { return platformer.State.Get(s.hero) }

func (s *scene) at(entry *donburi.Entry) geom.Vec2 {
	return components.Pos.Get(entry).Sub(s.base()).Rotate(-s.tilt()).Mul(geom.V(s.side, 1))
}

// feet returns the middle of the hero's soles.
func (s *scene) feet() geom.Vec2 {
	return s.at(s.hero).Add(geom.V(0, components.Collider.Get(s.hero).Bounds().Max.Y))
}

// feetOn returns the same from another body's origin.
func (s *scene) feetOn(entry *donburi.Entry) geom.Vec2 { return s.feet().Sub(s.at(entry)) }

// keys is a set of held keys.
type keys uint8

const (
	right keys = 1 << iota
	left
	up
	down
	jump
	crouch
	idle keys = 0
)

func (v variant) input(held keys) platformer.InputData {
	one := func(key keys) float64 { return float64(min(held&key, 1)) }
	return platformer.InputData{Move: v.way(one(right)-one(left), one(down)-one(up)), Jump: held&jump != 0, Crouch: held&crouch != 0}
}

// hold runs ticks with keys held, and calls each check after each.
func (s *scene) hold(held keys, ticks int, checks ...func()) {
	s.Helper()
	platformer.Input.SetValue(s.hero, s.input(held))
	for range ticks {
		s.physics.Step()
		for _, check := range checks {
			check()
		}
	}
}

// until holds keys until something is so, and returns how many ticks that took.
func (s *scene) until(held keys, done func() bool) int {
	s.Helper()
	for ticks := 1; ticks <= 1000; ticks++ {
		if s.hold(held, 1); done() {
			return ticks
		}
	}
	s.Fatalf("still waiting after 1000 ticks, at %v", s.feet())
	return 0
}

// peak holds keys until the hero has landed, and returns how high it got.
func (s *scene) peak(held keys) (height float64) {
	s.Helper()
	start := s.feet().Y
	s.until(held, func() bool { height = max(height, start-s.feet().Y); return s.grounded() })
	return height
}

func (s *scene) grounded() bool { return s.state().Grounded }

func (s *scene) airborne() bool { return !s.grounded() }

func (s *scene) did(events platformer.Events) bool { return s.state().Events.Has(events) }

func (s *scene) mustBeGrounded() { s.Helper(); s.expect(s.grounded(), "to be on the ground") }

func (s *scene) mustBeAirborne() { s.Helper(); s.expect(s.airborne(), "to be in the air") }

func (s *scene) expect(so bool, what string) {
	if !so {
		s.Helper()
		s.Fatalf("tick %d: expected %s; the hero is at %v with %+v", s.physics.Tick(), what, s.feet(), *s.state())
	}
}

func (s *scene) near(what string, got, want float64) {
	if !(math.Abs(got-want) <= tolerance) {
		s.Helper()
		s.Fatalf("tick %d: %s is %v, want %v", s.physics.Tick(), what, got, want)
	}
}

func (s *scene) nearVec(what string, got, want geom.Vec2) {
	if !(got.Sub(want).Len() <= tolerance) {
		s.Helper()
		s.Fatalf("tick %d: %s is %v, want %v", s.physics.Tick(), what, got, want)
	}
}

func (s *scene) must(err error) {
	if err != nil {
		s.Helper()
		s.Fatal(err)
	}
}

// freeArc returns how high the hero's jump has taken it after some ticks.
func freeArc(ticks int) float64 {
	time := float64(ticks) / 60
	return 300*time - 450*time*time
}
