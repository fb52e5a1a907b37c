package step

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Path returns bounds that hold a solver body all through the tick, with some more round them: within its
// parent and in that one's axes, and then in the world. The padding is a box that is added to the body's own.
func (s *Kinematics) Path(i int32, padding geom.Rect) (local, inWorld geom.Rect) {
	sb, b := &s.SolverBodies[i], s.Body(i)
	if sb.Flags&Seated == 0 {
		local = exact.Swept(exact.Sum(s.TurnedThrough(i, s.Store.Bounds(b)), padding), s.Delta[sb.Root])
		return local, exact.Swept(local, s.InWorld(s.Delta, s.ParentOf(i)))
	}
	own := &s.Placements[i]
	local = s.turnedAbout(i, own.Pos.Add(own.Rot.Apply(s.Pivot(i))), b.Compound.BoundsAt(own.Rot).Add(own.Pos))
	local = exact.Swept(exact.Sum(local, padding), s.Delta[sb.Root])

	// Each parent turns the box about its own pivot, and then moves it. All is measured from the carrier's origin.
	origin := s.Bodies[own.Space].Pos
	inWorld = own.Axes.Bounds(local).Grow(exact.Touch)
	for at := s.ParentOf(i); at != 0; at = s.SolverBodies[at].Parent {
		if turn := s.Angular[at].Delta; turn != 0 {
			inWorld = swungAbout(inWorld, s.Body(at).Pos.Sub(origin).Add(s.WorldPivot(at)), turn)
		}
		inWorld = exact.Swept(inWorld, s.Placements[at].Axes.Apply(s.Delta[at]))
	}
	return local, geom.Rect{Min: exact.RoundVec(inWorld.Min), Max: exact.RoundVec(inWorld.Max)}.Add(origin)
}

// swungAbout returns bounds that hold a box as it turns about a point. Its middle keeps within r·θ²/2 of
// its tangent, and the rest of it within its own radius times θ of where the middle would take it.
func swungAbout(box geom.Rect, pivot geom.Vec2, turn float64) geom.Rect {
	arm, radius, size := box.Center().Sub(pivot), float64(box.Size().Len()/2), math.Abs(turn)
	if size > 1 {
		return geom.Rect{Min: pivot, Max: pivot}.Grow(arm.Len() + radius)
	}
	return exact.Swept(box, arm.Perp().Scale(turn)).Grow(float64(size * (radius + float64(0.5*arm.Len()*size))))
}

// TurnedThrough returns bounds that hold a solver body with no seat all through its turn, if its pivot stayed where it is.
func (s *Kinematics) TurnedThrough(i int32, bounds geom.Rect) geom.Rect {
	if s.SolverBodies[i].Flags&Turns == 0 {
		return bounds
	}
	return s.turnedAbout(i, s.Body(i).Pos.Add(s.WorldPivot(i)), bounds)
}

func (s *Kinematics) turnedAbout(i int32, pivot geom.Vec2, bounds geom.Rect) geom.Rect {
	turn := s.Angular[s.SolverBodies[i].Root].Delta
	if turn == 0 {
		return bounds
	}
	a, c := &s.Angular[i], s.Body(i).Compound
	circle, swung := geom.Rect{Min: pivot, Max: pivot}.Grow(c.Radius+(a.Reach-c.Reach)), bounds.Grow(a.swing(turn))
	return geom.Rect{Min: circle.Clamp(swung.Min), Max: circle.Clamp(swung.Max)}
}
