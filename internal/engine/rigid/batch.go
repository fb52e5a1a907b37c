package rigid

import (
	"unsafe"

	"github.com/ballast/ballast/geom"
)

// batchSize is how many contacts the vector kernel takes at once.
const batchSize = 16

type lanes [batchSize]float32

// batch is some contacts that share no node but Static. Unused lanes come last, and are between Static and itself.
// A contact has four rows: its first and second points, tangent and rolling. A row's Bias is
// its rate if no velocity changes, and its Impulse is over one substep. The fields are
// grouped by which kernels use them, since a large island's batches outgrow the cache.
type batch struct {
	a, b             [batchSize]uint32 // nodes, times nodeWords
	normalX, normalY lanes

	invMassAX, invMassAY, invInertiaA lanes
	invMassBX, invMassBY, invInertiaB lanes

	firstLeverA, firstLeverB, firstMass, firstBias         lanes
	secondLeverA, secondLeverB, secondMass, secondBias     lanes
	tangentLeverA, tangentLeverB, tangentMass, tangentBias lanes
	coupling, firmness, softGain, rigidGain, tangentLimit  lanes

	firstImpulse, secondImpulse, tangentImpulse lanes
	firstSlack, secondSlack                     lanes
	firstSeparation, secondSeparation           lanes
	firstTotal, secondTotal, tangentTotal       lanes // of the substeps' impulses

	rollingMass, rollingBias, rollingImpulse, rollingLimit lanes
	firstRoom, secondRoom                                  lanes // for separate

	// For prepare.
	slop    lanes
	contact [batchSize]uint32 // its SoftContact, times contactWords
}

// softNode holds how a node's motion differs from going on at its first velocity. So float32
// is precise enough however fast the island travels.
type softNode struct {
	velocity, move softMotion
	previous       softMotion // the velocity at the end of the substep before
	invMass        softMotion
}

// softMotion is x, y, angle and padding.
type softMotion [4]float32

func (v *softMotion) set(m Motion) {
	v[0], v[1], v[2] = float32(m.Linear.X), float32(m.Linear.Y), float32(m.Angular)
}
func (v *softMotion) get() Motion { return Motion{geom.V(float64(v[0]), float64(v[1])), float64(v[2])} }

// nodeWords is the size of a softNode in words of 8 bytes, by which an address can be scaled at no cost.
const nodeWords = uint32(unsafe.Sizeof(softNode{}) / 8)

// pass holds the numbers that all lanes share. See kernelgen/kernels.go.
type pass struct {
	zero, one, step, perStep, time                  lanes
	softness, mostOpening, pushRate, minusPushSpeed lanes
	compliance, minusMostCompliance                 lanes
	mostPreload, leastIndependence                  lanes
	share, substeps, ageing, oldAge, meanRate       lanes

	backwards int // 1 if the loop over batches runs from the last
}

func (p *pass) reverse() { p.backwards = 1 - p.backwards }

func spread(x float64) (all lanes) {
	for i := range all {
		all[i] = float32(x)
	}
	return all
}

// Instructions names a version of the kernels. They all give the same bits.
type Instructions uint8

// The versions. A processor that has one has those before it.
const (
	Portable Instructions = iota
	AVX2
	AVX512
)

type (
	batchKernel func([]batch, []softNode, []SoftContact, *pass)
	nodeKernel  func([]softNode, *pass)
)

// kernels are the inner loops of the substeps.
type kernels struct {
	prepare, push, relax, separate, finish     batchKernel
	pushUpright, relaxUpright, separateUpright batchKernel
	extrapolate, integrate                     nodeKernel
	preparePins, pushPins, relaxPins           func([]pinBatch, []softNode, *pass)
}

func portableKernels() kernels {
	return kernels{
		preparePortable, pushPortable, relaxPortable, separatePortable, finishPortable,
		pushUprightPortable, relaxUprightPortable, separateUprightPortable, extrapolatePortable, integratePortable,
		preparePinsPortable, pushPinsPortable, relaxPinsPortable,
	}
}

func keepIfAbove(v, a, b float32) float32 {
	if a > b {
		return v
	}
	return 0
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
