package contact

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Riders passes the game's change to a kinematic body's velocity, and any displacement, on to whatever
// stands on it, and up each stack. So a lift can reverse without throwing its riders off or leaving them behind.
type Riders struct {
	s      *step.Step
	gain   []command // by node
	states []riderState
	queue  []int32

	// The soft pairs, as a list for each node. Each is a pair plus one.
	firstSoft []int32    // by node
	nextSoft  [][2]int32 // by pair: its A's next, and its B's
}

// command is how the game has just moved a kinematic body.
type command struct{ velChange, displacement geom.Vec2 }

type riderState uint8

const (
	unreached riderState = iota
	riding
	braked // it also leans on something immovable whose velocity has not changed alike
)

// NewRiders returns the stage.
func NewRiders(s *step.Step) *Riders { return &Riders{s: s} }

// Carry changes the riders' velocities, by a breadth-first search up the contacts.
func (r *Riders) Carry() {
	s := r.s
	r.gain, r.states, r.queue = step.BySolverBody(s, r.gain), step.BySolverBody(s, r.states), r.queue[:0]
	clear(r.states)
	r.eachImmovableSupport(func(node int32, normal geom.Vec2, given command) {
		if r.states[node] == unreached && given != (command{}) && holdsUp(s, node, normal) {
			r.states[node], r.gain[node], r.queue = riding, given, append(r.queue, node)
		}
	})
	if len(r.queue) == 0 {
		return
	}
	r.eachImmovableSupport(func(node int32, _ geom.Vec2, given command) {
		if r.states[node] == unreached || r.gain[node] != given {
			r.states[node] = braked
		}
	})
	r.linkSoftPairs()
	for i := 0; i < len(r.queue); i++ {
		node := r.queue[i]
		if r.states[node] != riding {
			continue
		}
		b, gain := s.Body(node), r.gain[node]
		s.Vel[node] = s.Vel[node].Add((b.WrittenAxes() | b.Options().Locks()).Zero(gain.velChange))
		if !gain.displacement.IsZero() {
			s.Store.Push(b.Slot, geom.Vec2{}, gain.displacement)
			s.SolverBodies[node].Flags |= step.HasPending
		}
		r.eachLoad(node, func(other int32, push geom.Vec2) {
			if other != solver.Static && r.states[other] == unreached && holdsUp(s, other, push) {
				r.states[other], r.gain[other], r.queue = riding, gain, append(r.queue, other)
			}
		})
	}
}

func (r *Riders) linkSoftPairs() {
	s := r.s
	r.firstSoft, r.nextSoft = step.BySolverBody(s, r.firstSoft), buffer.Resize(r.nextSoft, cap(s.Soft))
	clear(r.firstSoft)
	for i := range s.Soft {
		if p := &s.Pairs[i]; p.Flags&step.SoftPair != 0 {
			r.nextSoft[i] = [2]int32{r.firstSoft[p.A], r.firstSoft[p.B]}
			r.firstSoft[p.A], r.firstSoft[p.B] = int32(i+1), int32(i+1)
		}
	}
}

// eachLoad visits what a node pushed on the last tick, with the way that it did.
func (r *Riders) eachLoad(node int32, visit func(other int32, push geom.Vec2)) {
	s := r.s
	s.Solver.Neighbours(node, func(row, other int32, push geom.Vec2) {
		if c := s.ContactOf(row); c != nil && c.NormalImpulse > 0 {
			visit(other, push)
		}
	})
	for at := r.firstSoft[node]; at != 0; {
		p, c := &s.Pairs[at-1], &s.Store.ContactCache.All[s.Soft[at-1].Key]
		other, push, next := p.A, c.Normal, r.nextSoft[at-1][1]
		if other == node {
			other, push, next = p.B, push.Neg(), r.nextSoft[at-1][0]
		}
		if c.NormalImpulse > 0 {
			visit(other, push)
		}
		at = next
	}
}

// eachImmovableSupport visits the contacts by which something immovable pushed a
// node on the last tick, with the game's change to that thing's motion since.
func (r *Riders) eachImmovableSupport(visit func(node int32, normal geom.Vec2, given command)) {
	s := r.s
	for i := range s.Contacts {
		c := &s.Contacts[i]
		p := &s.Pairs[c.Pair]
		if p.NodeB != solver.Static || p.Skew {
			continue
		}
		cached := s.Store.Contacts(s.Body(p.A))
		if at := body.FindMatch(cached, &c.CachedContact); at < 0 || !cached[at].Pushed {
			continue
		}
		var given command
		for at := s.SolverBodies[p.B].Root; at != p.Common; at = s.SolverBodies[at].Parent {
			if cold := &s.Store.Cold[s.SolverBodies[at].Slot]; s.SolverBodies[at].Flags&step.Dynamic == 0 {
				given = command{given.velChange.Add(cold.VelChange), given.displacement.Add(cold.Displacement)}
			}
		}
		visit(p.NodeA, c.Normal, given)
	}
}
