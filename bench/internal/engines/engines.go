// Package engines runs a scene in each of the Go engines, and sets up the
// tasks that are timed on it.
package engines

import (
	"fmt"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/scenes"
)

const dt = 1.0 / scenes.TickRate

// Engine is an engine, with the settings and the platform that it runs on.
type Engine string

// The engines.
const (
	Ballast  Engine = "ballast"
	Workers  Engine = "workers"  // Ballast with two workers
	Portable Engine = "portable" // Ballast with the vector kernel off, as on arm64
	Wasm     Engine = "wasm"     // Ballast under Node
	CP       Engine = "cp"       // stands for the faster of the next two
	CPTree   Engine = "cp-tree"
	CPHash   Engine = "cp-hash"
	Box2D    Engine = "box2d"
	Resolv   Engine = "resolv"
	Rapier   Engine = "rapier" // not in Go: see rapier/worker.mjs
)

// IsBallast reports whether e is Ballast rather than a peer.
func (e Engine) IsBallast() bool { return e == Ballast || e == Workers || e == Portable || e == Wasm }

// IsWasmBuild reports whether e is this module compiled to wasm.
func (e Engine) IsWasmBuild() bool { return e == Wasm }

// Task is what one timed step is.
type Task string

// The tasks.
const (
	Tick        Task = "tick"
	TickAndSave Task = "tick+save"
	Save        Task = "save"     // after an untimed tick
	Rewind      Task = "rewind"   // restore 8 ticks back, and replay them with saves
	Netplay     Task = "netplay"  // a frame of both of two peers, each rolling back 4 ticks
	Rays        Task = "rays"     // 1,000 of them, after an untimed tick
	Overlaps    Task = "overlaps" // likewise
)

// Motion is a body's x, y, vx, vy, angle and spin, in a scene's units.
// An engine that runs only upright scenes leaves out the last two.
type Motion [6]float64

// Of returns a body with this motion.
func (m Motion) Of(b scenes.Body) scenes.Body {
	b.Pos, b.Vel, b.Angle, b.Spin = geom.V(m[0], m[1]), geom.V(m[2], m[3]), m[4], m[5]
	return b
}

func motionOf(b scenes.Body) Motion {
	return Motion{b.Pos.X, b.Pos.Y, b.Vel.X, b.Vel.Y, b.Angle, b.Spin}
}

func motion(pos, vel geom.Vec2) Motion { return Motion{pos.X, pos.Y, vel.X, vel.Y} }

// world is a scene in an engine.
type world interface {
	tick()
	motion(body int) Motion
}

// Workload is a task that is ready to be timed.
type Workload struct {
	Prepare func() // if set, runs untimed before each step
	Step    func()
	Motion  func(body int) Motion // not set for Netplay
	Bodies  int
	Figures func() (Figures, error) // if set, is asked after the last step; an error voids the times
}

// Figures is what a task has counted, beside its time. Zero is not counted.
type Figures struct {
	Found        float64 // shapes, by the mean query
	SavedBytes   float64 // by the mean save
	Gap          float64 // the widest between a hinge's anchors, in px
	Awake, Pairs int     // in Ballast's last tick
	Strays       int     // passengers and characters that left the place where they belong
}

// Open builds a scene in an engine, runs its warm-up, and sets up a task.
func Open(engine Engine, task Task, scene scenes.Scene) (Workload, error) {
	if task == Netplay && engine.IsBallast() {
		return openNetplay(scene)
	}
	w, err := build(engine, scene)
	if err != nil {
		return Workload{}, err
	}
	for range scene.Warmup {
		w.tick()
	}
	load := Workload{Step: w.tick, Motion: w.motion, Bodies: len(scene.Bodies)}
	own, isBallast := w.(*ballast)
	searchable, isSearchable := w.(searcher)
	switch {
	case task == Tick && len(scene.Hinges) > 0:
		return watchGaps(load, scene), nil
	case task == Tick && isBallast:
		return own.ticks(load), nil
	case task == Tick:
		return load, nil
	case (task == TickAndSave || task == Save || task == Rewind) && isBallast:
		return own.saves(load, task), nil
	case (task == Rays || task == Overlaps) && isSearchable:
		return queries(load, task, scene, searchable), nil
	}
	return Workload{}, fmt.Errorf("%s has no task %q", engine, task)
}

func build(engine Engine, scene scenes.Scene) (world, error) {
	switch engine {
	case Ballast, Wasm:
		return newBallast(scene, 1), nil
	case Workers:
		return newBallast(scene, 2), nil
	case Portable:
		b := newBallast(scene, 1)
		determinism.WithoutVectorKernel(b.Physics)
		return b, nil
	case CPTree, CPHash:
		return newChipmunk(scene, engine == CPHash), nil
	case Box2D:
		return newBox2D(scene), nil
	case Resolv:
		return newResolv(scene), nil
	}
	return nil, fmt.Errorf("there is no Go engine %q", engine)
}
