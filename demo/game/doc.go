// Package game is the demo's rules. It draws nothing and reads no device, so it runs the same in a window, in a
// test, in a replay and on every peer.
//
// components.go lists the data, and voyage.go builds the world and names its systems in order. Each system has a
// file. explore.go builds another world, of one player in anyone's LDtk project, and classic.go the first release's
// game, for its replays.
//
// This is simulation code, so it keeps to three rules:
//
//   - All that changes is in a component that rollback saves, and refers to entities by their stable ids.
//   - Nothing depends on the order of a query, which a rollback may change.
//   - Floats are multiplied through package geom, or as float64(a*b), so that every processor rounds alike.
package game
