package debugdraw_test

import (
	"image"
	"log"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/testenv"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw"
)

// Only a running game can read pixels, so TestPixels runs itself again under Xvfb with this variable set.
const inGame = "BALLAST_TEST_IN_GAME"

type testRunner struct {
	game
	tests *testing.M
}

func (r *testRunner) Update() error {
	r.tests.Run()
	return ebiten.Termination
}

func (*testRunner) Draw(*ebiten.Image) {}

func TestMain(m *testing.M) {
	if os.Getenv(inGame) == "" {
		m.Run()
	} else if err := ebiten.RunGame(&testRunner{tests: m}); err != nil {
		log.Fatal(err)
	}
}

func TestPixels(t *testing.T) {
	switch {
	case os.Getenv(inGame) != "":
		t.Run("outline", testOutline)
		t.Run("turned", testTurnedView)
		t.Run("panel", testPanel)
		t.Run("pointing", testPointing)
		t.Run("stepping", testStepping)
		t.Run("card", testCard)
		t.Run("text size", testTextSize)
	case runtime.GOOS == "linux":
		again := exec.CommandContext(t.Context(), testenv.Tool(t, "xvfb-run"), "-a", os.Args[0], "-test.run=TestPixels", "-test.timeout=2m")
		again.Env = append(os.Environ(), inGame+"=1")
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	default:
		t.Skip("there is no virtual display")
	}
}

func testOutline(t *testing.T) {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	far := geom.V(1e8, -1e8) // where a float32 cannot tell pixels apart
	components.SpawnStatic(world.World, far.Add(geom.V(3, 1)), components.Box(10, 6))
	world.Update()

	screen := ebiten.NewImage(100, 100).SubImage(image.Rect(20, 20, 80, 60)).(*ebiten.Image)
	var overlay debugdraw.Overlay
	overlay.Draw(screen, physics, debugdraw.Camera{Center: far, Zoom: 2})

	outer := image.Rect(46, 36, 67, 49)
	ink := physics.DebugLines(nil, geom.Rect{}.Grow(1e9), 0)[0].Color
	for y := 20; y < 60; y++ {
		for x := 20; x < 80; x++ {
			onEdge := image.Pt(x, y).In(outer) && !image.Pt(x, y).In(outer.Inset(1))
			if got := screen.At(x, y); (got == ink) != onEdge {
				t.Fatalf("pixel (%d, %d) is %v; on the edge: %v", x, y, got, onEdge)
			}
		}
	}
}

// The bar is level in the view, and its ends are beyond what an upright view of this shape would take in.
func testTurnedView(t *testing.T) {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	const angle = 1.2
	bar := components.SpawnStatic(world.World, geom.V(5, 2).Rotate(angle), components.Box(80, 6), components.Angle)
	components.Angle.SetValue(bar, angle)
	world.Update()

	screen := ebiten.NewImage(200, 30)
	new(debugdraw.Overlay).DrawView(screen, physics, debugdraw.View{Zoom: 2, Angle: angle})
	outer := image.Rect(30, 13, 191, 26)
	for y := range 30 {
		for x := range 200 {
			onEdge := image.Pt(x, y).In(outer) && !image.Pt(x, y).In(outer.Inset(1))
			if _, _, _, a := screen.At(x, y).RGBA(); (a != 0) != onEdge {
				t.Fatalf("pixel (%d, %d) has alpha %d; on the edge: %v", x, y, a, onEdge)
			}
		}
	}
}

func testPanel(t *testing.T) {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	// rows returns how many rows of pixels at the panel's left edge are dark, and how many are red.
	rows := func() (dark, red int) {
		world.Update()
		screen := ebiten.NewImage(600, 600)
		debugdraw.DrawPanel(screen, physics)
		for y := range 600 {
			if r, _, _, a := screen.At(0, y).RGBA(); r > 0 {
				red++
			} else if a > 0 {
				dark++
			}
		}
		return dark, red
	}
	dark, red := rows()
	if dark == 0 || red != 0 {
		t.Errorf("with no faults the panel has %d dark rows and %d red", dark, red)
	}
	for range 1000 {
		components.SpawnStatic(world.World, geom.Vec2{}, components.Box(-1, 1))
	}
	if darker, red := rows(); darker == 0 || red == 0 || red > 100 {
		t.Errorf("with 1,000 faults it has %d dark rows and %d red", darker, red)
	}
}
