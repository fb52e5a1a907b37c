package plugin_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func TestForcesLastAndImpulsesActOnce(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		pushed, kicked := s.crate(0, 0).weighing(4), s.crate(0, 100).weighing(4)
		pushed.force(geom.V(400, 0))
		kicked.impulse(geom.V(100, 0))
		kicked.impulse(geom.V(20, 40))
		s.run(60)
		s.nearVec("the pushed body's velocity", pushed.vel(), geom.V(100, 0))
		s.nearVec("the kicked body's velocity", kicked.vel(), geom.V(30, 10))
	})
}

func TestImpulsesMoveOnlyDynamicBodies(t *testing.T) {
	s := newScene(t, topDown)
	wall, lift := s.fixed(box, square(0, 0, 8)), s.fixed(box, square(50, 0, 8)).driven(zero)
	wall.impulse(geom.V(100, 0))
	lift.impulse(geom.V(100, 0))
	s.physics.Impulse(donburi.Null, geom.V(100, 0))
	s.run(5)
	s.nearVec("the wall", wall.pos(), zero)
	s.nearVec("the lift", lift.pos(), geom.V(50, 0))
}

func TestGravityScaleMultipliesGravity(t *testing.T) {
	each(t, []float64{0, 0.5, -2}, func(t *testing.T, scale float64) {
		everywhere(t, sideOn, func(s *scene) {
			crate := s.crate(0, 0)
			set(crate, components.GravityScale, scale)
			s.run(60)
			s.nearVec("the velocity", crate.vel(), geom.V(0, 900*scale))
		})
	})
}

func TestDragSlowsAndGivesATerminalSpeed(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		feather := s.crate(0, 0).moving(geom.V(300, 0))
		set(feather, components.Drag, 6)
		s.run(10)
		s.near("the sideways speed", feather.vel().X, 300/math.Pow(1.1, 10))
		s.run(200)
		s.nearVec("the terminal velocity", feather.vel(), geom.V(0, 150))
	})
}

func TestMaxSpeedCapsTheSpeedAndKeepsTheHeading(t *testing.T) {
	inViews(t, framedViews, topDown, func(s *scene) {
		racer := s.crate(0, 8).moving(geom.V(300, 400))
		set(racer, components.MaxSpeed, 50*s.zoom())
		racer.force(geom.V(3000, 4000))
		s.run(60, func() { s.nearVec("the velocity", racer.vel(), geom.V(30, 40)) })
		s.nearVec("the position", racer.pos(), geom.V(30, 40))
	})
}

func TestALockedAxisYieldsToNothing(t *testing.T) {
	eachCase(t, bothShapes, func(t *testing.T, form shape) {
		inViews(t, framedViews, sideOn, func(s *scene) {
			slider := s.dynamic(form, square(0, 0, 16)).slippery().moving(geom.V(0, 50))
			set(slider, components.Lock, components.AxisY)
			slider.force(geom.V(0, 500))
			slider.displace(geom.V(0, 3))
			s.dynamic(round, square(-10, -40, 16)).weighing(50).moving(geom.V(0, 300))
			s.dynamic(box, square(-200, 0, 16)).moving(geom.V(12000, 0))
			s.run(60, func() { s.near("y", slider.pos().Y, 0) })
			s.expect(slider.pos().X > 10, "along its free axis it is only at %v", slider.pos())
		})
	})
}

func TestABodyLockedOnBothAxesBearsALoad(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		peg := s.crate(0, floorY)
		set(peg, components.Lock, components.AxisX|components.AxisY)
		load := s.crate(4, 0).weighing(100)
		s.run(60)
		s.nearVec("the peg", peg.pos(), geom.V(0, floorY-8))
		s.nearVec("the load", load.pos(), geom.V(4, floorY-24))
	})
}

func TestFrictionIsTheGeometricMeanOfTwoSurfaces(t *testing.T) {
	rough := components.MaterialData{Friction: 0.8}
	floors := map[string]func(*scene){
		"body": func(s *scene) { s.floor().madeOf(rough) },
		"tile": func(s *scene) {
			s.legend(map[rune]components.Tile{'#': components.SolidTile().WithMaterial(rough)}, -16, floorY, solid(20)).slippery()
		},
		"part": func(s *scene) {
			s.fixed(func(w, h float64) components.ColliderData { return box(w, h).WithMaterial(rough) }, geom.R(-16, floorY, 300, 170)).slippery()
		},
	}
	eachCase(t, floors, func(t *testing.T, lay func(*scene)) {
		everyShape(t, sideOn, func(s *scene, form shape) {
			lay(s)
			puck := s.dynamic(form, standing(0, floorY, 16, 16)).madeOf(components.MaterialData{Friction: 0.2}).moving(geom.V(300, 0))
			s.run(30)
			s.nearVec("the velocity", puck.vel(), geom.V(300-0.4*900/2, 0))
			s.run(30)
			s.nearVec("the last velocity", puck.vel(), zero)
		})
	})
}

func TestAConveyorBringsItsLoadUpToSpeed(t *testing.T) {
	belts := map[string]func(*scene){
		"body": func(s *scene) { set(s.floor(), components.SurfaceVel, geom.V(90, 0).Mul(s.scale)) },
		"tiles": func(s *scene) {
			s.legend(map[rune]components.Tile{'#': components.SolidTile().WithSurfaceVel(geom.V(90*s.zoom(), 0))}, -16, floorY, solid(20))
		},
	}
	eachCase(t, belts, func(t *testing.T, lay func(*scene)) {
		everywhere(t, sideOn, func(s *scene) {
			lay(s)
			crates := s.stack(0, 2)
			s.run(60)
			s.nearVec("the lower velocity", crates[0].vel(), geom.V(90, 0))
			s.nearVec("the upper velocity", crates[1].vel(), geom.V(90, 0))

			stop := s.fixed(box, standing(120, floorY-1, 16, 64))
			s.run(60)
			s.near("the stopped crate", crates[0].pos().X, 104)
			stop.Remove()
			s.run(30)
			s.nearVec("the freed crate's velocity", crates[0].vel(), geom.V(90, 0))
		})
	})
}

func TestTheLargerRestitutionSetsTheBounce(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.floor().madeOf(components.MaterialData{Restitution: 0.5})
		ball := s.dynamic(form, standing(0, 100, 8, 8)).madeOf(components.MaterialData{Restitution: 0.2}).moving(geom.V(70, 500))
		s.run(20)
		s.nearVec("the velocity", ball.vel(), geom.V(70, -250))
	})
}

func TestAnElasticBallKeepsItsHeight(t *testing.T) {
	everyShape(t, sideOn, func(s *scene, form shape) {
		s.tiles(-8, floorY, "#")
		ball := s.dynamic(form, standing(0, 60, 8, 8)).elastic()
		s.run(600)
		peak := floorY
		s.run(120, func() { peak = min(peak, ball.feet()) })
		s.within("the peak", peak, 60, 0.25)
	})
}

func TestABouncyBallComesToRest(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.floor()
		ball := s.dynamic(round, standing(0, 60, 8, 8)).madeOf(components.Rubber())
		s.run(400)
		s.expectAsleep(ball)
		s.near("the feet", ball.feet(), floorY)
	})
}

func TestCollisionsShareMomentumByMass(t *testing.T) {
	type outcome struct{ restitution, light, heavy float64 }
	each(t, []outcome{{0, 100, 100}, {0.5, -50, 150}, {1, -200, 200}}, func(t *testing.T, want outcome) {
		everyShape(t, topDown, func(s *scene, form shape) {
			light := s.dynamic(form, square(0, 0, 16)).madeOf(components.MaterialData{Restitution: want.restitution}).moving(geom.V(400, 0))
			heavy := s.dynamic(form, square(50, 0, 16)).weighing(3)
			s.run(20)
			s.nearVec("the light body's velocity", light.vel(), geom.V(want.light, 0))
			s.nearVec("the heavy body's velocity", heavy.vel(), geom.V(want.heavy, 0))
		})
	})
}

func TestAStepMovesPushesAndLeavesNoVelocity(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.tiles(60, -8, "#")
		walker, crate := s.dynamic(form, square(0, 0, 12)).elastic(), s.dynamic(box, square(30, 0, 16))
		for range 60 {
			walker.displace(geom.V(2, 0))
			s.run(1)
			s.nearVec("the walker's velocity", walker.vel(), zero)
			s.nearVec("the crate's velocity", crate.vel(), zero)
		}
		s.nearVec("the crate", crate.pos(), geom.V(52, 0))
		s.nearVec("the walker", walker.pos(), geom.V(38, 0))
	})
}

func TestStepsAddToKnockback(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		s.floor()
		hero := s.hero(box, 0, floorY).moving(geom.V(-300, 0))
		for range 10 {
			hero.displace(geom.V(1, 0))
			hero.displace(geom.V(1, 0))
			s.run(1)
		}
		s.nearVec("the position", hero.pos(), geom.V(-30, floorY-8))
		s.nearVec("the velocity", hero.vel(), geom.V(-300, 0))
	})
}

func TestALongStepSlidesAlongAWall(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.tiles(100, -16, repeat("#", 40)...)
		hero := s.dynamic(form, square(0, 0, 8)).slippery()
		hero.displace(geom.V(5000, 300))
		s.run(2)
		s.nearVec("the position", hero.pos(), geom.V(96, 300))
	})
}

func TestADisabledBodyIsLeftOutUntilItIsEnabled(t *testing.T) {
	inViews(t, stillViews, sideOn, func(s *scene) {
		s.floor()
		ghost := s.crate(0, 100).moving(geom.V(60, 0)).with(components.Disabled)
		id, faller := ghost.id(), s.crate(0, 50)
		s.run(60)
		s.nearVec("the disabled body", ghost.pos(), geom.V(0, 92))
		s.near("the faller's feet", faller.feet(), floorY)
		s.expect(len(s.physics.AtPoint(nil, s.toWorld(ghost.pos()), plugin.Filter{})) == 0, "a query finds it")

		ghost.RemoveComponent(components.Disabled)
		s.run(1)
		s.nearVec("the enabled body", ghost.pos(), geom.V(1, 92.25))
		s.expect(ghost.id() == id, "its id went from %d to %d", id, ghost.id())
	})
}

func TestAnEntityWithNoShapeMovesItself(t *testing.T) {
	s := newScene(t, sideOn)
	s.floor()
	spark := components.Create(s.world, components.Pos, components.Vel, components.PrevPos)
	components.Vel.SetValue(spark, geom.V(60, 600))
	s.run(60)
	s.nearVec("the position", components.Pos.GetValue(spark), geom.V(60, 600))
	s.nearVec("the drawn position", s.physics.Interpolate(spark.Entity(), 0.5), geom.V(59.5, 595))
	s.expect(s.physics.ID(spark.Entity()) == 0, "it has an id")
	components.Pos.SetValue(spark, geom.V(-500, 0))
	s.nearVec("the drawn position after a teleport", s.physics.Interpolate(spark.Entity(), 0.5), geom.V(-500, 0))
	gone := spark.Entity()
	spark.Remove()
	s.nearVec("the drawn position once it is removed", s.physics.Interpolate(gone, 0.5), zero)
}

func TestABodyChangesKindWithItsComponents(t *testing.T) {
	s := newScene(t, sideOn)
	b := s.fixed(box, square(0, 0, 8))
	s.run(2)
	b.driven(geom.V(60, 0))
	s.run(2)
	s.nearVec("the kinematic body", b.pos(), geom.V(2, 0))
	b.RemoveComponent(components.Kinematic)
	s.run(1)
	s.nearVec("the dynamic body", b.pos(), geom.V(3, 0.25))
	b.RemoveComponent(components.Vel)
	s.run(2)
	s.nearVec("the static body", b.pos(), geom.V(3, 0.25))
}

func TestEveryWayOfWritingTakesEffect(t *testing.T) {
	writes := map[string]func(*donburi.Entry, geom.Vec2){
		"SetValue": func(e *donburi.Entry, v geom.Vec2) { components.Vel.SetValue(e, v) },
		"Set":      func(e *donburi.Entry, v geom.Vec2) { components.Vel.Set(e, &v) },
		"pointer":  func(e *donburi.Entry, v geom.Vec2) { *components.Vel.Get(e) = v },
	}
	eachCase(t, writes, func(t *testing.T, write func(*donburi.Entry, geom.Vec2)) {
		s := newScene(t, topDown)
		crate := s.crate(0, 8)
		s.run(10)
		write(crate.Entry, geom.V(60, 0))
		s.run(2)
		s.nearVec("the position", crate.pos(), geom.V(2, 0))
	})
}

func TestUnsetComponentsBehaveAsIfAbsent(t *testing.T) {
	play := func(extra ...donburi.IComponentType) geom.Vec2 {
		s := newScene(t, sideOn)
		s.floor()
		crate := components.SpawnDynamic(s.world, geom.V(0, 100), box(16, 16), extra...)
		components.Vel.SetValue(crate, geom.V(200, 0))
		s.crate(80, floorY)
		s.run(90)
		return components.Pos.GetValue(crate)
	}
	for _, optional := range []donburi.IComponentType{
		components.Mass, components.GravityScale, components.Material, components.Layers, components.Force, components.Drag,
		components.MaxSpeed, components.Lock, components.SurfaceVel, components.Frame, components.Mount, components.Joint,
		components.Tilemap, components.PrevPos, components.Aabb, components.Rollback,
	} {
		if got, want := play(optional), play(); got != want {
			t.Errorf("with an unset %s it ends at %v, not %v", optional.Name(), got, want)
		}
	}
}

func TestOutputsAreFilledIn(t *testing.T) {
	s := newScene(t, topDown)
	outputs := []donburi.IComponentType{components.PrevPos, components.Aabb, components.Rollback}
	wall := components.SpawnStatic(s.world, geom.V(0, 100), box(8, 4), outputs...)
	mover := components.SpawnKinematic(s.world, zero, geom.V(60, 0), components.Circle(2).Moved(geom.V(0, 10)), outputs...)
	s.run(3)
	check := func(entry *donburi.Entry, prev geom.Vec2, bounds geom.Rect, id components.ID) {
		s.nearVec("PrevPos", components.PrevPos.GetValue(entry), prev)
		s.expect(components.Aabb.GetValue(entry) == bounds, "Aabb is %v, want %v", components.Aabb.GetValue(entry), bounds)
		s.expect(components.Rollback.GetValue(entry) == id, "Rollback is %v, want %v", components.Rollback.GetValue(entry), id)
	}
	check(wall, geom.V(0, 100), geom.R(-4, 98, 4, 102), 1)
	check(mover, geom.V(2, 0), geom.R(1, 8, 5, 12), 2)
}

func TestLeavingTheBoundsIsReportedOnceEachTime(t *testing.T) {
	s := newScene(t, plugin.Config{Bounds: geom.R(-100, -100, 100, 100)})
	s.fixed(box, square(500, 500, 8))
	stray := s.dynamic(box, square(0, 0, 16)).moving(geom.V(600, 0))
	s.run(20)
	stray.teleport(zero)
	s.run(20)
	s.expectEvents(plugin.LeftBounds, stray, body{}, 11, 31)
	s.expect(len(s.log) == 2, "the events were %v", kinds(s.log))
}

func TestABodyOutOfBoundsIsRemovedAndItsContactsEnd(t *testing.T) {
	s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, Bounds: geom.R(-100, 0, 100, 200), RemoveOutOfBounds: true})
	s.floor()
	stray := s.hero(box, 0, floorY).moving(geom.V(600, 0))
	s.run(11)
	s.expect(!s.world.Valid(stray.entity), "it is still there")
	s.run(2)
	s.expectLog(plugin.ContactBegan, plugin.LeftBounds, plugin.ContactEnded)
}

func TestAStepCarriesAKinematicBodysRiders(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		lift := s.fixed(box, geom.R(-24, floorY, 24, floorY+8)).driven(zero)
		crate := s.crate(0, floorY)
		s.run(10)
		for _, step := range []geom.Vec2{up, right, down} {
			for range 20 {
				lift.displace(step)
				s.run(1)
				s.nearVec("the crate's offset", crate.offset(lift), geom.V(0, -12))
			}
		}
		s.nearVec("the lift", lift.pos(), geom.V(20, floorY+4))
	})
}

func TestMovingABodyByItsPosKeepsItsContacts(t *testing.T) {
	everyShape(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY, solid(20))
		hero := s.hero(form, 8, floorY)
		s.run(100, func() { hero.teleport(hero.pos().Add(geom.V(2, 0))) })
		s.expectLog(plugin.ContactBegan)
	})
}

func TestWritingTheSameValuesDoesNotKeepABodyAwake(t *testing.T) {
	s := newScene(t, sideOn)
	s.floor()
	hero := s.hero(box, 0, floorY)
	s.run(20, func() {
		hero.moving(zero).slippery().shaped(box(12, 16).WithValue(1))
		hero.impulse(zero)
		hero.displace(zero)
	})
	s.expectAsleep(hero)
}

func TestABodyThatGrowsRisesWithoutBeingThrown(t *testing.T) {
	everyShape(t, sideOn, func(s *scene, form shape) {
		s.tiles(-16, floorY, "##")
		hero, hat := s.dynamic(form, standing(0, floorY, 12, 12)), s.crate(0, floorY-12)
		s.run(20)
		hero.shaped(s.part(form, standing(0, 10, 12, 20)))
		s.run(20, func() { s.expect(hat.feet() >= floorY-20-tolerance, "the hat was thrown to %v", hat.feet()) })
		s.nearVec("the hero", hero.pos(), geom.V(0, floorY-10))
		s.near("the hat's feet", hat.feet(), floorY-20)
	})
}

func TestStepsClimbASlopeThatFrictionCanHold(t *testing.T) {
	everyShape(t, sideOn, func(s *scene, form shape) {
		s.tiles(0, floorY-16, "../#######", solid(10))
		hero := s.hero(form, 10, floorY).madeOf(components.MaterialData{Friction: 3})
		s.run(60, func() { hero.displace(geom.V(2, 0)) })
		s.near("the feet", hero.feet(), floorY-16)
	})
}

func TestADisabledBodyTakesNoImpulse(t *testing.T) {
	s := newScene(t, topDown)
	pooled := s.crate(0, 0).with(components.Disabled)
	s.run(5, func() { pooled.impulse(right) })
	s.run(1)
	pooled.RemoveComponent(components.Disabled)
	s.run(1)
	s.nearVec("the velocity", pooled.vel(), zero)
}
