package promises_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// sameBits edits two worlds alike, and meddles with the second before each tick.
// Only it is asked for its checksum as they go; the first is asked at the end.
func sameBits(plain, other edited, meddle func()) error {
	for range 150 {
		plain.Edit()
		plain.Step()
		meddle()
		other.Edit()
		other.Step()
		if !slices.Equal(told(plain.World), told(other.World)) {
			return fmt.Errorf("tick %d: events%s\nbecame%s", plain.Tick()-1, brief(plain.Events()...), brief(other.Events()...))
		}
		other.Checksum()
	}
	if plain.Checksum() != other.Checksum() {
		return errors.New("the checksums differ at the end")
	}
	return nil
}

func TestCosmeticEntitiesChangeNoBit(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		seed, sprite := anySeed(r), donburi.NewComponentType[int]()
		plain, other := newEdited(s, seed), newEdited(s, seed)
		var cosmetics []*donburi.Entry
		return sameBits(plain, other, func() {
			types := []donburi.IComponentType{sprite, components.Pos, components.Vel, components.PrevPos}
			cosmetics = append(cosmetics, components.Create(other.ECS().World, types[:r.Int(1, len(types))]...))
			if i := r.Int(0, 2*len(cosmetics)); i < len(cosmetics) {
				cosmetics[i].Remove()
				cosmetics = slices.Delete(cosmetics, i, i+1)
			}
		})
	}}.test(t)
}

func TestTheOrderOfArchetypesAndRowsChangesNoBit(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		// The second world meets the archetypes in the opposite order.
		seed, world := anySeed(r), ecs.NewECS(donburi.NewWorld())
		for _, body := range slices.Backward(s.Bodies) {
			body.Spawn(world.World).Remove()
		}
		backwards := &worldgen.World{Physics: plugin.Add(world, s.Config)}
		for _, body := range s.Bodies {
			body.Spawn(world.World)
		}
		other, tags := edited{backwards, worldgen.NewEditor(backwards.Physics, seed)}, []donburi.IComponentType{donburi.NewTag(), donburi.NewTag(), components.Aabb}
		return sameBits(newEdited(s, seed), other, func() {
			if entry, tag := other.entry(worldgen.Pick(r, other.Entities()...)), worldgen.Pick(r, tags...); entry.HasComponent(tag) {
				store.Remove(entry, tag)
			} else {
				store.Add(entry, tag)
			}
		})
	}}.test(t)
}

func TestAskingQuestionsChangesNoBit(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		seed := anySeed(r)
		plain, other := newEdited(s, seed), newEdited(s, seed)
		return sameBits(plain, other, func() {
			entities := other.Entities()
			anyProbe(r, entities).ask(other.Physics, &answers{})
			other.Interpolate(other.entry(worldgen.Pick(r, entities...)).Entity(), 0.5)
			other.Faults()
			other.Diagnostics()
		})
	}}.test(t)
}

func TestManualChangesChangeNoBit(t *testing.T) {
	property{seeds: 6, keep: 1, scene: busy, check: manualChangesAlike(worldgen.NewEditor)}.test(t)
}

func manualChangesAlike(newEditor editorMaker) func(worldgen.Scene, *worldgen.Rand) error {
	return func(s worldgen.Scene, r *worldgen.Rand) error {
		seed, manual := anySeed(r), s
		manual.Config.ManualChanges = true
		return sameBits(newEditor.build(s, seed), newEditor.build(manual, seed), func() {})
	}
}

func TestWorldsOnSeparateGoroutinesChangeNoBit(t *testing.T) {
	scene := worldgen.Busy(1) // shared, tilemaps and all
	play := func(w edited) uint64 {
		for range 300 {
			w.Edit()
			w.Step()
		}
		return w.Checksum()
	}
	want := play(newEdited(scene, 1))
	var group sync.WaitGroup
	for range 4 {
		w := newEdited(scene, 1) // donburi.NewWorld counts worlds in an unguarded global
		group.Go(func() {
			if got := play(w); got != want {
				t.Errorf("the checksum is %x beside other worlds, and %x alone", got, want)
			}
		})
	}
	group.Wait()
}
