package step

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// Pair is two bodies that may meet during the tick. A owns it; B is 0 if the other is not in the awake set.
type Pair struct {
	Relation
	Flags        PairFlags
	Other        body.Slot
	Next         int32 // the owner's next pair, plus one
	FirstContact int32 // plus one

	// Of two convex shapes that start the tick apart: a separating axis, and how far apart they are along it.
	// With no Axis, a pair that turns is at least Separation apart in every direction.
	Axis       geom.Vec2
	Separation float64
}

// PairFlags is a pair's switches.
type PairFlags uint16

// The flags.
const (
	Solid       PairFlags = 1 << iota // one of the two can be pushed
	Sensors                           // one of the two has a sensor
	Tiles                             // one of the two has tiles
	Primitives                        // each is one primitive, and neither is one-way
	DefaultPair                       // both are awake default primitives, and linked to nothing
	LateSleeper                       // the other is asleep, and was found too late to wake: it only blocks, until the next tick
	HasTOI                            // it has a time-of-impact contact
	SweepAgain                        // in the next round, even if no delta changes
	Turning                           // one of the two turns
	Manifolds                         // that, or its contact was in a soft island: its contacts have points, and last within a margin
	LonePair                          // it turns, and both are awake, default lone shapes, and linked to nothing
	SoftPair                          // its one contact is in Step.Soft, and is no Contact
)

// StaysApart reports whether a pair with no contact certainly has none after a relative delta either.
func (p *Pair) StaysApart(d geom.Vec2) bool {
	return p.FirstContact == 0 && p.Separation > exact.Touch && p.Separation+d.Dot(p.Axis) > exact.Touch
}

// MovesAsOne is a quick test for most pairs in a pile, of which nothing has changed since the start of the tick.
func (p *Pair) MovesAsOne(deltas []geom.Vec2) bool {
	return p.SameFrame && p.Flags&(Primitives|HasTOI|LateSleeper|Manifolds) == Primitives && deltas[p.NodeA] == deltas[p.NodeB]
}

// IsWall reports whether a pair's owner slides along the other, which does not give way.
// A dynamic tilemap is a wall only in the last slide, when the solver has had its say.
func (s *Step) IsWall(p *Pair, last bool) bool {
	return p.NodeA != solver.Static && p.NodeA == s.SolverBodies[p.A].Root &&
		(p.NodeB == solver.Static || last && s.Bodies[p.Other].HasTiles())
}

// Contact is a plane that keeps a pair apart for this tick. Until the bodies
// have moved, its Separation is measured at their starting places.
type Contact struct {
	body.CachedContact
	Friction, Restitution float64
	TangentSpeed          float64 // how fast B's surface runs past A's, along Normal.Perp()
	ImpactSpeed           float64 // at which the two were closing when it first pushed
	Approach              float64 // how far they closed before they met
	ClosingSpeed          float64 // at the start of the solve in hand
	Impulse               float64 // along the normal, over the whole tick
	Manifold              int32   // in Step.Manifolds, plus one
	Pair, Row             int32
	Next                  int32 // the pair's next contact, plus one
	Cached                int32 // its match in the contact cache, plus one, for as long as that is sure
	TOI                   bool  // a sweep found it: it was not there at the start
	Bounces               bool  // in the solve in hand
	Guessed               bool  // Cached is yet to be checked
	State                 ContactState
}

// ContactState is what has become of a contact by the end of the tick.
type ContactState uint8

// The states.
const (
	Touching         ContactState = iota // as far as is known
	TouchedInPassing                     // the two reached it, and have slid off its end
	Separated                            // they are no longer against it, or never got there
)

// Joint is a joint whose two bodies are present.
type Joint struct {
	Relation
	Slot         body.Slot // of the joint's own body, whose entity has the component
	SlotA, SlotB body.Slot
	Kind         body.JointKind
	Merged       bool      // it is a weld that made one group of two
	General      int32     // its joint in the general solver, plus one; 0 if nothing that it holds can move
	Impulse      geom.Vec2 // on B, over the tick
	BreakForce   float64
	Moment       float64 // likewise, about B's anchor
}

// JointEnds is the bodies that a joint names. The last tick's are the next one's guess.
type JointEnds struct {
	A, B  body.Slot
	Holds bool
}

// IDPair is the ids of two bodies, the older first.
type IDPair [2]body.ID

// PairOf returns that of two bodies.
func PairOf(a, b *body.Body) IDPair { return IDPair{min(a.ID, b.ID), max(a.ID, b.ID)} }

// Compare orders pairs.
func (p IDPair) Compare(q IDPair) int {
	return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]))
}

// KeptApart reports whether a joint keeps two bodies from colliding.
func (s *Step) KeptApart(a, b *body.Body) bool {
	_, found := slices.BinarySearchFunc(s.Apart, PairOf(a, b), IDPair.Compare)
	return found
}

// Crush priorities. When two immovable things crush a body, the higher wins.
const (
	DominancePriority uint8 = iota
	KinematicPriority
	TilemapPriority
	StaticPriority
	OwnPriority // a lock on an axis; and for velocities its own ship, which then takes the impulse
)

// CrushPriority returns that of a pair's other body.
func (s *Step) CrushPriority(p *Pair) uint8 {
	switch other := &s.Bodies[p.Other]; {
	case other.Kind == body.Static:
		return StaticPriority
	case other.HasTiles():
		return TilemapPriority
	}
	return KinematicPriority
}

// AddRow makes a solver row that pushes A along a normal. Only a row's second node may be static;
// swapping its ends and turning the normal round changes neither a target nor an impulse.
func (s *Step) AddRow(r *Relation, normal geom.Vec2, priority uint8, source int32) int32 {
	if r.NodeA == solver.Static {
		return s.Solver.Add(r.NodeB, solver.Static, normal.Neg(), priority, source)
	}
	return s.Solver.Add(r.NodeA, r.NodeB, normal, priority, source)
}

// NormalOf returns the normal that AddRow was given for a row.
func (r *Relation) NormalOf(row *solver.Row) geom.Vec2 {
	if r.NodeA == solver.Static {
		return row.Normal.Neg()
	}
	return row.Normal
}

// DominanceSource is the Source of a dominance row. That of a contact's row is the contact's index.
const DominanceSource = -1

// JointSource returns the Source of the rows of the joint with an index.
func JointSource(index int) int32 { return int32(-2 - index) }

// ContactOf returns the contact that a row stands for, or nil.
func (s *Step) ContactOf(row int32) *Contact {
	if source := s.Solver.Rows[row].Source; source >= 0 {
		return &s.Contacts[source]
	}
	return nil
}

// JointOf returns the joint that a row stands for, or nil.
func (s *Step) JointOf(row int32) *Joint {
	if source := s.Solver.Rows[row].Source; source < DominanceSource {
		return &s.Joints[-2-source]
	}
	return nil
}
