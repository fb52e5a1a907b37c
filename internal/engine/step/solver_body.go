package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
)

// SolverBody is a body of the awake set that may touch something. The first stands for the world
// and every static body in it. The general bodies follow in the order of ids, then those of the
// fast path likewise, then those that were added late. A solver body that the solver may move is a node.
//
// Most bodies of a large, thinly filled world are contact-free on most ticks, and have none:
// one pass gives the broadphase their boxes, and another moves them. So the solver's data
// stays in the cache. Only a body with the mark FastPath can be contact-free. It ends the tick
// with the bits that a solver body with no pair would, so it can be given one at any point.
type SolverBody struct {
	ID         body.ID
	Slot       body.Slot
	Root       int32 // of its welded group, which may be itself alone
	NextWelded int32 // the next with the same root, or 0
	Parent     int32 // of a root: the root that carries it, as its frame or by a mount, or 0
	FirstPair  int32 // of those that it owns, plus one
	Matched    int32 // how many of its cached contacts go on; or Unmatched
	Flags      Flags
	Enlarged   int32 // its index among those that have outgrown their bounds, plus one
	General    int32 // its node in the general solver, or 0 if that has not claimed it
	Rank       Rank
	Round      uint8 // the last round of the position solve that changed its delta
}

// Unmatched is a value of SolverBody.Matched that no count reaches: there is more to record than what goes on.
const Unmatched = 1 << 30

// What Store.SolverIndex holds for a body of the awake set that has no solver body.
const (
	ContactFree  = -1 - iota // nor needs one, so far
	NeedsFast                // it gets one after the broadphase
	NeedsGeneral             // it gets one before, since its bounds depend on that
)

// Flags is a solver body's switches.
type Flags uint32

// The flags.
const (
	Dynamic          Flags = 1 << iota // it is a root, and dynamic
	Awake                              // and not asleep, so it is a node
	CarriesFrame                       // it is a moving frame, or has one mounted on it
	Linked                             // see body.Linked
	WasLinked                          // on the last tick
	Pushed                             // by a contact or a joint, or held still by a fluid
	HasWalls                           // it owns a pair with something that it cannot move
	HasTileWalls                       // it owns a pair with a dynamic tilemap
	HasPending                         // see body.HasPending
	OwnedContacts                      // at the start of the tick
	OnlyGravity                        // acts on it in this tick
	InLargeIsland                      // of the position solve
	WasConstantVel                     // at the start of the tick
	HasCorners                         // in its path
	DefaultPrimitive                   // see body.Definition.IsDefaultPrimitive
	Turns                              // it has a Spin, or its welded group does
	HasTurningWalls                    // it owns a pair that turns, with a wall or a dynamic tilemap
	Soft                               // the general solver gave its island substeps
	Wide                               // and could not have solved that exactly
	Posed                              // it has a body.Seat or has just had one, or is body.Options.Posed
	Seated                             // it has a seat in this tick
	Grouped                            // it is in a welded group that turns
	Anchored                           // it is dynamic, and welded to something that is not
	DefaultLone                        // see body.Definition.IsDefaultLone
	OwnLayers                          // of such a body: it may not meet another
	Placed                             // it is in a LonePair that the broadphase made, and so has a Lone
	Frozen                             // see body.Held
	InField                            // it has a Field
	Squeezed                           // it is crowded, or in a mass of overlapping bodies: see package pairs
	Sensed                             // it is asleep, and a sensor moves over it
)

// Rank decides who owns a pair: the higher, or else the younger. The owner is the one
// that gives way, so a sleeper keeps its own contacts with the things that do not sleep with it.
type Rank uint8

// The ranks.
const (
	StaticRank Rank = iota
	KinematicRank
	ShipRank // it is dynamic, and a frame
	TilemapRank
	DynamicRank // any other
)

// FrameData is what a solver body needs in a world that has frames, joints or mounts.
type FrameData struct {
	Frame         body.Slot // the reference frame that it is in
	Carrier       body.Slot // that frame if it can move, or what it is mounted on
	PassengerMass float64
	LocalBounds   geom.Rect // if it has a parent: its bounds, swept by its delta within that
	FreeVel       geom.Vec2 // its velocity if its ship did nothing to it
	ImpactVel     geom.Vec2 // what impacts did to its velocity
	NetImpulse    geom.Vec2 // from contacts, and from joints that are not welds
	Bounce        geom.Vec2 // the part of that which came from bounces within its ship
	NetMoment     float64   // theirs, about its origin; only if AnyWelds
	WeldCount     int32     // how many welds hold it to its group's tree
	WeldXor       int32     // their indexes, xored: the last one is what is left
}

// Body returns a solver body's body.
func (s *Kinematics) Body(i int32) *body.Body { return &s.Bodies[s.SolverBodies[i].Slot] }

// Count returns the number of solver bodies, the first included.
func (s *Step) Count() int32 { return int32(len(s.SolverBodies)) }

// MaxCount returns how many there could be by the end of the tick.
func (s *Step) MaxCount() int { return s.maxCount }

// BySolverBody returns a list with an element for each solver body, and room for all that there could be.
func BySolverBody[T any](s *Step, list []T) []T {
	return buffer.Resize(list, s.maxCount)[:len(s.SolverBodies)]
}

// Reset leaves only the first solver body, and room for all, so that none moves in memory during the tick.
func (s *Step) Reset() {
	n := len(s.Store.AwakeSet()) + 1
	s.maxCount, s.SolverBodies, s.Bounds = n, buffer.Resize(s.SolverBodies, n), append(s.Bounds[:0], body.Nowhere())
	s.Vel, s.Delta, s.InvMass = buffer.Resize(s.Vel, n), buffer.Resize(s.Delta, n), buffer.Resize(s.InvMass, n)
	if s.HasLinks {
		s.FrameData = buffer.Resize(s.FrameData, n)
	}
	s.HasAngles = s.Store.Poses != nil
	if s.HasAngles {
		s.Angular = buffer.Resize(s.Angular, n)
	}
	s.Turned, s.AnyWelds = false, false
	s.AnyWasLinked, s.AnyAsleep, s.KinematicWrite, s.Joints, s.Apart = false, false, false, s.Joints[:0], s.Apart[:0]
	s.SetCount(1)
}

// SetCount changes the number of solver bodies. The caller fills in the new ones.
func (s *Step) SetCount(n int) {
	s.SolverBodies, s.Vel, s.Delta, s.InvMass = s.SolverBodies[:n], s.Vel[:n], s.Delta[:n], s.InvMass[:n]
	if s.HasLinks {
		s.FrameData = s.FrameData[:n]
	}
	if s.HasAngles {
		s.Angular = s.Angular[:n]
	}
	if s.Turned {
		s.Placements = s.Placements[:n]
	}
}

// FrameID returns the id of the frame that a solver body is in on this tick, or 0.
func (s *Step) FrameID(i int32) body.ID {
	if !s.HasLinks {
		return 0
	}
	return s.Bodies[s.FrameData[i].Frame].ID
}
