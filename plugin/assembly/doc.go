// Package assembly takes bodies apart and puts them together.
//
// By task:
//
//   - Make bodies of a tilemap whose tiles have come apart: [Split].
//   - Make one tilemap of two: [Weld].
//   - Fix an entity to a carrier, place it and aim it: [Mount]. Let it go: [Unmount].
//   - Remove a carrier with all that is mounted on it: [Remove].
//
// Call them between ticks, or from a system in any phase. They are a part of the simulation, and roll back with
// it: in a networked game every peer must call them alike. One that returns an error has changed no component.
package assembly
