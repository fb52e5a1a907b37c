// Package field finds what fluids and attractors do to the bodies in them. Package motion then integrates that with the other forces.
//
// It keeps nothing between ticks. A passenger feels only what is aboard its ship, so the ship's
// recoil, which pays back all that happened to the passenger, keeps their momentum with no work here.
package field

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Fields is the stage. All of it is scratch.
type Fields struct {
	s *step.Step

	zones    []geom.Rect // of Store.Fields, in the world
	allZones geom.Rect
	grid     broad.Grid

	near    []body.Slot
	holders []placed
}

// New returns the stage.
func New(s *step.Step) *Fields { return &Fields{s: s} }

// ClaimGeneral takes off the fast path each body that may be in a field, and reports whether there is any.
func (f *Fields) ClaimGeneral() (found bool) {
	store := f.s.Store
	if len(store.AwakeSet()) == 0 {
		return false
	}
	f.findZones()
	for _, slot := range store.AwakeSet() {
		if b := &store.Bodies[slot]; isMoved(b) && len(f.sourcesNear(b)) > 0 {
			store.SolverIndex[slot], found = step.NeedsGeneral, true
		}
	}
	return found
}

// isMoved reports whether a field can act on a body in this tick.
func isMoved(b *body.Body) bool { return b.Kind == body.Dynamic && b.Present() && !b.Asleep() }

func (f *Fields) findZones() {
	store := f.s.Store
	f.zones, f.allZones = f.zones[:0], body.Nowhere()
	for _, slot := range store.Fields {
		source, zone := &store.Bodies[slot], body.Nowhere()
		if source.HasFluids() {
			zone = store.Bounds(source)
		}
		if source.Attracts() {
			zone = zone.Union(body.AttractorBounds(&store.Table, source))
		}
		f.zones, f.allZones = append(f.zones, zone), f.allZones.Union(zone)
	}
	f.grid.BuildOf(f.zones)
	buffer.Reserve(step.FewItems, &f.near)
	buffer.Reserve(step.FewItems, &f.holders)
}

// sourcesNear returns the bodies whose zones a body may be in, in the order of ids. They last until the next call.
func (f *Fields) sourcesNear(b *body.Body) []body.Slot {
	store := f.s.Store
	center := b.Pos.Add(store.Center(b))
	bounds := store.Bounds(b).Union(geom.Rect{Min: center, Max: center})
	f.near = f.near[:0]
	if !f.allZones.Touches(bounds) {
		return nil
	}
	f.grid.Query(broad.BoxOf(bounds), func(i int32) {
		if slot := store.Fields[i]; slot != b.Slot && f.zones[i].Touches(bounds) {
			f.near = append(f.near, slot)
		}
	})
	if len(f.near) > 1 {
		slices.SortFunc(f.near, store.CompareIDs)
	}
	return f.near
}

// movingFrameOf returns the frame that a body was in on the last tick, if that can move, or else nil.
func movingFrameOf(t *body.Table, b *body.Body) *body.Body {
	if frame := t.FrameOf(b); frame != nil && frame.Movable() {
		return frame
	}
	return nil
}

// feels reports whether a source acts on a body, which is in a moving frame unless ship is nil.
// The crew of a boat stays dry, and no body is driven by a fan that is mounted on it.
func feels(store *body.Store, b, ship, source *body.Body) bool {
	base := store.Base(source)
	if base == b || source == b || ship != nil && base != store.Base(ship) && store.FrameOf(base) != ship {
		return false
	}
	return store.Meets(b, source)
}

// Measure gives a Field to each solver body that is in one, and to the rest of its welded group. Velocities must be relative by now, and have no forces in them.
func (f *Fields) Measure() {
	s := f.s
	s.Fields = step.BySolverBody(s, s.Fields)
	for i := int32(1); i < s.Count(); i++ {
		if isMoved(s.Body(i)) {
			f.measure(i)
		}
	}
}

func (f *Fields) measure(i int32) {
	s, store, b, root := f.s, f.s.Store, f.s.Body(i), f.s.SolverBodies[i].Root
	var ship *body.Body
	if s.SolverBodies[root].Parent != 0 {
		ship = &s.Bodies[s.FrameData[root].Carrier]
	}
	var pull step.Pull
	attracted := false
	f.holders = f.holders[:0]
	for _, slot := range f.sourcesNear(b) {
		source, j := &s.Bodies[slot], max(store.SolverIndex[slot], 0)
		if j != 0 && s.SolverBodies[j].Root == root || !feels(store, b, ship, source) {
			continue
		}
		if source.Attracts() && attract(&pull, &store.Table, b, source) {
			attracted = true
		}
		if source.HasFluids() {
			f.holders = append(f.holders, f.place(i, source, ship))
		}
	}
	if attracted {
		pull.Gravity = s.AxesOf(i).Unapply(pull.Gravity)
		f.fieldOf(i).Pull = pull
	}
	if len(f.holders) > 0 {
		f.immerse(i)
	}
}

// fieldOf returns a solver body's Field, which starts empty.
func (f *Fields) fieldOf(i int32) *step.Field {
	s, sb := f.s, &f.s.SolverBodies[i]
	if sb.Flags&step.InField == 0 {
		sb.Flags, s.Fields[i] = sb.Flags&^step.OnlyGravity|step.InField, step.Field{StartVel: s.Vel[i], StartSpin: f.startSpin(i)}
	}
	return &s.Fields[i]
}

// startSpin returns how a root turns on its parent.
func (f *Fields) startSpin(root int32) float64 {
	switch s := f.s; {
	case s.SolverBodies[root].Flags&step.Turns == 0:
		return 0
	case s.Turned:
		return s.Placements[root].FreeSpin
	default:
		return s.Store.Poses[s.SolverBodies[root].Slot].Spin
	}
}

// subject returns a solver body as it stands in its root's axes, from its pivot.
func (f *Fields) subject(i int32) placed {
	s, b := f.s, f.s.Body(i)
	rot := s.Store.Rot(b)
	if s.SolverBodies[i].Flags&step.Seated != 0 {
		rot = s.Placements[i].Rot
	}
	return placed{body: b, origin: rot.Apply(s.Pivot(i)).Neg(), rot: rot}
}

// place returns a source as a solver body sees it. Its motion is relative to that one's ship, if there is one.
func (f *Fields) place(i int32, source, ship *body.Body) placed {
	s, store := f.s, f.s.Store
	offset, _, rot := s.Placed(&step.Pair{Relation: step.Relation{A: i, B: max(store.SolverIndex[source.Slot], 0)}, Other: source.Slot})
	pivot := s.Body(i).Pos.Add(s.WorldPivot(i))
	vel, spin := store.PointVel(source, pivot), store.WorldSpin(source)
	if ship != nil {
		vel, spin = vel.Sub(store.PointVel(ship, pivot)), spin-store.WorldSpin(ship)
	}
	return placed{source, f.subject(i).origin.Sub(offset), rot, s.AxesOf(i).Unapply(vel), spin}
}

// immerse finds what the holders do to a solver body.
func (f *Fields) immerse(i int32) {
	s, root, gravity := f.s, f.s.SolverBodies[i].Root, f.s.Gravity(i)
	g := gauge{subject: f.subject(i), holders: f.holders, down: unitOrDown(gravity)}
	flags := s.SolverBodies[root].Flags
	sum := bath{vel: s.Vel[root], spin: f.startSpin(root), turns: flags&step.Turns != 0, seated: flags&step.Seated != 0}
	g.measure(func(p pool, w wetted) { sum.add(&f.holders[p.owner], p.Fluid, w) })
	if sum.area == 0 {
		return
	}
	own := sum.immersion(s.LoadedMass(i), gravity, s.DT)
	f.fieldOf(i).Own = own
	if flags&step.Awake != 0 {
		group := &f.fieldOf(root).Group
		*group = group.Add(own)
	}
}

// restAcceleration, in px/s², is what counts as none on a body that a fluid holds up.
const restAcceleration = 10 * exact.RestSpeed

// MarkBalanced follows the forces. It marks as pushed each node that a fluid holds as still as a floor would, so that it may sleep.
func (f *Fields) MarkBalanced() {
	s := f.s
	most := float64(restAcceleration * s.DT)
	for i := int32(1); i < s.Count(); i++ {
		sb := &s.SolverBodies[i]
		if sb.Flags&(step.InField|step.Awake) != step.InField|step.Awake {
			continue
		}
		field := &s.Fields[i]
		balanced := exact.Within(s.Vel[i].Sub(field.StartVel), most)
		if sb.Flags&step.Turns != 0 {
			balanced = balanced && float64(math.Abs(s.Angular[i].Spin-field.StartSpin)*s.Body(i).Compound.Radius) <= most
		}
		if balanced {
			sb.Flags |= step.Pushed
		}
	}
}
