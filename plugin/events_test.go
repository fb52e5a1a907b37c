package plugin_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func kinds(log []event) []plugin.EventKind {
	var list []plugin.EventKind
	for _, e := range log {
		list = append(list, e.Kind)
	}
	return list
}

func (s *scene) expectLog(want ...plugin.EventKind) {
	s.Helper()
	s.expect(slices.Equal(kinds(s.log), want), "the events were %v, want %v", kinds(s.log), want)
}

func TestAFastBulletDoesNotMissASensor(t *testing.T) {
	type roles struct{ bullet, gate shape }
	roundSensor := func(width, height float64) components.ColliderData { return round(width, height).AsSensor() }
	cases := map[string]roles{"box": {box, sensor}, "round": {round, roundSensor}, "sensing bullet": {sensor, box}, "two sensors": {roundSensor, sensor}}
	eachCase(t, cases, func(t *testing.T, r roles) {
		each(t, []float64{3000, 60000}, func(t *testing.T, speed float64) {
			everywhere(t, topDown, func(s *scene) {
				s.fixed(r.gate, geom.R(70, -20, 74, 20))
				bullet := s.dynamic(r.bullet, square(0, 0, 2)).moving(geom.V(speed, 0))
				s.run(5)
				s.expectLog(plugin.SensorEntered, plugin.SensorExited)
				s.near("the speed in the event", s.log[0].Speed, speed)
				s.nearVec("the velocity", bullet.vel(), geom.V(speed, 0))
			})
		})
	})
}

func TestAWallShieldsTheSensorBehindIt(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.fixed(sensor, geom.R(70, -20, 74, 20))
		s.fixed(box, geom.R(66, -20, 70, 20))
		s.dynamic(form, square(0, 0, 2)).moving(geom.V(3000, 0))
		s.run(5)
		s.expectLog(plugin.ContactBegan)
	})
}

func TestSensorsFollowAPathThatTurnsWithinATick(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		s.floor()
		// It lands at x = 20 and slides on to 100; the straight line there passes 10 px above the floor at x = 50.
		bullet := s.dynamic(form, standing(0, floorY-20, 2, 2)).slippery().moving(geom.V(6000, 6000))
		crossed, missed := s.fixed(sensor, standing(50, floorY, 4, 4)), s.fixed(sensor, standing(50, floorY-9, 4, 4))
		s.run(1)
		s.nearVec("the bullet", bullet.pos(), geom.V(100, floorY-1))
		s.expectEvents(plugin.SensorEntered, bullet, crossed, 1)
		s.expectEvents(plugin.SensorEntered, bullet, missed)
	})
}

func TestAKinematicBodyTripsSensors(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		trigger := s.fixed(sensor, geom.R(21, -8, 41, 8))
		lift := s.fixed(box, square(0, 0, 16)).driven(geom.V(120, 0))
		sweeper := s.fixed(sensor, square(0, 100, 16)).driven(geom.V(120, 0))
		crate := s.dynamic(box, geom.R(21, 92, 41, 108))
		s.run(40)
		for _, pair := range [][2]body{{lift, trigger}, {sweeper, crate}} {
			s.expectEvents(plugin.SensorEntered, pair[0], pair[1], 7)
			s.expectEvents(plugin.SensorExited, pair[0], pair[1], 25)
		}
	})
}

func TestAPoolOfTilesIsEnteredOnceAndItsFloorNeverRestarts(t *testing.T) {
	const water = 7
	legend := map[rune]components.Tile{'~': components.SolidTile().AsSensor().WithValue(water)}
	everyShape(t, sideOn, func(s *scene, form shape) {
		level := s.legend(legend, 0, floorY-16, "..~~~~~~~~~~...", solid(15))
		hero := s.hero(form, 9, floorY).moving(geom.V(120, 0))
		s.run(105)
		s.expectLog(plugin.ContactBegan, plugin.SensorEntered, plugin.SensorExited)
		pool := s.expectEvents(plugin.SensorEntered, hero, level, 9)[0].B
		col, row := level.cell(pool.Col, pool.Row)
		s.expect(pool.Tile && pool.Sensor && pool.Value == water && col == 2 && row == 0, "it entered %+v", pool)
		s.expectEvents(plugin.SensorExited, hero, level, 95)
	})
}

func TestTilesWithDifferentValuesAreDifferentSurfaces(t *testing.T) {
	legend := map[rune]components.Tile{'^': components.SolidTile().WithValue(9)}
	everywhere(t, sideOn, func(s *scene) {
		level := s.legend(legend, 0, floorY, "##^^###")
		hero := s.hero(box, 9, floorY).moving(geom.V(120, 0))
		s.run(45)
		spikes := s.expectEvents(plugin.ContactBegan, hero, level, 1, 9, 25)[1]
		s.expect(spikes.B.Value == 9, "it stepped on %+v", spikes.B)
		s.expectEvents(plugin.ContactEnded, hero, level, 15, 31)
	})
}

func TestLosingABodyEndsItsContactsOnce(t *testing.T) {
	losses := map[string]func(body){
		"removed":       func(b body) { b.Remove() },
		"disabled":      func(b body) { b.with(components.Disabled) },
		"another layer": func(b body) { b.on(2, 2) },
		"no collider":   func(b body) { b.RemoveComponent(components.Collider) },
		"teleported":    func(b body) { b.teleport(geom.V(0, -900)) },
	}
	eachCase(t, losses, func(t *testing.T, lose func(body)) {
		each(t, []string{"coin", "hero"}, func(t *testing.T, lost string) {
			everywhere(t, topDown, func(s *scene) {
				coin, hero := s.fixed(sensor, square(21, 0, 8)), s.hero(box, 0, 8).moving(geom.V(120, 0))
				coinID, gone, kept := coin.id(), coin, hero
				if lost == "hero" {
					gone, kept = hero, coin
				}
				s.run(6)
				s.expectEvents(plugin.SensorEntered, hero, coin, 6)
				lose(gone)
				heir := s.fixed(sensor, square(500, 500, 8))
				s.run(1)
				s.expect(len(kept.contacts())+len(heir.contacts()) == 0, "contacts are left: %+v, %+v", kept.contacts(), heir.contacts())
				s.run(20)
				s.expectLog(plugin.SensorEntered, plugin.SensorExited)
				exit := s.expectEvents(plugin.SensorExited, hero, coin, 7)[0]
				s.expect(exit.B.ID == coinID && heir.id() != coinID, "the exit names %+v", exit.B)
			})
		})
	})
}

func TestASleeperStaysOnItsPressurePlate(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.floor()
		plate, crate := s.fixed(sensor, standing(0, floorY, 24, 2)), s.crate(0, floorY-10)
		s.run(600)
		s.expect(crate.asleep(), "the crate is awake")
		s.expect(plate.touches(crate) && crate.touches(plate), "the plate lists %+v", plate.contacts())
		s.expect(plate.contacts()[0].IsSensor() && len(s.log) == 2, "the events were %v", kinds(s.log))
		plate.Remove()
		s.run(1)
		s.expectEvents(plugin.SensorExited, crate, plate, 601)
	})
}

func TestASensorThatAppearsOverASleeperFindsIt(t *testing.T) {
	inViews(t, framedViews, sideOn, func(s *scene) {
		s.floor()
		crate := s.crate(0, floorY)
		s.run(30)
		blast := s.fixed(sensor, standing(0, floorY-4, 64, 64))
		s.run(1)
		s.expectEvents(plugin.SensorEntered, crate, blast, 31)
	})
}

func TestATeleportSkipsWhatLiesBetween(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		from, to := s.fixed(sensor, square(32, 0, 64)), s.fixed(sensor, square(2000, 0, 64))
		s.fixed(sensor, square(500, 0, 64))
		s.tiles(1000, -16, "#", "#")
		hero := s.hero(form, 32, 8).with(components.PrevPos).moving(geom.V(60, 0))
		s.run(2)
		hero.teleport(geom.V(2000, 0))
		arrival := components.Pos.GetValue(hero.Entry)
		s.expect(s.physics.Interpolate(hero.entity, 0.5) == arrival, "before the tick it is drawn on the way")
		s.run(1)
		s.nearVec("the first place that it is drawn", s.physics.Interpolate(hero.entity, 0), arrival)
		s.nearVec("PrevPos", components.PrevPos.GetValue(hero.Entry), arrival)
		s.nearVec("the velocity", hero.vel(), geom.V(60, 0))
		s.expectLog(plugin.SensorEntered, plugin.SensorExited, plugin.SensorEntered)
		s.expectEvents(plugin.SensorExited, hero, from, 3)
		s.expectEvents(plugin.SensorEntered, hero, to, 3)
	})
}

func TestABodyMovedBeforeItsFirstTickRaisesNothing(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		s.fixed(sensor, square(0, 0, 64))
		s.run(1)
		newcomer := s.dynamic(box, square(0, 0, 8))
		s.physics.Sync()
		newcomer.teleport(geom.V(300, 0))
		s.run(2)
		s.expectLog()
	})
}

func TestAnImpactReportsItsPiecesPointNormalAndSpeed(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		wall := s.tiles(100, 0, "#", "#", "#")
		ball := s.dynamic(form, square(1, 24, 8)).slippery().moving(geom.V(600, 0))
		s.run(10)
		hit := s.expectEvents(plugin.ContactBegan, ball, wall, 10)[0]
		s.nearVec("the point", hit.Point, geom.V(100, 24))
		s.nearVec("the normal", hit.Normal, left)
		s.near("the speed", hit.Speed, 600)
		s.expect(hit.A == plugin.Piece{Entity: ball.entity, ID: ball.id()}, "A is %+v", hit.A)
		s.expect(hit.B == plugin.Piece{Entity: wall.entity, ID: wall.id(), Tile: true, Row: 1}, "B is %+v", hit.B)
		s.nearVec("the normal for the wall", s.events(plugin.ContactBegan, wall, ball)[0].Normal, right)

		ball.moving(geom.V(-60, 0))
		s.run(1)
		s.expectEvents(plugin.ContactEnded, ball, wall, 11)
	})
}

func TestEachBounceBeginsAndEndsAContact(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		court := s.tiles(-16, -16, room(6, 3)...)
		ball := s.dynamic(form, square(31, 8, 8)).elastic().moving(geom.V(600, 0))
		s.run(20)
		for _, hit := range s.expectEvents(plugin.ContactBegan, ball, court, 3, 9, 15) {
			s.near("the speed", hit.Speed, 600)
		}
		s.expect(len(s.events(plugin.ContactEnded, ball, court)) == 3, "the events were %v", kinds(s.log))
	})
}

func TestEndsComeBeforeBeginningsAndBriefContactsEndLast(t *testing.T) {
	s := newScene(t, topDown)
	s.fixed(sensor, square(100, 0, 8))
	s.fixed(sensor, square(50, 0, 8))
	s.fixed(sensor, square(0, 0, 8))
	runner := s.dynamic(box, square(0, 0, 2))
	s.run(1)
	s.log = nil
	runner.moving(geom.V(6000, 0))
	s.run(1)
	s.expectLog(plugin.SensorExited, plugin.SensorEntered, plugin.SensorEntered, plugin.SensorExited)
	for i, id := range map[int]components.ID{0: 3, 3: 2} {
		e, _ := s.log[i].For(runner.entity)
		s.expect(e.B.ID == id, "event %d is with body %d, want %d", i, e.B.ID, id)
	}
}

func TestAnEventIsNotForABystander(t *testing.T) {
	e := plugin.Event{Kind: plugin.LeftBounds, A: plugin.Piece{Entity: 5}}
	for _, entity := range []donburi.Entity{6, donburi.Null} {
		if _, ok := e.For(entity); ok {
			t.Errorf("the event is for entity %v", entity)
		}
	}
}

func TestAContactGivesTheOtherSurface(t *testing.T) {
	s := newScene(t, sideOn)
	belt := s.fixed(box, geom.R(-99, floorY, 99, 170)).driven(geom.V(10, 0)).madeOf(components.Stone()).oneWay(components.Up)
	set(belt, components.SurfaceVel, geom.V(30, 0))
	crate := s.crate(0, floorY)
	s.run(30)
	want := plugin.Contact{
		Own: plugin.Piece{Entity: crate.entity, ID: 2}, Other: plugin.Piece{Entity: belt.entity, ID: 1},
		Point: geom.V(crate.pos().X, floorY), Normal: up, Vel: geom.V(40, 0), Material: components.Stone(), OneWay: true,
		Impulse: 15, PointCount: 2,
	}
	for i, x := range []float64{-8, 8} {
		want.Points[i] = plugin.ContactPoint{Pos: want.Point.Add(geom.V(x, 0)), Vel: want.Vel, OwnVel: crate.vel()}
	}
	s.expect(slices.Equal(crate.contacts(), []plugin.Contact{want}), "the contacts are %+v, want %+v", crate.contacts(), want)
	s.expect(belt.pushed(down), "the belt's contacts are %+v", belt.contacts())
}

func TestHandlersMayCreateAndRemoveEntities(t *testing.T) {
	listeners := map[string]func(*scene, func(plugin.Event)){
		"a system": func(s *scene, handle func(plugin.Event)) {
			s.physics.AddSystem(plugin.AfterPhysics, "Handle", func(*ecs.ECS) {
				for _, e := range s.physics.Events() {
					handle(e)
				}
			})
		},
		"a subscriber": func(s *scene, handle func(plugin.Event)) {
			plugin.DonburiEvents.Subscribe(s.world, func(_ donburi.World, e plugin.Event) { handle(e) })
		},
	}
	eachCase(t, listeners, func(t *testing.T, listen func(*scene, func(plugin.Event))) {
		s := newScene(t, plugin.Config{Gravity: sideOn.Gravity, PublishEvents: true})
		floor := s.floor()
		for i := range 10 {
			s.crate(20*float64(i), floorY-5)
		}
		var heard []plugin.EventKind
		landings := 0
		listen(s, func(e plugin.Event) {
			heard = append(heard, e.Kind)
			if e, ok := e.For(floor.entity); ok && e.Kind == plugin.ContactBegan {
				landings++
				s.world.Remove(e.B.Entity)
				s.crate(e.Point.X, floorY-5)
			}
		})
		s.run(61)
		s.expect(landings == 100, "there were %d landings", landings)
		s.expectLog(heard...)
		s.expect(len(heard) == 200 && len(floor.contacts()) == 0, "%d events were heard", len(heard))
	})
}

func TestDonburiEventsAreOptIn(t *testing.T) {
	s := newScene(t, sideOn)
	plugin.DonburiEvents.Subscribe(s.world, func(donburi.World, plugin.Event) { t.Error("an event was published") })
	s.floor()
	s.crate(0, floorY)
	s.run(2)
	plugin.DonburiEvents.ProcessEvents(s.world)
	s.expectLog(plugin.ContactBegan)
}

func TestASensorSeesEveryBodyThatCanMove(t *testing.T) {
	eachCase(t, map[string]func(body) body{
		"dynamic":        func(b body) body { return b.moving(zero) },
		"idle kinematic": func(b body) body { return b.driven(zero) },
	}, func(t *testing.T, kind func(body) body) {
		s := newScene(t, topDown)
		trigger, visitor := s.fixed(sensor, square(100, 0, 32)), kind(s.spawn(box, square(0, 0, 8)))
		s.fixed(box, square(0, 0, 4)).on(1, 1) // two static bodies never meet
		visitor.on(2, components.AllLayers)
		s.run(10)
		trigger.teleport(zero)
		s.run(10)
		trigger.teleport(geom.V(100, 0))
		s.run(10)
		s.expectLog(plugin.SensorEntered, plugin.SensorExited)
		s.expectEvents(plugin.SensorEntered, trigger, visitor, 11)
	})
}

func TestContactsStayPairedWhenABodyChangesKind(t *testing.T) {
	s := newScene(t, sideOn)
	floor, plate, crate := s.floor(), s.fixed(sensor, standing(0, floorY, 24, 2)), s.crate(0, floorY)
	for _, change := range []func(){
		func() { crate.with(components.Kinematic) },
		func() { crate.RemoveComponent(components.Kinematic) },
		func() { crate.RemoveComponent(components.Vel) },
		func() { floor.driven(zero); plate.driven(zero) },
		func() { crate.moving(zero) },
		func() { plate.shaped(box(24, 2)) },
		func() { crate.shaped(sensor(16, 16)) },
		func() { crate.Remove() },
	} {
		s.run(10)
		change()
	}
	s.run(1)
	for key, count := range s.open {
		s.expect(count == 0, "%+v never ended, in %v", key, kinds(s.log))
	}
}

func TestSyncingInAHandlerLosesNoEvent(t *testing.T) {
	s := newScene(t, sideOn)
	floor, crate := s.floor(), s.crate(0, floorY)
	s.physics.AddSystem(plugin.Sense, "Replace", func(*ecs.ECS) {
		if s.tick() == 1 {
			crate.Remove()
			s.crate(50, 0)
			s.physics.Sync()
		}
	})
	s.run(3)
	s.expectEvents(plugin.ContactBegan, crate, floor, 1)
	s.expectEvents(plugin.ContactEnded, crate, floor, 2)
}
