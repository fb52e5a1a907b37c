package plugin_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// openViews are those that put no frame of their own round the scene.
var openViews = append(stillViews[:len(stillViews):len(stillViews)], allViews[len(allViews)-1])

// inSpace runs a test with no gravity but that of its ships.
func inSpace(t *testing.T, test func(*scene)) {
	t.Helper()
	inViews(t, openViews, topDown, test)
}

// hulk adds a dynamic tilemap of mass 100, with its top-left corner at (x, y).
func (s *scene) hulk(x, y float64, rows ...string) body {
	return s.tilemap(nil, x, y, rows...).moving(zero).weighing(100)
}

// ship adds a closed room of 20 by 8 tiles with gravity inside. Its deck is 112 px below y.
func (s *scene) ship(x, y float64) body { return s.hulk(x, y, room(20, 8)...).framed(sideOn.Gravity) }

func (b body) framed(gravity geom.Vec2) body {
	set(b, components.Frame, components.FrameData{Area: components.Tilemap.Get(b.Entry).Bounds(), Gravity: gravity.Mul(b.s.scale)})
	return b
}

func (b body) hulled() body { return b.shaped(b.s.part(box, geom.Rect{Max: b.size}).AsHull()) }

func (b body) offset(from body) geom.Vec2 { return b.pos().Sub(from.pos()) }

func momentum(bodies ...body) (total geom.Vec2) {
	for _, b := range bodies {
		total = total.Add(b.vel().Scale(components.Mass.GetValue(b.Entry)))
	}
	return total
}

// bothSkins makes a ship meet others tile against tile, or by a hull.
var bothSkins = map[string]func(body) body{"tiles": func(b body) body { return b }, "hull": body.hulled}

func TestAPathInAMovingShipMatchesThatInAParkedOne(t *testing.T) {
	play := func(s *scene, ship body, form shape, vel geom.Vec2) (path []geom.Vec2) {
		ship.moving(vel)
		hero := s.hero(form, 200, 112).moving(vel)
		for tick := range 120 {
			if hero.walk(vel.X + 120); tick == 60 {
				hero.jump(300 - vel.Y)
			}
			s.run(1)
			path = append(path, hero.offset(ship))
		}
		return path
	}
	eachCase(t, map[string]func(*scene) body{
		"kinematic":       func(s *scene) body { return s.tiles(0, 0, room(20, 8)...).driven(zero) },
		"kinematic frame": func(s *scene) body { return s.ship(0, 0).driven(zero) },
	}, func(t *testing.T, build func(*scene) body) {
		each(t, []geom.Vec2{geom.V(0, -120), geom.V(600, 0), geom.V(3000, -3000)}, func(t *testing.T, vel geom.Vec2) {
			eachCase(t, bothShapes, func(t *testing.T, form shape) {
				parked := newScene(t, sideOn)
				want := play(parked, build(parked), form, zero)
				parked.nearVec("the peak", want[79], geom.V(298, 104-rise(300, 20)))
				inViews(t, openViews, sideOn, func(s *scene) {
					for i, got := range play(s, build(s), form, vel) {
						s.nearVec("a point of the path", got, want[i])
					}
				})
			})
		})
	})
}

func TestAnIdlerKeepsItsPlaceOnATopDownDeck(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.hulk(0, 0, room(20, 8)...).framed(zero).driven(zero)
		hero := s.hero(round, 100, 72)
		set(hero, components.Drag, 5)
		s.run(1)
		for _, vel := range []geom.Vec2{geom.V(100, 40), geom.V(-3000, 0), zero} {
			ship.moving(vel)
			s.run(300, func() { s.nearVec("the offset", hero.offset(ship), geom.V(100, 64)) })
		}
	})
}

func TestCrossingBetweenShipsKeepsWorldVelocity(t *testing.T) {
	eachCase(t, map[string]func(body) body{
		"dynamic":   func(b body) body { return b },
		"kinematic": func(b body) body { return b.driven(zero) },
	}, func(t *testing.T, kind func(body) body) {
		inSpace(t, func(s *scene) {
			first := kind(s.hulk(0, 0, "########", "#......#", "#......#").framed(zero)).moving(geom.V(300, 0))
			second := kind(s.hulk(0, 80, "#......#", "#......#", "#......#", "########").framed(zero)).moving(geom.V(280, 0))
			crate := s.crate(40, 40).moving(geom.V(300, 60))
			for _, leg := range []body{first, {}, second} {
				s.run(12, func() {
					s.nearVec("the velocity", crate.vel(), geom.V(300, 60))
					s.nearVec("the position", crate.pos(), geom.V(40, 32).Add(geom.V(5, 1).Scale(float64(s.tick()))))
				})
				s.expect(crate.state().Frame == leg.entity, "it is in frame %v, want %v", crate.state().Frame, leg.entity)
				s.run(12)
			}
			s.nearVec("the second ship's velocity", second.vel(), geom.V(280, 0))
		})
	})
}

func TestCargoSharesItsShipsThrust(t *testing.T) {
	engines := map[string]func(ship body){
		"force":    func(ship body) { ship.force(geom.V(2e5, -3e5)) },
		"impulses": func(ship body) { ship.impulse(geom.V(-5000, 5000)) },
		"velocity": func(ship body) { ship.moving(ship.vel().Add(geom.V(40, 40))) },
		"steps":    func(ship body) { ship.displace(geom.V(7, -3)) },
		"drag":     func(ship body) { set(ship, components.Drag, 3); ship.force(geom.V(2e5, 0)) },
		"capped":   func(ship body) { set(ship, components.MaxSpeed, 2500); ship.force(geom.V(2e6, 0)) },
	}
	eachCase(t, engines, func(t *testing.T, fire func(body)) {
		inSpace(t, func(s *scene) {
			ship := s.ship(0, 0)
			hero, crate := s.hero(box, 100, 112), s.crate(200, 112)
			s.run(1)
			hero.impulse(geom.V(0, -300*0.75))
			for tick := 1; tick <= 60; tick++ {
				fire(ship)
				s.run(1)
				s.nearVec("the crate's offset", crate.offset(ship), geom.V(200, 104))
				s.nearVec("the hero's offset", hero.offset(ship), geom.V(100, 104-max(rise(300, tick), 0)))
			}
			s.expect(ship.pos().Len() > 50, "the ship is only at %v", ship.pos())
		})
	})
}

func TestThrustMovesAShipAndItsLoadTogether(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.ship(0, 0)
		s.crate(200, 112).weighing(100)
		ship.force(geom.V(20000, 0))
		s.run(60)
		s.nearVec("the velocity", ship.vel(), geom.V(100, 0))
	})
}

func TestCargoKeepsItsMomentumWhenItsShipHitsARock(t *testing.T) {
	eachCase(t, bothSkins, func(t *testing.T, skin func(body) body) {
		each(t, []float64{300, 30000}, func(t *testing.T, speed float64) {
			inSpace(t, func(s *scene) {
				s.tiles(352, 32, "##", "##")
				ship := skin(s.ship(0, 0)).moving(geom.V(speed, 0))
				puck := s.hero(box, 100, 112).moving(geom.V(speed, 0))
				s.run(80, func() {
					if puck.offset(ship).X < 298-tolerance {
						s.nearVec("the sliding puck's velocity", puck.vel(), geom.V(speed, 0))
					}
					s.expect(puck.offset(ship).X <= 298+tolerance, "the puck is at %v", puck.offset(ship))
				})
				s.nearVec("the ship", ship.pos(), geom.V(32, 0))
				s.nearVec("the puck's last offset", puck.offset(ship), geom.V(298, 104))
				s.nearVec("the ship's velocity", ship.vel(), zero)
			})
		})
	})
}

func TestSleepingCargoIsThrownByACrash(t *testing.T) {
	inSpace(t, func(s *scene) {
		s.tiles(622, 32, "##", "##")
		ship, crate := s.ship(0, 0).moving(geom.V(300, 0)), s.crate(100, 112).moving(geom.V(300, 0))
		s.run(50)
		s.expectAsleep(crate)
		s.run(70)
		s.within("the slide", crate.offset(ship).X-100, 300*300/(2*450.0), 6)
	})
}

func TestAnIdleCrewAndItsGravityDoNotPropelAShip(t *testing.T) {
	each(t, []bool{false, true}, func(t *testing.T, noSleep bool) {
		inViews(t, openViews, plugin.Config{NoSleep: noSleep}, func(s *scene) {
			ship := s.ship(0, 0)
			for _, feet := range []float64{112, 96, 80} {
				s.crate(100, feet).weighing(50)
			}
			s.run(600)
			s.nearVec("the ship", ship.pos(), zero)
			s.nearVec("its velocity", ship.vel(), zero)
		})
	})
}

func TestWalkingAndJumpingLeaveAShipNoLastingDrift(t *testing.T) {
	eachCase(t, map[string]func(hero, ship body){
		"by velocity": func(hero, ship body) { hero.moving(ship.vel().Add(geom.V(120, -300))) },
		"by impulses": func(hero, ship body) { hero.impulse(geom.V(1200, -3000)); ship.impulse(geom.V(-1200, 3000)) },
	}, func(t *testing.T, leap func(hero, ship body)) {
		inSpace(t, func(s *scene) {
			ship, hero := s.ship(0, 0), s.crate(40, 112).weighing(10)
			s.run(1)
			for range 4 {
				leap(hero, ship)
				s.run(90)
			}
			s.expect(hero.offset(ship).X > 200, "the hero is only at %v", hero.offset(ship))
			s.nearVec("the ship's velocity", ship.vel(), zero)
		})
	})
}

func TestCargoSleepsInACruisingShipAndTravelsWithIt(t *testing.T) {
	inSpace(t, func(s *scene) {
		vel := geom.V(3000, -1000)
		ship, crate := s.ship(0, 0).moving(vel), s.crate(100, 100).with(components.Aabb).moving(vel)
		s.run(30)
		s.run(300, func() {
			s.expectAsleep(crate)
			s.nearVec("the offset", crate.offset(ship), geom.V(100, 104))
			s.nearVec("the velocity", crate.vel(), ship.vel())
		})
		hits := s.physics.AtPoint(nil, components.Aabb.Get(crate.Entry).Center(), plugin.Filter{})
		s.expect(len(hits) == 1 && hits[0].Entity == crate.entity, "a query at its bounds finds %+v", hits)

		ship.setTile(5, 7, components.Tile{})
		ship.setTile(6, 7, components.Tile{})
		s.run(1)
		s.expect(crate.offset(ship).Y > 104.2, "with no deck it is at %v", crate.offset(ship))
	})
}

func TestAFrameReplacesTheWorldsGravity(t *testing.T) {
	everywhere(t, sideOn, func(s *scene) {
		zone(s, square(0, 0, 1000), geom.V(-60, 0), 0)
		inside, outside := s.crate(0, 0), s.crate(600, 0)
		s.run(60)
		s.nearVec("the velocity inside", inside.vel(), geom.V(-60, 0))
		s.nearVec("the velocity outside", outside.vel(), geom.V(0, 900))
	})
}

// zone adds a square frame that has no shape.
func zone(s *scene, area geom.Rect, gravity geom.Vec2, priority int64) body {
	entry := components.Create(s.world, components.Pos, components.Frame)
	b := body{s: s, Entry: entry, entity: entry.Entity()}
	b.teleport(area.Center())
	set(b, components.Frame, components.FrameData{
		Area: geom.Rect{}.Grow(area.Size().X / 2 * s.zoom()), Gravity: gravity.Mul(s.scale), Priority: priority,
	})
	return b.asScenery()
}

func TestOverlappingFramesGoByPriorityThenAreaThenAge(t *testing.T) {
	s := newScene(t, topDown)
	large := zone(s, square(0, 0, 300), zero, 0)
	older, newer := zone(s, square(0, 0, 100), zero, 0), zone(s, square(1, 0, 100), zero, 0)
	urgent := zone(s, square(0, 0, 900), zero, 1)
	crate := s.crate(0, 0)
	for _, winner := range []body{urgent, older, newer, large} {
		s.run(10)
		s.expect(crate.state().Frame == winner.entity, "it is in frame %v, want %v", crate.state().Frame, winner.entity)
		winner.Remove()
	}
}

func TestChangingAFramesGravityWakesItsSleepers(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship, crate := s.ship(0, 0), s.crate(100, 112)
		s.run(30)
		ship.framed(geom.V(0, -900))
		s.run(60)
		s.nearVec("the offset", crate.offset(ship), geom.V(100, 24))
	})
}

func TestABodyDescribesItsFrame(t *testing.T) {
	s := newScene(t, topDown)
	ship, crate := s.ship(0, 0).driven(geom.V(60, 0)), s.crate(100, 112).moving(geom.V(60, 0))
	s.run(10)
	want := plugin.Body{
		Pos: geom.V(110, 104), Vel: geom.V(60, 0), Bounds: square(110, 104, 16), Mass: 1, Gravity: sideOn.Gravity,
		Frame: ship.entity, FrameVel: geom.V(60, 0), Carrier: ship.entity, Dynamic: true, Asleep: true, LocalPos: geom.V(100, 104),
		CenterOfMass: geom.V(110, 104),
	}
	s.expect(crate.state() == want, "it is %+v, want %+v", crate.state(), want)
}

func TestCollidingShipsKeepTheirTotalMomentum(t *testing.T) {
	eachCase(t, bothSkins, func(t *testing.T, skin func(body) body) {
		each(t, []float64{0, 0.6}, func(t *testing.T, bounce float64) {
			each(t, []float64{200, 6000}, func(t *testing.T, speed float64) {
				inSpace(t, func(s *scene) {
					vel := geom.V(speed, speed/10)
					rammer := skin(s.ship(0, 0)).moving(vel).madeOf(components.MaterialData{Friction: 0.5, Restitution: bounce})
					victim := skin(s.ship(350, 40)).weighing(250)
					all := []body{rammer, victim, s.crate(100, 112).weighing(20).moving(vel), s.crate(500, 152).weighing(30)}
					want := momentum(all...)
					s.run(180, func() {
						s.within("the error in momentum", momentum(all...).Sub(want).Len(), 0, want.Len()/1000)
						s.expect(victim.offset(rammer).X >= 320-tolerance, "the ships overlap at %v", victim.offset(rammer))
					})
					s.expect(victim.vel().X > speed/4, "the victim moves at only %v", victim.vel())
				})
			})
		})
	})
}

func TestAShipDrivenIntoAnInnerCornerNeverJumps(t *testing.T) {
	rock := append(repeat("..................##", 12), solid(20), solid(20))
	asteroids := map[string]func(*scene) body{
		"static":  func(s *scene) body { return s.tiles(0, 0, rock...) },
		"dynamic": func(s *scene) body { return s.hulk(0, 0, rock...).weighing(1e4) },
	}
	eachCase(t, asteroids, func(t *testing.T, build func(*scene) body) {
		eachCase(t, bothSkins, func(t *testing.T, skin func(body) body) {
			each(t, []float64{3e4, 3e6}, func(t *testing.T, thrust float64) {
				inSpace(t, func(s *scene) {
					asteroid, ship := build(s), skin(s.hulk(101, 70, room(6, 4)...).framed(sideOn.Gravity)).slippery()
					crate := s.crate(140, 118)
					ship.force(geom.V(thrust, 0.8*thrust))
					last := ship.offset(asteroid)
					s.run(180, func() {
						now := ship.offset(asteroid)
						s.expect(geom.R(last.X, last.Y, 192, 128).Grow(tolerance).Contains(now), "it went from %v to %v", last, now)
						s.expect(geom.R(24, 24, 72, 40).Grow(tolerance).Contains(crate.offset(ship)), "its cargo is at %v", crate.offset(ship))
						last = now
					})
					s.nearVec("the ship's offset", last, geom.V(192, 128))
				})
			})
		})
	})
}

func TestAHullStandsInForTilesOnlyAgainstOtherTilemaps(t *testing.T) {
	type outcome struct {
		skin func(body) body
		x    float64
	}
	eachCase(t, map[string]outcome{"tiles": {bothSkins["tiles"], 84}, "hull": {body.hulled, 52}}, func(t *testing.T, want outcome) {
		inSpace(t, func(s *scene) {
			s.tiles(100, 16, "####")
			ship := want.skin(s.hulk(0, 0, "###", "#..", "###")).moving(geom.V(120, 0))
			s.run(60)
			s.nearVec("the ship", ship.pos(), geom.V(want.x, 0))
		})
	})
	inSpace(t, func(s *scene) {
		ship := s.hulk(0, 0, "###", "#..", "###").hulled()
		visitor := s.dynamic(round, square(100, 24, 8)).moving(geom.V(-300, 0))
		s.run(30)
		s.nearVec("the visitor's offset", visitor.offset(ship), geom.V(20, 24))
	})
}

func TestAShipLandsOnALevelAndSleeps(t *testing.T) {
	eachCase(t, bothSkins, func(t *testing.T, skin func(body) body) {
		inViews(t, stillViews, sideOn, func(s *scene) {
			s.tiles(-32, 300, solid(40))
			ship, crate := skin(s.ship(0, 0)).moving(geom.V(60, 0)), s.crate(100, 112).moving(geom.V(60, 0))
			s.run(120, func() { s.near("the crate's height", crate.offset(ship).Y, 104) })
			s.near("the ship's y", ship.pos().Y, 172)
			s.expectAsleep(ship, crate)
		})
	})
}

func TestABulletFromOutsideStopsAtAShipsWall(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.ship(0, 0).moving(geom.V(-3000, 0))
		bullet := s.dynamic(round, square(-700, 48, 2)).weighing(1).moving(geom.V(60000, 0))
		s.run(3)
		s.nearVec("the bullet's offset", bullet.offset(ship), geom.V(-1, 48))
		s.near("the ship's speed", ship.vel().X, (60000-300000)/101.0)
	})
}

func TestDockedShipsActAsOneUntilTheyUndock(t *testing.T) {
	inSpace(t, func(s *scene) {
		tug := s.hulk(0, 0, "####", "#...", "####").framed(sideOn.Gravity).moving(geom.V(0, 90))
		barge := s.hulk(64, 0, "####", "...#", "####").framed(sideOn.Gravity).weighing(199.25)
		hero := s.hero(box, 100, 32)
		dock := weld(tug, barge)
		s.run(1)
		s.nearVec("the docked velocity", barge.vel(), geom.V(0, 30))

		tug.force(geom.V(30000, 0))
		s.run(30)
		s.nearVec("the towed velocity", barge.vel(), geom.V(50, 30))
		s.nearVec("the idle hero's offset", hero.offset(tug), geom.V(100, 24))
		for range 30 {
			hero.displace(geom.V(-2, 0))
			s.run(1)
			s.nearVec("the barge's offset", barge.offset(tug), geom.V(64, 0))
		}
		s.nearVec("the hero's offset after crossing", hero.offset(tug), geom.V(40, 24))

		dock.Remove()
		tug.force(geom.V(-30000, 0))
		s.run(30)
		s.nearVec("the undocked velocity", barge.vel(), geom.V(100, 30))
		s.nearVec("the hero's last offset", hero.offset(tug), geom.V(40, 24))
	})
}

func TestDockedShipsAreStoppedByWhatEitherHits(t *testing.T) {
	inSpace(t, func(s *scene) {
		s.tiles(700, 32, "#")
		tug, barge := s.ship(0, 0).moving(geom.V(6000, 0)), s.ship(320, 0).moving(geom.V(6000, 0))
		weld(tug, barge)
		s.run(5)
		s.nearVec("the tug", tug.pos(), geom.V(60, 0))
		s.nearVec("the barge", barge.pos(), geom.V(380, 0))
	})
}

func TestAMountFollowsItsShip(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship := s.ship(0, 0)
		terminal, lift := s.spawn(sensor, standing(50, 112, 16, 16)), s.spawn(box, standing(200, 112, 32, 4))
		set(terminal, components.Mount, ship.id())
		set(lift, components.Mount, ship.id())
		operator, rider := s.hero(box, 50, 112), s.hero(box, 200, 108)
		ship.force(geom.V(1e5, 5e4))
		s.run(10)
		lift.moving(geom.V(30, -60))
		s.run(60)
		s.nearVec("the terminal's offset", terminal.offset(ship), geom.V(50, 104))
		s.nearVec("the lift's offset", lift.offset(ship), geom.V(230, 50))
		s.nearVec("the rider's offset", rider.offset(lift), geom.V(0, -10))
		s.expectEvents(plugin.SensorEntered, operator, terminal, 1)
		s.expectEvents(plugin.SensorExited, operator, terminal)
	})
}

func TestAMountWithNoCarrierStaysWhereItIs(t *testing.T) {
	s := newScene(t, topDown)
	ship, lamp := s.ship(0, 0).moving(geom.V(60, 0)), components.Create(s.world, components.Pos, components.Mount)
	components.Mount.SetValue(lamp, ship.id())
	s.run(10)
	ship.Remove()
	s.run(10)
	s.nearVec("the lamp", components.Pos.GetValue(lamp), geom.V(10, 0))
}

func TestTheCrewDriftsOnWhenItsShipIsRemoved(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship, crate := s.ship(0, 0).moving(geom.V(60, 0)), s.crate(100, 112).moving(geom.V(60, 0))
		s.run(30)
		ship.Remove()
		s.run(30)
		s.nearVec("the crate", crate.pos(), geom.V(160, 104))
	})
}

func TestATeleportedShipTakesItsMountsAndPassengers(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship, crate, terminal := s.ship(0, 0), s.crate(100, 112), s.spawn(sensor, standing(50, 112, 16, 16))
		set(terminal, components.Mount, ship.id())
		s.run(10)
		ship.teleport(geom.V(5000, 0))
		s.run(1)
		s.nearVec("the terminal's offset", terminal.offset(ship), geom.V(50, 104))
		s.nearVec("the crate's offset", crate.offset(ship), geom.V(100, 104))
	})
}

func TestEveryKindOfTileWorksInAShipUnderThrust(t *testing.T) {
	legend := map[rune]components.Tile{'~': components.SolidTile().AsSensor(), '_': slopeTiles['_']}
	play := func(s *scene, form shape, thrust geom.Vec2) (path []geom.Vec2) {
		ship := s.tilemap(legend, 0, 0,
			`##############`,
			`#............#`,
			`#==..........#`,
			`#............#`,
			`#.../#\.~~._.#`,
			`##############`).moving(zero).framed(sideOn.Gravity)
		ship.force(thrust)
		hero := s.hero(form, 30, 32).madeOf(components.MaterialData{Friction: 3})
		s.run(10)
		s.physics.DropThrough(hero.entity)
		s.run(150, func() {
			hero.displace(geom.V(float64(2*min(s.tick()/30, 1)), 0))
			path = append(path, hero.offset(ship))
		})
		return path
	}
	eachCase(t, bothShapes, func(t *testing.T, form shape) {
		parked, flying := newScene(t, topDown), newScene(t, topDown)
		want := play(parked, form, zero)
		for i, got := range play(flying, form, geom.V(9e4, -5e4)) {
			flying.nearVec("a point of the path", got, want[i])
		}
		flying.expectLog(kinds(parked.log)...)
		flying.expect(want[len(want)-1].X > 140, "the hero got only to %v", want[len(want)-1])
	})
}

func TestATilemapWithNoFrameIsABoxOfLooseCargo(t *testing.T) {
	inViews(t, allViews, sideOn, func(s *scene) {
		s.floor()
		cart := s.hulk(0, floorY-48, "#....#", "#....#", "######").weighing(3).slippery()
		crates := []body{s.crate(48, floorY-40), s.crate(48, floorY-60)}
		s.run(30)
		cart.impulse(geom.V(500, 0))
		s.run(120)
		s.nearVec("the momentum", momentum(append(crates, cart)...), geom.V(500, 0))
		s.near("the lower crate's feet", crates[0].feet(), floorY-16)
		s.near("the cart's y", cart.pos().Y, floorY-48)
	})
}

func TestALightShipBearsHeavyCargo(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship, anvil := s.ship(0, 0).weighing(1), s.crate(100, 60).weighing(1000).moving(geom.V(200, 0))
		s.run(180, func() {
			s.within("the error in momentum", momentum(ship, anvil).Sub(geom.V(2e5, 0)).Len(), 0, 200)
			s.expect(geom.R(24, 24, 296, 104).Grow(tolerance).Contains(anvil.offset(ship)), "the cargo is at %v", anvil.offset(ship))
		})
		s.near("the cargo's height", anvil.offset(ship).Y, 104)
		s.nearVec("the cargo's velocity", anvil.vel(), ship.vel())
	})
}

func TestABodyRidesOnTheRoofOfAShip(t *testing.T) {
	inViews(t, openViews, sideOn, func(s *scene) {
		s.fixed(box, geom.R(-100, 128, 2000, 144))
		ship, crate := s.ship(0, 0).madeOf(components.Wood()), s.crate(100, -20)
		s.run(30)
		ship.force(geom.V(101*(450+60), 0))
		s.run(60)
		s.within("the ship's speed", ship.vel().X, 60, 1)
		s.within("the crate's slip", crate.offset(ship).Sub(geom.V(100, -8)).Len(), 0, 0.1)
	})
}

func TestAShuttleParksInAHangarOnceItGivesUpItsFrame(t *testing.T) {
	inSpace(t, func(s *scene) {
		carrier := s.ship(0, 0).weighing(1000)
		shuttle, pilot := s.hulk(100, 40, room(4, 3)...).framed(sideOn.Gravity), s.hero(box, 132, 72)
		s.run(10)
		s.expect(pilot.state().Frame == shuttle.entity && shuttle.state().Frame == donburi.Null, "the shuttle is %+v", shuttle.state())

		shuttle.RemoveComponent(components.Frame)
		carrier.force(geom.V(2e5, -1e5))
		s.run(120)
		s.nearVec("the shuttle's offset", shuttle.offset(carrier), geom.V(100, 64))
		s.nearVec("the pilot's offset", pilot.offset(shuttle), geom.V(32, 24))
	})
}

func TestATetherTowsAnAstronaut(t *testing.T) {
	inSpace(t, func(s *scene) {
		ship, astronaut := s.ship(0, 0), s.crate(-20, 8).weighing(25)
		crate := s.crate(100, 112).weighing(25)
		join(ship, astronaut, allJoints["rope"])
		ship.force(geom.V(15000, 0))
		s.run(240)
		s.nearVec("the astronaut's offset", astronaut.offset(ship), geom.V(-50, 0))
		s.nearVec("the momentum", momentum(ship, astronaut, crate), geom.V(60000, 0))
		s.nearVec("the astronaut's velocity", astronaut.vel(), geom.V(400, 0))
	})
}

func TestALampHangsStillInAShipUnderThrust(t *testing.T) {
	eachCase(t, allJoints, func(t *testing.T, joint components.JointData) {
		inSpace(t, func(s *scene) {
			ship, lamp := s.ship(0, 0), s.dynamic(round, square(100, 66, 16))
			joint.AnchorA = geom.V(100, 16)
			join(ship, lamp, joint)
			ship.force(geom.V(10100, 0))
			s.run(120)
			s.nearVec("the lamp's offset", lamp.offset(ship), geom.V(100, 66))
			s.nearVec("the ship's velocity", ship.vel(), geom.V(200, 0))
		})
	})
}

func TestACrashBreaksADock(t *testing.T) {
	inSpace(t, func(s *scene) {
		s.tiles(400, 32, "#")
		lead, trailer := s.ship(0, 0).moving(geom.V(600, 0)), s.ship(0, 128).moving(geom.V(600, 0))
		join(lead, trailer, components.JointData{Kind: components.FixedJoint, BreakForce: 1e5})
		s.run(20)
		s.expectEvents(plugin.JointBroke, lead, trailer, 8)
		s.nearVec("the lead", lead.pos(), geom.V(80, 0))
	})
}

func TestAShipDoesNotCrushACrateIntoTheLevel(t *testing.T) {
	inSpace(t, func(s *scene) {
		s.tiles(400, 0, repeat("#", 8)...)
		ship, crate := s.ship(0, 0).weighing(1e4), s.crate(350, 70)
		ship.force(geom.V(1e8, 0))
		s.run(60, func() { s.expect(crate.pos().X <= 392+tolerance, "the crate is at %v", crate.pos()) })
		s.nearVec("the ship", ship.pos(), geom.V(64, 0))
	})
}
