// Package promises has no code. Its tests hold the engine to its promises on
// generated worlds, through the public API, one promise to a file.
//
// Seeds are fixed, so a test never flakes, and a failure prints the smallest
// scene that still fails. A check must not pass on a NaN, nor by skipping every
// case: the harness has exceeds and counter for that. To hunt for faults, set:
//
//	BALLAST_SEEDS=5000      try that many seeds for each property
//	BALLAST_FIRST_SEED=31   start from that seed
//	BALLAST_TRACE=10        print that many ticks of a scene that fails
//	BALLAST_SOAK=1          run each soak for a million ticks
package promises
