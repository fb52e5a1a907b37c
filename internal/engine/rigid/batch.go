package rigid

import "unsafe"

// batchSize is how many contacts the vector kernel takes at once.
const batchSize = 8

type lanes [batchSize]float32

// batch is some contacts that share no node but Static. Unused lanes come last, and are all zero.
// Each row has its levers, effective mass, the rate that it has if no velocity changes, and an impulse over a substep.
type batch struct {
	a, b             [batchSize]int32
	normalX, normalY lanes

	invMassAX, invMassAY, invInertiaA lanes
	invMassBX, invMassBY, invInertiaB lanes

	firstLeverA, firstLeverB, firstMass, firstBias, firstImpulse, firstSeparation, firstSlack, firstTotal         lanes
	secondLeverA, secondLeverB, secondMass, secondBias, secondImpulse, secondSeparation, secondSlack, secondTotal lanes

	tangentLeverA, tangentLeverB, tangentMass, tangentBias, tangentImpulse, tangentLimit, tangentTotal lanes
	rollingMass, rollingBias, rollingImpulse, rollingLimit                                             lanes
}

// softNode holds how a node's motion differs from going on at its first velocity. So float32
// is precise enough however fast the island travels. Each part is x, y, angle and padding.
type softNode struct {
	velocity, move [4]float32
	previous       [4]float32 // the velocity at the end of the substep before
}

// The assembly takes a softNode to be this long.
var _ [48]byte = [unsafe.Sizeof(softNode{})]byte{}

// pass holds the numbers that all lanes share. See kernelgen/kernels.go.
type pass struct {
	zero, step, perStep, time           lanes
	stiffness, pushRate, minusPushSpeed lanes
}

func spread(x float64) lanes {
	v := float32(x)
	return lanes{v, v, v, v, v, v, v, v}
}

// kernels are the inner loops of a substep, in their order.
type kernels struct {
	extrapolate func([]softNode, *pass)
	push        func([]batch, []softNode, *pass)
	integrate   func([]softNode, *pass)
	relax       func([]batch, []softNode, *pass)
}

func portableKernels() kernels {
	return kernels{extrapolatePortable, pushPortable, integratePortable, relaxPortable}
}

// greater and lesser choose as the vector instructions do, between two zeros too.

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
