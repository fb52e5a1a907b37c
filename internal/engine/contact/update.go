package contact

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Updater brings the contacts up to date once the deltas are final, and lists as violated the rows of those that have just met.
type Updater struct {
	HitSleepers []body.Slot // the late sleepers that something ran into, which must wake for the next tick

	narrowphase Narrowphase
	s           *step.Step
	rows        *Rows
	keeper      softKeeper
}

// NewUpdater returns the stage.
func NewUpdater(s *step.Step, rows *Rows) *Updater {
	return &Updater{narrowphase: NewNarrowphase(s), s: s, rows: rows, keeper: softKeeper{s}}
}

// Run updates every pair that has moved.
func (u *Updater) Run() {
	u.HitSleepers = u.HitSleepers[:0]
	pairs, deltas := u.s.Pairs, u.s.Delta
	for n := range u.s.FirmPairs() {
		i := u.s.FirmPair(n)
		switch p := &pairs[i]; {
		case p.Flags&step.Solid == 0 || p.MovesAsOne(deltas):
		case p.Flags&step.Manifolds == 0:
			u.updatePair(i)
		case p.FirstContact != 0:
			u.updateManifolds(p)
		}
	}
	if len(u.s.SoftPairs) > 0 {
		u.s.Run(step.PairWork*len(u.s.SoftPairs), &u.keeper)
	}
}

// updatePair takes each of a pair's contacts for separated, and then revives or adds those that touch.
func (u *Updater) updatePair(pair int32) {
	s, p := u.s, &u.s.Pairs[pair]
	d := s.Relative(s.Delta, &p.Relation)
	unchanged := d.IsZero() && p.Flags&(step.HasTOI|step.LateSleeper) == 0 && (p.Flags&step.Primitives != 0 || s.Body(p.A).Flags&body.Dropping == 0)
	if unchanged || p.StaysApart(d) {
		return
	}
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		c.Separation, c.State = c.Separation+d.Dot(c.Normal), step.Separated
		switch {
		case !c.TOI || c.Separation > exact.Touch:
		case p.Flags&step.LateSleeper != 0:
			u.HitSleepers = append(u.HitSleepers, p.Other)
		default:
			c.State, s.Violated = step.TouchedInPassing, append(s.Violated, c.Row)
		}
	}
	if p.Flags&step.LateSleeper == 0 {
		found := u.narrowphase.touching(p, d)
		for i := range found {
			u.confirm(pair, &found[i], d)
		}
	}
}

// confirm marks as touching the contact that stands for what was found, or adds one.
func (u *Updater) confirm(pair int32, found *collide.Contact, d geom.Vec2) {
	s, p := u.s, &u.s.Pairs[pair]
	var now body.CachedContact
	Describe(s, &now, p, found)
	var same *step.Contact
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		if c.TOI && c.State == step.Separated || !c.Matches(&now) {
			continue
		}
		// Of several hits on one surface the first, which is listed last, stands for them all.
		if same != nil && same.State == step.TouchedInPassing && c.State == step.TouchedInPassing {
			same.State = step.Separated
		}
		if same == nil || same.State != step.TouchedInPassing && c.State != step.Touching {
			same = c
		}
	}
	switch {
	case same != nil && (same.State != step.Touching || same.Normal == now.Normal):
		if !found.Marginal || same.TOI && same.Normal == found.Normal || persists(&same.CachedContact, found) {
			if same.Normal != now.Normal {
				same.Cached = 0
			}
			same.State, same.Normal, same.Separation, same.Mine, same.Theirs = step.Touching, now.Normal, now.Separation, now.Mine, now.Theirs
		}
	case found.Marginal, found.OneWay && d.Dot(found.Normal) > 0: // it is only passing through
	default:
		u.rows.AddTOI(pair, found).Approach = max(-d.Dot(found.Normal), 0)
	}
}
