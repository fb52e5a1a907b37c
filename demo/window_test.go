package main_test

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/internal/test/testenv"
	"github.com/ballast/ballast/plugin/platformer"
)

// display is a virtual X server.
type display struct {
	*testing.T
	name string
}

func newDisplay(t *testing.T) display {
	t.Helper()
	server := command(t, testenv.Tool(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24")
	return display{t, ":" + await(t, server, regexp.MustCompile(`^\d+$`))}
}

func (d display) show(cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Env, "DISPLAY="+d.name)
	return cmd
}

// xdotool runs a line of its commands.
func (d display) xdotool(line string) {
	d.Helper()
	output, err := d.show(command(d.T, testenv.Tool(d.T, "xdotool"), strings.Fields(line)...)).CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %s: %v\n%s", line, err, output)
	}
}

func TestRealKeysPlayTheGame(t *testing.T) {
	d, replay := newDisplay(t), filepath.Join(t.TempDir(), "replay")
	testenv.Tool(t, "xdotool")
	// Keys are held by the clock, so on a busy machine they may all miss a frame. Then it holds them for longer.
	var did deeds
	for _, pause := range []time.Duration{time.Second / 2, 2 * time.Second, 8 * time.Second} {
		finish := start(t, d.show(demo(t, "-record", replay)))
		d.xdotool("search --sync --onlyvisible --name Ballast mousemove 640 360")
		for _, keys := range []string{"keydown Right keydown e", "keydown space", "keyup space", "keydown Right", "keyup Right keyup e"} {
			d.xdotool(keys)
			time.Sleep(pause)
		}
		d.xdotool("key Escape")
		ended := finish()

		if did = watch(t, replay); did.result != ended {
			t.Fatalf("the window ended with %q, and its recording with %q", ended, did.result)
		}
		if did.jumped && did.ran && did.flew {
			return
		}
	}
	t.Errorf("the keys did only this: %+v", did)
}

type deeds struct {
	jumped, ran, flew bool
	result            string
}

func watch(t *testing.T, replay string) (did deeds) {
	t.Helper()
	m, err := match.Open(match.Options{Replay: replay}, nil)
	for err == nil && !m.Over() {
		err = m.Update()
		w := m.World()
		state := platformer.State.Get(w.Entry(w.Crew[0]))
		did.jumped = did.jumped || state.Events.Has(platformer.Jumped)
		did.ran = did.ran || state.Grounded && state.Vel.X > 100
		did.flew = did.flew || game.Crew.Get(w.Entry(w.Crew[0])).Input.Use && w.Vel(w.Hauler).Len() > 10
	}
	if err != nil {
		t.Fatal(err)
	}
	did.result = m.Result().String()
	return did
}

func TestWindowDrawsTheGameAndChangesNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "shot.png")
	got := start(t, newDisplay(t).show(demo(t, "-ticks=150", "-speed=30", "-screenshot", file)))()
	if want := start(t, demo(t, "-ticks=150", "-headless"))(); got != want {
		t.Errorf("the window ended with %q, want %q", got, want)
	}
	counts := countColours(t, file)
	for thing, colour := range map[string]color.RGBA{
		"hull": {0x52, 0x64, 0x8b, 0xff}, "flame": {0xff, 0xee, 0xb0, 0xff}, "crate": {0x95, 0x5c, 0x3c, 0xff}, "planet": {0x1d, 0x5c, 0x78, 0xff},
	} {
		if counts[colour] < 200 {
			t.Errorf("only %d pixels have the colour of a %s", counts[colour], thing)
		}
	}
}

func countColours(t *testing.T, name string) map[color.Color]int {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	img, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if img.Bounds() != image.Rect(0, 0, 1280, 720) {
		t.Errorf("the screenshot is %v", img.Bounds())
	}
	counts := map[color.Color]int{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			counts[color.RGBAModel.Convert(img.At(x, y))]++
		}
	}
	return counts
}
