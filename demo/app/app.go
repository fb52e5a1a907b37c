// Package app is the demo's window: its screens, and the keyboard and gamepads that drive them.
package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
	"github.com/ballast/ballast/geom"
)

// Options says what the window shows.
type Options struct {
	Match      *match.Options // to start at once; nil opens the menu
	Speed      int            // updates in each frame
	Debug      bool           // start with the overlay on
	Screenshot string         // a file for the last frame
}

// A screen is what fills the window: the menu, a game or the gallery.
type screen interface {
	Update() error
	Draw(*ebiten.Image)
}

// app is the [ebiten.Game].
type app struct {
	options     Options
	interrupted func() bool
	kit         *ui.Kit
	sky         *view.Sky
	commands    commands

	screen screen
	match  match.Match // that the screen shows, or nil
	size   image.Point
	result match.Result
}

// Run opens the window, and returns how the last match ended, once the window is closed, the context is done or a
// scripted match is over.
func Run(ctx context.Context, options Options) (match.Result, error) {
	kit, err := ui.Load()
	if err != nil {
		return match.Result{}, err
	}
	a := &app{interrupted: func() bool { return ctx.Err() != nil }, options: options, kit: kit, sky: view.NewSky(), commands: newCommands()}
	if options.Match == nil {
		err = a.openMenu("")
	} else {
		err = a.start(*options.Match)
	}
	if err != nil {
		return match.Result{}, err
	}

	ebiten.SetWindowTitle("Ballast")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	if err = ebiten.RunGame(a); err != nil && a.size == (image.Point{}) {
		err = fmt.Errorf("cannot open a window, so try -headless -ticks 600: %w", err)
	}
	err = errors.Join(err, a.endMatch())
	return a.result, err
}

func (a *app) Update() error {
	if a.commands.fullscreen.pressed() {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	switch {
	case ebiten.IsWindowBeingClosed(), a.interrupted(), a.match != nil && a.match.Over() && a.isScripted():
		return a.quit()
	case a.match != nil && a.commands.back.pressed():
		if a.options.Match != nil {
			return a.quit() // it leaves to where it came from: the command line
		}
		return a.openMenu("")
	}
	err := a.screen.Update()
	if err != nil && a.match != nil && a.options.Match == nil {
		return a.openMenu(err.Error())
	}
	return err
}

func (a *app) isScripted() bool {
	return a.options.Match != nil && (a.options.Match.Ticks > 0 || a.options.Match.Replay != "")
}

func (a *app) Draw(screen *ebiten.Image) { a.screen.Draw(screen) }

// Layout gives the game every pixel of the display, so that nothing is stretched or blurred.
func (a *app) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	a.size = image.Pt(int(math.Ceil(float64(width)*scale)), int(math.Ceil(float64(height)*scale)))
	return a.size.X, a.size.Y
}

// start opens a match, and shows it.
func (a *app) start(options match.Options) error {
	devices := newDevices(options.LocalPlayers())
	m, err := match.Open(options, devices.read)
	if err != nil {
		return err
	}
	a.match, a.screen = m, newPlay(a, m, devices)
	return nil
}

func (a *app) endMatch() error {
	m := a.match
	if m == nil {
		return nil
	}
	a.match, a.result = nil, m.Result()
	return m.Close()
}

func (a *app) quit() error {
	if a.options.Screenshot != "" {
		if err := a.saveScreenshot(); err != nil {
			return err
		}
	}
	return ebiten.Termination
}

func (a *app) saveScreenshot() error {
	frame := ebiten.NewImage(a.size.X, a.size.Y)
	frame.Fill(ui.Black)
	a.Draw(frame)
	pixels := image.NewRGBA(frame.Bounds())
	frame.ReadPixels(pixels.Pix)
	file, err := os.Create(a.options.Screenshot)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, pixels), file.Close())
}

// drawHelp lists the controls along the bottom of the screen, and returns the top of the list.
func drawHelp(c ui.Canvas, lines ...string) float64 {
	const spacing = ui.LineHeight + 2
	top := c.Size.Y - float64(len(lines)*spacing) - 3
	c.Fill(geom.R(0, top, c.Size.X, c.Size.Y), ui.Black.Faded(0.7))
	for i, line := range lines {
		c.Centred(line, geom.V(c.Size.X/2, top+5+float64(i*spacing)), ui.Grey)
	}
	return top
}
