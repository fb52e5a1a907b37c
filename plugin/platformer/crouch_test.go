package platformer_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

const hurtbox = 5

func withHurtbox() components.ColliderData {
	return components.Compound(components.Box(11.9, 16), components.Box(14, 20).AsSensor().WithValue(hurtbox))
}

func TestACompoundOfAnyShapesCrouchesAndStandsAsItWas(t *testing.T) {
	for name, shape := range map[string]components.ColliderData{
		"with a hurtbox": withHurtbox(),
		"a capsule":      components.Compound(components.Capsule(12, 16), components.Circle(1).AsSensor()),
		"with a head":    components.Compound(components.Box(12, 10).Moved(geom.V(0, 3)), components.Circle(3.3).Moved(geom.V(0, -5))),
		"a polygon":      components.Compound(components.Polygon(geom.V(-6, 8), geom.V(6, 8), geom.V(3, -8), geom.V(-3, -8)), components.Circle(1).AsSensor()),
	} {
		t.Run(name, func(t *testing.T) {
			inVariants(t, func(t *testing.T, v variant) {
				s := v.onEarth(t)
				s.block(-100, 160, 400, 176)
				s.block(16, 100, 96, 151.9)
				s.spawn(0, 160)
				components.Collider.SetValue(s.hero, shape)
				s.hold(idle, 2)
				mass := s.mass(s.hero)
				s.until(right|crouch, func() bool { s.mustBeGrounded(); return s.feet().X > 40 })
				s.hold(idle, 10, s.mustBeGrounded)
				s.expect(s.state().Crouching, "standing to be refused")
				s.near("the height", components.Collider.Get(s.hero).SolidBounds().Size().Y, 8)
				s.near("the mass", s.mass(s.hero)/mass, 1)

				s.until(right, func() bool { s.mustBeGrounded(); return !s.state().Crouching })
				s.expect(components.Collider.GetValue(s.hero) == shape && s.at(s.hero).X <= 102+2*s.tuning().RunSpeed/60, "its own shape, as soon as there is room")
				s.near("the place", s.at(s.hero).Y, 152)
				s.near("the jump", s.peak(right|jump), 50)
			})
		})
	}
}

func TestAHurtboxDucksAndIsRestoredFromASavedGame(t *testing.T) {
	s := plainly().onEarth(t)
	s.block(-100, 160, 100, 176)
	s.hero = platformer.Spawn(s.world, geom.V(0, 152), withHurtbox())
	shot := func() bool {
		hit, found := s.physics.RayCast(geom.V(-50, 146), geom.V(100, 0), plugin.Filter{Sensors: true})
		return found && hit.Value == hurtbox
	}
	s.hold(idle, 2)
	s.expect(shot(), "to be hit standing")
	s.hold(crouch, 2)
	s.expect(!shot(), "to duck the shot")

	id, saved := s.physics.ID(s.hero.Entity()), rollback.New(s.physics, rollback.Config{}).Snapshot()
	s = plainly().onEarth(t)
	history := rollback.New(s.physics, rollback.Config{})
	s.must(history.Load(saved))
	entity, _ := s.physics.Entity(id)
	s.hero = s.world.Entry(entity)
	test := rollback.NewSyncTest(history, 7, func(held keys) { platformer.Input.SetValue(s.hero, s.input(held)) })
	for tick := range 40 {
		s.must(test.Step(crouch * keys(tick/3%2)))
	}
	s.must(test.Step(idle))
	s.expect(components.Collider.GetValue(s.hero) == withHurtbox() && shot(), "its standing shape")
}

func TestACrouchLeavesNothingBehind(t *testing.T) {
	s := plainly().onEarth(t)
	s.block(-100, 160, 100, 176)
	s.hero = platformer.Spawn(s.world, geom.V(0, 152), withHurtbox())
	s.hold(idle, 2)
	before := s.world.Len()
	s.hold(crouch, 2)
	s.hold(idle, 2)
	s.expect(s.world.Len() == before, "no entity once it stands")
	s.hold(crouch, 2)
	s.hero.Remove()
	s.physics.Step()
	s.expect(s.world.Len() == before-1, "none once it is removed")
}

func TestASensorBelowTheFeetDoesNotSpoilALadder(t *testing.T) {
	s := plainly().onFloor(t, 24)
	components.Collider.SetValue(s.hero, withHurtbox())
	s.tiles(0, 112, "#T#", ".H.", ".H.")
	s.hold(up, 60)
	s.mustBeGrounded()
	s.near("the place", s.at(s.hero).Y, 104)
}

func FuzzAnySavedPostureIsRefusedOrHarmless(f *testing.F) {
	encoded, _ := withHurtbox().MarshalJSON()
	for _, seed := range []string{string(encoded), "", "[]", "null", "[{}]", `[{"Size":{"X":1e300,"Y":-1}}]`, "{"} {
		f.Add([]byte("\x02\x00\x00\x00\x00\x00\x00\x00" + seed)) // after the character's id
	}
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, posture []byte) {
		// A world that writes any bytes under the component's name, beside a crouching character.
		crouched := plainly().onEarth(t)
		crouched.block(-100, 160, 100, 176)
		crouched.spawn(0, 160)
		crouched.hold(crouch, 3)
		writer := plugin.Add(ecs.NewECS(donburi.NewWorld()), crouched.physics.Config())
		rollback.Register(writer, platformer.Character)
		rollback.Register(writer, platformer.Input)
		rollback.Register(writer, platformer.State)
		history := rollback.New(writer, rollback.Config{})
		forged := donburi.NewComponentType[bool]().SetName("platformer.Posture")
		rollback.RegisterFunc(writer, forged, func(dst []byte, _ *bool) []byte { return append(dst, posture...) }, func([]byte, *bool) error { return nil })
		crouched.must(history.Load(rollback.New(crouched.physics, rollback.Config{}).Snapshot()))
		components.Create(writer.ECS().World, forged, components.Rollback)
		writer.Step()

		s := plainly().onEarth(t)
		if rollback.New(s.physics, rollback.Config{}).Load(history.Snapshot()) != nil {
			return
		}
		s.hero, _ = platformer.Character.First(s.world)
		s.hold(idle, 3)
		s.expect(!math.IsNaN(s.at(s.hero).Len()), "to have a place")
	})
}
