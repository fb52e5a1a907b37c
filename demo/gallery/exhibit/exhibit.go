// Package exhibit builds and runs the gallery's scenes. It draws nothing, so tests can play them with no display.
//
// Each scene has a file of its own. It spawns its bodies, adds its systems, and says in [Notes] what to draw over them.
package exhibit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Exhibit is a scene that is being played.
type Exhibit struct {
	Name    string
	Title   string
	About   string    // what to look at, in one line
	View    geom.Rect // the part of the world to show
	Crowded bool      // its bodies are specks: show them under a lens, with the timings
	Timed   bool      // it is there to be measured: show the timings beside it

	Backdrop Backdrop
	Focus    geom.Vec2 // where a screen that cannot show all of the view looks first

	Physics *plugin.Physics
	Props   []Prop         // the bodies to draw, from back to front
	Level   *donburi.Entry // the tilemap, or nil
	Hero    *donburi.Entry // the player's character, or nil
	Vehicle *donburi.Entry // what the player drives, or nil
	Buttons []*Button      // what else the player can do here
	Puffs   []Puff         // to draw in front of the bodies
	Ammo    Ammo           // what [Exhibit.Launch] throws
	Input   Input          // lasts until it is changed

	world     donburi.World
	launched  []donburi.Entity // oldest first
	captions  []Label
	notes     []func(*Notes)
	grip      *donburi.Entry // the joint by which the pointer holds a body, or nil
	ballsRoll bool           // whether launched balls turn
	steered   bool           // whether the player has touched the stick; until then a scene may play by itself
	scatter   rand.PCG       // for the puffs alone
}

// Backdrop is what is behind a scene.
type Backdrop uint8

// The backdrops.
const (
	Panels Backdrop = iota
	Dusk
	Stars
)

// Button is an action of one scene's own.
type Button struct {
	Name string
	Held bool // lasts until it is changed

	wasHeld bool
}

func (e *Exhibit) button(name string) *Button {
	b := &Button{Name: name}
	e.Buttons = append(e.Buttons, b)
	return b
}

func (b *Button) pressed() bool { return b.Held && !b.wasHeld }

// Input is what the player is holding.
type Input struct {
	Move     geom.Vec2
	Jump     bool
	Pointer  geom.Vec2 // in the world
	Pointing bool      // whether there is a pointer
}

type listing struct {
	name  string
	build func() *Exhibit
}

func catalogue() []listing {
	return []listing{
		{"castle", castle}, {"car", car}, {"ragdolls", ragdolls}, {"machines", machines},
		{"water", water}, {"planet", planet}, {"abilities", abilities}, {"course", course},
		{"topdown", topDown}, {"joints", joints}, {"bullets", bullets}, {"queries", queries},
		{"stacks", stacks}, {"pyramid", pyramid}, {"tumbler", tumbler}, {"swarm", swarm},
	}
}

// Names returns the names of the scenes, in the order of a tour.
func Names() (names []string) {
	for _, l := range catalogue() {
		names = append(names, l.name)
	}
	return names
}

// New builds the scene with a name.
func New(name string) (*Exhibit, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil, fmt.Errorf("there is no scene %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	e := catalogue()[i].build()
	e.Name = name
	e.Physics.Sync() // so that it can be drawn before its first tick
	return e, nil
}

// Step runs one tick.
func (e *Exhibit) Step() {
	e.steered = e.steered || !e.Input.Move.IsZero() || e.Input.Jump
	e.moveGrip()
	e.Physics.Step()
	e.movePuffs()
	for _, b := range e.Buttons {
		b.wasHeld = b.Held
	}
}

// empty returns a world that is one screen of 40 by 18 tiles.
func empty(gravity float64) *Exhibit { return configured(plugin.Config{Gravity: geom.V(0, gravity)}) }

func configured(config plugin.Config) *Exhibit {
	world := ecs.NewECS(donburi.NewWorld())
	return &Exhibit{
		Physics: plugin.Add(world, config), world: world.World,
		View: geom.R(0, 0, 40*tileSize, 18*tileSize), Ammo: Ammo{Radius: 6, Mass: 2, Bounce: 0.5, Speed: 300},
	}
}

// before and after add a system on either side of the physics.
func (e *Exhibit) before(name string, system func()) {
	e.Physics.AddSystem(plugin.BeforePhysics, name, func(*ecs.ECS) { system() })
}

func (e *Exhibit) after(name string, system func()) {
	e.Physics.AddSystem(plugin.AfterPhysics, name, func(*ecs.ECS) { system() })
}

const turn = 2 * math.Pi

// wave swings between -1 and 1, once in a number of ticks.
func (e *Exhibit) wave(period uint64) float64 {
	return geom.Sin(float64(turn*float64(e.Physics.Tick()%period)) / float64(period))
}
