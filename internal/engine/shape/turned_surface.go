package shape

import "github.com/ballast/ballast/geom"

// WithSurfaceTurned returns p with its conveyor, its flow and its one-way faces turned by an angle. It comes before the shape is turned.
//
// Faces are named in the body's axes, for the side that they look to most nearly. So each is taken back to
// the part's own axes first, and many small turns come to the same as one large one.
func (p Part) WithSurfaceTurned(angle float64) Part {
	rot := RotOf(angle)
	if !p.SurfaceVel.IsZero() {
		p.SurfaceVel = geom.Vec2{}.Add(rot.Apply(p.SurfaceVel)) // the sum turns −0 into 0
	}
	if !p.Fluid.Flow.IsZero() {
		p.Fluid.Flow = geom.Vec2{}.Add(rot.Apply(p.Fluid.Flow))
	}
	if p.Blocks == 0 || p.Blocks > AllSides {
		return p
	}
	quarters := SideOf(RotOf(p.Angle).Apply(Up.Normal())).Normal().Perp()
	before, after, faces := Rot{quarters.X, quarters.Y}, RotOf(p.Angle+angle), p.Blocks
	p.Blocks = 0
	for _, side := range EachSide() {
		if faces&side != 0 {
			p.Blocks |= SideOf(after.Apply(before.Unapply(side.Normal())))
		}
	}
	return p
}
