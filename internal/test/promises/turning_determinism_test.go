package promises_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func busyTurning(r *worldgen.Rand) worldgen.Scene { return worldgen.BusyTurning(anySeed(r)) }

// heap returns an island that is large enough to be solved in soft substeps.
func heap(r *worldgen.Rand) worldgen.Scene { return r.Heap(r.Int(6, 8), r.Int(6, 7)) }

// busyOrHeap returns one heap for each three busy worlds.
func busyOrHeap(r *worldgen.Rand) worldgen.Scene {
	return worldgen.Pick(r, busyTurning, busyTurning, busyTurning, heap)(r)
}

type editorMaker func(*plugin.Physics, uint64) *worldgen.Editor

func (newEditor editorMaker) build(s worldgen.Scene, seed uint64) edited {
	w := s.Build()
	return edited{w, newEditor(w.Physics, seed)}
}

func newTurningEdited(s worldgen.Scene, seed uint64) edited {
	return editorMaker(worldgen.NewTurningEditor).build(s, seed)
}

func TestWritingBackAnglesAndSpinsChangesNoBit(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busyOrHeap, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain, other := newTurningEdited(s, seed), newTurningEdited(s, seed)
		return sameBits(plain, other, func() {
			for _, entity := range other.Entities() {
				writeBack(other.entry(entity), worldgen.Way(r.Int(0, 2)))
			}
		})
	}}.test(t)
}

func writeBack(entry *donburi.Entry, way worldgen.Way) {
	for _, component := range [...]*donburi.ComponentType[float64]{components.Angle, components.Spin} {
		if entry.HasComponent(component) {
			worldgen.Set(component, component.GetValue(entry)).Apply(entry, way)
		}
	}
}

func TestManualChangesChangeNoBitOfTurningBodies(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busyTurning, check: manualChangesAlike(worldgen.NewTurningEditor)}.test(t)
}

func TestAskingAboutTurningBodiesChangesNoBit(t *testing.T) {
	property{seeds: 4, keep: 1, scene: busyTurning, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain, other := newTurningEdited(s, seed), newTurningEdited(s, seed)
		return sameBits(plain, other, func() {
			entities := other.Entities()
			anyProbe(r, entities).ask(other.Physics, &answers{})
			other.InterpolateAngle(worldgen.Pick(r, entities...), 0.5)
			other.Contacts(nil, worldgen.Pick(r, entities...))
		})
	}}.test(t)
}

// sameState names the first differences between two worlds' snapshots.
func sameState(a, b *rollback.History) error {
	differences, err := rollback.Diff(a.Snapshot(), b.Snapshot())
	if len(differences) > 0 {
		return fmt.Errorf("they differ in %v", differences[:min(len(differences), 4)])
	}
	return err
}

func TestRollbackChangesNoBitOfTurningBodies(t *testing.T) {
	property{seeds: 8, keep: 1, scene: busyOrHeap, check: rollsBackAlike(worldgen.NewTurningEditor)}.test(t)
}

// Before each rollback the world plays on with other edits, as it does after a wrong prediction.
func rollsBackAlike(newEditor editorMaker) func(worldgen.Scene, *worldgen.Rand) error {
	return func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain, other := newEditor.build(s, seed), newEditor.build(s, seed)
		unused, history := rollback.New(plain.Physics, rollback.Config{}), rollback.New(other.Physics, rollback.Config{})
		mistaken := newEditor(other.Physics, seed+1)
		for range 100 {
			for _, w := range [...]edited{plain, other} {
				w.Edit()
				w.Step()
			}
			if plain.Checksum() != other.Checksum() || !slices.Equal(told(plain.World), told(other.World)) {
				return errors.Join(fmt.Errorf("tick %d: the checksums or the events differ", plain.Tick()), sameState(unused, history))
			}
			history.Save()
			for range worldgen.Pick(r, 0, 0, 0, 0, 1, 7) {
				mistaken.Edit()
				other.Step()
				history.Save()
			}
			if err := history.Restore(plain.Tick()); err != nil {
				return err
			}
		}
		return sameState(unused, history)
	}
}

func TestALoadedSnapshotOfTurningBodiesGoesOnAlike(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busyOrHeap, check: loadsAlike(worldgen.NewTurningEditor)}.test(t)
}

// A snapshot is taken after the edits, so that it holds writes and impulses that have yet to be read.
func loadsAlike(newEditor editorMaker) func(worldgen.Scene, *worldgen.Rand) error {
	return func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain := newEditor.build(s, seed)
		source := rollback.New(plain.Physics, rollback.Config{})
		for range 8 {
			loaded := newEditor.build(worldgen.Scene{Config: s.Config}, seed)
			target := rollback.New(loaded.Physics, rollback.Config{})
			plain.Edit()
			if err := target.Load(source.Snapshot()); err != nil {
				return fmt.Errorf("tick %d: %w", plain.Tick(), err)
			}
			for range r.Int(1, 20) {
				for _, w := range [...]edited{plain, loaded} {
					w.Step()
					w.Edit()
				}
				if plain.Checksum() != loaded.Checksum() || !slices.Equal(told(plain.World), told(loaded.World)) {
					return errors.Join(fmt.Errorf("tick %d: the checksums or the events differ", plain.Tick()), sameState(source, target))
				}
			}
		}
		return nil
	}
}

func TestWorkersChangeNoBitOfTurningBodies(t *testing.T) {
	r := worldgen.NewRand(0, 0)
	s := throng(r).Map(func(b worldgen.Body) worldgen.Body {
		if b.Kind != worldgen.Dynamic || r.OneIn(4) {
			return b
		}
		return b.Turning(r.Float(-0.05, 0.05), r.Spin(3))
	})
	compareWorkers(t, s)
}

func TestAShiftedSceneOfTurningBodiesPlaysIdentically(t *testing.T) {
	property{seeds: 10, scene: busyOrHeap, check: playsAlikeShifted}.test(t)
}

// calmTurning returns a room with a few slow bodies in it, most of which turn.
func calmTurning(r *worldgen.Rand) (s worldgen.Scene) {
	s.Config.Gravity = anyAxis(r).Scale(900)
	s.Add(anyRoom(r))
	r.Scatter(&s, r.Int(1, 5), interior(), func() worldgen.Body {
		body := worldgen.Body{Kind: worldgen.Dynamic, Collider: r.General(4, 24), Vel: r.Vec(200)}
		return mostlyTurning(r, body.With(worldgen.Set(components.Material, r.Material())), 10)
	})
	return s
}

// mostlyTurning lets four bodies in five turn, with spins up to a limit.
func mostlyTurning(r *worldgen.Rand, b worldgen.Body, limit float64) worldgen.Body {
	if r.OneIn(5) {
		return b
	}
	return b.Turning(r.Angle(), r.Spin(limit))
}

func TestAMovingSceneOfTurningBodiesAgreesWithAStillOne(t *testing.T) {
	c := newComparison(t, 45)
	property{seeds: 50, keep: 1, scene: calmTurning, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		vel := r.Vec(worldgen.Pick(r, 100, 3000))
		if err := c.agreesUnlessChaotic(s, boosted(s, vel), r); err != nil {
			return fmt.Errorf("moving at %v: %w", vel, err)
		}
		return nil
	}}.test(t)
}

func TestASteadyTurningTickAllocatesNothing(t *testing.T) {
	check := func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds, s.Config.NoSleep = false, true
		player := s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(60, 40), Collider: r.General(8, 16)}.Turning(0, 0).With(worldgen.Tag(components.Torque)))
		w := s.Build()
		entry := w.Entries[player-1]
		play := func() {
			for range runTicks {
				components.Spin.SetValue(entry, r.Float(-20, 20))
				components.Torque.SetValue(entry, r.Float(-200, 200))
				w.ImpulseAt(entry.Entity(), r.Vec(20), components.Pos.GetValue(entry).Add(r.Vec(8)))
				w.ECS().Update()
				w.Checksum()
			}
		}
		for range 8 {
			play()
		}
		return allocatesNothing(3, play)
	}
	t.Run("busy", property{seeds: 3, keep: everything, scene: busyTurning, check: check}.test)
	t.Run("heap", property{seeds: 1, keep: everything, scene: heap, check: check}.test)
}
