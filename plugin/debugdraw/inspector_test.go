package debugdraw_test

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw"
	"github.com/ballast/ballast/plugin/rollback"
)

// bench is a game whose camera is turned and follows a ball, which flies through a wide sensor.
type bench struct {
	*testing.T
	physics   *plugin.Physics
	history   *rollback.History
	inspector debugdraw.Inspector
	screen    *ebiten.Image
	ball      *donburi.Entry
}

const ballID, zoneID, beaconID components.ID = 1, 2, 3

// Places on its screen. The buttons are at the left of a column of 284 px.
var (
	onBall, onNothing, onSlider = image.Pt(300, 200), image.Pt(5, 395), image.Pt(441, 20)
	back, pause, forth          = image.Pt(336, 14), image.Pt(376, 14), image.Pt(416, 14)
)

func newBench(t *testing.T) *bench {
	world := donburi.NewWorld()
	b := &bench{T: t, physics: plugin.Add(ecs.NewECS(world), plugin.Config{}), screen: ebiten.NewImage(600, 400)}
	b.history = rollback.New(b.physics, rollback.Config{Window: 20})
	b.inspector.History = b.history
	b.ball = components.SpawnDynamic(world, geom.Vec2{}, components.Circle(4))
	components.Vel.SetValue(b.ball, geom.V(600, 0))
	components.SpawnStatic(world, geom.Vec2{}, components.Box(1e5, 20).AsSensor())
	components.SpawnKinematic(world, geom.V(0, 50), geom.V(600, 0), components.Circle(4))
	for range 30 {
		b.frame(debugdraw.Pointer{})
	}
	return b
}

func (b *bench) frame(p debugdraw.Pointer) {
	if b.inspector.UpdateWith(b.physics, p) {
		b.physics.Step()
		b.history.Save()
	}
	b.screen.Clear()
	b.inspector.Draw(b.screen, b.physics, debugdraw.View{Center: components.Pos.GetValue(b.ball), Zoom: 2, Angle: -1.5708})
}

func (b *bench) tap(at image.Point) {
	b.frame(debugdraw.Pointer{At: at, Down: true})
	b.frame(debugdraw.Pointer{At: at})
}

func (b *bench) wantBody(when string, want components.ID, wantSelected bool) {
	b.Helper()
	if id, _, selected := b.inspector.Showing(); id != want || selected != wantSelected {
		b.Errorf("%s it shows body %d (selected: %v), want %d (%v)", when, id, selected, want, wantSelected)
	}
}

func testPointing(t *testing.T) {
	b := newBench(t)
	b.frame(debugdraw.Pointer{At: image.Pt(200, 200), Mouse: true})
	b.wantBody("with the mouse to the left, which is below in the world,", beaconID, false)
	b.frame(debugdraw.Pointer{At: onNothing, Mouse: true})
	b.wantBody("with the mouse on nothing", 0, false)
	for _, want := range []components.ID{ballID, zoneID, 0, ballID} {
		b.tap(onBall.Add(image.Pt(0, 14))) // a finger need not be exact
		b.wantBody("after a tap", want, want != 0)
	}
	b.frame(debugdraw.Pointer{At: image.Pt(100, 100), Down: true})
	b.tap(onNothing)
	b.wantBody("after a drag", ballID, true)
	b.tap(onNothing)
	b.wantBody("after a tap on nothing", 0, false)
}

func testStepping(t *testing.T) {
	b := newBench(t)
	b.tap(pause)
	now, sum := b.physics.Tick(), b.physics.Checksum()
	b.inspector.Select(b.ball.Entity())
	for _, step := range []struct {
		at   image.Point
		tick uint64
	}{{back, now - 1}, {back, now - 2}, {forth, now - 1}, {onSlider, now - 20}, {back, now - 20}, {forth, now - 19}} {
		b.tap(step.at)
		if _, tick, _ := b.inspector.Showing(); tick != step.tick || b.physics.Checksum() != sum {
			t.Fatalf("it shows tick %d, want %d; the game is on tick %d, and was on %d", tick, step.tick, b.physics.Tick(), now)
		}
	}
	b.inspector.Select(donburi.Null)
	b.tap(onBall)
	b.wantBody("where the camera had the ball then,", ballID, true)
	for range 19 + 2 {
		b.tap(forth)
	}
	if b.physics.Tick() != now+2 {
		t.Errorf("two steps beyond tick %d led to %d", now, b.physics.Tick())
	}
	b.tap(back)
	b.tap(pause)
	if _, tick, _ := b.inspector.Showing(); tick != now+3 {
		t.Errorf("play went on to tick %d, want %d", tick, now+3)
	}
}

func testCard(t *testing.T) {
	b := newBench(t)
	bottom := func() (y int) {
		for b.inspector.Covers(image.Pt(500, y)) {
			y++
		}
		return y
	}
	bare := bottom()
	b.frame(debugdraw.Pointer{At: onBall, Mouse: true})
	if bottom() != bare {
		t.Error("the card of a body that is only pointed at takes the pointer")
	}
	b.tap(onBall)
	open := bottom()
	b.tap(image.Pt(500, 56)) // the first heading
	if folded := bottom(); open <= bare || folded >= open {
		t.Errorf("the inspector ends at %d with no card, %d with one, and %d with a section folded", bare, open, folded)
	}
	b.tap(image.Pt(500, 56+5*13)) // the contact, under Awake, Frame, its two rows and Contacts
	b.wantBody("after a tap on its contact", zoneID, true)
	b.tap(image.Pt(580, 40))
	b.wantBody("after close", 0, false)

	b.tap(onBall)
	b.ball = components.SpawnStatic(b.physics.ECS().World, geom.Vec2{}, components.Circle(1))
	entity, _ := b.physics.Entity(ballID)
	b.physics.ECS().World.Remove(entity)
	b.frame(debugdraw.Pointer{})
	b.wantBody("once the body is gone, for the sake of its past,", ballID, true)
}

func testTextSize(t *testing.T) {
	b := newBench(t)
	b.inspector.Select(b.ball.Entity())
	for size, want := range map[image.Point]int{{8, 8}: 1, {320, 180}: 1, {390, 844}: 1, {1280, 720}: 2, {1170, 2532}: 3} {
		b.screen = ebiten.NewImage(size.X, size.Y)
		b.inspector.Select(donburi.Null)
		b.frame(debugdraw.Pointer{})
		if corner := image.Pt(size.X-want, 28*want); !b.inspector.Covers(corner.Sub(image.Pt(0, 1))) || b.inspector.Covers(corner) {
			t.Errorf("on a screen of %v the buttons are not %d px high", size, 28*want)
		}
		b.inspector.Select(b.ball.Entity())
		b.frame(debugdraw.Pointer{})
		b.screen.Deallocate()
	}
}

func TestThePanelFoldsItsRowsOfZeros(t *testing.T) {
	got := debugdraw.TimingRows([]plugin.Timing{{Name: "Read", Duration: 4 * time.Microsecond}, {Name: "Solve", Duration: time.Millisecond}, {Name: "Sleep", Duration: 4 * time.Microsecond}})
	if want := []string{"total                1.01 ms", " Solve               1.00 ms", " 2 more              0.01 ms"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTextWrapsWithinItsColumns(t *testing.T) {
	for text, want := range map[string][]string{
		"":                       {""},
		"impulse 3, at (10, 20)": {"impulse 3,", "at (10, 20)"},
		"placed at (10, 20000)":  {"placed at", "(10, 20000)"},
		"ééééééééééééééééééé":    {"éééééééééééééééé", "ééé"},
	} {
		if got := debugdraw.Wrapped(text, 16); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
