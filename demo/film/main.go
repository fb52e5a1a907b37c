// Film records the autopilot's game as the animation and the still in the README. It needs a display:
//
//	xvfb-run go run ./demo/film docs/media
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

const (
	width, height = 640, 360
	ticksPerFrame = 4
	maxTicks      = 120 * game.TickRate
	maxBytes      = 2_000_000
)

// A take is a stretch of the game. The camera is fixed to the hauler, since a pan or a turn would redraw every pixel
// of the ships.
type take struct {
	tripod     geom.Vec2
	start, end func() bool
}

// studio is an [ebiten.Game] that does all its work in one update, as only a running game can read pixels.
type studio struct {
	frames []*image.RGBA
	cuts   []int // the first frame of each take
	still  *image.RGBA
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: film FOLDER")
	}
	s := &studio{}
	if err := ebiten.RunGame(s); err != nil {
		log.Fatal(err)
	}
	if err := s.save(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func (*studio) Draw(*ebiten.Image)         {}
func (*studio) Layout(int, int) (int, int) { return width, height }

func (s *studio) Update() error {
	kit, err := ui.Load()
	if err != nil {
		return err
	}
	w, err := game.New(game.MaxPlayers)
	if err != nil {
		return err
	}
	v, screen := view.New(w, kit, view.NewSky()), ebiten.NewImage(width, height)
	w.Controls = game.Script(w)
	v.UseKey[0] = "E"
	v.Draw(screen) // the camera learns the screen's size

	for _, take := range takes(w) {
		v.Tripod, s.cuts = take.tripod, append(s.cuts, len(s.frames))
		for rolling := false; !rolling || !take.end(); {
			if w.Physics.Tick() > maxTicks {
				return errors.New("the autopilot is stuck")
			}
			w.Physics.Step()
			if !rolling {
				v.Cut()
			}
			v.Update()
			if rolling = rolling || take.start(); rolling && w.Physics.Tick()%ticksPerFrame == 0 {
				s.frames = append(s.frames, shoot(v, screen))
			}
			if s.still == nil && len(w.Struts(nil)) == 1 && w.Suit(0).Progress > 0.25 {
				s.still = shoot(v, ebiten.NewImage(2*width, 2*height))
			}
		}
	}
	return ebiten.Termination
}

func takes(w *game.World) []take {
	mission := func() *game.MissionData { return game.Mission.Get(w.Entry(w.Hauler)) }
	within := func(distance float64) func() bool {
		return func() bool { return w.Approach(w.Derelict).Offset.Len() < distance }
	}
	stage := func(stage game.Stage) func() bool { return func() bool { return w.Stage() >= stage } }
	bumped := func() bool { return mission().Bumps > 0 }
	return []take{
		{geom.V(290, 104), func() bool { return w.Physics.Tick() > 130 }, after(90, bumped)},
		{geom.V(470, 130), within(150), within(70)},
		{geom.V(540, 50), func() bool { return w.Suit(0).Progress > 0.2 }, after(20, stage(game.Adrift))},
		{geom.V(400, 40), func() bool { return w.ToLocal(w.Hauler, w.Pos(w.Module())).X < 400 }, after(24, stage(game.Welded))},
		{geom.V(290, 104), func() bool { return w.Burn(assets.Right) > 0.9 && w.Vel(w.Hauler).Len() > 50 }, after(50, stage(game.Welded))},
	}
}

// after returns a cue that comes some ticks after another. It is asked once a tick.
func after(ticks int, cue func() bool) func() bool {
	return func() bool {
		if cue() {
			ticks--
		}
		return ticks < 0
	}
}

func shoot(v *view.View, screen *ebiten.Image) *image.RGBA {
	v.Draw(screen)
	frame := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(frame.Pix)
	return frame
}

func (s *studio) save(folder string) error {
	if s.still == nil {
		return errors.New("the autopilot never cut the second strut")
	}
	var animation, still bytes.Buffer
	if err := errors.Join(gif.EncodeAll(&animation, animate(s.frames, s.cuts)), png.Encode(&still, s.still)); err != nil {
		return err
	}
	if animation.Len() > maxBytes {
		return fmt.Errorf("the animation is %d bytes, over %d: shorten a take", animation.Len(), maxBytes)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "demo.gif"), animation.Bytes(), 0o644),
		os.WriteFile(filepath.Join(folder, "demo.png"), still.Bytes(), 0o644),
	)
}
