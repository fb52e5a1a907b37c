package platformer

import (
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// State is filled in by the controller on each tick, for the game to read.
var State = donburi.NewComponentType[StateData](StateData{Facing: geom.V(1, 0)}).SetName("platformer.State")

// StateData is a character as the last tick left it. It is plain data, and all
// that the controller remembers. Its vectors and sides are in the axes of the
// character's frame: turn them by [plugin.Body.FrameAngle] for the world's.
type StateData struct {
	Mode   Mode
	Events Events    // what happened on that tick
	Facing geom.Vec2 // of length 1: the way that it was last steered
	Vel    geom.Vec2 // relative to what it stands on, climbs or flies in

	Grounded     bool
	Ground       components.ID // what it stands on, or 0
	GroundValue  int32         // what that tile or part carries for the game
	GroundNormal geom.Vec2
	LandingSpeed float64 // at which it last met the ground, in px/s

	Walls     components.Direction // the sides on which it touches a wall; without gravity every surface is one
	Ceiling   bool
	Crouching bool
	Sliding   bool // down a wall
	Crushed   bool

	memory
}

// memory is the controller's own part of the state. Velocities in it are
// relative to the frame.
type memory struct {
	asleep   bool // after the last tick
	sensed   bool // a tick has filled the state in
	frame    components.ID
	frameVel geom.Vec2 // in the world
	vel      geom.Vec2 // as the last tick left it, to tell what the game has written since
	aim      geom.Vec2 // what the controller asked of that tick
	place    geom.Vec2 // where that tick left it, in the world
	heft     heft      // as that tick read it

	base     geom.Vec2 // the velocity of standing still: that of its ground, its ladder, or what it last left
	belt     geom.Vec2 // the part of base that is a conveyor's run
	gap      float64   // down to ground that it is snapping to
	friction float64   // of the ground; or else see leaping
	oneWay   bool      // it stands on nothing but one-way platforms

	wall    geom.Vec2 // the normal of the wall that it last touched
	wallVel geom.Vec2
	steep   bool // it touches a slope that is too steep to stand on

	jumpHeld  bool
	jumping   bool // it is in the air by its own jump
	buffer    timer
	coyote    timer
	wallGrace timer
	wallKick  timer
	airJumps  int32 // used

	standing geom.Vec2 // the size of its solid parts before it crouched
	density  float64   // and its density
	crouched geom.Rect // its bounds since, from its origin
}

// heft is what a character's mass is made from.
type heft struct {
	mass, density float64
	size          geom.Vec2
}

// Mode is a way of moving.
type Mode uint8

// The modes.
const (
	Walking  Mode = iota // under gravity, on the ground or in the air
	Climbing             // on a ladder
	Jetpack              // without gravity: the stick is thrust
	TopDown              // without gravity: the stick is velocity
	Swimming             // under gravity, in a fluid that bears enough of its weight
)

// String returns the mode's name.
func (m Mode) String() string {
	if m > Swimming {
		return "Mode(" + strconv.Itoa(int(m)) + ")"
	}
	return [...]string{"Walking", "Climbing", "Jetpack", "TopDown", "Swimming"}[m]
}

func (m Mode) weightless() bool { return m == Jetpack || m == TopDown }

// Events is a set of things that happened to a character on one tick. A game
// whose frames may run several ticks reads it in the phase AfterPhysics.
type Events uint32

// The events.
const (
	Jumped     Events = 1 << iota // by any kind of jump
	AirJumped                     // with Jumped
	WallJumped                    // with Jumped
	Dropped                       // through a one-way platform
	Landed
	Crushed // on the first tick of a crush
)

// Has reports whether any of the given events is in the set.
func (e Events) Has(events Events) bool { return e&events != 0 }
