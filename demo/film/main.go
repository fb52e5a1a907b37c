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

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

const (
	width, height = 640, 360
	ticksPerFrame = 3
	maxTicks      = 120 * game.TickRate
	maxBytes      = 2_000_000
)

// A take is a stretch of the game. The camera stands still against the hauler, since a pan would redraw every pixel
// of the animation.
type take struct {
	tripod     geom.Vec2
	start, end func() bool
}

// studio is an [ebiten.Game] that does all its work in one update, as only a running game can read pixels.
type studio struct {
	frames []*image.RGBA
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
		v.Tripod = take.tripod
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
			if s.still == nil && towed(w) == len(w.Cargo) && w.Pos(w.Crew[0]).X < w.Pos(w.Derelict).X-72 {
				s.still = shoot(v, ebiten.NewImage(2*width, 2*height))
			}
		}
	}
	return ebiten.Termination
}

func takes(w *game.World) []take {
	after := func(ticks uint64) func() bool { return func() bool { return w.Physics.Tick() >= ticks } }
	mission := func() *game.MissionData { return game.Mission.Get(w.Entry(w.Hauler)) }
	docking := func() bool { return game.Helm.Get(w.Entry(w.Hauler)).Port != 0 }
	return []take{
		{geom.V(250, 92), after(60), after(450)},
		{geom.V(400, 92), docking, func() bool { return w.Berth(w.Derelict).Min.Sub(w.Pos(w.Hauler)).Len() < 2 }},
		{geom.V(525, 50), func() bool { return mission().Goal == game.FetchCargo && w.Pos(w.Crew[0]).Y > w.Centre(w.Hauler).Y },
			func() bool { return mission().Goal == game.ReachHome && w.Pos(w.Crew[0]).X < w.Centre(w.Hauler).X+30 }},
	}
}

func towed(w *game.World) (count int) {
	for _, id := range w.Cargo {
		if game.Cargo.Get(w.Entry(id)).Tower != 0 {
			count++
		}
	}
	return count
}

func shoot(v *view.View, screen *ebiten.Image) *image.RGBA {
	v.Draw(screen)
	frame := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(frame.Pix)
	return frame
}

func (s *studio) save(folder string) error {
	if s.still == nil {
		return errors.New("the autopilot never towed all the cargo at once")
	}
	var animation, still bytes.Buffer
	if err := errors.Join(gif.EncodeAll(&animation, animate(s.frames)), png.Encode(&still, s.still)); err != nil {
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
