package events

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/ccd"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Recorder replaces each solver body's cached contacts with those that hold at the end of the tick, and
// logs the differences in three runs: the ends of old contacts, all beginnings, and the ends of those that began in this tick.
type Recorder struct {
	s           *step.Step
	log         *Log
	slider      *ccd.Slider
	narrowphase contact.Narrowphase

	begun, brief []Event // the second run and the third
	overlaps     []collide.Contact
	manifolds    []collide.Manifold

	// Of the owner in hand.
	old, kept []body.CachedContact
	goesOn    []bool // by old
	pairStart int    // in kept, of the pair in hand
}

// NewRecorder returns the stage.
func NewRecorder(s *step.Step, log *Log, slider *ccd.Slider) *Recorder {
	return &Recorder{s: s, log: log, slider: slider, narrowphase: contact.NewNarrowphase(s)}
}

// Reserve makes room for a load.
func (r *Recorder) Reserve(room step.Load) {
	buffer.Reserve(room.Events, &r.log.Events, &r.begun)
	buffer.Reserve(room.Events, &r.log.Patches)
	buffer.Reserve(room.Events/8+step.FewItems, &r.brief)
	buffer.Reserve(step.FewItems, &r.goesOn)
	buffer.Reserve(step.FewItems, &r.kept)
}

// UpdateMatched overwrites the cached contacts that go on, which in a pile is all that there is to do.
// It does so without the shortcut too, since a new contact is told from an old one by their latest normals.
func (r *Recorder) UpdateMatched() {
	s := r.s
	if !s.Store.Uses(body.UpdateInPlace) {
		for i := range s.SolverBodies {
			s.SolverBodies[i].Matched = step.Unmatched
		}
	}
	contacts, pairs, solverBodies, cache := s.Contacts, s.Pairs, s.SolverBodies, s.Store.ContactCache.All
	for i := range contacts {
		c := &contacts[i]
		reordered := c.Manifold != 0 && c.Next != 0 && contacts[c.Next-1].Cached != c.Cached+1 // from how recordPair would list them
		if owner := &solverBodies[pairs[c.Pair].A]; c.State != step.Touching || c.Cached == 0 || reordered || owner.Flags&step.Awake == 0 && r.isAsleep(owner) {
			owner.Matched |= step.Unmatched
		} else {
			cache[c.Cached-1] = c.CachedContact
			owner.Matched++
		}
	}
}

// isAsleep reports whether a solver body's cached contacts stay as they are, whatever its pairs are.
func (r *Recorder) isAsleep(sb *step.SolverBody) bool {
	return r.s.SolverBodies[sb.Root].Flags&(step.Dynamic|step.Awake) == step.Dynamic
}

// RecordChanged records the owners whose contacts began or ended, and starts the log afresh with their events.
func (r *Recorder) RecordChanged() {
	s := r.s
	r.log.Events, r.begun, r.brief, s.Counts.Contacts = r.log.Events[:0], r.begun[:0], r.brief[:0], 0
	solverBodies, last, unchanged := s.SolverBodies, s.Store.Last, int32(0)
	for i := 1; i < len(solverBodies); i++ {
		// One that owned no contacts reads the count of slot 0, which has none and is in the cache.
		sb := &solverBodies[i]
		if sb.Matched == last[branchless.Pick(sb.Flags&step.OwnedContacts != 0, sb.Slot, 0)].Contacts.Count {
			unchanged += sb.Matched
		} else if !r.isAsleep(sb) || sb.Flags&(step.Sensed|step.Squeezed) != 0 {
			r.recordOwner(sb)
		}
	}
	s.Counts.Contacts += int(unchanged)
	r.log.Events = append(append(r.log.Events, r.begun...), r.brief...)
}

func (r *Recorder) recordOwner(sb *step.SolverBody) {
	s, b := r.s, &r.s.Bodies[sb.Slot]
	r.old, r.kept = s.Store.Contacts(b), r.kept[:0]
	r.goesOn = buffer.Resize(r.goesOn, len(r.old))
	clear(r.goesOn)
	if r.isAsleep(sb) {
		r.senseAsleep(sb)
	} else {
		for at := sb.FirstPair; at != 0; at = s.Pairs[at-1].Next {
			r.recordPair(&s.Pairs[at-1])
		}
	}
	for i := range r.old {
		if !r.goesOn[i] {
			r.log.Events = appendEvent(r.log.Events, sb.Slot, r.slotOf(sb, r.old[i].Other), &r.old[i], false, onset{})
		}
	}
	if len(r.old)+len(r.kept) > 0 {
		if len(r.kept) > 1 {
			slices.SortStableFunc(r.kept, func(a, b body.CachedContact) int { return cmp.Compare(a.Other, b.Other) })
		}
		s.Counts.Contacts += len(r.kept)
		s.Store.SetContacts(b, r.kept)
		s.Store.Dirty.Mark(b)
	}
	r.old = nil // which would keep an outgrown cache alive
}

func (r *Recorder) recordPair(p *step.Pair) {
	s := r.s
	r.pairStart = len(r.kept)
	// A soft pair's contact is up to date already, and a mount whose carrier is asleep keeps its own.
	if p.Flags&step.SoftPair != 0 || p.DynamicA != p.NodeA && p.Flags&step.Solid == 0 {
		other := s.Bodies[p.Other].ID
		for i := body.FirstWith(r.old, other); i < len(r.old) && r.old[i].Other <= other; i++ {
			if r.old[i].Other == other && !r.old[i].Sensor() {
				r.goesOn[i], r.kept = true, append(r.kept, r.old[i])
			}
		}
	}
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; c.State == step.Touching {
			r.keep(p, &c.CachedContact, onset{c.ImpactSpeed, r.blow(p, c)})
		}
	}
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; c.State != step.Touching && c.Pushed {
			r.reportBrief(p, &c.CachedContact, onset{c.ImpactSpeed, c.Impulse})
		}
	}
	if p.Flags&step.Tiles != 0 && (s.Body(p.A).HasOwnEvents() || s.Bodies[p.Other].HasOwnEvents()) {
		r.graze(p)
	}
	if p.Flags&step.Sensors != 0 {
		r.sense(p)
	}
}

// slotOf finds a body that an owner has just left. It is mostly still its first pair, which spares the map.
func (r *Recorder) slotOf(sb *step.SolverBody, id body.ID) body.Slot {
	s := r.s
	if at := sb.FirstPair; at != 0 && s.Bodies[s.Pairs[at-1].Other].ID == id {
		return s.Pairs[at-1].Other
	}
	return s.Store.Find(id).Slot
}

// keep records a contact that holds, which either goes on from an old one or begins.
func (r *Recorder) keep(p *step.Pair, c *body.CachedContact, began onset) {
	r.kept = append(r.kept, *c)
	for i := body.FirstWith(r.old, c.Other); i < len(r.old) && r.old[i].Other <= c.Other; i++ {
		if !r.goesOn[i] && r.old[i].Matches(c) {
			r.goesOn[i] = true
			return
		}
	}
	r.begun = appendEvent(r.begun, r.s.SolverBodies[p.A].Slot, p.Other, c, true, began)
}

// reportBrief reports a contact that came and went within the tick, unless it is part of a longer one.
func (r *Recorder) reportBrief(p *step.Pair, c *body.CachedContact, began onset) {
	if body.FindMatch(r.old, c) < 0 && body.FindMatch(r.kept[r.pairStart:], c) < 0 {
		owner := r.s.SolverBodies[p.A].Slot
		r.begun, r.brief = appendEvent(r.begun, owner, p.Other, c, true, began), appendEvent(r.brief, owner, p.Other, c, false, onset{})
	}
}

// onset is how hard a contact began.
type onset struct{ speed, impulse float64 }

// blow returns the impulse with which a contact begins. A soft island is solved once a tick, and so takes what
// lands on it a tick late. Until then the impulse is estimated as if the two bodies were alone:
//
//	j = (1 + e)·u / (1/mA + 1/mB + (rA × n)²/IA + (rB × n)²/IB)
func (r *Recorder) blow(p *step.Pair, c *step.Contact) float64 {
	s := r.s
	if c.Impulse != 0 || !c.TOI || (s.SolverBodies[p.NodeA].Flags|s.SolverBodies[p.NodeB].Flags)&step.Soft == 0 {
		return c.Impulse
	}
	yield := s.InvMass[p.NodeA].Add(s.InvMass[p.NodeB]).Dot(c.Normal.Mul(c.Normal))
	if c.Manifold != 0 && p.Flags&step.Turning != 0 {
		points := &s.Manifolds[c.Manifold-1].Points
		first, last := &points[0], &points[c.Points-1]
		if last.Separation < first.Separation {
			first, last = last, first
		}
		if last.Separation > exact.ManifoldMargin { // it has yet to touch
			last = first
		}
		leverA, leverB := first.ArmA.Lerp(last.ArmA, 0.5).Cross(c.Normal), first.ArmB.Lerp(last.ArmB, 0.5).Cross(c.Normal)
		yield += float64(leverA*leverA*s.Angular[p.NodeA].InvInertia) + float64(leverB*leverB*s.Angular[p.NodeB].InvInertia)
	}
	if yield == 0 {
		return 0
	}
	return (1 + c.Restitution) * c.ImpactSpeed / yield
}

func appendEvent(list []Event, owner, other body.Slot, c *body.CachedContact, began bool, how onset) []Event {
	list = append(list, Event{})
	e := &list[len(list)-1]
	e.Kind, e.A.Slot, e.B.Slot, e.Normal, e.Speed = branchless.Pick(began, ContactBegan, ContactEnded), owner, other, c.Normal, how.speed
	e.Impulse = how.impulse
	e.A.SubShape = c.Mine
	e.B.SubShape = c.Theirs
	if c.Sensor() {
		e.Kind = branchless.Pick(began, SensorEntered, SensorExited)
	}
	return list
}
