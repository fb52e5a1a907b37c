// Package pairs is the broadphase: it finds which bodies may meet during a tick.
//
// Awake bodies are found by a broad.Tracker of their swept boxes, and static ones in a tree.
// Pairs are made in the order of ids, since the order in which an index finds them
// depends on where in the world they are, and on its history. Bodies that lie on top
// of each other make only so many pairs: see crowds.
package pairs

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/motion"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Finder makes the pairs.
type Finder struct {
	s        *step.Step
	fastPath *motion.FastPath

	tracker     broad.Tracker[body.Slot] // what it remembers changes no answer
	overlaps    []broad.Pair             // of two awake bodies
	withStatics []broad.Pair             // of an awake body and a static one, by slot
	candidates  []candidate
	sorted      []candidate
	starts      []int32 // in sorted, by owner
	enlarged    enlarged
	crowds      crowds
}

// candidate is a pair that has passed no test but that of its bounds.
type candidate struct {
	a, b    int32
	other   body.Slot
	otherID body.ID
}

// New returns the stage.
func New(s *step.Step, fastPath *motion.FastPath) *Finder {
	f := &Finder{s: s, fastPath: fastPath}
	f.crowds.s, f.crowds.tracker = s, &f.tracker
	return f
}

// Reserve makes room for a load.
func (f *Finder) Reserve(room step.Load) {
	buffer.Reserve(room.Pairs, &f.overlaps, &f.withStatics)
	buffer.Reserve(room.Pairs, &f.candidates, &f.sorted)
	buffer.Reserve(room.Events, &f.enlarged.bodies)
	buffer.Reserve(room.Events, &f.enlarged.bounds)
	buffer.Reserve(step.FewItems, &f.enlarged.reached)
	buffer.Reserve(room.Pairs, &f.enlarged.next)
	f.enlarged.grid.Reserve(room.Events)
}

// Renumbered tells the finder that the bodies have new slots.
func (f *Finder) Renumbered() { f.tracker.Invalidate() }

// FindOverlaps finds the swept boxes that touch. A contact-free body among them then NeedsFast.
func (f *Finder) FindOverlaps() {
	store := f.s.Store
	f.overlaps = f.tracker.Update(f.overlaps[:0], store.SweptBoxes, store.AwakeSet(), f.travel, f.s.Pool)
	index := store.SolverIndex
	for _, p := range f.overlaps {
		needSolverBody(index, p.A)
		needSolverBody(index, p.B)
	}
	f.overlaps = f.crowds.complete(f.overlaps)
	f.findStaticOverlaps()
}

func needSolverBody(index []int32, slot int32) {
	i := index[slot]
	if i == step.ContactFree {
		i = step.NeedsFast
	}
	index[slot] = i // always, so that there is no branch
}

// travel returns about how far a body goes in a tick.
func (f *Finder) travel(slot body.Slot) float64 {
	vel := f.s.Bodies[slot].Vel
	return float64((math.Abs(vel.X) + math.Abs(vel.Y)) * f.s.DT)
}

// findStaticOverlaps goes the cheaper way: either kind of body can be looked up among the other, with the same result.
func (f *Finder) findStaticOverlaps() {
	s := f.s
	f.withStatics = f.withStatics[:0]
	found := func(slot body.Slot, static int32) {
		needSolverBody(s.Store.SolverIndex, int32(slot))
		f.withStatics = append(f.withStatics, broad.Pair{A: int32(slot), B: static})
	}
	if !s.Store.Uses(body.FewStatics) || !f.staticsAreFew() {
		for _, slot := range s.Store.AwakeSet() {
			s.Store.Index.Trees[body.StaticTree].Query(s.SweptBounds(slot), math.MaxUint64, func(static int32) { found(slot, static) })
		}
		return
	}
	f.eachStatic(func(static int32) {
		bounds := s.Store.Bounds(&s.Bodies[static])
		f.crowds.query(broad.BoxOf(bounds), nil, func(slot body.Slot) {
			if bounds.Touches(s.SweptBounds(slot)) {
				found(slot, static)
			}
		})
	})
}

// staticsAreFew reports whether looking each up in the tracker's grid is the cheaper way. A large one covers many cells.
func (f *Finder) staticsAreFew() bool {
	const perStatic, perDescent = 256, 32 // in the time that a cell takes
	store := f.s.Store
	left := int64(len(store.AwakeSet()))*perDescent - int64(store.Index.Trees[body.StaticTree].Len())*perStatic
	if left > 0 {
		f.eachStatic(func(static int32) {
			left -= int64(f.tracker.QueryCost(broad.BoxOf(store.Bounds(&store.Bodies[static]))))
		})
	}
	return left > 0
}

func (f *Finder) eachStatic(visit func(slot int32)) {
	f.s.Store.Index.Trees[body.StaticTree].Query(geom.Rect{}.Grow(math.MaxFloat32), math.MaxUint64, visit)
}

// MakePairs turns the overlaps into the tick's pairs. Their bodies must have solver bodies by now.
func (f *Finder) MakePairs() {
	s, index := f.s, f.s.Store.SolverIndex
	for i, p := range f.overlaps {
		f.overlaps[i] = broad.Pair{A: index[p.A], B: index[p.B]}
	}
	f.setCandidates(f.overlaps)
	for _, p := range f.withStatics {
		f.addStillCandidate(index[p.A], body.Slot(p.B))
	}
	f.sortCandidates()
	s.Pairs, s.Sliders, s.AnyTilePair, s.AnyTileWalls, s.AnyTurningWalls = s.Pairs[:0], s.Sliders[:0], false, false, false
	s.AnyPlaced = false
	f.enlarged.bodies, f.enlarged.bounds = f.enlarged.bodies[:0], f.enlarged.bounds[:0]
	f.addPairs(f.sorted, step.Placed)
	f.markCrowded()
}

// setCandidates starts the candidates afresh from some pairs of solver bodies, each with its owner first.
func (f *Finder) setCandidates(overlaps []broad.Pair) {
	s := f.s
	if s.HasLinks { // two passengers of one parent can meet only if they do within it
		overlaps = slices.DeleteFunc(overlaps, func(p broad.Pair) bool {
			parent := s.ParentOf(p.A)
			return parent != 0 && parent == s.ParentOf(p.B) && (!s.Turned || s.Placements[p.A].Space == s.Placements[p.B].Space) &&
				!s.FrameData[p.A].LocalBounds.Touches(s.FrameData[p.B].LocalBounds)
		})
	}
	candidates, solverBodies := buffer.Resize(f.candidates, len(overlaps)), s.SolverBodies
	for i, p := range overlaps {
		first, second, c := &solverBodies[p.A], &solverBodies[p.B], &candidates[i]
		// The second owns it if its rank is higher, or equal and it is younger. A branch here could not be predicted.
		secondOwns := int(first.Rank) < int(second.Rank)+branchless.Count(first.ID < second.ID)
		c.a, c.b = branchless.Pick(secondOwns, p.B, p.A), branchless.Pick(secondOwns, p.A, p.B)
		c.other, c.otherID = solverBodies[c.b].Slot, solverBodies[c.b].ID
	}
	f.candidates = candidates
}

// addStillCandidate adds one of a solver body and a body that is not in the awake set.
func (f *Finder) addStillCandidate(owner int32, other body.Slot) {
	f.candidates = append(f.candidates, candidate{owner, 0, other, f.s.Bodies[other].ID})
}

// sortCandidates is a counting sort by owner, and then youngerFirst within each owner's run.
func (f *Finder) sortCandidates() {
	f.starts, f.sorted = step.BySolverBody(f.s, f.starts), buffer.Resize(f.sorted, len(f.candidates))
	starts, sorted := f.starts, f.sorted
	clear(starts)
	for i := range f.candidates {
		starts[f.candidates[i].a]++
	}
	sum := int32(0)
	for _, i := range f.s.InOrder {
		starts[i], sum = sum, sum+starts[i]
	}
	for _, c := range f.candidates {
		sorted[starts[c.a]] = c
		starts[c.a]++
	}
	// The tracker's order mostly leaves each run right, so this one branch is rarely taken.
	for i := 1; i < len(sorted); i++ {
		if this, before := &sorted[i], &sorted[i-1]; branchless.Count(this.a == before.a)&branchless.Count(this.otherID > before.otherID) != 0 {
			first := i - 1
			for first > 0 && sorted[first-1].a == this.a {
				first--
			}
			i = int(starts[this.a])
			if run := sorted[first:i]; len(run) == 2 {
				run[0], run[1] = run[1], run[0]
			} else {
				slices.SortFunc(run, youngerFirst)
			}
		}
	}
}

// youngerFirst orders an owner's candidates. Each goes to the front of its list, which so runs from the oldest.
func youngerFirst(a, b candidate) int { return cmp.Compare(b.otherID, a.otherID) }

// addPairs makes a pair of each candidate of which anything can come. The bodies of a LonePair get
// the flag placed, which is none once the narrowphase has run.
func (f *Finder) addPairs(candidates []candidate, placed step.Flags) {
	s := f.s
	pairs, solverBodies := slices.Grow(s.Pairs, len(candidates)), s.SolverBodies
	useDefault := s.Store.Config.Filter == nil && s.Store.Uses(body.DefaultPairs|body.PrimitivePairs)
	for i := range candidates {
		c, index := &candidates[i], len(pairs)
		owner, p := &solverBodies[c.a], &pairs[:index+1][index]
		*p = step.Pair{}
		p.A, p.B, p.Other = c.a, c.b, c.other
		both, either := owner.Flags&solverBodies[c.b].Flags, owner.Flags|solverBodies[c.b].Flags
		switch {
		case both&(step.Awake|step.DefaultPrimitive) == step.Awake|step.DefaultPrimitive && either&step.Linked == 0 && useDefault:
			// Most pairs are known without a look at either body.
			p.DynamicA, p.NodeA, p.DynamicB, p.NodeB, p.SameFrame = c.a, c.a, c.b, c.b, true
			p.Flags = step.Solid | step.Primitives | step.DefaultPair
		case both&(step.Awake|step.DefaultLone) == step.Awake|step.DefaultLone && either&(step.Linked|step.Posed|step.Turns) == step.Turns:
			if (!useDefault || either&step.OwnLayers != 0) && !s.Store.Meets(s.Body(c.a), s.Body(c.b)) {
				continue
			}
			p.DynamicA, p.NodeA, p.DynamicB, p.NodeB, p.SameFrame = c.a, c.a, c.b, c.b, true
			p.Flags = step.Solid | step.Turning | step.Manifolds | step.LonePair
			owner.Flags, s.AnyPlaced = owner.Flags|placed, true
			solverBodies[c.b].Flags |= placed
		case !f.classify(p):
			continue
		}
		pairs, p.Next, owner.FirstPair = pairs[:index+1], owner.FirstPair, int32(index+1)
	}
	s.Pairs = pairs
}

// classify fills in a pair and its owner's flags, and reports whether anything can come of it.
func (f *Finder) classify(p *step.Pair) bool {
	s := f.s
	s.Relate(&p.Relation)
	a, b := s.Body(p.A), &s.Bodies[p.Other]
	if p.NodeA != solver.Static || p.NodeB != solver.Static {
		p.Flags |= step.Solid
	}
	if a.Compound == nil && b.Compound == nil && a.Options().OneWay|b.Options().OneWay == 0 && s.Store.Uses(body.PrimitivePairs) {
		p.Flags |= step.Primitives
	}
	if a.HasSensors() || b.HasSensors() {
		p.Flags |= step.Sensors
	}
	if a.HasTiles() || b.HasTiles() {
		p.Flags, s.AnyTilePair = p.Flags|step.Tiles, true
	}
	// With nothing dynamic, only a sensor can matter; and bodies welded to or mounted on each other are one thing.
	if p.DynamicA == 0 && p.DynamicB == 0 && (p.Flags&step.Sensors == 0 || s.CarriedBy(&p.Relation, p.A) || s.CarriedBy(&p.Relation, p.B)) {
		return false
	}
	if !s.Store.Meets(a, b) || s.SolverBodies[p.A].Flags&step.Linked != 0 && s.KeptApart(a, b) {
		return false
	}
	if p.Flags&step.Sensors != 0 || p.Flags&step.Tiles != 0 && (a.HasOwnEvents() || b.HasOwnEvents()) {
		s.SolverBodies[p.A].Matched = step.Unmatched
	}
	if s.HasAngles && (p.Skew || f.turnsIn(p, p.A) || f.turnsIn(p, p.B) || p.B == 0 && s.Store.Turns(b)) {
		p.Flags |= step.Turning | step.Manifolds
	}
	switch node := &s.SolverBodies[p.NodeA]; {
	case p.Flags&step.Turning != 0:
		if s.IsWall(p, true) {
			node.Flags, s.AnyTurningWalls = node.Flags|step.HasTurningWalls, true
		}
	case s.IsWall(p, false):
		if node.Flags&step.HasWalls == 0 {
			node.Flags, s.Sliders = node.Flags|step.HasWalls, append(s.Sliders, p.NodeA)
		}
	case s.IsWall(p, true):
		node.Flags, s.AnyTileWalls = node.Flags|step.HasTileWalls, true
	}
	return true
}

// turnsIn reports whether one of a pair's solver bodies may turn, other than with the other.
func (f *Finder) turnsIn(p *step.Pair, i int32) bool {
	root := f.s.SolverBodies[i].Root
	return root != p.Common && f.s.MayTurn(root)
}
