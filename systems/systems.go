// Package systems is the control flow of a tick, and the place to start reading the engine:
// [InOrder] lists the systems, and each has a file that says what it reads and writes.
//
// plugin.Add installs them and the diagnostics time them by name, so a game has no
// need to import this package. Its names take internal types, and may change in any release.
package systems

import (
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/ccd"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/events"
	"github.com/ballast/ballast/internal/engine/field"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/general"
	"github.com/ballast/ballast/internal/engine/joint"
	"github.com/ballast/ballast/internal/engine/motion"
	"github.com/ballast/ballast/internal/engine/pairs"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/engine/sleep"
	"github.com/ballast/ballast/internal/engine/state"
	"github.com/ballast/ballast/internal/engine/step"
)

// System is one named step of a tick.
type System struct {
	Name string
	Run  func(*Engine)
}

// InOrder returns the systems of a tick.
func InOrder() []System {
	all := []System{
		{"Read", begin},                      // components to bodies; the clock gives the tick its length
		{"Integrate", integrate},             // frames, welds, fields and forces give velocities
		{"Bounds", bounds},                   // velocities give swept boxes
		{"Broadphase", broadphase},           // sleepers wake; boxes give pairs
		{"BodyContacts", bodyContacts},       // pairs give contacts
		{"TilemapContacts", tilemapContacts}, // and so do those with tiles
		{"SolveVelocities", solveVelocities}, // velocities obey contacts and joints, and give deltas
		{"SolvePositions", solvePositions},   // deltas are swept, and obey what they hit
		{"SolveImpacts", solveImpacts},       // velocities obey what was hit
		{"Recoil", recoil},                   // ships are paid back; overloaded joints are found
		{"RecordContacts", recordContacts},   // contacts are cached, and give events
		{"Advance", advance},                 // velocities and deltas go into the bodies
		{"Sleep", sleepIslands},              // resting islands sleep
		{"Write", write},                     // bodies to components
	}
	for i := 1; i < len(all)-1; i++ {
		all[i].Run = unlessStopped(all[i].Run)
	}
	return all
}

// Engine is the stages of one world. Each owns its scratch. They share only
// the bodies, which last, and the step, which is made afresh on each tick.
type Engine struct {
	store *body.Store
	step  *step.Step

	world  *save.World
	log    *events.Log
	reader *state.Reader
	writer *state.Writer

	pacer      *motion.Pacer
	classifier *motion.Classifier
	fastPath   *motion.FastPath
	planner    *motion.Planner
	advancer   *motion.Advancer
	frames     *frame.Frames
	fields     *field.Fields
	recoil     *frame.Recoil
	joints     *joint.Joints
	pairs      *pairs.Finder
	contacts   *contact.Finder
	rows       *contact.Rows
	updater    *contact.Updater
	riders     *contact.Riders
	general    *general.Solver
	sweeper    *ccd.Sweeper
	slider     *ccd.Slider
	guard      *ccd.Guard
	recorder   *events.Recorder
	waker      *sleep.Waker
	sleeper    *sleep.Sleeper

	defragmenter *state.Defragmenter
	capacity     step.Capacity
}

// NewEngine returns the engine of a world, whose store s steps and whose events go to log.
func NewEngine(world *save.World, s *step.Step, log *events.Log) *Engine {
	e := &Engine{store: world.Store, step: s, world: world, log: log}
	e.reader, e.writer, e.defragmenter = state.NewReader(world.World, s.Pool), state.NewWriter(world.World, s.Pool), state.NewDefragmenter(world.World)
	e.classifier, e.fastPath, e.planner, e.advancer = motion.NewClassifier(s), motion.NewFastPath(s), motion.NewPlanner(s), motion.NewAdvancer(s)
	e.pacer = motion.NewPacer(s, &world.Editor)
	e.frames, e.recoil, e.fields = frame.New(s), frame.NewRecoil(s), field.New(s)
	e.joints, e.pairs, e.rows = joint.New(s, e.frames, e.recoil), pairs.New(s, e.fastPath), contact.NewRows(s, e.recoil)
	e.contacts, e.updater, e.riders, e.general = contact.NewFinder(s, e.rows), contact.NewUpdater(s, e.rows), contact.NewRiders(s), general.New(s, e.rows, e.joints)
	e.sweeper, e.slider, e.guard = ccd.NewSweeper(s, e.rows), ccd.NewSlider(s, e.pairs, e.rows), ccd.NewGuard(s, e.pairs)
	e.recorder, e.waker, e.sleeper = events.NewRecorder(s, log, e.slider), sleep.NewWaker(s), sleep.NewSleeper(s)
	return e
}
