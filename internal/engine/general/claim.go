// Package general hands some islands to the general solver, package rigid, and takes its results back.
//
// Every constraint of a tick is a row of package solver, which is exact and quick for upright bodies
// that meet along the axes. An island is claimed from it, for the rest of the tick, if
//
//   - it has a joint, other than a weld, or a step.SoftPair;
//   - a body in it turns, or meets one that does;
//   - it starts the tick with an oblique contact between two nodes, and has more rows than that one;
//   - it is small, and something in it bounces at one of several contacts.
//
// A claimed row stays where it is, to describe its constraint and to hold its impulses.
package general

import (
	"slices"
	"sync/atomic"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/joint"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Solver is the stage.
type Solver struct {
	s      *step.Step
	rows   *contact.Rows
	joints *joint.Joints
	rigid  rigid.Solver

	nodes   []int32     // by node of rigid: the solver body
	rowOf   []int32     // by contact of rigid: the row
	jointOf []int32     // the rows of the joints that rigid has
	claimed []bool      // by row, of those that Claim has seen
	listed  int         // how many contacts have been sorted into exact or not
	exact   []int32     // the contacts of rigid that were not in a soft island
	linear  []int32     // scratch: their rows
	marked  []bool      // scratch, by node of rigid
	written atomic.Bool // scratch: the game has written some node's velocity
}

// New returns the stage.
func New(s *step.Step, rows *contact.Rows, joints *joint.Joints) *Solver {
	return &Solver{s: s, rows: rows, joints: joints}
}

// Reserve makes room for a load, in a world that uses the stage.
func (g *Solver) Reserve(room step.Load) {
	if cap(g.rowOf) > 0 {
		buffer.Reserve(room.Contacts, &g.claimed)
		claims := min(room.Contacts, 4*(len(g.rowOf)+len(g.s.SoftPairs))+room.Events)
		buffer.Reserve(claims, &g.rowOf, &g.exact, &g.linear)
		g.rigid.Reserve(claims)
	}
}

// Reset gives up all claims, and takes the soft pairs.
func (g *Solver) Reset() {
	g.rigid.Reset(1)
	g.s.AnyGeneral, g.listed, g.jointOf = false, 0, g.jointOf[:0]
	g.rigid.NoUpright = !g.s.Store.Uses(body.UprightKernel)
	g.rigid.Pool, g.rigid.Instructions = g.s.Pool, branchless.Pick(g.s.Store.Uses(body.VectorKernel), rigid.Widest(), rigid.Portable)
	g.nodes, g.rowOf, g.claimed, g.exact = append(g.nodes[:0], 0), g.rowOf[:0], g.claimed[:0], g.exact[:0]
	s := g.s
	s.ListSoftPairs()
	for _, i := range s.SoftPairs {
		g.rigid.AddSoft(i, g.nodeOf(s.Pairs[i].A), g.nodeOf(s.Pairs[i].B))
	}
}

// nodeOf returns a solver body's node in package rigid, and claims it if need be.
func (g *Solver) nodeOf(i int32) int32 {
	if g.s.SolverBodies[i].General == 0 {
		g.addNode(i)
	}
	return g.s.SolverBodies[i].General
}

// Nodes returns the solver bodies that have been claimed.
func (g *Solver) Nodes() []int32 { return g.nodes[1:] }

// Claim takes the islands of the rows in Step.NeedGeneral, and whatever new rows have joined to the islands that it has.
func (g *Solver) Claim() {
	s := g.s
	known, seen := len(g.nodes), len(g.claimed)
	for _, row := range s.NeedGeneral {
		r := &s.Solver.Rows[row]
		if s.SolverBodies[r.A].General != 0 { // claimRows will find its other end
			continue
		}
		if c := s.ContactOf(row); c != nil && s.Pairs[c.Pair].Flags&step.Turning == 0 && s.Solver.IsAlone(row) {
			continue
		}
		// The first pass below will follow every row, and in the order of memory.
		if seen == 0 {
			g.addNode(r.A)
			g.addNode(r.B)
		} else {
			g.flood(r.A)
			g.flood(r.B)
		}
	}
	s.NeedGeneral = s.NeedGeneral[:0]
	g.claimRows(known)
}

// ClaimBounces takes those of some islands in which a blow must pass from contact to contact. Their rows must be prepared.
// It reports whether there were any.
func (g *Solver) ClaimBounces(islands []solver.Island) bool {
	const mostRows = 64 // a larger island is a pile, which only package solver keeps exact
	s, known := g.s, len(g.nodes)
	for i := range islands {
		rows := islands[i].Rows
		if len(rows) < 2 || len(rows) > mostRows {
			continue
		}
		live, bounces := 0, false
		for _, row := range rows {
			c := s.ContactOf(row)
			if c == nil || c.State != step.Separated {
				live, bounces = live+1, bounces || c != nil && c.Bounces
			}
		}
		if live > 1 && bounces && !g.fitsExactly(rows) {
			g.flood(islands[i].Nodes[0])
		}
	}
	if len(g.nodes) > known {
		g.claimRows(known)
	}
	return len(g.nodes) > known
}

// fitsExactly reports whether two immovable faces hold an island from opposite sides. A blow would
// run to and fro between them for ever, so package solver takes it, and turns it round once a tick.
func (g *Solver) fitsExactly(rows []int32) bool {
	all := g.s.Solver.Rows
	return slices.ContainsFunc(rows, func(i int32) bool {
		return all[i].B == solver.Static && slices.ContainsFunc(rows, func(j int32) bool {
			return all[j].B == solver.Static && all[j].Normal == all[i].Normal.Neg()
		})
	})
}

// claimRows gives a contact or a joint of rigid to each row of a claimed node that has none. There were known nodes before.
func (g *Solver) claimRows(known int) {
	s := g.s
	if len(g.nodes) == 1 {
		return
	}
	rows, bodies, from := s.Solver.Rows, s.SolverBodies, len(g.claimed)
	for i := from; i < len(rows); i++ {
		r := &rows[i]
		if a, b := bodies[r.A].General != 0, bodies[r.B].General != 0; a != b && r.B != solver.Static {
			g.flood(branchless.Pick(a, r.B, r.A))
		}
	}
	g.claimed = slices.Grow(g.claimed, len(rows)-from)[:len(rows)]
	clear(g.claimed[from:])
	if len(g.nodes) > known {
		from = 0
	}
	for i := from; i < len(rows); i++ {
		if g.claimed[i] || bodies[rows[i].A].General == 0 {
			continue
		}
		g.claimed[i] = true
		if j := s.JointOf(int32(i)); j != nil {
			g.jointOf = append(g.jointOf, int32(i))
			g.joints.AddTo(&g.rigid, j)
		} else {
			g.rowOf = append(g.rowOf, int32(i))
			g.addContact(int32(i))
		}
	}
}

// flood claims a node and all that rows join to it, short of what is claimed already.
func (g *Solver) flood(node int32) {
	next := len(g.nodes)
	for g.addNode(node); next < len(g.nodes); next++ {
		g.s.Solver.Neighbours(g.nodes[next], func(_, other int32, _ geom.Vec2) { g.addNode(other) })
	}
}

func (g *Solver) addNode(node int32) {
	sb := &g.s.SolverBodies[node]
	if sb.General == 0 && node != solver.Static {
		sb.General, g.nodes, g.rigid.Nodes = int32(len(g.nodes)), append(g.nodes, node), append(g.rigid.Nodes, rigid.Node{})
		g.s.AnyGeneral = true
		g.loadNode(sb.General)
		if sb.Flags&step.Seated != 0 {
			g.addLock(sb.General)
		}
	}
}

// loadNode copies a node's velocity and inverse mass.
func (g *Solver) loadNode(index int32) {
	s, n, node := g.s, &g.rigid.Nodes[index], g.nodes[index]
	n.Velocity.Linear, n.InvMass.Linear = s.Vel[node], s.InvMass[node]
	if s.SolverBodies[node].Flags&step.Turns != 0 {
		n.Velocity.Angular, n.InvMass.Angular = s.Angular[node].Spin, s.Angular[node].InvInertia
	}
	if s.SolverBodies[node].Flags&step.Seated != 0 {
		g.turnNode(n, node)
	}
}

// storeVelocity copies a node's velocity back.
func (g *Solver) storeVelocity(index int) {
	s, n, node := g.s, &g.rigid.Nodes[index], g.nodes[index]
	s.Vel[node] = step.Capped(g.fromWorld(node, n.Velocity.Linear))
	if s.SolverBodies[node].Flags&step.Turns != 0 {
		s.Angular[node].Spin = n.Velocity.Angular
	}
}
