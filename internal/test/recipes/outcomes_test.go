package recipes_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/repotest"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

const exactly = 0.01 // px, or px/s

// hall has its floor at y=176, and at its right end a ledge at x=320, y=112, which no jump reaches.
func hall() []string {
	rows := []string{strings.Repeat("#", 24)}
	for row := 1; row < 11; row++ {
		rows = append(rows, "#"+strings.Repeat(".", 19)+map[bool]string{false: "...#", true: "####"}[row >= 7])
	}
	return append(rows, rows[0])
}

func TestDash(t *testing.T) {
	everywhere(t, hall(), geom.V(40, 176), func(s *stage) {
		s.start(func() { dash(s.hero, s.held.Use) })
		s.hold(pad{Jump: true}, 20)
		from := s.at(s.hero)
		s.hold(pad{Y: -1, Use: true}, 10, func() { s.expect(s.state().Mode == platformer.Walking, "no jetpack") })
		s.near("the way", s.at(s.hero).Sub(from).Sub(geom.V(60, 0)).Len(), 0, exactly)

		s.hold(pad{Use: true}, 2)
		s.near("the speed two ticks later", s.state().Vel.X, 360-2*500.0/60, exactly)
		s.expect(s.state().Vel.Y > 0, "to fall, with no second dash")
		s.until(pad{}, s.grounded)
		s.hold(pad{Use: true}, 1)
		s.near("the speed of a dash after landing", s.state().Vel.X, 360, exactly)
	})
}

func TestLedgeGrab(t *testing.T) {
	everywhere(t, hall(), geom.V(300, 176), func(s *stage) {
		s.start(func() { grabLedge(s.physics, s.hero) })
		hanging := func() bool { return platformer.Ability.Get(s.hero).On != 0 }
		s.until(pad{X: 1, Jump: true}, hanging)
		s.hold(pad{Jump: true}, 30, func() { s.near("the way from the ledge", s.at(s.hero).Sub(geom.V(314, 120)).Len(), 0, exactly) })
		s.until(pad{Y: 1}, s.grounded)
		s.near("the height after letting go", s.at(s.hero).Y, 168, exactly)

		s.until(pad{X: 1, Jump: true}, hanging)
		s.hold(pad{}, 1)
		s.until(pad{X: 1, Jump: true}, s.grounded)
		s.near("the height after jumping up", s.at(s.hero).Y, 104, exactly)
	})
}

func TestGrapplingHook(t *testing.T) {
	everywhere(t, hall(), geom.V(80, 104), func(s *stage) {
		s.start(func() { grapple(s.physics, s.hero, s.held.Use) })
		from := s.at(s.hero)
		hook := geom.V(from.X+from.Y-16, 16)
		// The width of each of four passes, and the speed at the bottom.
		var widths []float64
		fastest := 0.0
		for _, way := range []float64{1, -1, 1, -1} {
			s.until(pad{Use: true}, func() bool { return (s.at(s.hero).X-hook.X)*way > 0 })
			fastest = math.Abs(s.state().Vel.X)
			s.until(pad{Use: true}, func() bool { return s.state().Vel.X*way <= 0 })
			widths = append(widths, math.Abs(s.at(s.hero).X-hook.X))
		}
		s.near("the first swing", widths[0], hook.X-from.X, 5)
		s.near("the fourth", widths[3], widths[0], 1)

		s.until(pad{Use: true}, func() bool { return s.at(s.hero).X > hook.X })
		speed := s.state().Vel.X
		s.near("the speed at the bottom", speed, fastest, 3)
		s.hold(pad{}, 15, func() { s.near("the speed after letting go", s.state().Vel.X, speed, 0.5) })
	})
}

func TestCarryAndThrow(t *testing.T) {
	everywhere(t, hall(), geom.V(40, 176), func(s *stage) {
		crate := s.crate(58, 176)
		s.start(func() { carry(s.physics, s.hero, s.held.Use) })
		overhead := func() {
			s.near("the crate's way from overhead", s.at(crate).Sub(s.at(s.hero)).Sub(geom.V(0, -17)).Len(), 0, exactly)
		}
		s.hold(pad{Use: true}, 3, overhead)
		s.hold(pad{X: 1, Use: true}, 20, overhead)
		s.near("the speed", s.state().Vel.X, 120, exactly)
		s.hold(pad{Jump: true, Use: true}, 20, overhead)
		s.near("the jump", 168-s.at(s.hero).Y, 52, exactly)
		s.until(pad{Use: true}, s.grounded)

		from, stand := s.at(crate), s.at(s.hero)
		s.hold(pad{}, 20)
		s.near("the throw", s.at(crate).X-from.X, 80, 0.1)
		s.near("the hero's recoil", s.at(s.hero).Sub(stand).Len(), 0, exactly)
	})
}

// duel has the hero strike once for each tick of Use.
func (s *stage) duel(actors ...*donburi.Entry) {
	s.start(func() {
		if s.held.Use {
			strike(s.physics, s.hero)
		}
		for _, actor := range append(actors, s.hero) {
			runHitStop(actor)
		}
	})
}

func TestHitboxes(t *testing.T) {
	everywhere(t, hall(), geom.V(100, 176), func(s *stage) {
		ducked, near, far, behind := s.actor(113, 176), s.actor(126, 176), s.actor(139, 176), s.actor(85, 176)
		platformer.Input.Get(ducked).Crouch = true
		s.duel(ducked, near, far, behind)
		s.hold(pad{Use: true}, 1)
		for actor, want := range map[*donburi.Entry]float64{s.hero: 100, ducked: 100, near: 90, far: 100, behind: 100} {
			s.near("an actor's health", Actor.Get(actor).Health, want, 0)
		}
	})
}

func TestKnockbackWithHitStop(t *testing.T) {
	everywhere(t, hall(), geom.V(100, 176), func(s *stage) {
		victim, crate := s.actor(120, 176), s.crate(100, 160)
		s.physics.AddSystem(plugin.Input, "a vain struggle", func(*ecs.ECS) {
			if Actor.Get(victim).Health < 100 {
				platformer.Input.SetValue(victim, platformer.InputData{Move: geom.V(-1, 0), Jump: true})
			}
		})
		s.duel(victim)
		still := func() {
			s.near("the victim's move", s.at(victim).Sub(geom.V(120, 168)).Len(), 0, exactly)
			s.near("the hero's move", s.at(s.hero).Sub(geom.V(100, 168)).Len(), 0, exactly)
			s.near("the height of the crate on its head", s.at(crate).Y, 152, exactly)
		}
		s.hold(pad{Use: true}, 1, still)
		s.hold(pad{X: -1}, 5, still)

		s.hold(pad{}, 9)
		s.expect(s.at(victim).Y < 158, "the victim to be in the air")
		s.hold(pad{}, 9)
		s.near("the knockback", s.at(victim).X-120, 54, 0.1)
		s.until(pad{}, func() bool { return platformer.State.Get(victim).Vel.X < -119 })
	})
}

func TestPatrollingEnemy(t *testing.T) {
	rows := []string{
		"############",
		"#..........#",
		"#..........#",
		"#....../####",
		"#..#########",
		"#..........#",
		"############",
	}
	everywhere(t, rows, geom.V(32, 96), func(s *stage) {
		enemy := s.actor(80, 64)
		s.start(func() { patrol(s.physics, enemy) })
		low, high, turns, facing := 80.0, 80.0, 0, 1.0
		s.hold(pad{}, 480, func() {
			state := platformer.State.Get(enemy)
			s.expect(state.Grounded, "the enemy to keep to the ground")
			low, high = min(low, s.at(enemy).X), max(high, s.at(enemy).X)
			if state.Facing.X != facing {
				turns, facing = turns+1, state.Facing.X
			}
		})
		s.near("where it turns at the edge", low, 54, 2)
		s.near("where it turns at the wall", high, 169, 2)
		s.near("the number of turns", float64(turns), 4, 0)
	})
}

func TestSwimming(t *testing.T) {
	everywhere(t, hall(), geom.V(340, 112), func(s *stage) {
		spawnPool(s.world, s.inWorld(168, 148), geom.V(304, 56), s.physics.ID(s.level.Entity()))
		s.start(func() { breathe(s.physics, s.hero) })
		s.until(pad{X: -1}, func() bool { return s.state().Mode == platformer.Swimming })
		s.hold(pad{}, 200)
		s.near("the height at which it floats", s.at(s.hero).Y, 120, 0.1)

		s.hold(pad{Y: 1}, 120)
		s.expect(s.at(s.hero).Y > 167 && Actor.Get(s.hero).Health == 100, "to be on the bottom, holding its breath")
		s.hold(pad{Y: 1}, 60)
		s.expect(Actor.Get(s.hero).Health < 90, "to be drowning")

		s.until(pad{X: 1, Y: -1}, func() bool { return s.state().Walls != 0 && s.at(s.hero).Y < 122 })
		s.until(pad{X: 1, Jump: true}, s.grounded)
		s.near("the height on the bank", s.at(s.hero).Y, 104, exactly)
		s.near("the breath", Actor.Get(s.hero).Breath, 2, 0)
	})
}

func TestExplosion(t *testing.T) {
	rows := hall()
	for row := 8; row < 11; row++ {
		rows[row] = rows[row][:4] + "#" + rows[row][5:]
	}
	everywhere(t, rows, geom.V(150, 176), func(s *stage) {
		sheltered, distant, crate := s.actor(50, 176), s.actor(310, 176), s.crate(120, 130)
		bomb := s.physics.ID(s.board(components.SpawnDynamic(s.world, s.inWorld(120, 172), components.Box(8, 8))).Entity())
		s.start(func() {
			if entity, ok := s.physics.Entity(bomb); ok && s.held.Use {
				detonate(s.physics, s.world.Entry(entity))
			}
		})
		height := s.at(crate).Y
		s.hold(pad{X: -1, Use: true}, 10)
		s.near("the hero's health, 24 px away", Actor.Get(s.hero).Health, 55, exactly)
		s.near("its speed, against the stick", s.state().Vel.X, 0.9*300/0.75, 0.1)
		s.expect(Actor.Get(sheltered).Health == 100 && Actor.Get(distant).Health == 100, "the others to be spared")
		s.expect(s.at(crate).Y < height-10, "the crate to be thrown up")
		s.near("the crate's drift", s.at(crate).X, 120, 0.1)
	})
}

func TestNoRecipeIsLongerThan25Lines(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repotest.Root(t), "docs", "recipes.md"))
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(page), "\n## ")[1:]
	if len(sections) < 9 {
		t.Errorf("the page has %d sections", len(sections))
	}
	for _, section := range sections {
		lines := 0
		for _, block := range strings.Split(section, "```go\n")[1:] {
			code, _, _ := strings.Cut(block, "```")
			lines += strings.Count(code, "\n")
		}
		if name, _, _ := strings.Cut(section, "\n"); lines > 25 {
			t.Errorf("%s has %d lines of code", name, lines)
		}
	}
}
