package platformer_test

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

const crewSize = 4

type crewKeys [crewSize]keys

// voyage is a crew and a crate in a thrusting ship with an open hatch.
type voyage struct {
	*scene
	crew    [crewSize]components.ID
	players [crewSize]*player
}

func newVoyage(t *testing.T, seed uint64) *voyage {
	v := &voyage{scene: plainly().inSpace(t)}
	rows := playground()
	rows[5], rows[6] = rows[5][:23]+".", rows[6][:23]+"."
	ship := v.ship(geom.Vec2{}, geom.Vec2{}, geom.V(0, 900), rows...)
	components.Force.SetValue(ship, geom.V(0, 300))
	v.crate(170, 112)
	for i := range v.crew {
		v.board(ship, 40+100*float64(i), 40)
		v.tuning().JetBrake = 100
		components.Material.Get(v.hero).Density = 0.01 / float64(3+i) // so that sums round
		v.crew[i], v.players[i] = v.physics.ID(v.hero.Entity()), newPlayer(seed*crewSize+uint64(i))
	}
	return v
}

func (v *voyage) member(i int) *donburi.Entry {
	entity, _ := v.physics.Entity(v.crew[i])
	return v.world.Entry(entity)
}

func (v *voyage) nextKeys() (held crewKeys) {
	for i, player := range v.players {
		held[i] = player.next()
	}
	return held
}

func (v *voyage) press(held crewKeys) {
	for i := range held {
		platformer.Input.SetValue(v.member(i), v.input(held[i]))
	}
}

func TestCharactersPassTheSyncTest(t *testing.T) {
	modes := map[platformer.Mode]bool{}
	for seed := range uint64(3) {
		v := newVoyage(t, seed)
		test := rollback.NewSyncTest(rollback.New(v.physics, rollback.Config{}), 7, v.press)
		for range 400 {
			v.must(test.Step(v.nextKeys()))
			for i := range v.crew {
				modes[platformer.State.Get(v.member(i)).Mode] = true
			}
		}
	}
	if len(modes) != 3 {
		t.Errorf("the crew were in the modes %v, want walking, climbing and flying", modes)
	}
}

func TestAPeerThatJoinsLateAndOrdersEntitiesItsOwnWayAgrees(t *testing.T) {
	host, guest := newVoyage(t, 1), newVoyage(t, 1)
	for range 130 {
		host.press(host.nextKeys())
		host.physics.Step()
	}
	guest.must(rollback.New(guest.physics, rollback.Config{}).Load(rollback.New(host.physics, rollback.Config{}).Snapshot()))

	glow, random := donburi.NewTag("Glow"), rand.New(rand.NewPCG(1, 1))
	for range 600 {
		if entry := guest.member(random.IntN(crewSize)); entry.HasComponent(glow) {
			entry.RemoveComponent(glow)
		} else {
			entry.AddComponent(glow)
		}
		held := host.nextKeys()
		for _, v := range []*voyage{host, guest} {
			v.press(held)
			v.physics.Step()
		}
		host.expect(host.physics.Checksum() == guest.physics.Checksum(), "equal checksums")
	}
}

// newActionGame returns a hero in a turning ship's pool. Dashes, ropes, blasts, hit-stops and slow motion come by the tick.
func newActionGame(t *testing.T) (s *scene, press func(keys)) {
	s = variant{side: 1, pace: 1, aboard: true}.able(t, 0, 100, components.Frozen)
	s.flood(110, components.Water())
	heroID, postID := s.physics.ID(s.hero.Entity()), s.physics.ID(s.block(-4, 16, 4, 24).Entity())
	entry := func(id components.ID) *donburi.Entry {
		entity, _ := s.physics.Entity(id)
		return s.world.Entry(entity)
	}
	s.physics.AddSystem(plugin.BeforePhysics, "action", func(*ecs.ECS) {
		tick, at := s.physics.Tick(), components.Pos.GetValue(s.hero)
		s.must(s.physics.SetTimeScale([...]float64{1, 0.3, 1, 0, 1.5}[tick/7%5]))
		components.Frozen.SetValue(s.hero, tick%23 > 18)
		switch tick % 41 {
		case 5:
			s.dash(200, -100, 6)
		case 15:
			s.physics.Explode(nil, plugin.Explosion{Pos: at.Add(geom.V(20, 0)), Radius: 60, Impulse: 100})
		case 25:
			rope := s.physics.Join(entry(postID), s.hero).Rope(components.Pos.GetValue(entry(postID)), at)
			components.Joint.Get(rope).BreakForce = 1000
		}
	})
	return s, func(held keys) {
		s.hero = entry(heroID)
		platformer.Input.SetValue(s.hero, s.input(held))
	}
}

func TestAnActionGameGoesOnAlikeAfterARollbackOrALoad(t *testing.T) {
	host, pressHost := newActionGame(t)
	history, player, swam := rollback.New(host.physics, rollback.Config{}), newPlayer(2), false
	test := rollback.NewSyncTest(history, 3, pressHost)
	for range 18 {
		guest, pressGuest := newActionGame(t)
		guest.must(rollback.New(guest.physics, rollback.Config{}).Load(history.Snapshot()))
		for range 11 {
			held := player.next()
			host.must(test.Step(held))
			pressGuest(held)
			guest.physics.Step()
			host.expect(host.physics.Checksum() == guest.physics.Checksum() && len(host.physics.Faults()) == 0, "equal checksums, and no faults")
			swam = swam || host.state().Mode == platformer.Swimming
		}
	}
	host.expect(swam, "to have swum")
}
