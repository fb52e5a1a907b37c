package ldtk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
	"github.com/ballast/ballast/plugin/rollback"
)

// In this game players fly from room to room. They carry things off, drop them elsewhere, destroy them, and edit tiles.
type (
	roamInput struct {
		Here     bool
		Room     uint8
		Use, Dig bool
	}
	roamerData struct {
		Seat     int8
		Carrying components.ID
		Tally    tally
	}
	tally struct{ Crossings, Deliveries, Collected, Edits int32 }
)

var roamer = donburi.NewComponentType[roamerData]().SetName("Roamer")

const seats = 3

// roamScript changes every few ticks, so that most predictions of it are soon wrong.
func roamScript(player int, tick uint64) roamInput {
	slow, fast := rollback.Rand(uint64(player)<<32+tick/70), rollback.Rand(uint64(player+seats)<<32+tick/5)
	return roamInput{Here: true, Room: uint8(slow.IntN(256)), Use: fast.IntN(2) == 0, Dig: fast.IntN(8) == 0}
}

type roam struct {
	*game
	rooms   []*ldtk.Level
	roamers *donburi.Query
	input   func(player int) roamInput
}

func newRoam(project *ldtk.Project) *roam {
	even := func(level *ldtk.Level) bool { return level.Name[len(level.Name)-1]%2 == 0 }
	thing := func(site ldtk.Site) (*donburi.Entry, error) {
		return components.SpawnDynamic(site.World, site.Pos, components.Box(10, 10)), nil
	}
	r := &roam{rooms: project.Levels(), roamers: donburi.NewQuery(filter.Contains(roamer))}
	r.game = newGame(project, ldtk.Tracking{
		Mapping: ldtk.Mapping{OtherEntities: thing}, Remember: even, Once: func(e *ldtk.Entity) bool { return e.Name == "Cross" },
	})
	rollback.Register(r.physics, roamer)
	r.physics.AddSystem(plugin.AfterPhysics, "roam", r.tick)
	return r
}

func (r *roam) players() (players [seats]donburi.Entity) {
	for entry := range r.roamers.Iter(r.world) {
		players[roamer.Get(entry).Seat] = entry.Entity()
	}
	return players
}

func middle(level *ldtk.Level) geom.Vec2 {
	sum := level.Bounds.Min.Add(level.Bounds.Max)
	return geom.V(float64(sum.X/2), float64(sum.Y/2))
}

func (r *roam) tick(*ecs.ECS) {
	players := r.players()
	for seat, player := range players {
		if input := r.input(seat); player != donburi.Null {
			r.play(r.world.Entry(player), input)
		} else if input.Here {
			entry := components.SpawnKinematic(r.world, middle(r.rooms[seat]), geom.Vec2{}, components.Box(8, 8).AsSensor(), roamer)
			roamer.Get(entry).Seat, players[seat] = int8(seat), entry.Entity()
		}
	}
	var before [seats]*ldtk.Instance
	for seat, player := range players {
		before[seat] = r.Current(player)
	}
	check(r.Follow(players[:]...))
	for seat, player := range players {
		if before[seat] != nil && before[seat] != r.Current(player) {
			roamer.Get(r.world.Entry(player)).Tally.Crossings++
		}
	}
}

func (r *roam) play(player *donburi.Entry, input roamInput) {
	state, pos, here := roamer.Get(player), components.Pos.GetValue(player), r.Current(player.Entity())
	room := r.rooms[int(input.Room)%len(r.rooms)]
	if room.Depth != here.Level.Depth && input.Use { // a door
		components.Pos.SetValue(player, middle(room))
		must(r.Enter(room, player.Entity()))
		return
	}
	goal, quarry := middle(room), donburi.Null
	for entity := range r.Origins() {
		if owner := r.Owner(entity); state.Carrying == 0 && owner != nil && owner.Level == room {
			goal, quarry = components.Pos.GetValue(r.world.Entry(entity)), entity
			break
		}
	}
	gap := goal.Sub(pos)
	components.Vel.SetValue(player, gap.Unit().Scale(min(1500, 30*gap.Len())))
	arrived := gap.Len() < 24 && input.Use

	if carried, ok := r.physics.Entity(state.Carrying); ok {
		entry := r.world.Entry(carried)
		components.Pos.SetValue(entry, pos)
		components.Vel.SetValue(entry, geom.Vec2{})
		if arrived && r.Origin(carried).Layer.Level != here.Level {
			here.Adopt(entry)
			state.Carrying = 0
			state.Tally.Deliveries++
		}
	} else if arrived && quarry != donburi.Null && rollback.Random(r.physics).IntN(12) == 0 {
		r.world.Remove(quarry)
		state.Tally.Collected++
	} else if arrived && quarry != donburi.Null {
		r.Release(quarry)
		state.Carrying = r.physics.ID(quarry)
	}

	tilemap := components.Tilemap.Get(here.Entry())
	col, row, _ := tilemap.Grid(0).Cell(pos.Sub(components.Pos.GetValue(here.Entry())))
	if input.Dig && tilemap.Tile(col, row).IsEmpty() && tilemap.SetTile(col, row, components.SolidTile().AsSensor()) == nil {
		state.Tally.Edits++
	}
}

// wantNoTwins checks that no level is in play twice, and that no entity of the project is in the world twice.
func (r *roam) wantNoTwins(t *testing.T) {
	t.Helper()
	levels, origins := map[*ldtk.Level]bool{}, map[*ldtk.Entity]bool{}
	for in := range r.All() {
		levels[in.Level] = true
	}
	things := donburi.NewQuery(filter.And(filter.Contains(components.Collider), filter.Not(filter.Contains(roamer))))
	for entry := range things.Iter(r.world) {
		origins[r.Origin(entry.Entity())] = true
	}
	if tilemaps := r.count(components.Tilemap); tilemaps != len(levels) || origins[nil] || len(origins) != things.Count(r.world) {
		t.Fatalf("tick %d: %d tilemaps for %d levels, and %d things from %d places", r.physics.Tick(), tilemaps, len(levels), things.Count(r.world), len(origins))
	}
}

// roamMatch is peers on a bad network, beside a referee: a game that plays their confirmed inputs, and never rolls back or loads.
type roamMatch struct {
	*testing.T
	project  *ldtk.Project
	network  *memnet.Network
	sessions []*netplay.Session[roamInput]
	referee  *roam
	reloads  int
}

func (m *roamMatch) start(saved []byte) {
	m.sessions, m.network = nil, memnet.New(m.referee.physics.Tick(), memnet.Conditions{
		Latency: 60 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.15, Duplication: 0.05, Reordering: 0.1,
	})
	m.join(saved)
	m.join(saved)
}

func (m *roamMatch) join(saved []byte) {
	r, seat := newRoam(m.project), len(m.sessions)
	if saved != nil {
		check(r.history.Load(saved))
	}
	config := netplay.Config{Players: seats, Local: []int{seat}, Now: m.network.Now}
	if seat == 0 {
		config.MinPlayers = 2
	}
	session := must(netplay.New(r.physics, m.network.Join(fmt.Sprint(seat)), roamScript, config))
	r.input, m.sessions = session.Input, append(m.sessions, session)
}

// playTo runs until every peer has confirmed a tick, and holds each to the referee's checksum for it.
func (m *roamMatch) playTo(tick uint64) {
	m.Helper()
	first, referee := m.sessions[0], m.referee
	var next uint64
	referee.input = func(player int) roamInput {
		input, _ := first.InputAt(player, next)
		return input
	}
	for frames, behind := uint64(0), true; behind; frames++ {
		m.network.Advance(time.Second / 60)
		behind = false
		for seat, session := range m.sessions {
			if err := session.Update(); err != nil || frames > 10*tick {
				m.Fatalf("peer %d is %v at tick %d: %v", seat, session.State(), session.Confirmed(), err)
			}
			behind = behind || session.Confirmed() < tick
			for _, event := range session.Events() {
				if event.Kind == netplay.Reloaded {
					m.reloads++
				}
			}
		}
		for referee.physics.Tick() < min(first.Confirmed(), tick) {
			next = referee.physics.Tick() + 1
			referee.physics.Step()
			referee.wantNoTwins(m.T)
		}
	}
	for seat, session := range m.sessions {
		if sum, ok := session.ChecksumAt(tick); !ok || sum != referee.physics.Checksum() {
			m.Fatalf("peer %d has %x at tick %d, and the referee %x", seat, sum, tick, referee.physics.Checksum())
		}
	}
}

func roamOnline(t *testing.T, project *ldtk.Project) {
	ticks := uint64(1600)
	if os.Getenv("BALLAST_SOAK") != "" {
		ticks = 20000
	}
	m := &roamMatch{T: t, project: project, referee: newRoam(project)}
	m.start(nil)
	m.playTo(ticks / 4)
	m.join(nil)
	m.playTo(ticks/2 - 50)

	// The first peer saves, and all quit. Two go on from its file, and the third joins them late again.
	tick := m.sessions[0].Confirmed()
	saved := must(m.sessions[0].History().SnapshotAt(tick))
	m.playTo(tick)
	m.start(saved)
	m.playTo(3 * ticks / 4)
	m.join(saved)
	m.playTo(ticks)

	var all tally
	for seat, player := range m.referee.players() {
		if player == donburi.Null {
			t.Fatalf("player %d never played", seat)
		}
		did := roamer.Get(m.referee.world.Entry(player)).Tally
		all = tally{all.Crossings + did.Crossings, all.Deliveries + did.Deliveries, all.Collected + did.Collected, all.Edits + did.Edits}
	}
	t.Logf("%d ticks: %+v, %d late loads, checksum %016x", ticks, all, m.reloads, m.referee.physics.Checksum())
	if all.Crossings < 10 || all.Deliveries < 3 || all.Edits < 10 || m.reloads < 2 {
		t.Error("too little happened")
	}
}

func TestPlayersRoamOnline(t *testing.T) {
	t.Run("our own", func(t *testing.T) { roamOnline(t, load(castle())) })
	t.Run("GridVania", func(t *testing.T) {
		roamOnline(t, must(ldtk.LoadFile(filepath.Join(fixture.Corpus(t), "godot-ldtk-importer/examples/gridvania/example_gridvania.ldtk"))))
	})
}

// castle is five rooms by two, and a cellar at another depth.
func castle() (project fixture.Project) {
	for i := range 11 {
		level := room(fmt.Sprint("Room", i), 128*(i%5), 64*(i/5%2), walls("1......1", "1......1", "1......1", "11111111"),
			things(fixture.Entity{Name: "Chest", X: 32, Y: 16}, fixture.Entity{Name: "Chest", X: 36}, fixture.Entity{Name: "Cross", X: 80}))
		level.Set = set{"worldDepth": -(i / 10)}
		project.Levels = append(project.Levels, level)
	}
	return project
}

func TestRoamingPassesTheSyncTest(t *testing.T) {
	r := newRoam(load(castle()))
	var tick uint64
	r.input = func(player int) roamInput { return roamScript(player, tick) }
	test := rollback.NewSyncTest(r.history, 8, func(now uint64) { tick = now })
	for now := range uint64(500) {
		if err := test.Step(now); err != nil {
			t.Fatal(err)
		}
	}
}
