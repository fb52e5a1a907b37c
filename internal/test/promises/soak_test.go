package promises_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// soak plays one show for a long time, and keeps rolling it back, loading it and replaying it.
type soak struct {
	*show
	r      *worldgen.Rand
	open   ledger
	reused answers
	sums   [8]uint64 // the last checksums, by tick

	// A twin is loaded into a new world, and plays beside the show for a while. So it lacks whatever
	// the engine remembers and does not save. Some of the time, the ticks are also recorded.
	twin     *show
	twinEnd  uint64
	recorder *rollback.Recorder[cue]
}

func (s *soak) tick() error {
	if s.twin == nil && s.r.OneIn(800) {
		s.recorder = rollback.NewRecorder[cue](s.history)
	}
	s.direct(cue{})
	// A snapshot that is taken now holds writes and impulses that have yet to be read.
	if s.twin != nil {
		s.twin.direct(cue{})
	} else if s.recorder != nil || s.r.OneIn(150) {
		if err := s.loadTwin(); err != nil {
			return err
		}
	}
	stopped := s.DeltaTime() == 0
	s.Step()
	s.history.Save()
	s.sums[s.Tick()%uint64(len(s.sums))] = s.Checksum()
	if err := errors.Join(s.check(stopped), s.stepTwin()); err != nil {
		return err
	}
	switch roll := s.r.Int(0, 399); {
	case roll < 4:
		return s.rollBack()
	case roll < 8:
		return s.mispredict()
	case roll < 10 && s.recorder == nil:
		return s.loadInPlace()
	}
	return nil
}

// check holds the tick that has just run to the invariants.
func (s *soak) check(stopped bool) error {
	s.seen.countTick(s.show)
	if err := errors.Join(s.open.record(s.Events()), onlyPlanted(s.Faults())); err != nil || s.Tick()%8 != 0 {
		return err
	}
	s.seen.countEntities(s.show)
	probe := anyTurnedProbe(s.r, s.Entities())
	probe.ask(s.Physics, &s.reused)
	for _, entity := range s.Entities() {
		b, _ := s.Body(entity)
		if joint, _ := s.Joint(entity); !finite(geom.V(b.Angle, b.Spin), b.LocalPos, b.LocalVel, b.Gravity, geom.V(b.Submerged, joint.Torque), joint.Force) {
			return fmt.Errorf("id %d is %+v, with the joint %+v", s.ID(entity), b, joint)
		}
	}
	if stopped { // contacts then wait, even those of a body that is moved
		return motionIsFinite(s.edited)
	}
	return errors.Join(motionIsFinite(s.edited), s.open.agrees(s.edited))
}

// onlyPlanted returns a fault that the show's edits do not account for.
func onlyPlanted(faults []plugin.Fault) error {
	planted := []string{"Mass:", "needs an Angle", "can have one", "cannot have one", "fixed joint cannot collide", "it also needs Pos", "Teleport: it is not a body"}
	for _, fault := range faults {
		if text := fault.Error(); !slices.ContainsFunc(planted, func(cause string) bool { return strings.Contains(text, cause) }) {
			return fault
		}
	}
	return nil
}

func (s *soak) emptyShow() *show { return newShow(worldgen.Scene{Config: s.Config()}, s.script) }

// moveHouse carries on in a new world.
func (s *soak) moveHouse() error {
	data, seen := s.history.Snapshot(), s.seen
	s.show, s.twin, s.recorder = s.emptyShow(), nil, nil
	s.seen = seen
	return s.history.LoadExact(data)
}

func (s *soak) loadTwin() error {
	s.twin, s.twinEnd = s.emptyShow(), s.Tick()+uint64(s.r.Int(1, 30))
	if s.r.OneIn(3) {
		// It does without the fast paths, but for those that decide an order: of events, and of a body's upright contacts with one tilemap.
		save.Of(s.twin.ECS().World).Store.ShortcutsOff = ^(body.SkipContactFree | body.UpdateInPlace)
	}
	data := s.history.Snapshot()
	return errors.Join(s.twin.history.LoadExact(data), s.seen.countSoftContacts(data))
}

func (s *soak) stepTwin() error {
	if s.twin == nil {
		return nil
	}
	s.twin.Step()
	s.seen.count("tick beside a loaded world", true)
	if s.twin.Checksum() != s.Checksum() || !slices.Equal(told(s.twin.World), told(s.World)) {
		return errors.Join(errors.New("a loaded world has other events or another checksum"), sameState(s.history, s.twin.history))
	}
	if s.recorder != nil {
		if err := s.recorder.Record(cue{}); err != nil {
			return err
		}
	}
	if s.Tick() < s.twinEnd {
		return nil
	}
	err := errors.Join(sameState(s.history, s.twin.history), s.replay())
	s.twin, s.recorder = nil, nil
	return err
}

// replay plays what was recorded, if anything, in a new world.
func (s *soak) replay() error {
	if s.recorder == nil {
		return nil
	}
	s.seen.count("replay", true)
	viewer := s.emptyShow()
	player, err := rollback.NewPlayer(viewer.history, s.recorder.Bytes(), viewer.direct)
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return sameState(s.history, viewer.history)
}

// playAside plays a tick that is not counted.
func (s *soak) playAside(c cue) {
	seen := s.seen
	s.seen = nil
	s.direct(c)
	s.Step()
	s.history.Save()
	s.seen = seen
}

// rollBack goes back a few ticks, which must then happen as they did.
func (s *soak) rollBack() error {
	s.seen.count("rollback", true)
	first, now, _ := s.history.Span()
	if err := s.history.Restore(now - min(now-first, uint64(s.r.Int(1, len(s.sums)-1)))); err != nil {
		return err
	}
	for s.Tick() < now {
		if s.playAside(cue{}); s.Checksum() != s.sums[s.Tick()%uint64(len(s.sums))] {
			return fmt.Errorf("after a rollback from tick %d the checksum differs", now)
		}
	}
	return nil
}

// mispredict plays on with other edits, and comes back.
func (s *soak) mispredict() error {
	s.seen.count("wrong prediction", true)
	now, sum := s.Tick(), s.Checksum()
	for range s.r.Int(1, 7) {
		s.playAside(cue{Mistaken: true})
	}
	if err := s.history.Restore(now); err != nil || s.Checksum() == sum {
		return err
	}
	return errors.New("a restore gave another checksum")
}

// loadInPlace is mispredict by way of a snapshot.
func (s *soak) loadInPlace() error {
	s.seen.count("load in place", true)
	data, sum := s.history.Snapshot(), s.Checksum()
	s.playAside(cue{Mistaken: true})
	if err := s.history.Load(data); err != nil || s.Checksum() == sum {
		return err
	}
	return errors.New("a load gave another checksum")
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // interned colliders go one collection after their last use
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Donburi never frees an archetype, and an editor of every component makes thousands, which each tick would look through.
// So while one is at work, in the first quarter of a long soak, the game moves to a new world after each cycle of acts.
// The rest is in one world, with edits that add few components, and there memory must stop growing.
func TestSoak(t *testing.T) {
	ticks := uint64(soaked(2*cycleTicks, 1_000_000))
	if testing.Short() {
		ticks = min(ticks, uint64(cycleTicks+roundTicks))
	}
	seed, _ := seedRange(1)
	s := &soak{show: newShow(showScene(seed), script{seed, max(ticks/4, uint64(cycleTicks))}), r: worldgen.NewRand(seed, 0), open: ledger{}}
	s.seen = census{}
	playUntil := func(end uint64) (bytes, archetypes int) {
		for s.Tick() < end {
			err := s.tick()
			if err == nil && s.Tick() <= s.editedUntil && s.Tick()%uint64(cycleTicks) == 0 {
				err = s.moveHouse()
			}
			if err != nil {
				t.Fatalf("tick %d: %v", s.Tick(), err)
			}
			if s.Tick()%50_000 == 0 {
				t.Logf("tick %d", s.Tick())
			}
		}
		s.twin, s.recorder = nil, nil
		bytes, archetypes = liveBytes(), len(s.ECS().World.Archetypes())
		t.Logf("tick %d: %d bytes live, in %d archetypes", s.Tick(), bytes, archetypes)
		return bytes, archetypes
	}
	before, archetypesBefore := playUntil((s.editedUntil + ticks) / 2)
	after, archetypes := playUntil(ticks)
	// Rare archetypes go on turning up, and buffers grow for a rare load.
	const perArchetype, spare = 16 << 10, 512 << 10
	if allowed := before + perArchetype*(archetypes-archetypesBefore) + spare; after > allowed {
		t.Errorf("memory grew to %d bytes, where %d are accounted for", after, allowed)
	}
	for _, feature := range features() {
		if t.Logf("%7d %s", s.seen[feature], feature); s.seen[feature] == 0 {
			t.Errorf("the soak met no %s", feature)
		}
	}
	t.Logf("the time scale at the end is %g", s.TimeScale())
	worldgen.Must(0, s.SetTimeScale(1)) // while time is stopped, the ends of contacts wait
	if err := s.open.closes(s.edited); err != nil {
		t.Error(err)
	}
}
