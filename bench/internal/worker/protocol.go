// Package worker runs one workload in a process of its own, so that no engine
// pays for another's garbage, and engines under Node are measured like the rest.
//
// The harness writes a line of JSON to a worker, and reads a line back. The
// worker is [Serve], natively or on wasm, or rapier/worker.mjs.
package worker

import (
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/internal/test/scenes"
)

// Request has exactly one field set.
type Request struct {
	Open   *Job  `json:",omitempty"` // build a workload, in place of any earlier one, and warm it up
	Run    *Turn `json:",omitempty"` // time some steps
	Look   bool  `json:",omitempty"` // report each body's motion
	Finish bool  `json:",omitempty"` // report memory and figures
}

// Job is a workload to build.
type Job struct {
	Engine  engines.Engine
	Task    engines.Task
	Scene   string
	Warmup  int
	Data    *scenes.Scene `json:",omitempty"` // for a worker that cannot build a scene from its name
	Profile string        // a file for a CPU profile, from the warm-up's end until Finish
}

// Turn is a run of timed steps.
type Turn struct {
	Steps int
	Limit time.Duration // if set, no step begins after this much time
}

// Reply answers a request, with the fields that it asked for.
type Reply struct {
	Error   string
	Times   []time.Duration
	Allocs  uint64 // in those steps
	Motions []engines.Motion
	Bodies  int
	Bytes   int64 // that the workload keeps alive
	Figures engines.Figures
}
