// Package systems holds the ordered systems of a tick, one in each file.
// plugin.Add installs them and the diagnostics time them by name, so a game
// has no need to import this package. It is the place to start reading.
// Its names take internal types, and may change in any release.
package systems

import "github.com/ballast/ballast/internal/engine/state"

// System is one named step of a tick.
type System struct {
	Name string
	Run  func(*state.World)
}

// InOrder returns the systems of a tick.
func InOrder() []System {
	return []System{
		{"Read", read},
		{"Integrate", integrate},
		{"Bounds", bounds},
		{"Broadphase", broadphase},
		{"BodyContacts", bodyContacts},
		{"TilemapContacts", tilemapContacts},
		{"SolveVelocities", solveVelocities},
		{"SolvePositions", solvePositions},
		{"Sleep", sleep},
		{"Write", write},
	}
}
