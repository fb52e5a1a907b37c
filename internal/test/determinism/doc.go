// Package determinism checks that the simulation gives the same bits everywhere.
//
// It holds a world that uses every feature, a large one, and one that tumbles.
// Its tests build the command in trace for each platform and compare what it
// prints, and search the simulation's source and assembly for what is known to
// differ. Those that cross-compile run only when BALLAST_DETERMINISM is set, as
// by make determinism.
package determinism
