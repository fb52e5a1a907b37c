// Package step holds the data that the stages of a tick hand to each other, and
// the arithmetic on it that several need. All of it is scratch, made afresh on
// each tick, but for the Capacity of the buffers.
package step

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/solver"
)

// Kinematics is the part of a Step that says where the solver bodies are, and how they move relative to each other.
type Kinematics struct {
	Store  *body.Store
	Bodies []body.Body // the Store's, which do not grow during a tick

	// By solver body. Velocity and delta position are kept for the root of a welded group, relative to its parent and in its axes.
	SolverBodies []SolverBody
	Vel, Delta   []geom.Vec2
	Angular      []Angular   // only if HasAngles
	Placements   []Placement // only if Turned

	HasLinks  bool // some frame, joint or mount exists
	HasAngles bool // some body has had an Angle
	Turned    bool // HasAngles, and some frame, mount or weld exists
}

// Step is the shared data of one tick.
type Step struct {
	Kinematics
	Pace
	Pool *parallel.Pool
	DT   float64   // s
	Fall geom.Vec2 // px/s: what the world's gravity adds in a tick

	// By solver body.
	InvMass   []geom.Vec2 // by axis, so that one can be locked
	Bounds    []geom.Rect // of the general ones: in the world, swept over the tick
	FrameData []FrameData // only if HasLinks
	Lones     []Lone      // only if AnyPlaced
	Fields    []Field     // only of those that have the flag InField
	InOrder   []int32     // those that the broadphase knew of, in the order of ids

	AnyWelds       bool // some fixed joint has merged two groups
	AnyWasLinked   bool // some solver body was Linked on the last tick
	AnyGeneral     bool // the general solver has claimed some node
	AnyAsleep      bool // some solver body is asleep
	KinematicWrite bool // the game has changed some kinematic body's velocity, or displaced it

	JointEnds       []JointEnds // by Store.Joints
	Joints          []Joint
	Apart           []IDPair // the bodies that joints keep from colliding, sorted
	Pairs           []Pair
	Sliders         []int32 // the roots that have the flag HasWalls
	AnyPlaced       bool    // some solver body has the flag Placed
	AnyTilePair     bool    // some pair has the flag Tiles
	AnyTurningWalls bool    // some root has the flag HasTurningWalls
	AnyTileWalls    bool    // some root has the flag HasTileWalls

	_         parallel.Padding // the first worker appends to what follows while the others read what is above
	Contacts  []Contact
	Manifolds []Manifold
	Solver    solver.Solver

	Soft      []rigid.SoftContact // by pair, of those that the broadphase made; only a SoftPair's is filled in
	SoftPairs []int32             // which those are, from the velocity solve on
	firm      []int32             // and which are not: see FirmPair

	Violated    []int32 // rows whose islands the next solve must take
	NeedGeneral []int32 // rows whose islands may be for the general solver
	Round       uint8   // of the position solve, from 1
	Changed     []int32 // roots whose deltas have changed in this round
	Counts      Counts

	maxCount int // of solver bodies, by the end of the tick
}

// Counts is the size of a tick's work.
type Counts struct{ Awake, Pairs, Contacts int }

// New returns the Step of a store, whose loops up to some workers share.
func New(store *body.Store, workers int) *Step {
	return &Step{Kinematics: Kinematics{Store: store}, Pool: parallel.New(workers), DT: store.DT, Fall: store.Config.Gravity.Scale(store.DT)}
}

// PairWork is what a loop costs for each pair, as a multiple of what one costs for each body.
const PairWork = 4

// TurningWork is the same for each body that turns, or that the general solver has.
const TurningWork = 4

// BodyWork returns what a loop that turns the bodies costs for each.
func (s *Step) BodyWork() int {
	if s.HasAngles {
		return TurningWork
	}
	return 1
}

// Run shares a job of some size between workers, and returns in how many chunks. Chunks are
// stretches in order, and their results are joined in that order, so their number changes nothing.
func (s *Step) Run(size int, job parallel.Job) (chunks int) {
	chunks = s.Pool.Chunks(size)
	s.Pool.Run(chunks, job)
	return chunks
}

// PerChunk returns a zero value for each chunk that a job can have.
func PerChunk[T any](s *Step) []T { return make([]T, s.Pool.Chunks(math.MaxInt)) }

// Capped keeps a velocity or a delta within the range in which the arithmetic is exact.
func Capped(v geom.Vec2) geom.Vec2 {
	if exact.Within(v, exact.MaxSpeed) {
		return v
	}
	return geom.R(-exact.MaxSpeed, -exact.MaxSpeed, exact.MaxSpeed, exact.MaxSpeed).Clamp(v)
}

// MarkChanged records that a root's delta has changed in this round.
func (s *Step) MarkChanged(root int32) {
	if sb := &s.SolverBodies[root]; sb.Round != s.Round {
		sb.Round, s.Changed = s.Round, append(s.Changed, root)
	}
}

// FindIslands returns the islands that have a violated row, and all their rows and nodes together. It empties Violated.
// Those that the general solver has claimed are left out.
func (s *Step) FindIslands() (islands []solver.Island, all solver.Island) {
	if s.AnyGeneral {
		s.Violated = slices.DeleteFunc(s.Violated, s.IsGeneral)
	}
	islands, all = s.Solver.Find(s.Violated)
	s.Violated = s.Violated[:0]
	return islands, all
}

// IsGeneral reports whether the general solver has claimed a row.
func (s *Step) IsGeneral(row int32) bool { return s.SolverBodies[s.Solver.Rows[row].A].General != 0 }
