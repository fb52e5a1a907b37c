// Package app is the demo's window: its screens, and the keyboard, gamepads and fingers that drive them.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/match"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/demo/view"
)

// Choice is something to play: a scene of the gallery if one is named, or else a match.
type Choice struct {
	match.Options
	Scene string
}

// Options says what the window shows.
type Options struct {
	Choice     Choice // to start at once; the zero Choice opens the menu
	Speed      int    // ticks in each frame
	Debug      bool   // start with the overlay on
	Screenshot string // a file for the last frame
}

// An Activity is a match, or a visit to the gallery.
type Activity interface {
	Update() error
	Over() bool
	Result() match.Result
	Close() error
}

// Linger lets an activity that has been closed finish its goodbyes. Call it before exiting, and never in a frame.
func Linger(closed Activity) {
	if online, ok := closed.(*match.Online); ok {
		online.Linger()
	}
}

// A screen is what fills the window: the menu, a game or the gallery.
type screen interface {
	Update() error
	Draw(*ebiten.Image)
	String() string // what it shows, in words for a screen reader
}

// app is the [ebiten.Game].
type app struct {
	options     Options
	interrupted func() bool
	kit         *ui.Kit
	sky         *view.Sky
	input       *ui.Input
	commands    commands
	page        page

	screen   screen
	activity Activity // that the screen shows, or nil
	ended    Activity // the last one
	chosen   int      // in the menu, where it stays while the player is away
	room     string   // that the menu's Online goes to
	size     image.Point
	result   match.Result
}

// Run opens the window, and returns how the last activity ended, once the window is closed, the context is done or a
// script is over.
func Run(ctx context.Context, options Options) (match.Result, error) {
	kit, err := ui.Load()
	if err != nil {
		return match.Result{}, err
	}
	input := ui.NewInput()
	a := &app{
		interrupted: func() bool { return ctx.Err() != nil }, options: options, kit: kit, sky: view.NewSky(),
		input: input, commands: newCommands(input), room: cmp.Or(options.Choice.Room, defaultRoom()),
	}
	if options.Choice == (Choice{}) {
		err = a.openMenu("")
	} else {
		err = a.start(options.Choice)
	}
	if err != nil {
		return match.Result{}, err
	}

	ebiten.SetWindowTitle("Ballast")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	if err = ebiten.RunGame(a); err != nil && a.size == (image.Point{}) {
		err = fmt.Errorf("%s: %w", noDisplay, err)
	}
	err = errors.Join(err, a.endActivity())
	Linger(a.ended)
	return a.result, err
}

func (a *app) Update() error {
	a.input.Update()
	if a.commands.fullscreen.pressed() {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	if ebiten.IsWindowBeingClosed() || a.interrupted() {
		return a.quit()
	}
	if a.activity == nil {
		return a.screen.Update()
	}
	switch over, back := a.activity.Over(), a.commands.back.pressed(); {
	case over && a.options.Choice.Ticks > 0, (over || back) && !a.hasMenu():
		return a.quit()
	case over || back:
		return a.openMenu("")
	}
	err := a.screen.Update()
	if err != nil && a.hasMenu() {
		return a.openMenu(explain(err))
	}
	return err
}

// hasMenu reports whether leaving leads to the menu. A match that a command line set up ends the program instead, with
// its checksum, but a page has nowhere to exit to.
func (a *app) hasMenu() bool { return inBrowser || a.options.Choice.Options == match.Options{} }

func (a *app) Draw(screen *ebiten.Image) {
	a.input.Clear()
	a.screen.Draw(screen)
	_, online := a.activity.(*match.Online)
	a.page.show(a.screen.String(), online)
}

func (a *app) Layout(width, height int) (int, int) {
	a.size = image.Pt(ui.Layout(width, height))
	return a.size.X, a.size.Y
}

func (a *app) start(choice Choice) error {
	if choice.Scene != "" {
		visit, err := OpenGallery(choice.Scene, choice.Ticks)
		if err != nil {
			return err
		}
		visit.Debug, visit.speed = a.options.Debug, a.options.Speed
		a.activity, a.screen = visit, visit
		return nil
	}
	devices := newDevices(a.input, choice.LocalPlayers())
	m, err := match.Open(choice.Options, devices.read)
	if err != nil {
		return err
	}
	a.activity, a.screen = m, newPlay(a, m, devices)
	return nil
}

func (a *app) endActivity() error {
	ending := a.activity
	if ending == nil {
		return nil
	}
	a.activity, a.ended, a.result = nil, ending, ending.Result()
	a.page.log(a.result)
	return ending.Close()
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
