package plugin_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func ExamplePhysics_DebugLines() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	components.SpawnStatic(world.World, geom.V(0, 100), components.Box(1e6, 20))
	world.Update()

	for _, line := range physics.DebugLines(nil, geom.R(0, 0, 320, 100), plugin.DebugShapes) {
		fmt.Printf("%.0f to %.0f\n", line.From, line.To)
	}
	// Output: {0 90} to {320 90}
}

// debugScene is a world to draw.
type debugScene struct {
	*plugin.Physics
	world donburi.World
}

func newDebugScene(config plugin.Config) debugScene {
	world := donburi.NewWorld()
	return debugScene{plugin.Add(ecs.NewECS(world), config), world}
}

func (s debugScene) tiles(t *testing.T, rows ...string) {
	t.Helper()
	tiles, err := components.TilesFromLegend(16, map[rune]components.Tile{'~': components.SolidTile().AsSensor()}, rows...)
	if err != nil {
		t.Fatal(err)
	}
	components.SpawnTilemap(s.world, geom.Vec2{}, tiles)
}

func (s debugScene) draw(show plugin.DebugParts) []plugin.DebugLine {
	s.Sync()
	return s.DebugLines(nil, geom.Rect{}.Grow(math.Inf(1)), show)
}

// debugLengths returns how much line there is of each colour, the least first.
func debugLengths(lines []plugin.DebugLine) (lengths []float64) {
	index := map[color.RGBA]int{}
	for _, line := range lines {
		if _, seen := index[line.Color]; !seen {
			index[line.Color], lengths = len(lengths), append(lengths, 0)
		}
		lengths[index[line.Color]] += line.To.Sub(line.From).Len()
	}
	slices.Sort(lengths)
	return lengths
}

func wantDebugLengths(t *testing.T, lines []plugin.DebugLine, want ...float64) {
	t.Helper()
	const chordsFallShort = 0.01
	near := func(got, want float64) bool { return math.Abs(got-want) <= want*chordsFallShort }
	if got := debugLengths(lines); !slices.EqualFunc(got, want, near) {
		t.Errorf("the lengths by colour are %v, want %v", got, want)
	}
}

func TestDebugLinesFollowEachShape(t *testing.T) {
	for name, c := range map[string]struct {
		collider  components.ColliderData
		perimeter float64
	}{
		"box":      {components.Box(30, 10), 80},
		"circle":   {components.Circle(20), 40 * math.Pi},
		"capsule":  {components.Capsule(20, 50), 60 + 20*math.Pi},
		"rounded":  {components.RoundedBox(40, 30, 5).Moved(geom.V(7, 9)), 100 + 10*math.Pi},
		"slope":    {components.Slope(40, 30, components.TopLeft), 120},
		"turned":   {components.Capsule(20, 50).Turned(1), 60 + 20*math.Pi},
		"polygon":  {components.Polygon(outline(0, 0, 30, 40, 60, 0, 60, 50, 0, 50)...).Turned(2), 260},
		"polyline": {components.Polyline(outline(0, 0, 30, 40, 60, 0)...), 100},
	} {
		t.Run(name, func(t *testing.T) {
			s := newDebugScene(plugin.Config{})
			components.SpawnStatic(s.world, geom.V(100, -50), c.collider)
			lines := s.draw(0)
			wantDebugLengths(t, lines, c.perimeter)
			for _, line := range lines {
				if hit, ok := s.Nearest(line.From, 1, plugin.Filter{}); !ok || hit.Distance > 1e-6 {
					t.Errorf("%v is off the shape", line.From)
				}
			}
		})
	}
}

func TestDebugLinesLeaveOutHiddenFaces(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		want []float64
	}{
		"block":    {[]string{"###", "###", "###"}, []float64{12 * 16}},
		"ring":     {[]string{"###", "#.#", "###"}, []float64{16 * 16}},
		"ramp":     {[]string{"/#", "##"}, []float64{(6 + math.Sqrt2) * 16}},
		"pool":     {[]string{"~~", "~~", "##"}, []float64{6 * 16, 6 * 16}},
		"platform": {[]string{"==="}, []float64{3 * 16, 5 * 16}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newDebugScene(plugin.Config{})
			s.tiles(t, c.rows...)
			wantDebugLengths(t, s.draw(0), c.want...)
		})
	}
}

func TestDebugLinesTellKindsOfBodyApart(t *testing.T) {
	s := newDebugScene(plugin.Config{})
	components.SpawnDynamic(s.world, geom.V(0, 0), components.Box(1, 1))
	for range 60 {
		s.Step() // it falls asleep
	}
	components.SpawnDynamic(s.world, geom.V(100, 0), components.Box(2, 2))
	components.SpawnKinematic(s.world, geom.V(200, 0), geom.V(1, 0), components.Box(3, 3))
	components.SpawnStatic(s.world, geom.V(300, 0), components.Compound(components.Box(4, 4), components.Box(5, 5).AsSensor()))
	components.SpawnStatic(s.world, geom.V(400, 0), components.Box(6, 6), components.Disabled)
	components.SpawnStatic(s.world, geom.V(500, 0), components.Box(-1, 6))
	components.SpawnStatic(s.world, geom.V(math.NaN(), 0), components.Box(6, 6))
	const cross = 24 * math.Sqrt2
	wantDebugLengths(t, s.draw(0), 4, 8, 12, 16, 20, cross)
}

func TestDebugLinesShowWhatIsAskedFor(t *testing.T) {
	s := newDebugScene(plugin.Config{Gravity: geom.V(0, 900)})
	floor := components.SpawnStatic(s.world, geom.V(0, 10), components.Box(200, 20), components.Frame)
	components.Frame.SetValue(floor, components.FrameData{Area: geom.R(500, 0, 600, 50)})
	ball := components.SpawnDynamic(s.world, geom.V(30, -8), components.Circle(8), components.Joint)
	components.Joint.SetValue(ball, components.JointData{
		Kind: components.RopeJoint, A: s.ID(ball.Entity()), B: s.ID(floor.Entity()), AnchorB: geom.V(0, -58), Length: 99,
	})
	s.Step()

	wantDebugLengths(t, s.draw(plugin.DebugShapes), 16*math.Pi, 440)
	wantDebugLengths(t, s.draw(plugin.DebugBounds), 64+440)
	wantDebugLengths(t, s.draw(plugin.DebugFrames), 300)
	wantDebugLengths(t, s.draw(plugin.DebugJoints), 50+12*math.Sqrt2)
	if lines := s.draw(plugin.DebugContacts); len(lines) != 1 || lines[0].From.X != 30 || lines[0].From.Add(lines[0].To) != geom.V(60, 0) {
		t.Errorf("the contact at (30, 0) is drawn as %v", lines)
	}
}

func TestDebugLinesKeepToTheView(t *testing.T) {
	s := newDebugScene(plugin.Config{})
	s.tiles(t, slices.Repeat([]string{"#.#.#.#.#.#."}, 1000)...)
	components.SpawnDynamic(s.world, geom.V(-500, 0), components.Circle(8))
	s.Step()

	view, before := geom.R(-8, 100, 40, 200), s.Checksum()
	lines := s.DebugLines(nil, view, 0)
	wantDebugLengths(t, lines, 3*100)
	for _, line := range lines {
		if !view.Contains(line.From) || !view.Contains(line.To) {
			t.Errorf("%v leaves the view", line)
		}
	}
	if n := testing.AllocsPerRun(10, func() { lines = s.DebugLines(lines[:0], view.Grow(600), 0) }); n != 0 {
		t.Errorf("a drawing allocates %v times", n)
	}
	if s.Checksum() != before {
		t.Error("drawing changed the checksum")
	}
	for _, bad := range []geom.Rect{geom.R(math.NaN(), 0, 50, 50), geom.R(50, 50, 0, 0)} {
		if lines := s.DebugLines(nil, bad, 0); len(lines) != 0 {
			t.Errorf("the view %v has %d lines", bad, len(lines))
		}
	}
}
