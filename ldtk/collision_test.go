package ldtk_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

// painted is a layer with one cell of each named value.
func painted(layer string, values ...string) fixture.Layer {
	return fixture.Layer{Name: layer, Values: values, Rows: []string{"123456789"[:len(values)]}}
}

func art(layer, row string, tiles ...fixture.Tile) fixture.Layer {
	return fixture.Layer{Name: layer, Type: "Tiles", Rows: []string{row}, Tiles: tiles}
}

func tagged(tags map[string][]int, layers ...fixture.Layer) fixture.Project {
	project := cave(layers...)
	project.Tags = tags
	return project
}

func TestTheDefaultReadsNamesInAnyCaseOrPunctuation(t *testing.T) {
	for want, names := range map[string]string{
		"#": "Wall WALLS solid_block Impassable non_walkable dirt wallpaper",
		"=": "OneWayPlatform one_way ONEWAYPLATFORM One-Way semi_solid_platforms jumpThru platform",
		"~": "Ladder ladders WATER deepWater Lava spikes",
		".": "bg_wall Background NoCollision non_solid walkable Flora sky",
		"/": "Slope slopeRB Slope_BottomRight",
		`\`: "slopeLB Slope_BottomLeft ramp_left",
		"F": "slopeLT SLOPE_TOP_LEFT",
		"7": "slopeRT SlopeTopRight",
	} {
		for name := range strings.FieldsSeq(names) {
			equal(t, name, text(collide(cave(painted("IntGrid", name, "solid"))).Tilemap.Grid(0)), want+"#")
		}
	}
}

func TestTheDefaultWeighsLayersAgainstEachOther(t *testing.T) {
	parallax := painted("Hills", "wall")
	parallax.SetDef = set{"parallaxFactorX": 0.5}
	grouped := painted("IntGrid", "wall", "oak")
	grouped.SetDef = set{
		"intGridValues":       []set{{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "oak", "groupUid": 7}},
		"intGridValuesGroups": []set{{"uid": 7, "identifier": "OneWay"}},
	}
	for _, test := range []struct {
		name   string
		layers []fixture.Layer
		want   string
	}{
		{"a layer named for collision", []fixture.Layer{painted("Pipes", "thin"), painted("Collisions", "dirt")}, "Collisions:#"},
		{"background", []fixture.Layer{painted("BG", "wall"), parallax, painted("IntGrid", "")}, "IntGrid:#"},
		{"a group's name", []fixture.Layer{grouped}, "IntGrid:#="},
		{"a floor from above", []fixture.Layer{painted("IntGrid", "floor", "wall")}, "IntGrid:.#"},
		{"a floor from the side", []fixture.Layer{painted("IntGrid", "floor", "wall", "ladder")}, "IntGrid:##~"},
		{"only tiles", []fixture.Layer{art("Ground", "..", fixture.Tile{X: 16})}, "Ground:.#"},
		{"tiles beside an IntGrid", []fixture.Layer{art("Ground", ".", fixture.Tile{}), painted("IntGrid", "")}, "IntGrid:#"},
		{"platforms alone", []fixture.Layer{painted("Platforms", "")}, "Platforms:#"},
		{"platforms beside walls", []fixture.Layer{painted("Platforms", "", "solid"), painted("Walls", "", "")}, "Platforms:=# Walls:##"},
		{"both of tiles", []fixture.Layer{art("Platforms", ".", fixture.Tile{}), art("Walls", ".", fixture.Tile{})}, "Platforms:= Walls:#"},
		{"platforms of tiles", []fixture.Layer{art("Platforms", ".", fixture.Tile{}), painted("Walls", "")}, "Walls:# Platforms:="},
		{"the art of platforms", []fixture.Layer{art("Platforms", ".", fixture.Tile{}), painted("Walls", "oneWay")}, "Walls:="},
		{"walls that are art", []fixture.Layer{painted("Platforms", ""), art("Walls", ".", fixture.Tile{}), painted("BG_Walls", "")}, "Platforms:#"},
		{"IntGrids first", []fixture.Layer{art("Solids", ".", fixture.Tile{}), painted("IntGrid", "water")}, "IntGrid:~ Solids:#"},
	} {
		collision := collide(cave(test.layers...))
		var got []string
		for i, layer := range collision.Layers {
			got = append(got, layer.Name+":"+text(collision.Tilemap.Grid(i)))
			equal(t, "GridOf", collision.GridOf(layer.Name), i)
		}
		equal(t, test.name, strings.Join(got, " "), test.want)
	}
}

func TestTheDefaultKnowsEntitiesThatAreJustBlocks(t *testing.T) {
	for want, names := range map[string]string{
		"solid":   "Solid SolidBlock SOLID_BLOCK solidblock2 CollisionBox SolidPlatform",
		"one-way": "OneWay OneWayBlock",
		"nothing": "Block NonSolidBlock SolidBlockSpawner SolidSnake SecretWall BreakableSolidBlock",
	} {
		for name := range strings.FieldsSeq(names) {
			equal(t, name, collide(cave(things(fixture.Entity{Name: name}))).Decisions[0].Outcome, want)
		}
	}
}

func TestEveryDecisionIsListedAndGuessesAreMarked(t *testing.T) {
	collision := collide(tagged(map[string][]int{"OneWayPlatform": {0}, "Shiny": {0}},
		painted("IntGrid", "wall", "goo", "ice"), art("Background", "...", fixture.Tile{}),
		things(fixture.Entity{Name: "Bat"}, fixture.Entity{Name: "Bat"}),
	), ldtk.Rule{Value: "ice", Tile: components.BoxTile(geom.R(0, 0.5, 1, 1))})
	equal(t, "decisions", strings.Trim(fmt.Sprintf("%q", collision.Decisions), "[]"), strings.Trim(fmt.Sprintf("%q", []string{
		`IntGrid: value 1 "wall" x1: solid (named as solid)`,
		`IntGrid: value 2 "goo" x1: solid (guess: painted cells are usually solid)`,
		`IntGrid: value 3 "ice" x1: solid, in a part of the cell (rule #1)`,
		`Background: tiles x1: nothing (art)`,
		`Background: tag "OneWayPlatform" x1: one-way (named as one-way)`,
		`Background: tag "Shiny" x1: nothing (guess: the name says nothing of collision)`,
		`Things: entity "Bat" x2: nothing (the mapping has no function for it)`,
	}), "[]"))
	equal(t, "warnings", collision.Warnings, nil)
	equal(t, "the value of a default tile", collision.Tilemap.Tile(1, 0).Value(), 2)
	equal(t, "the value of a rule's tile", collision.Tilemap.Tile(2, 0).Value(), 0)
}

func TestALevelWithNothingSolidIsWarnedOf(t *testing.T) {
	for _, layer := range []fixture.Layer{walls("..."), painted("IntGrid", "water"), art("Art", ".", fixture.Tile{})} {
		equal(t, layer.Name, len(collide(cave(layer)).Warnings), 1)
	}
	equal(t, "with a solid entity", collide(cave(things(fixture.Entity{Name: "Solid"}))).Warnings, nil)
	equal(t, "an empty layer's grid, to build in", text(collide(cave(walls("..."))).Tilemap.Grid(0)), "...")
}

func TestTheFirstRuleThatFitsDecides(t *testing.T) {
	solid := components.SolidTile()
	oneWay, sensor := solid.OneWay(components.Up), solid.AsSensor()
	layer := painted("IntGrid", "wall", "RopeLadder", "", "sky")
	layer.Tiles = []fixture.Tile{{X: 48}}
	project := tagged(map[string][]int{"Grass": {0}}, layer)
	for want, rules := range map[string][]ldtk.Rule{
		"#~#.": nil,
		"=~#.": {{Value: "wall", Tile: oneWay}, {Value: "wall", Tile: sensor}},
		"#~..": {{Value: "3"}},
		"#=#.": {{Like: "Vine LADDER", Tile: oneWay}, {Like: "absent", Tile: oneWay}},
		"#~#=": {{Tag: "Grass", Tile: oneWay}},
		".===": {{Layer: "IntGrid", Value: "wall"}, {Layer: "IntGrid", Tile: oneWay}},
		"###.": {{Value: "sky"}, {Layer: "IntGrid", Tile: solid}},
	} {
		equal(t, fmt.Sprint(rules), text(collide(project, rules...).Tilemap.Grid(0)), want)
	}
	strict := ldtk.Mapping{NoDefaults: true, Tiles: []ldtk.Rule{{Value: "sky", Tile: solid}}}
	equal(t, "no defaults", text(must(firstLevel(project).Collision(strict)).Tilemap.Grid(0)), "...#")
}

func TestAMappingThatNamesWhatIsAbsentListsWhatIsThere(t *testing.T) {
	level := firstLevel(tagged(map[string][]int{"Ice": {0}}, painted("Ground", "rock"), painted("Props", "vase"),
		things(fixture.Entity{Name: "Bat", Tags: []string{"enemy"}})))
	rule := func(r ldtk.Rule) ldtk.Mapping { return ldtk.Mapping{Tiles: []ldtk.Rule{r}} }
	for want, mapping := range map[string]ldtk.Mapping{
		`"ground"; there are: Ground, Props`:     rule(ldtk.Rule{Layer: "ground"}),
		`value "lava"; there are: 1, rock, vase`: rule(ldtk.Rule{Value: "lava"}),
		`value "vase"; there are: 1, rock`:       rule(ldtk.Rule{Layer: "Ground", Value: "vase"}),
		`tag "Icy"; there are: Ice`:              rule(ldtk.Rule{Tag: "Icy"}),
		`rule #1 of the mapping: it needs`:       rule(ldtk.Rule{}),
		`only one of`:                            rule(ldtk.Rule{Value: "rock", Tag: "Ice"}),
		`layer "Ground": ballast: tile`:          rule(ldtk.Rule{Value: "rock", Tile: components.BoxTile(geom.R(0, 0, 2, 1))}),
		`entity "Rat"; there are: Bat`:           {Entities: map[string]ldtk.SpawnFunc{"Rat": nil}},
		`entity tag "foe"; there are: enemy`:     {EntityTags: map[string]ldtk.SpawnFunc{"foe": nil}},
	} {
		world := donburi.NewWorld()
		_, err := level.Spawn(world, mapping)
		wantError(t, err, fixture.File, want)
		equal(t, "entities", world.Len(), 0)
	}
}

func TestAFlippedTileFlipsItsCollision(t *testing.T) {
	var tiles []fixture.Tile
	for i := range 8 {
		tiles = append(tiles, fixture.Tile{ID: i / 4, X: 16 * i, Flip: i % 4})
	}
	project := tagged(map[string][]int{"Slope": {0}, "OneWayPlatform": {1}}, art("Art", "........", tiles...))
	equal(t, "grid", text(collide(project).Tilemap.Grid(0)), `/\7F==__`)
}

func TestStackedAndOffGridTiles(t *testing.T) {
	const solid, oneWay, water, flower, both = 0, 1, 2, 3, 4
	layer := walls("11.......")
	layer.Tiles = []fixture.Tile{
		{ID: oneWay}, {ID: water, X: 16}, // over values
		{ID: solid, X: 32}, {ID: flower, X: 32}, {ID: solid, X: 48}, {ID: oneWay, X: 48},
		{ID: water, X: 64}, {ID: solid, X: 64}, {ID: both, X: 80},
		{ID: water, X: 101, Y: 3}, {ID: solid, X: -1}, {ID: solid, X: 128, Y: 16},
	}
	tags := map[string][]int{"Solid": {solid, both}, "OneWayPlatform": {oneWay, both}, "Water": {water}}
	equal(t, "grid", text(collide(tagged(tags, layer)).Tilemap.Grid(0)), "=##=#=~..")
}

func TestTagsMayComeFromAnExternalEnum(t *testing.T) {
	project := tagged(map[string][]int{"OneWayPlatform": {0}}, art("Art", ".", fixture.Tile{}))
	project.SetTileset = set{"tagsSourceEnumUid": 77}
	project.SetDefs = set{"externalEnums": []set{{
		"uid": 77, "identifier": "Surface", "externalRelPath": "../src/Surface.hx", "values": []set{{"id": "OneWayPlatform"}},
	}}}
	equal(t, "grid", text(collide(project).Tilemap.Grid(0)), "=")
}

func TestLayersKeepTheirOwnGridSizesAndOffsets(t *testing.T) {
	fine := painted("Fine", "wall", "wall")
	fine.Grid, fine.Set = 4, set{"__pxTotalOffsetX": 3, "__pxTotalOffsetY": -5, "visible": false}
	tilemap := collide(cave(walls("1."), fine)).Tilemap
	equal(t, "coarse", tilemap.Grid(0).Bounds(), geom.R(0, 0, 32, 16))
	equal(t, "fine", tilemap.Grid(1).Bounds(), geom.R(3, -5, 11, -1))
}

func TestALevelFileCollidesAsItsInlineTwinAndIsNamedWhenMissing(t *testing.T) {
	rows := make([]string, 20)
	for i := range rows {
		rows[i] = strings.Repeat(".", i) + "12" + strings.Repeat(".", 29-i) + "1"
	}
	project := cave(fixture.Layer{Name: "IntGrid", Values: []string{"wall", "oneWay"}, Rows: rows})
	want := strings.NewReplacer("1", "#", "2", "=").Replace(strings.Join(rows, "|"))
	equal(t, "inline", text(collide(project).Tilemap.Grid(0)), want)
	project.External = true
	equal(t, "external", text(collide(project).Tilemap.Grid(0)), want)

	files, world := project.FS(), donburi.NewWorld()
	delete(files, "game/world/Cave.ldtkl")
	_, err := must(ldtk.Load(files, fixture.File)).Levels()[0].Spawn(world, ldtk.Mapping{})
	wantError(t, err, "game/world/Cave.ldtkl", `level "Cave"`)
	equal(t, "it is ErrNotExist", errors.Is(err, fs.ErrNotExist), true)
	equal(t, "entities", world.Len(), 0)
}

func TestARuleCanLeaveATagOutOfASolidLayer(t *testing.T) {
	project := tagged(map[string][]int{"Grass": {1}, "Mossy": {2}},
		art("Collision", "...", fixture.Tile{}, fixture.Tile{ID: 1, X: 16}, fixture.Tile{ID: 2, X: 32}))
	grass, layer := ldtk.Rule{Tag: "Grass"}, ldtk.Rule{Layer: "Collision", Tile: components.SolidTile()}
	equal(t, "the tag's rule first", text(collide(project, grass, layer).Tilemap.Grid(0)), "#.#")
	equal(t, "the layer's rule first", text(collide(project, layer, grass).Tilemap.Grid(0)), "###")
	byName := collide(project, grass)
	equal(t, "solid by its name", text(byName.Tilemap.Grid(0)), "#.#")
	equal(t, "a tag with no rule", byName.Decisions[2].Outcome, "left to its layer")
}
