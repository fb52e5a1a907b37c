package pairs

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// A body's peers are the awake bodies of half to twice its size, whose layers it meets and whose swept boxes it touches.
// It is crowded if it has crowdSize peers, of which stackSize are on top of it; or if it has hugeCrowd.
// A wall is never crowded, and is nobody's peer.
//
// Solid bodies that are at rest in a pile are never on top of each other, however long or fast they are. The second
// test is for what the first cannot see, such as thousands of crossed sticks, or of bodies that cross the world in a tick.
const (
	crowdSize = 16
	stackSize = 2
	hugeCrowd = 256
)

// figure is what the rule needs of a body's shape.
type figure struct {
	center geom.Vec2
	size   float64 // its longer side
	core   float64 // half its thickness: another is on top of it if each centre is within the other's core
}

// tally is the count of a body's peers.
type tally struct {
	figure
	peers, stacked  int32
	place           int32 // among the crowded bodies, plus one
	open, scattered bool
}

func (t *tally) isCrowd() bool {
	return t.peers >= crowdSize && t.stacked >= stackSize || t.peers >= hugeCrowd
}

// The kinds of a broad.Filter.
const (
	loose   = 1 << iota
	crowded // two of these are paired only as nearest neighbours
	wall
	inert // a wall that nothing can push, and that senses nothing: two of these do not collide

	anyKind = loose | crowded | wall | inert
)

func (c *crowds) isCrowded(slot body.Slot) bool {
	return len(c.crowded.Items) > 0 && c.tallies[slot].place != 0
}

func (c *crowds) filterOf(slot body.Slot) broad.Filter {
	s, b := c.s, &c.s.Bodies[slot]
	filter := broad.Filter{Layers: b.Layers(), Kind: loose, Want: anyKind}
	switch i := s.Store.SolverIndex[slot]; {
	case c.isCrowded(slot):
		filter.Kind, filter.Want = crowded, anyKind&^crowded
	case !c.isWall(slot):
	case b.Kind == body.Kinematic && !b.HasSensors() && s.SolverBodies[i].Root == i && s.ParentOf(i) == 0:
		filter.Kind, filter.Want = inert, anyKind&^inert
	default:
		filter.Kind = wall
	}
	return filter
}

func (c *crowds) itemOf(slot body.Slot) broad.Item {
	return broad.Item{
		Box: c.s.Store.SweptBoxes[slot], Filter: c.filterOf(slot), Center: c.figureOf(slot).center, ID: uint64(c.s.Bodies[slot].ID), Index: int32(slot),
	}
}

// isWall reports whether others may have to slide along a body, or ride in it.
func (c *crowds) isWall(slot body.Slot) bool {
	b, i := &c.s.Bodies[slot], c.s.Store.SolverIndex[slot]
	anchored := i > 0 && c.s.SolverBodies[i].Flags&step.Anchored != 0
	return (b.Kind == body.Kinematic || anchored) && !b.OnlySenses() || b.HasTiles() || b.HasFrameArea()
}

func (c *crowds) figureOf(slot body.Slot) figure {
	b := &c.s.Bodies[slot]
	if b.Compound == nil {
		half, _ := b.Collider.PrimitiveSize()
		return figure{b.Pos, 2 * max(half.X, half.Y), min(half.X, half.Y)}
	}
	size := b.Compound.Bounds.Size()
	center := b.Pos.Add(exact.RoundVec(c.s.Store.Rot(b).Apply(b.Compound.Bounds.Center())))
	return figure{center, max(size.X, size.Y), min(b.Thickness(), size.X/2, size.Y/2)}
}

// partnersOf returns how many of the nearest a crowded body is paired with. One convex solid needs only those that can surround it.
func (c *crowds) partnersOf(slot body.Slot) int {
	if c.s.Bodies[slot].IsLone() {
		return crowdSize / 2
	}
	return crowdSize
}

// count adds a body that one touches and meets to its tally, if it has one.
func (c *crowds) count(slot, other body.Slot) {
	t := &c.tallies[slot]
	if !t.open {
		return
	}
	theirs := c.tallies[other].figure
	if !c.tallies[other].open {
		if c.isWall(other) {
			return
		}
		theirs = c.figureOf(other)
	}
	if t.size <= 2*theirs.size && theirs.size <= 2*t.size {
		t.peers++
		t.stacked += int32(branchless.Count(exact.WellWithin(t.center.Sub(theirs.center), min(t.core, theirs.core))))
	}
}
