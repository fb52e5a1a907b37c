package general

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// One island may hold nodes in several sets of axes, such as a passenger and a rock that it
// leans out to. So package rigid gets every vector in the world's, as they stood at the start of the tick.

// turnGeometry takes a contact's normal and arms from some axes to the world's.
func turnGeometry(to *rigid.Contact, axes shape.Rot) {
	to.Normal = axes.Apply(to.Normal)
	for i := range to.Count {
		p := &to.Points[i]
		p.ArmA, p.ArmB = axes.Apply(p.ArmA), axes.Apply(p.ArmB)
	}
}

// turnNode does so for a node that has a seat. An inverse mass cannot lock a turned axis: see addLock.
func (g *Solver) turnNode(n *rigid.Node, node int32) {
	w := max(n.InvMass.Linear.X, n.InvMass.Linear.Y)
	n.Velocity.Linear, n.InvMass.Linear = g.s.AxesOf(node).Apply(n.Velocity.Linear), geom.V(w, w)
}

// addLock gives a joint to a node that has a seat and is locked along one axis.
func (g *Solver) addLock(index int32) {
	s, node := g.s, g.nodes[index]
	if w := s.InvMass[node]; w.X != w.Y {
		g.rigid.AddJoint(rigid.Static, index).Axis = s.AxesOf(node).Apply(geom.V(w.Y, w.X).Unit())
		g.rigid.Constrain(0, rigid.Along, rigid.Bound, 0)
	}
}

// fromWorld takes a velocity or a move back to a node's axes.
func (g *Solver) fromWorld(node int32, v geom.Vec2) geom.Vec2 {
	s := g.s
	if s.SolverBodies[node].Flags&step.Seated == 0 {
		return v
	}
	v = s.AxesOf(node).Unapply(v)
	if w := s.InvMass[node]; w.X == 0 {
		v.X = 0
	}
	if w := s.InvMass[node]; w.Y == 0 {
		v.Y = 0
	}
	return v
}
