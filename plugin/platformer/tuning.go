package platformer

import (
	"fmt"

	"github.com/yohamta/donburi"
)

// Character makes a dynamic body a character, and holds its tuning. The default
// is [DefaultTuning]. The entity also needs an [Input], a [State] and a Material,
// whose Friction the controller sets; [Spawn] adds them all.
var Character = donburi.NewComponentType[Tuning](DefaultTuning()).SetName("platformer.Character")

// Tuning is how a character moves. Start from [DefaultTuning].
//
// Lengths are in px, speeds in px/s and accelerations in px/s². Every number
// runs from 0 to 1e9; as an acceleration, 1e9 means at once. Zero turns an aid
// off, and 1 a factor.
type Tuning struct {
	RunSpeed float64 // level, even on a slope; also the speed of top-down walking
	RunAccel float64 // on the ground; times the mass, it is how hard the character pushes
	RunBrake float64 // on the ground, with the stick at rest or above RunSpeed
	AirAccel float64
	AirBrake float64
	FullGrip float64 // ground with less friction than this is slippery

	JumpHeight    float64 // with the button held
	JumpTime      float64 // seconds to the top, rounded to whole ticks; with JumpHeight it sets the character's gravity
	TunedGravity  float64 // if set, the gravity that the jump is tuned for, so that it is higher in less; otherwise it is alike in any
	CutGravity    float64 // factor on gravity while it rises with the button let go: variable height
	ApexGravity   float64 // factor on gravity just past the top, with the button held
	ApexSpeed     float64 // the falling speed at which that ends
	FallGravity   float64 // factor on gravity for the rest of a fall
	FallSpeed     float64 // the fastest fall
	CoyoteTicks   int32   // how long it can still jump after leaving a ledge or a wall
	BufferTicks   int32   // how long a press waits for a chance to jump
	AirJumps      int32   // between two landings
	KeepsMomentum bool    // in the air it keeps the velocity of the platform that it left

	MaxSlope         float64 // the steepest ground, as rise over run; 1 is 45 degrees
	SnapDistance     float64 // the deepest step that it walks down; any at all also holds it to slopes
	StepHeight       float64 // the highest ledge that it walks up
	CornerCorrection float64 // how far it is moved aside when a jump clips a ceiling's corner
	DropsThrough     bool    // down with jump drops it through a one-way platform

	CrouchHeight float64 // of its solid parts; only a plain Box or a Compound crouches
	CrouchSpeed  float64

	LadderValue int32 // sensors and one-way platforms with this Value are ladders
	ClimbSpeed  float64

	WallSlideSpeed float64 // the fastest fall while it pushes against a wall
	WallJumpSpeed  float64 // at which a jump from a wall leaves it
	WallJumpTicks  int32   // how long the stick is then ignored

	InSpace  Mode    // Jetpack or TopDown: with no gravity, outside every frame
	OnDeck   Mode    // the same, in a frame with no gravity
	JetAccel float64 // the jetpack's thrust
	JetSpeed float64 // thrust adds no speed beyond this, relative to the ship that it is in or last left
	JetBrake float64 // slows it to that ship's velocity while the stick is at rest

	CrushDepth float64 // it is crushed in a gap that is too small by more than this
}

// DefaultTuning suits a character of about 12 by 16 px among 16 px tiles, at 60
// ticks a second. It jumps onto a ledge three tiles up. Air jumps, ladders and
// wall moves are off.
func DefaultTuning() Tuning {
	return Tuning{
		RunSpeed: 120, RunAccel: 1400, RunBrake: 1400, AirAccel: 900, AirBrake: 500, FullGrip: 0.25,

		JumpHeight: 52, JumpTime: 1.0 / 3, CutGravity: 3, ApexGravity: 0.5, ApexSpeed: 40, FallGravity: 1.25, FallSpeed: 400,
		CoyoteTicks: 6, BufferTicks: 5, KeepsMomentum: true,

		MaxSlope: 1, SnapDistance: 4, StepHeight: 4, CornerCorrection: 4, DropsThrough: true,

		CrouchHeight: 8, CrouchSpeed: 60, ClimbSpeed: 70, WallJumpTicks: 9,

		InSpace: Jetpack, OnDeck: TopDown, JetAccel: 300,

		CrushDepth: 0.01,
	}
}

// check names the first field that is out of range.
func (t *Tuning) check() error {
	const most, leastCrouch = 1e9, 1.0 / 256
	names := &[...]string{
		"RunSpeed", "RunAccel", "RunBrake", "AirAccel", "AirBrake", "FullGrip",
		"JumpHeight", "JumpTime", "TunedGravity", "CutGravity", "ApexGravity", "ApexSpeed", "FallGravity", "FallSpeed",
		"CoyoteTicks", "BufferTicks", "AirJumps", "WallJumpTicks",
		"MaxSlope", "SnapDistance", "StepHeight", "CornerCorrection", "CrouchHeight", "CrouchSpeed", "ClimbSpeed",
		"WallSlideSpeed", "WallJumpSpeed", "JetAccel", "JetSpeed", "JetBrake", "CrushDepth",
	}
	for i, value := range &[len(names)]float64{
		t.RunSpeed, t.RunAccel, t.RunBrake, t.AirAccel, t.AirBrake, t.FullGrip,
		t.JumpHeight, t.JumpTime, t.TunedGravity, t.CutGravity, t.ApexGravity, t.ApexSpeed, t.FallGravity, t.FallSpeed,
		float64(t.CoyoteTicks), float64(t.BufferTicks), float64(t.AirJumps), float64(t.WallJumpTicks),
		t.MaxSlope, t.SnapDistance, t.StepHeight, t.CornerCorrection, t.CrouchHeight, t.CrouchSpeed, t.ClimbSpeed,
		t.WallSlideSpeed, t.WallJumpSpeed, t.JetAccel, t.JetSpeed, t.JetBrake, t.CrushDepth,
	} {
		if !(value >= 0 && value <= most) {
			return fmt.Errorf("%s is %v: give a number from 0 to 1e9", names[i], value)
		}
	}
	switch {
	case !t.InSpace.weightless() || !t.OnDeck.weightless():
		return fmt.Errorf("InSpace is %v and OnDeck is %v: each must be Jetpack or TopDown; start from DefaultTuning", t.InSpace, t.OnDeck)
	case t.CrouchHeight > 0 && t.CrouchHeight < leastCrouch:
		return fmt.Errorf("CrouchHeight is %v: give at least 1/256, or 0 for no crouching", t.CrouchHeight)
	}
	return nil
}
