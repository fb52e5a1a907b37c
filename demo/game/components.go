package game

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// These change during play, so rollback saves them.
var (
	Crew    = donburi.NewComponentType[CrewData]().SetName("Crew")
	Cargo   = donburi.NewComponentType[CargoData]().SetName("Cargo")
	Helm    = donburi.NewComponentType[HelmData]().SetName("Helm")
	Mission = donburi.NewComponentType[MissionData]().SetName("Mission")
)

// These are set once, from the level.
var (
	Terminal = donburi.NewComponentType[assets.Action]().SetName("Terminal")
	Thruster = donburi.NewComponentType[assets.Action]().SetName("Thruster")
	Lift     = donburi.NewComponentType[LiftData]().SetName("Lift")
	Ship     = donburi.NewComponentType[ShipData]().SetName("Ship")
	Crate    = donburi.NewTag("Crate")
	Rock     = donburi.NewTag("Rock")
)

// CrewData is a player's astronaut.
type CrewData struct {
	Input    Input
	Pressed  bool          // Use went down on this tick
	Terminal components.ID // the one within reach, or 0
}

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

// LiftData is a lift's two ends, from its ship's corner.
type LiftData struct {
	From, To geom.Vec2
}

// ShipData is a ship's places, from its corner.
type ShipData struct {
	Name  string
	Size  geom.Vec2
	Hatch geom.Vec2
	Hold  geom.Rect
	Cabin [MaxPlayers]geom.Vec2 // where each player starts
}
