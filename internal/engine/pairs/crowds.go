package pairs

import (
	"slices"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/step"
)

// crowds keeps the pairs in proportion to the bodies when many are in one place, where there would be n²/2.
//
// The rule, in crowd_rule.go, says which bodies are crowded. Two crowded bodies make a pair only if one is among
// the other's nearest. Every other pair is made as ever. The rule looks only at bodies, so it makes no
// difference which of them the tracker happens to have left out as dense: those are found here by a tree.
type crowds struct {
	s       *step.Step
	tracker *broad.Tracker[body.Slot]

	// By slot, and zero between ticks but for those in counted.
	degrees []int32
	tallies []tally

	counted        []body.Slot
	dense, crowded broad.KDTree
	denseSlots     []body.Slot
	nearest        []nearest // by tally.place
}

// nearest is the slots of those that a crowded body pairs with, and then zeros.
type nearest [crowdSize]int32

// complete takes the tracker's overlaps, adds those of the dense bodies, and leaves out what the rule does.
func (c *crowds) complete(overlaps []broad.Pair) []broad.Pair {
	c.reset()
	overlaps = c.addDenseWithSparse(overlaps)
	most := c.countDegrees(overlaps)
	c.clearDegrees(overlaps)
	if most < crowdSize && len(c.denseSlots) == 0 { // in most worlds, this is all that they pay
		return overlaps
	}
	overlaps = c.dropUnmet(overlaps)
	c.tallyOverlaps(overlaps)
	c.tallyDense()
	c.findCrowded()
	if len(c.crowded.Items) > 0 {
		overlaps = slices.DeleteFunc(overlaps, func(p broad.Pair) bool { return c.isCrowded(body.Slot(p.A)) && c.isCrowded(body.Slot(p.B)) })
		overlaps = c.addNearest(overlaps)
	}
	return c.addDenseWithDense(overlaps)
}

func (c *crowds) reset() {
	for _, slot := range c.counted {
		c.tallies[slot] = tally{}
	}
	if short := len(c.s.Bodies) - len(c.degrees); short > 0 {
		c.degrees, c.tallies = append(c.degrees, make([]int32, short)...), append(c.tallies, make([]tally, short)...)
	}
	c.counted, c.crowded.Items, c.denseSlots = c.counted[:0], c.crowded.Items[:0], c.denseSlots[:0]
	for _, slot := range c.tracker.Dense() {
		if box := c.s.Store.SweptBoxes[slot]; box.Touches(box) { // it still has one
			c.denseSlots = append(c.denseSlots, body.Slot(slot))
		}
	}
	c.fileDense()
}

func (c *crowds) fileDense() {
	c.dense.Items = c.dense.Items[:0]
	for _, slot := range c.denseSlots {
		c.dense.Items = append(c.dense.Items, c.itemOf(slot))
	}
	c.dense.Build()
}

// query calls visit for each awake body whose swept box touches a box, and which meets the filter if there is one.
func (c *crowds) query(box broad.Box, filter *broad.Filter, visit func(body.Slot)) {
	c.tracker.Query(box, func(slot body.Slot) {
		if filter == nil || filter.Meets(c.filterOf(slot)) {
			visit(slot)
		}
	})
	c.dense.Search(box, filter, func(item *broad.Item) bool {
		visit(body.Slot(item.Index))
		return true
	})
}

// addDenseWithSparse also sees to it that a body needs a solver body if it touches any other, as it would if none were dense.
func (c *crowds) addDenseWithSparse(overlaps []broad.Pair) []broad.Pair {
	index := c.s.Store.SolverIndex
	for _, slot := range c.denseSlots {
		box, layers := c.s.Store.SweptBoxes[slot], c.s.Bodies[slot].Layers()
		c.tracker.Query(box, func(other body.Slot) {
			needSolverBody(index, int32(slot))
			needSolverBody(index, int32(other))
			if layers.Meets(c.s.Bodies[other].Layers()) {
				overlaps = append(overlaps, broad.Pair{A: int32(slot), B: int32(other)})
			}
		})
		if index[slot] == step.ContactFree {
			c.dense.Search(box, nil, func(other *broad.Item) bool {
				if other.Index != int32(slot) {
					needSolverBody(index, int32(slot))
				}
				return other.Index == int32(slot)
			})
		}
	}
	return overlaps
}

// countDegrees counts each body's overlaps, and returns the most.
func (c *crowds) countDegrees(overlaps []broad.Pair) (most int32) {
	degrees := c.degrees
	for _, p := range overlaps {
		degrees[p.A]++
		degrees[p.B]++
		most = max(most, degrees[p.A], degrees[p.B])
	}
	return most
}

func (c *crowds) clearDegrees(overlaps []broad.Pair) {
	if len(c.degrees) < 16*len(overlaps) {
		clear(c.degrees)
		return
	}
	for _, p := range overlaps { // the cost must not follow the sleepers
		c.degrees[p.A], c.degrees[p.B] = 0, 0
	}
}

// dropUnmet drops the overlaps whose layers do not meet.
func (c *crowds) dropUnmet(overlaps []broad.Pair) []broad.Pair {
	bodies, kept := c.s.Bodies, overlaps[:0]
	for _, p := range overlaps {
		if bodies[p.A].Layers().Meets(bodies[p.B].Layers()) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (c *crowds) openTally(slot body.Slot) {
	if t := &c.tallies[slot]; !t.open && !c.isWall(slot) {
		t.open, t.figure, c.counted = true, c.figureOf(slot), append(c.counted, slot)
	}
}

// tallyOverlaps opens a tally for each body that is dense or in enough overlaps to be crowded, and counts those.
func (c *crowds) tallyOverlaps(overlaps []broad.Pair) {
	for _, slot := range c.denseSlots {
		c.openTally(slot)
	}
	c.countDegrees(overlaps)
	for _, p := range overlaps {
		for _, ends := range [...][2]int32{{p.A, p.B}, {p.B, p.A}} {
			if c.degrees[ends[0]] >= crowdSize {
				c.openTally(body.Slot(ends[0]))
			}
			c.count(body.Slot(ends[0]), body.Slot(ends[1]))
		}
	}
	c.clearDegrees(overlaps)
}

// tallyDense counts, for each dense body, the dense ones that it touches, but only until that settles the matter.
func (c *crowds) tallyDense() {
	for _, slot := range c.denseSlots {
		if t, filter := &c.tallies[slot], c.filterOf(slot); t.open {
			c.dense.Search(c.s.Store.SweptBoxes[slot], &filter, func(other *broad.Item) bool {
				if other.Index != int32(slot) {
					c.count(slot, body.Slot(other.Index))
				}
				return !t.isCrowd()
			})
		}
	}
}

// findCrowded lists the crowded bodies, with the filters that they had before.
func (c *crowds) findCrowded() {
	for _, slot := range c.counted {
		if t := &c.tallies[slot]; t.isCrowd() {
			c.crowded.Items = append(c.crowded.Items, c.itemOf(slot))
			t.place = int32(len(c.crowded.Items))
		}
	}
	c.crowded.Build()
	if len(c.crowded.Items) > 0 {
		c.fileDense() // with their new filters
	}
}

// addNearest appends the pairs between crowded bodies.
func (c *crowds) addNearest(overlaps []broad.Pair) []broad.Pair {
	var room [crowdSize]broad.Neighbour
	c.nearest = slices.Grow(c.nearest[:0], len(c.crowded.Items))
	for _, slot := range c.counted {
		if !c.isCrowded(slot) {
			continue
		}
		item, own := c.itemOf(slot), nearest{}
		item.Kind, item.Want = loose, loose
		for i, found := range c.crowded.Nearest(room[:c.partnersOf(slot)], item) {
			own[i] = found.Index
			// One that came before may have made the pair already.
			if place := int(c.tallies[found.Index].place); place > len(c.nearest) || !slices.Contains(c.nearest[place-1][:], int32(slot)) {
				overlaps = append(overlaps, broad.Pair{A: int32(slot), B: found.Index})
			}
		}
		c.nearest = append(c.nearest, own)
	}
	return overlaps
}

// addDenseWithDense appends the pairs of two dense bodies that are not both crowded.
func (c *crowds) addDenseWithDense(overlaps []broad.Pair) []broad.Pair {
	for _, slot := range c.denseSlots {
		if c.isCrowded(slot) {
			continue
		}
		filter := c.filterOf(slot)
		c.dense.Search(c.s.Store.SweptBoxes[slot], &filter, func(other *broad.Item) bool {
			if other.Index < int32(slot) || other.Kind == crowded {
				overlaps = append(overlaps, broad.Pair{A: int32(slot), B: other.Index})
			}
			return true
		})
	}
	return overlaps
}
