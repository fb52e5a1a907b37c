// Package sim is the simulation, on flat slices and knowing nothing of Donburi.
//
// Between ticks a World is its bodies (body.go), which edits change (edit.go).
// A tick is these steps in order:
//
//	Integrate        gather what moves; apply gravity, forces and drag
//	Bounds           sweep each mover's bounds over the tick
//	Broadphase       wake what is disturbed; find candidate pairs
//	BodyContacts     find what touches now, between colliders
//	TileContacts     and with tilemaps
//	SolveVelocities  make velocities obey those contacts
//	SolvePositions   move, sweeping for new contacts; solve their impacts; raise events
//	Sleep            put resting islands to sleep
//
// Only a body that may touch something has a mover (mover.go); the rest are
// moved in one pass (loners.go).
//
// Every field is saved, rebuilt from saved fields, or scratch that no later
// tick reads, and says which. No result depends on a body's slot or on the
// shape of an index: whatever is visited in order is in the order of ids.
package sim
