package promises_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func anyBusy(r *worldgen.Rand) worldgen.Scene {
	return worldgen.Pick(r, busy, busyTurning, busyJointed, heap)(r)
}

func TestRollbackChangesNoBitInChangingTime(t *testing.T) {
	property{seeds: 3, keep: everything, scene: anyBusy, check: rollsBackAlike(worldgen.NewTimeEditor)}.test(t)
}

func TestALoadedSnapshotInChangingTimeGoesOnAlike(t *testing.T) {
	property{seeds: 3, keep: everything, scene: anyBusy, check: loadsAlike(worldgen.NewTimeEditor)}.test(t)
}

func TestManualChangesChangeNoBitInChangingTime(t *testing.T) {
	property{seeds: 3, keep: everything, scene: anyBusy, check: manualChangesAlike(worldgen.NewTimeEditor)}.test(t)
}

func TestAPauseChangesNoBitOfWhatFollows(t *testing.T) {
	property{seeds: 3, keep: everything, scene: anyBusy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds = false
		plain, paused := s.Build(), s.Build()
		for range 100 {
			worldgen.Must(0, paused.SetTimeScale(0))
			paused.Run(worldgen.Pick(r, 0, 0, 1, 3))
			scale := worldgen.Pick(r, 1, 1, 0.3)
			for _, w := range [...]*worldgen.World{plain, paused} {
				worldgen.Must(0, w.SetTimeScale(scale))
				w.Step()
			}
			for i := range s.Bodies {
				if got, want := motionOf(paused, i), motionOf(plain, i); got != want || !slices.Equal(told(paused), told(plain)) {
					return fmt.Errorf("tick %d: the events differ, or body %d is %+v and not %+v", plain.Tick(), i, got, want)
				}
			}
		}
		return nil
	}}.test(t)
}

func TestAFrozenBodyStaysWhereItIsInItsFrame(t *testing.T) {
	checked := counter(t, "frozen body")
	property{seeds: 12, keep: everything, scene: anyBusy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds = false
		i := r.Int(0, len(s.Bodies)-1)
		if s.Bodies[i].Kind != worldgen.Dynamic || slices.ContainsFunc(s.Bodies, isWeld) {
			return nil // what is welded to a kinematic body goes with it
		}
		s.Bodies = slices.Clone(s.Bodies)
		s.Bodies[i] = s.Bodies[i].With(worldgen.Tag(components.Frozen))
		w := s.Build()
		w.Run(10)
		entity := w.Entries[i].Entity()
		components.Frozen.SetValue(w.Entries[i], true)
		for range 60 {
			before, _ := w.Body(entity)
			w.Step()
			now, _ := w.Body(entity)
			if !now.Dynamic || now.Frame != before.Frame {
				continue
			}
			*checked++
			if now.Pos != before.Pos && (now.Frame == 0 || !near(now.LocalPos, before.LocalPos, tolerance)) {
				return fmt.Errorf("tick %d: body %d has gone from %+v to %+v", w.Tick(), i, before, now)
			}
		}
		return nil
	}}.test(t)
}

func isWeld(b worldgen.Body) bool {
	if !b.Has(components.Joint) {
		return false
	}
	entry := b.Spawn(worldgen.Scene{}.Build().ECS().World)
	return components.Joint.Get(entry).Kind == components.FixedJoint
}

func TestATickInChangingTimeAllocatesNothing(t *testing.T) {
	property{seeds: 2, keep: everything, scene: anyBusy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds, s.Config.NoSleep = false, true
		w := s.Map(func(b worldgen.Body) worldgen.Body { return b.With(worldgen.Tag(components.Frozen)) }).Build()
		play := func() {
			for range runTicks {
				worldgen.Must(0, w.SetTimeScale(r.Float(0, 1)))
				components.Frozen.SetValue(w.Entries[len(w.Entries)-1], r.OneIn(2))
				w.Step()
				w.Checksum()
			}
		}
		for range 12 {
			play()
		}
		return allocatesNothing(3, play)
	}}.test(t)
}
