package collide

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Flight is two convex shapes at some Time of a Motion. It advances conservatively, as TimeOfImpact does, but looks only
// at a face of each and knows of no neighbour. That is enough to settle most sweeps, in a fraction of the time.
type Flight struct {
	A, B  Flier
	Apart geom.Vec2 // A's centre of mass, from B's
	Move  geom.Vec2 // of that, over the whole motion
	Time  float64
}

// Flier is one shape of a Flight.
type Flier struct {
	Lone
	Shift geom.Vec2 // of its centre from its centre of mass, in its own axes
	Turn  float64   // over the whole motion
}

// Offset returns A's centre, from B's.
func (f *Flight) Offset() geom.Vec2 {
	return f.Apart.Add(f.A.Rot.Apply(f.A.Shift)).Sub(f.B.Rot.Apply(f.B.Shift))
}

// Misses advances for as long as the two are sure to be more than some width apart, which is negative for
// an overlap. It reports whether that is to the end. If not, they are that near, or the search has given up.
func (f *Flight) Misses(width float64) bool {
	const (
		mostSteps = 8
		near      = exact.Graze / 8 // px
	)
	for range mostSteps {
		gap := GapBetween(&f.A.Lone, &f.B.Lone, f.Offset())
		if gap.Width <= width+near {
			return false
		}
		var time float64
		if gap.OfA {
			time = f.B.timeToPlane(&f.A, f.Apart.Neg(), f.Move.Neg(), gap.Axis.Neg(), gap.Width-width, 1-f.Time)
		} else {
			time = f.A.timeToPlane(&f.B, f.Apart, f.Move, gap.Axis, gap.Width-width, 1-f.Time)
		}
		if time >= 1-f.Time {
			return true
		}
		f.Time, f.Apart = f.Time+time, f.Apart.Add(f.Move.Scale(time))
		f.A.advance(time)
		f.B.advance(time)
	}
	return false
}

func (l *Flier) advance(time float64) {
	if l.Turn != 0 {
		l.Rot = manifold.Rotation(shape.RotOf(float64(l.Turn * time)).Mul(shape.Rot(l.Rot)))
	}
}

// timeToPlane is that of a Motion, for a plane that is fixed to another flier and is some height under l. It looks no further than a limit.
func (l *Flier) timeToPlane(other *Flier, apart, move, n geom.Vec2, height, limit float64) float64 {
	m := Motion{Move: move, TurnB: other.Turn}
	turn, swing, drift := l.Turn-other.Turn, m.swing(apart.Len()), move.Dot(n)-float64(other.Turn*apart.Cross(n))
	height, n = height-l.lowest(n), l.Rot.Undo(n)
	for _, v := range l.Core() {
		r := l.Shift.Add(v)
		above, rise, pull := height+v.Dot(n), drift+float64(turn*r.Cross(n)), swing+float64(turn*turn*r.Len())
		if above+float64(limit*(rise-float64(0.5*pull*limit))) < 0 {
			limit = timeToFall(above, rise, pull)
		}
	}
	return limit
}

// Strikes reports whether the two touch now, and are closing fast enough to be deeper than some depth by the end. If so,
// m is their manifold, with its points from B's centre of mass. The margin is for the second point.
func (f *Flight) Strikes(m *Manifold, depth, margin float64) bool {
	if !LoneManifold(m, &f.A.Lone, &f.B.Lone, f.Offset(), margin) || math.Abs(m.Separation) > exact.Graze/4 {
		return false
	}
	motion, rest, strikes := Motion{Move: f.Move, TurnB: max(math.Abs(f.A.Turn), math.Abs(f.B.Turn))}, 1-f.Time, false
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		p.At = p.At.Add(f.B.Rot.Apply(f.B.Shift))
		armA := p.At.Sub(f.Apart)
		closing := float64(f.B.Turn*p.At.Cross(m.Normal)) - float64(f.A.Turn*armA.Cross(m.Normal)) - f.Move.Dot(m.Normal)

		// Its path may curve away. It is sure to be deepest no sooner than closing/pull.
		turn := f.A.Turn - f.B.Turn
		pull := motion.swing(f.Apart.Len()+p.At.Len()) + float64(turn*turn*max(armA.Len(), p.At.Len()))
		time := rest
		if float64(pull*rest) > closing && closing > 0 {
			time = closing / pull
		}
		strikes = strikes || p.Separation <= exact.Graze/4 && float64(time*(closing-float64(0.5*pull*time)))-p.Separation > depth
	}
	return strikes
}
