package rigid

import "github.com/ballast/ballast/geom"

// pinBatch is a batch for joints whose anchors coincide, as a hinge's do. Its node a is the joint's B, unless that is Static.
type pinBatch struct {
	a, b [batchSize]uint32

	invMassAX, invMassAY, invInertiaA lanes
	invMassBX, invMassBY, invInertiaB lanes

	leverAX, leverAY, leverBX, leverBY lanes // of an impulse along each axis
	massXX, massXY, massYY             lanes
	biasX, biasY, impulseX, impulseY   lanes
	gapX, gapY                         lanes // from b's anchor to a's
	totalX, totalY                     lanes
}

// isPin reports whether a joint's first two constraints keep its anchors together, and its nodes can move every way to do so.
func (j *Joint) isPin(nodes []Node) bool {
	invMass := nodes[j.A].InvMass.Linear.Add(nodes[j.B].InvMass.Linear)
	return j.pinned && invMass.X > 0 && invMass.Y > 0
}

// set puts a joint in a lane, given its impulse over a substep.
func (e *pinBatch) set(lane uint32, j *Joint, t *substepper, impulse geom.Vec2) {
	lane %= batchSize
	start := t.start
	a, b, leverA, leverB, gap := t.number[j.B], t.number[j.A], j.ArmB.Perp(), j.ArmA.Perp(), j.Offset
	carried := &j.CarriedVelocity
	bias := carried.Linear.Add(leverA.Scale(carried.AngularB)).Sub(leverB.Scale(carried.AngularA))
	if !j.TurnsB {
		leverA = geom.Vec2{}
	}
	if !j.TurnsA {
		leverB = geom.Vec2{}
	}
	bias = bias.Add(start[a].Linear.Sub(start[b].Linear)).Add(leverA.Scale(start[a].Angular)).Sub(leverB.Scale(start[b].Angular))
	if a == Static {
		a, b, leverA, leverB, gap, bias, impulse = b, a, leverB, leverA, gap.Neg(), bias.Neg(), impulse.Neg()
	}
	e.a[lane], e.b[lane] = uint32(a)*nodeWords, uint32(b)*nodeWords
	e.leverAX[lane], e.leverAY[lane], e.leverBX[lane], e.leverBY[lane] = float32(leverA.X), float32(leverA.Y), float32(leverB.X), float32(leverB.Y)
	e.biasX[lane], e.biasY[lane], e.impulseX[lane], e.impulseY[lane] = float32(bias.X), float32(bias.Y), float32(impulse.X), float32(impulse.Y)
	e.gapX[lane], e.gapY[lane] = float32(gap.X), float32(gap.Y)
}

// get returns a lane's impulse on the joint's B: that of the last substep, and that of all.
func (e *pinBatch) get(lane uint32, j *Joint) (last, total geom.Vec2) {
	lane %= batchSize
	last, total = geom.V(float64(e.impulseX[lane]), float64(e.impulseY[lane])), geom.V(float64(e.totalX[lane]), float64(e.totalY[lane]))
	if j.B == Static {
		return last.Neg(), total.Neg()
	}
	return last, total
}
