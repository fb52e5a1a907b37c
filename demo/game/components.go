package game

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// These change during play, so rollback saves them.
var (
	Crew     = donburi.NewComponentType[CrewData]().SetName("Crew")
	Cargo    = donburi.NewComponentType[CargoData]().SetName("Cargo")
	Helm     = donburi.NewComponentType[HelmData]().SetName("Helm")
	Mission  = donburi.NewComponentType[MissionData]().SetName("Mission")
	Suit     = donburi.NewComponentType[SuitData]().SetName("Suit")
	Salvage  = donburi.NewComponentType[SalvageData]().SetName("Salvage")
	Throttle = donburi.NewComponentType[float64]().SetName("Throttle") // a thruster's, from 0 to 1
)

// These are set once, from the level.
var (
	Terminal = donburi.NewComponentType[assets.Action]().SetName("Terminal")
	Thruster = donburi.NewComponentType[assets.Action]().SetName("Thruster")
	Lift     = donburi.NewComponentType[LiftData]().SetName("Lift")
	Ship     = donburi.NewComponentType[ShipData]().SetName("Ship")
	Socket   = donburi.NewComponentType[geom.Rect]().SetName("Socket") // where the module goes, in the hauler's axes
	Crate    = donburi.NewTag("Crate")
	Rock     = donburi.NewTag("Rock")
)

// CrewData is a player's astronaut.
type CrewData struct {
	Input    Input
	Pressed  bool          // Use went down on this tick
	Terminal components.ID // the one within reach, or 0
}

// SuitData is what an astronaut is doing, beyond moving about.
type SuitData struct {
	Bearing float64 // the angle that is upright on their screen
	Turning float64 // its rate, in rad/s
	AtHelm  bool

	Tool     Tool      // the one that Use works here
	Spot     geom.Vec2 // where it would work, in the world
	Progress float64   // from 0 to 1
}

// Tool is what an astronaut can work on a hull with.
type Tool uint8

// The tools.
const (
	NoTool Tool = iota
	Cutter
	Welder
)

// SalvageData is the state of the booster module. It is on the hauler.
type SalvageData struct {
	Stage Stage
	Rope  components.ID // the joint by which it is being towed, or 0
}

// Stage is how far the module has come.
type Stage uint8

// The stages, in order.
const (
	NoModule Stage = iota // in a game that has none
	Attached              // to the derelict, by struts
	Adrift
	Clamping // the socket is drawing it in
	Seated
	Welded
)

// CargoData is a crate to bring home. While it is towed, its Joint is the rope.
type CargoData struct {
	Tower  components.ID // the astronaut at the head of its train, or 0
	Stowed bool
}

// HelmData is how the hauler is being flown.
type HelmData struct {
	Port   components.ID // the ship that it is docked with or closing on, or 0
	Docked bool
}

// MissionData is the crew's progress. It is on the hauler.
type MissionData struct {
	Goal     Goal
	Stowed   int32
	Bumps    int32
	LastBump Bump
	DoneAt   uint64 // the tick on which the goal became Done
}

// Bump is a collision of the hauler's. It is state, not an event, so that a view sees each one once however often
// its tick is replayed.
type Bump struct {
	Tick  uint64
	Point geom.Vec2
	Speed float64
}

// LiftData is a lift's two ends, in its ship's axes.
type LiftData struct {
	From, To geom.Vec2
}

// ShipData is a ship's places, in its own axes and from its corner.
type ShipData struct {
	Name  string
	Size  geom.Vec2
	Hatch geom.Vec2
	Hold  geom.Rect
	Cabin [MaxPlayers]geom.Vec2 // where each player starts
}
