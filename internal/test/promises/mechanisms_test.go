package promises_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// A mechanism's first bodies are its floor and its hook. Each of the rest has a joint.
const firstLink = 2

func mechanism(r *worldgen.Rand) worldgen.Scene { return r.Mechanism() }

// strain returns how far the joint on an entry is open or beyond its limit, in px.
func strain(w *worldgen.World, entry *donburi.Entry) (gap float64) {
	const lever = 8 // px: at which an angle counts, as far as any body reaches
	data, rest := components.Joint.Get(entry), components.RestAngle.GetValue(entry)
	j, _ := w.Joint(entry.Entity())
	offset, stretch := j.PointB.Sub(j.PointA), j.Travel-data.Length
	beyond := func(q float64) float64 {
		if !entry.HasComponent(components.JointLimit) {
			return 0
		}
		limit := components.JointLimit.Get(entry)
		return max(limit.Min-q, q-limit.Max, 0)
	}
	offAxis := math.Sqrt(max(offset.Dot(offset)-j.Travel*j.Travel, 0))
	switch data.Kind {
	case components.FixedJoint:
		gap = max(j.Travel, lever*math.Abs(j.Angle-rest))
	case components.DistanceJoint:
		gap = math.Abs(stretch)
	case components.RopeJoint:
		gap = max(stretch, 0)
	case components.HingeJoint:
		gap = max(j.Travel, lever*beyond(j.Angle))
	case components.SliderJoint:
		gap = max(offAxis, beyond(j.Travel), lever*math.Abs(j.Angle-rest))
	case components.WheelJoint:
		gap = max(offAxis, beyond(j.Travel))
	case components.SpringJoint, components.PullJoint:
	}
	return gap
}

// storedEnergy returns that of the joint on an entry, some time ago at the velocities that its bodies have now.
func storedEnergy(w *worldgen.World, entry *donburi.Entry, ago float64) float64 {
	data := components.Joint.Get(entry)
	end := func(id components.ID, anchor geom.Vec2) (geom.Vec2, float64) {
		i := int(id) - 1
		angle := w.Angle(i) - w.Spin(i)*ago
		return w.Pos(i).Sub(w.Vel(i).Scale(ago)).Add(anchor.Rotate(angle)), angle
	}
	from, angleA := end(data.A, data.AnchorA)
	to, angleB := end(data.B, data.AnchorB)
	stretch := to.Sub(from).Len() - data.Length // a slider and a wheel are at rest at 0, so either way is alike
	if data.Kind == components.HingeJoint {
		stretch = angleB - angleA - components.RestAngle.GetValue(entry)
	}
	return data.Stiffness * stretch * stretch / 2
}

// swing plays a mechanism, and checks its joints and its energy after each tick. A velocity is
// the mean over its tick, so heights are taken at the middle of that. A spring's energy there is only known
// to be between those at the ends, so the least that the sum can be is held to the most that it can have been.
func swing(w *worldgen.World, ticks int) error {
	const mostGap, mostGain = 0.1, 0.01 // px, and a share of the greatest kinetic energy so far
	var lowest, peak float64
	for w.Sync(); w.Tick() <= uint64(ticks); w.Step() {
		var kinetic, height, least, most, mass float64
		for i, entry := range w.Entries[firstLink:] {
			if gap := strain(w, entry); exceeds(gap, mostGap) {
				return fmt.Errorf("tick %d: the joint of body %d is open by %v px", w.Tick(), firstLink+i, gap)
			}
			b, _ := w.Body(entry.Entity())
			kinetic += (b.Mass*b.Vel.Dot(b.Vel) + b.Inertia*b.Spin*b.Spin) / 2
			height, mass = height-b.Mass*900*(b.Pos.Y-b.Vel.Y*tick/2), mass+b.Mass
			now, before := storedEnergy(w, entry, 0), storedEnergy(w, entry, tick)
			least, most = least+min(now, before), most+max(now, before)
		}
		energy := kinetic + height + least
		if w.Tick() == 0 || kinetic+height+most < lowest {
			lowest = kinetic + height + most
		}
		if peak = max(peak, kinetic); exceeds(energy-lowest, mostGain*peak+mass*900*tolerance) {
			return fmt.Errorf("tick %d: the energy has grown by %.4f of the most kinetic energy", w.Tick(), (energy-lowest)/peak)
		}
	}
	if faults := w.Faults(); len(faults) > 0 {
		return faults[0]
	}
	return nil
}

func TestASwingingMechanismHoldsAndGainsNoEnergy(t *testing.T) {
	property{seeds: 60, keep: everything, scene: mechanism, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		return swing(s.Build(), 240)
	}}.test(t)
}

func TestAMechanismSleepsOnceItIsStill(t *testing.T) {
	property{seeds: 12, keep: everything, scene: mechanism, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Map(func(b worldgen.Body) worldgen.Body {
			return b.With(worldgen.Set(components.Drag, 5), worldgen.Set(components.AngularDrag, 5))
		}).Build()
		for range 60 {
			if w.Run(60); w.Diagnostics().Awake == 0 {
				return nil
			}
		}
		fastest := 0.0
		for i := range w.Entries {
			fastest = max(fastest, w.Vel(i).Len())
		}
		return fmt.Errorf("after a minute %d bodies are awake, and the fastest moves at %v px/s", w.Diagnostics().Awake, fastest)
	}}.test(t)
}

func busyJointed(r *worldgen.Rand) worldgen.Scene { return worldgen.BusyJointed(anySeed(r)) }

func busyOrMechanism(r *worldgen.Rand) worldgen.Scene {
	return worldgen.Pick(r, busyJointed, mechanism)(r)
}

func TestRollbackChangesNoBitOfJoints(t *testing.T) {
	property{seeds: 8, keep: everything, scene: busyOrMechanism, check: rollsBackAlike(worldgen.NewJointEditor)}.test(t)
}

func TestALoadedSnapshotOfJointsGoesOnAlike(t *testing.T) {
	property{seeds: 8, keep: everything, scene: busyOrMechanism, check: loadsAlike(worldgen.NewJointEditor)}.test(t)
}

func TestManualChangesChangeNoBitOfJoints(t *testing.T) {
	property{seeds: 4, keep: everything, scene: busyOrMechanism, check: manualChangesAlike(worldgen.NewJointEditor)}.test(t)
}

// Most of these joints start far from closed, and many cannot be.
func TestAnyJointsStayFinite(t *testing.T) {
	property{seeds: 10, keep: everything, scene: busyJointed, check: func(s worldgen.Scene, _ *worldgen.Rand) error {
		w := s.Build()
		for range 150 {
			w.Step()
			if faults := w.Faults(); len(faults) > 0 {
				return fmt.Errorf("tick %d: %w", w.Tick(), faults[0])
			}
			for _, entry := range w.Entries {
				if j, _ := w.Joint(entry.Entity()); !finite(j.Force, j.PointA, j.PointB, geom.V(j.Torque, j.Angle)) {
					return errors.New("a joint reads as no number")
				}
			}
		}
		return nil
	}}.test(t)
}

func TestASteadyTickOfAMechanismAllocatesNothing(t *testing.T) {
	property{seeds: 4, keep: everything, scene: mechanism, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.NoSleep = true
		w := s.Build()
		last := w.Entries[len(w.Entries)-1]
		pull := w.Join(nil, last).Pull(components.Pos.GetValue(last))
		play := func() {
			for range runTicks {
				components.Joint.Get(pull).AnchorA, components.Motor.Get(pull).MaxForce = r.Vec(40), r.Float(0, 1e5)
				w.ECS().Update()
				w.Joint(pull.Entity())
				w.Checksum()
			}
		}
		for range 8 {
			play()
		}
		return allocatesNothing(3, play)
	}}.test(t)
}
