package plugin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// slope returns the triangle that fills the scene's corner in the direction (x, y).
func (s *scene) slope(x, y float64) shape {
	corner := map[[2]bool]components.Corner{
		{false, false}: components.TopLeft, {true, false}: components.TopRight,
		{false, true}: components.BottomLeft, {true, true}: components.BottomRight,
	}[[2]bool{x*s.scale.X > 0, y*s.scale.Y > 0}]
	return func(width, height float64) components.ColliderData { return components.Slope(width, height, corner) }
}

// part returns a shape for a compound, with its bounds measured from the body's origin.
func (s *scene) part(form shape, bounds geom.Rect) components.ColliderData {
	size := bounds.Size().Scale(s.zoom())
	return form(size.X, size.Y).Moved(bounds.Center().Mul(s.scale))
}

func (b body) shaped(parts ...components.ColliderData) body {
	set(b, components.Collider, components.Compound(parts...))
	return b
}

var slopeTiles = map[rune]components.Tile{
	'a': components.SlopeTile(components.BottomRight, 0, 0.5),
	'b': components.SlopeTile(components.BottomRight, 0.5, 1),
	'_': components.BoxTile(geom.R(0, 0.5, 1, 1)),
	'|': components.BoxTile(geom.R(0.75, 0, 1, 1)),
}

func TestEveryPairOfShapesCollides(t *testing.T) {
	type figure struct {
		form          func(*scene) shape
		width, height float64
	}
	always := func(form shape) func(*scene) shape { return func(*scene) shape { return form } }
	figures := map[string]figure{
		"box":             {always(box), 16, 16},
		"circle":          {always(round), 16, 16},
		"upright capsule": {always(round), 8, 24},
		"level capsule":   {always(round), 24, 8},
		"rounded box":     {always(func(w, h float64) components.ColliderData { return components.RoundedBox(w, h, w/4) }), 16, 16},
	}
	eachCase(t, figures, func(t *testing.T, a figure) {
		eachCase(t, figures, func(t *testing.T, b figure) {
			atAnyAngle(t, topDown, func(s *scene) {
				for i, way := range []geom.Vec2{right, down} {
					at := geom.V(1000*float64(i), -1000*float64(i))
					place := func(f figure, at geom.Vec2) body {
						return s.dynamic(f.form(s), standing(at.X, at.Y+f.height/2, f.width, f.height)).weighing(1)
					}
					hitter, target := place(a, at).moving(way.Scale(2000)), place(b, at.Add(way.Scale(50)))
					s.run(4)
					s.nearVec("the offset", target.pos().Sub(hitter.pos()), hitter.size.Add(target.size).Scale(0.5).Mul(way))
					s.nearVec("the target's velocity", target.vel(), way.Scale(1000))
				}
			})
		})
	})
}

func TestASlopeInEachCornerTurnsABallByARightAngle(t *testing.T) {
	each(t, []geom.Vec2{geom.V(1, 1), geom.V(-1, 1), geom.V(1, -1), geom.V(-1, -1)}, func(t *testing.T, corner geom.Vec2) {
		eachCase(t, map[string]func(*scene){
			"body": func(s *scene) { s.fixed(s.slope(corner.X, corner.Y), square(0, 0, 16)) },
			"tile": func(s *scene) {
				tile := components.SlopeTile(components.BottomRight, 0, 1).Flipped(corner.X < 0, corner.Y < 0)
				s.legend(map[rune]components.Tile{'s': tile}, -8, -8, "s")
			},
		}, func(t *testing.T, build func(*scene)) {
			everyShapeAtAnyAngle(t, topDown, func(s *scene, form shape) {
				build(s)
				ball := s.dynamic(form, square(-50*corner.X, 0, 2)).elastic().moving(geom.V(300*corner.X, 0))
				s.run(20)
				s.nearVec("the velocity", ball.vel(), geom.V(0, -300*corner.Y))
			})
		})
	})
}

// hills rise to the right from (0, floorY), by the given gradient.
var hills = map[string]struct {
	gradient float64
	build    func(*scene)
}{
	"1:1 tiles": {1, func(s *scene) {
		s.tiles(0, floorY-96, "...../", "..../#", ".../##", "../###", "./####", "/#####")
	}},
	"1:2 tiles": {0.5, func(s *scene) { s.legend(slopeTiles, 0, floorY-48, "....ab", "..ab##", "ab####") }},
	"1:2 body":  {0.5, func(s *scene) { s.fixed(s.slope(1, 1), geom.R(0, floorY-48, 96, floorY)) }},
}

func TestABodySlidesDownASlopeWithoutSnagging(t *testing.T) {
	for name, hill := range hills {
		t.Run(name, func(t *testing.T) {
			everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
				hill.build(s)
				sledge := s.dynamic(form, standing(88, floorY-92*hill.gradient-1, 8, 8)).slippery()
				downhill := geom.V(-1, hill.gradient).Unit()
				s.run(8)
				s.run(20, func() {
					s.nearVec("the velocity", sledge.vel(), downhill.Scale(15*float64(s.tick())*downhill.Y))
					s.expect(sledge.pushed(downhill.Perp()), "the contacts are %+v", sledge.contacts())
				})
				s.expectLog(plugin.ContactBegan)
			})
		})
	}
}

func TestFrictionHoldsABodyOnASlope(t *testing.T) {
	for name, hill := range hills {
		t.Run(name, func(t *testing.T) {
			everyShapeAtAnyAngle(t, sleepless, func(s *scene, form shape) {
				hill.build(s)
				crate := s.dynamic(form, standing(44, floorY-48*hill.gradient-1, 8, 8)).madeOf(components.MaterialData{Friction: 3})
				s.run(30)
				rest := crate.pos()
				s.near("x", rest.X, 44)
				s.run(600, func() { s.nearVec("the position", crate.pos(), rest) })
			})
		})
	}
}

func TestAWalkerCrossesSlopesAndTheirJoins(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.legend(slopeTiles, 0, floorY-32, `..../##\.......`, `..ab####\......`, solid(15))
		hero := s.hero(form, 8, floorY)
		for x := 0.0; hero.pos().X < 200; x = hero.pos().X {
			hero.walk(120)
			s.run(1)
			s.expect(hero.pos().X > x+0.5, "it is stuck at %v", hero.pos())
			s.near("the overlap", hero.depth(), 0)
		}
		s.near("the feet", hero.feet(), floorY)
	})
}

func TestPartialTilesBlockWhereTheyAre(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.legend(slopeTiles, 0, floorY-16, "....|", "_____")
		hero := s.hero(form, 8, floorY-20)
		s.run(30)
		s.run(60, func() {
			hero.walk(120)
			s.near("the feet", hero.feet(), floorY+8)
		})
		s.expect(hero.pos().X >= 70-tolerance && hero.pos().X < 71, "it is at %v", hero.pos())
	})
}

func TestAHalfTileLeavesItsNeighboursSideExposed(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		s.legend(slopeTiles, 0, floorY, "__#")
		hero := s.hero(box, 8, floorY+8)
		s.run(30, func() { hero.walk(120) })
		s.nearVec("the position", hero.pos(), geom.V(26, floorY))
	})
}

func TestADynamicWedgeIsPushedAsideByItsLoad(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		s.floor()
		wedge := s.dynamic(s.slope(1, 1), standing(0, floorY, 64, 64)).slippery().weighing(2)
		load := s.dynamic(form, standing(16, floorY-60, 8, 8)).slippery().weighing(1)
		s.run(60, func() { s.near("the momentum", 2*wedge.vel().X+load.vel().X, 0) })
		s.expect(wedge.vel().X > 50, "the wedge moves at %v", wedge.vel())
		s.near("the load's feet", load.feet(), floorY)
	})
}

func TestEachGridOfATilemapCollidesInItsOwnPlace(t *testing.T) {
	s := newScene(t, sideOn)
	coarse, _ := components.TilesFromText(32, "#")
	fine, _ := components.TilesFromText(4, "..", "##")
	components.SpawnTilemap(s.world, geom.V(0, floorY), components.NewTilemap(coarse.Grid(0), fine.Grid(0).Moved(geom.V(100, -20))))
	low, high := s.crate(16, 0), s.crate(104, 0)
	s.run(60)
	s.near("the feet on the first grid", low.feet(), floorY)
	s.near("the feet on the second", high.feet(), floorY-16)
	tile := high.contacts()[0].Other
	s.expect(tile.Index == 1 && tile.Row == 1, "it stands on %+v", tile)
}

func TestATileBuiltWhileRunningBlocksAtOnce(t *testing.T) {
	atAnyAngle(t, sideOn, func(s *scene) {
		level := s.tiles(0, floorY-16, "....", "####")
		hero := s.hero(box, 8, floorY).moving(geom.V(600, 0))
		s.run(1)
		level.setTile(2, 0, components.SolidTile())
		s.run(1)
		s.nearVec("the position", hero.pos(), geom.V(26, floorY-8))
	})
}

func TestEachPartOfACompoundHasItsOwnRole(t *testing.T) {
	const legs, top, aura = 1, 2, 3
	everywhere(t, sideOn, func(s *scene) {
		floor := s.floor()
		table := s.crate(0, 100).shaped(
			s.part(box, geom.R(-24, 0, -20, 20)).WithValue(legs),
			s.part(round, geom.R(20, 0, 24, 20)).WithValue(legs),
			s.part(box, geom.R(-24, -4, 24, 0)).WithValue(top).WithMaterial(components.MaterialData{Restitution: 1}),
			s.part(sensor, geom.R(-24, -30, 24, -4)).WithValue(aura),
		)
		cat := s.crate(0, floorY)
		s.run(60)
		s.nearVec("the table", table.pos(), geom.V(0, floorY-20))
		s.expectEvents(plugin.ContactBegan, table, cat)
		s.expect(s.events(plugin.ContactBegan, table, floor)[0].A.Value == legs, "it did not land on its legs")

		ball := s.dynamic(round, square(0, 60, 4))
		s.run(28)
		felt, hit := s.events(plugin.SensorEntered, table, ball), s.events(plugin.ContactBegan, table, ball)
		s.expect(len(felt) == 1 && felt[0].A.Value == aura && felt[0].A.Index == 3, "the aura felt %+v", felt)
		s.expect(len(hit) == 1 && hit[0].A.Value == top && ball.vel().Y < -200, "the top met %+v, and the ball moves at %v", hit, ball.vel())
	})
}

func TestABodySlidesOverTheSeamsOfACompound(t *testing.T) {
	everyShapeAtAnyAngle(t, sideOn, func(s *scene, form shape) {
		var planks []components.ColliderData
		for x := 0.0; x < 640; x += 16 {
			planks = append(planks, s.part(box, geom.R(x, 0, x+16, 4)))
		}
		s.fixed(box, square(0, floorY, 1)).shaped(planks...)
		hero := s.hero(form, 8, floorY).moving(geom.V(130, 0))
		s.run(240, func() { s.nearVec("the velocity", hero.vel(), geom.V(130, 0)) })
	})
}

func TestMassComesFromShapesAndDensity(t *testing.T) {
	deck, _ := components.TilesFromText(16, "#/.")
	cases := map[string]struct {
		collider components.ColliderData
		tiles    components.TilemapData
		want     float64
	}{
		"crate":    {collider: box(16, 16), want: 1},
		"circle":   {collider: components.Circle(16), want: math.Pi},
		"capsule":  {collider: round(32, 48), want: math.Pi + 2},
		"slope":    {collider: components.Slope(32, 16, components.TopLeft), want: 1},
		"steel":    {collider: box(16, 16).WithMaterial(components.Steel()), want: 12},
		"compound": {collider: components.Compound(box(16, 16), box(32, 16).Moved(geom.V(30, 0)), sensor(99, 99)), want: 3},
		"ship":     {collider: box(48, 16).AsHull(), tiles: deck, want: 1.5},
	}
	for name, c := range cases {
		s := newScene(t, topDown)
		entry := components.SpawnDynamic(s.world, zero, c.collider, components.Tilemap)
		components.Tilemap.SetValue(entry, c.tiles)
		s.physics.Impulse(entry.Entity(), geom.V(c.want, 0))
		s.run(1)
		state, _ := s.physics.Body(entry.Entity())
		s.near("the mass of a "+name, state.Mass, c.want)
		s.near("the speed of a "+name, state.Vel.X, 1)
	}
}

func TestTwoBodiesMeetOnlyIfEachIsInTheOthersMask(t *testing.T) {
	const top = 1 << 63
	type pair struct {
		a, b  components.LayersData
		meets bool
	}
	layers := func(member, mask uint64) components.LayersData {
		return components.LayersData{Member: member, Mask: mask}
	}
	each(t, []pair{
		{layers(1, 2), layers(2, 1), true},
		{layers(top, top), layers(top|1, top), true},
		{layers(1, 2), layers(2, 2), false},
		{layers(1, 1), layers(2, 1), false},
		{layers(1, 0), layers(1, 1), false},
	}, func(t *testing.T, p pair) {
		eachCase(t, map[string]func(*scene){
			"static":  func(s *scene) { s.fixed(box, square(50, 0, 16)).on(p.b.Member, p.b.Mask) },
			"dynamic": func(s *scene) { s.crate(50, 8).on(p.b.Member, p.b.Mask) },
			"sensor":  func(s *scene) { s.fixed(sensor, square(50, 0, 16)).on(p.b.Member, p.b.Mask) },
			"part":    func(s *scene) { s.fixed(box, square(50, 0, 16)).on(8, 8).shaped(box(16, 16).WithLayers(p.b)) },
			"tile": func(s *scene) {
				s.legend(map[rune]components.Tile{'#': components.SolidTile().WithLayers(p.b)}, 42, -8, "#").on(8, 8)
			},
		}, func(t *testing.T, build func(*scene)) {
			s := newScene(t, topDown)
			build(s)
			s.crate(0, 8).on(p.a.Member, p.a.Mask).moving(geom.V(600, 0))
			s.run(10)
			s.expect(len(s.log) > 0 == p.meets, "the events were %v", kinds(s.log))
		})
	})
}

func TestThePairFilterLetsOnlySomeThroughADoor(t *testing.T) {
	var door body
	var keys []donburi.Entity
	config := plugin.Config{Gravity: sideOn.Gravity, Filter: func(a, b donburi.Entity) bool {
		return a != door.entity || !slices.Contains(keys, b)
	}}
	eachCase(t, map[string]func(*scene) body{
		"body":  (*scene).floor,
		"tiles": func(s *scene) body { return s.tiles(-16, floorY, solid(8)) },
	}, func(t *testing.T, build func(*scene) body) {
		atAnyAngle(t, config, func(s *scene) {
			door = build(s)
			guest, stranger := s.crate(0, 100), s.crate(50, 100)
			keys = []donburi.Entity{guest.entity}
			s.run(60)
			s.expect(guest.feet() > 300, "the guest is at %v", guest.pos())
			s.expectEvents(plugin.ContactBegan, guest, door)
			s.near("the stranger's feet", stranger.feet(), floorY)

			keys = append(keys, stranger.entity)
			s.physics.Wake(stranger.entity)
			s.run(1)
			s.near("the feet of the stranger with a key", stranger.feet(), floorY+0.25)
			s.expectEvents(plugin.ContactEnded, stranger, door, 61)
		})
	})
}
