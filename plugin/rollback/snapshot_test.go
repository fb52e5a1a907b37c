package rollback_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// busySnapshot has some of everything, including writes that have yet to be read.
func busySnapshot(seed uint64) []byte {
	c := newChaos(falling(), 0)
	c.populate()
	for tick := range uint64(24) {
		c.play(seed<<8 + tick)
	}
	return c.Snapshot()
}

// resealed mends the length and the CRC of a file that has been tampered with.
func resealed(data []byte) []byte {
	data = bytes.Clone(data)
	if end := len(data) - 4; end >= 20 {
		binary.LittleEndian.PutUint64(data[12:], uint64(len(data)))
		binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
	}
	return data
}

// edited returns a snapshot that is well formed, but says something else.
func edited(t testing.TB, data []byte, edit func(*snapshot.Snapshot)) []byte {
	s, err := snapshot.Decode(data)
	must(t, err)
	edit(s)
	return s.Encode()
}

// withField overwrites a field of the last value in a column.
func withField(t testing.TB, data []byte, column, path string, bits uint64) []byte {
	return edited(t, data, func(s *snapshot.Snapshot) {
		c := s.Find(column)
		entry := &c.Entries[len(c.Entries)-1]
		value := bytes.Clone(s.Value(entry.Value))
		for _, f := range c.Fields {
			if f.Path == path {
				copy(f.Bytes(value), binary.LittleEndian.AppendUint64(nil, bits))
			}
		}
		entry.Value = s.Put(value)
	})
}

func TestABadSnapshotGivesAClearErrorAndChangesNothing(t *testing.T) {
	source := newGame(falling(), 0)
	source.floor()
	source.crate(0, 152, health, bag)
	source.run(3)
	good := source.Snapshot()
	patched := func(at int, with ...byte) []byte {
		data := bytes.Clone(good)
		copy(data[at:], with)
		return data
	}
	change := func(edit func(*snapshot.Snapshot)) []byte { return edited(t, good, edit) }
	nan := math.Float64bits(math.NaN())

	g := newGame(falling(), 0)
	g.pyramid()
	g.run(5)
	before := g.Snapshot()
	for want, data := range map[string][]byte{
		`does not start with "BALLASTS"`:  []byte("a text file"),
		"cut short at 0 bytes":            nil,
		"cut short at 100 of":             good[:100],
		"version 2, newer":                patched(8, 2),
		"too large":                       patched(15, 0x7f),
		"CRC does not match":              patched(200, ^good[200]),
		"but says":                        append(bytes.Clone(good), 0),
		"left over":                       resealed(append(bytes.Clone(good), 0)),
		"TickRate:30":                     withField(t, good, "@World", "Config.TickRate", 30),
		"never given out":                 withField(t, good, "@World", "Counters.LastID", 1),
		"beyond 2^62":                     withField(t, good, "@World", "Counters.Tick", math.MaxUint64),
		"entity 2: @Motion: its flags":    withField(t, good, "@Motion", "Flags", 1<<15),
		"off the grid":                    withField(t, good, "@Motion", "Pos.X", math.Float64bits(0.1)),
		"push is out of range":            withField(t, good, "@Motion", "Moved.X", nan),
		"flags are impossible":            withField(t, good, "@Pending", "Pending.Thrust.X", math.Float64bits(1)),
		"impossible contact":              withField(t, good, "@Contacts", "Theirs.Index", math.MaxUint16),
		"not the component that sets it":  withField(t, good, "@Options", "Mount", 1),
		"out of range for bool":           withField(t, good, "Collider", "Sensor", 2),
		"body 2 has no entity":            withField(t, good, "@Entity", "Stage", 1),
		"body 1 has no @Motion":           change(func(s *snapshot.Snapshot) { s.Find("@Motion").Entries = nil }),
		"does not describe one world":     change(func(s *snapshot.Snapshot) { s.Find("@World").Entries = nil }),
		"entity 9, which is not there":    change(func(s *snapshot.Snapshot) { s.Find("Health").Entries[0].ID = 9 }),
		`"Mana", which is not registered`: change(func(s *snapshot.Snapshot) { s.Find("Health").Name = "Mana" }),
		`Health has the field "Right" (int32), which this program lacks`: change(func(s *snapshot.Snapshot) {
			s.Find("Health").Fields[0].Path = "Right"
		}),
		"entity 2: Bag: a bag of 101 items": change(func(s *snapshot.Snapshot) { s.Find("Bag").Entries[0].Value = s.Put(make([]byte, 101)) }),
		"its values come to more than": change(func(s *snapshot.Snapshot) {
			large := s.Put(make([]byte, 1<<20))
			for id := range uint64(300) {
				s.Find("Bag").Add(10+id, large)
			}
		}),
	} {
		t.Run(want, func(t *testing.T) { wantError(t, g.Load(data), "cannot load the snapshot", want) })
	}
	for cut := range good {
		wantError(t, g.Load(good[:cut]), "cut short")
	}
	wantSame(t, "after the errors", g.Snapshot(), before)
	must(t, g.Restore(2))
}

func TestALoadKeepsTheEntitiesThatMatch(t *testing.T) {
	source, g := newGame(falling(), 0), newGame(falling(), 0)
	source.crate(0, 0)
	source.crate(50, 0, health, components.Aabb)
	source.run(5)
	same, other, extra := g.crate(9, 9, sprite).Entity(), g.crate(0, 0, sprite).Entity(), g.crate(0, 0).Entity()
	menu := components.Create(g.world, sprite).Entity()
	must(t, g.Load(source.Snapshot()))
	if !g.world.Valid(same) || !g.world.Valid(menu) || g.world.Valid(other) || g.world.Valid(extra) || g.world.Len() != 3 {
		t.Error("only the first crate and the menu should have stayed")
	}
	if !g.entry(t, 1).HasComponent(sprite) || components.Aabb.GetValue(g.entry(t, 2)) != components.Aabb.GetValue(source.entry(t, 2)) {
		t.Error("the first crate should have its sprite, and the second its bounds")
	}
	if first, last, _ := g.Span(); first != 5 || last != 5 || g.Checksum() != source.Checksum() {
		t.Errorf("the history spans ticks %d to %d", first, last)
	}
}

// The fixture stands for players' saved games. If this fails, the format has
// changed: raise its version and go on reading the old one.
func TestASnapshotOfVersion1StillLoads(t *testing.T) {
	data := fixture(t, "version1.snapshot")
	g := newGame(falling(), 0)
	must(t, g.Load(data))
	wantSame(t, "written again", g.Snapshot(), data)
	g.run(60)
	hero := g.entry(t, 10)
	if health.GetValue(hero) != (healthData{7, geom.V(1, 2), 3}) || string(bag.GetValue(hero)) != "key" || components.Pos.GetValue(hero) != geom.V(150, 152) {
		t.Errorf("the hero has %v and %q, at %v", health.GetValue(hero), bag.GetValue(hero), components.Pos.GetValue(hero))
	}
}

// survives loads what may be anything. If it is accepted, the game must go on, and roll back.
func survives(t *testing.T, data []byte) (loaded bool) {
	g := heroGame().migrating()
	rollback.Renamed(g.Physics, "Player", hero)
	rollback.Dropped(g.Physics, "Hunger")
	g.crate(0, 0)
	sum := g.Checksum()
	if g.Load(data) != nil {
		if g.Checksum() != sum {
			t.Fatal("a refused snapshot changed the world")
		}
		return false
	}
	start := g.Tick()
	g.DebugLines(nil, geom.R(0, 0, 320, 200), 0)
	g.run(3)
	first, sum := g.Snapshot(), g.Checksum()
	must(t, g.Restore(start))
	if g.run(3); g.Checksum() != sum {
		wantSame(t, "a loaded snapshot does not replay", g.Snapshot(), first)
		t.Fatal("a loaded snapshot replays to another checksum")
	}
	return true
}

// tampered changes some fields to awkward values, or gives one entity another's value.
func tampered(t testing.TB, data []byte, dice *rand.Rand) []byte {
	awkward := []float64{0, -1, 1e-300, 0.1, 1, 16, 1 << 26, -1 << 27, 1 << 50, 1e24, -1e59, math.Inf(1), math.NaN()}
	return edited(t, data, func(s *snapshot.Snapshot) {
		for range 1 + dice.IntN(3) {
			c := s.Columns[dice.IntN(len(s.Columns))]
			if dice.IntN(3) > 0 {
				c = s.Find([]string{"@Motion", "@Pending", "@Contacts", "@Options"}[dice.IntN(4)])
			}
			entry := &c.Entries[dice.IntN(len(c.Entries))]
			value := bytes.Clone(s.Value(entry.Value))
			if c.Form > snapshot.List || len(value) == 0 || dice.IntN(5) == 0 {
				entry.Value = c.Entries[dice.IntN(len(c.Entries))].Value
				continue
			}
			f := &c.Fields[dice.IntN(len(c.Fields))]
			bits := []uint64{dice.Uint64N(16), snapshot.Bits(f, value) ^ 1<<dice.IntN(min(8*f.Size, 20))}[dice.IntN(2)]
			if f.Kind.String() == "float64" {
				bits = math.Float64bits(awkward[dice.IntN(len(awkward))])
			}
			copy(f.Bytes(value), binary.LittleEndian.AppendUint64(nil, bits))
			entry.Value = s.Put(value)
		}
	})
}

func TestNoSnapshotThatLoadsCanBreakALaterTick(t *testing.T) {
	loaded, perSeed := 0, 100
	rounds := max(*seeds, sized(1, 4))
	for seed := range uint64(rounds) {
		data, dice := busySnapshot(seed), rand.New(rand.NewPCG(seed, 2))
		for range perSeed {
			other := tampered(t, data, dice)
			if !t.Run("", func(t *testing.T) {
				if survives(t, other) {
					loaded++
				}
			}) {
				changes, _ := rollback.Diff(data, other)
				t.Fatalf("seed %d, with the changes %v", seed, changes)
			}
		}
	}
	if loaded < rounds*perSeed/4 {
		t.Errorf("only %d snapshots were accepted, which tests too little", loaded)
	}
}

func FuzzLoad(f *testing.F) {
	original := busySnapshot(1)
	f.Add(original)
	f.Add(outlinedGame(1).Snapshot())
	f.Add(wetGame().Snapshot())
	_, family := familySnapshot()
	for _, data := range [][]byte{family, savedWith("Hero", hero1{}), savedWith("Player", hero2{}), savedWith("Hero", hero3{}), savedWith("Hunger", 1)} {
		f.Add(data)
	}
	f.Add(rollback.New(plugin.Add(ecs.NewECS(donburi.NewWorld()), falling()), rollback.Config{}).Snapshot())
	f.Fuzz(func(t *testing.T, data []byte) {
		data = resealed(data)
		if _, err := rollback.Diff(data, original); survives(t, data) && err != nil {
			t.Errorf("it loads, but cannot be compared: %v", err)
		}
	})
}
