package rigid

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Where both nodes of a contact are locked along its normal, only a turn can part them. A lever that
// is zero but for rounding, as a wheel's is, would then ask for a turn without bound. So it counts as none.

func lockedAlong(normal geom.Vec2, invMassA, invMassB *Motion) bool {
	return invMassA.Linear.Add(invMassB.Linear).Mul(normal).IsZero()
}

func withoutNoise[F float32 | float64](leverA, leverB F) (a, b F) {
	if math.Abs(float64(leverA)) >= exact.Graze {
		a = leverA
	}
	if math.Abs(float64(leverB)) >= exact.Graze {
		b = leverB
	}
	return a, b
}

// heedLocks applies that to a contact of the substeps.
func (c *SoftContact) heedLocks(invMassA, invMassB *Motion) {
	if lockedAlong(c.normal(), invMassA, invMassB) {
		c.First.LeverA, c.First.LeverB = withoutNoise(c.First.LeverA, c.First.LeverB)
		c.Second.LeverA, c.Second.LeverB = withoutNoise(c.Second.LeverA, c.Second.LeverB)
	}
}
