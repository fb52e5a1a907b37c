package ldtk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/components"
)

// role is what a name suggests.
type role int

const (
	unknown role = iota
	decoration
	solid
	oneWay
	sensor
	water        // a sensor, unless the game asks for a fluid
	slopeTopLeft // a slope is named for its solid corner
	slopeTopRight
	slopeBottomLeft
	slopeBottomRight
)

func (r role) tile() components.Tile {
	slope := func(corner components.Corner) components.Tile { return components.SlopeTile(corner, 0, 1) }
	switch r {
	case solid:
		return components.SolidTile()
	case oneWay:
		return components.SolidTile().OneWay(components.Up)
	case sensor, water:
		return components.SolidTile().AsSensor()
	case slopeTopLeft:
		return slope(components.TopLeft)
	case slopeTopRight:
		return slope(components.TopRight)
	case slopeBottomLeft:
		return slope(components.BottomLeft)
	case slopeBottomRight:
		return slope(components.BottomRight)
	default:
		return components.Tile{}
	}
}

// body spawns an entity that is solid or one-way.
func (r role) body() SpawnFunc {
	if r == oneWay {
		return Static(components.OneWayPlatform)
	}
	return Static()
}

// verdict is the default's answer for one value, tag or layer.
type verdict struct {
	role   role
	sure   bool
	reason string
}

// readName judges a value or a tag by its name. The first line that fits wins, so "bg_wall" is decoration.
func readName(text string) verdict {
	n := splitName(text)
	switch {
	case n.has(backdropWords):
		return verdict{role: decoration, reason: "named as background"}
	case n.has("impassable unpassable unwalkable nonwalkable notwalkable"):
		return verdict{role: solid, sure: true, reason: "named as solid"}
	case n.has("nocollision nocollide nonsolid notsolid walkable passable empty none air"):
		return verdict{role: decoration, reason: "named as open space"}
	case n.has("oneway semisolid jumpthrough jumpthru dropthrough"):
		return verdict{role: oneWay, sure: true, reason: "named as one-way"}
	case n.has("slope ramp"):
		return readSlope(n)
	case n.has("solid wall collision collider collide collidable"):
		return verdict{role: solid, sure: true, reason: "named as solid"}
	case n.has("platform shelf ledge"):
		return verdict{role: oneWay, reason: "platforms are often one-way"}
	case n.has("water") && !n.has("waterfall"):
		return verdict{role: water, reason: "named as water, which Mapping.WithWater makes a fluid"}
	case n.has("ladder rope vine waterfall lava acid spike hazard harmful damage death kill trigger"):
		return verdict{role: sensor, reason: "named as something to enter"}
	case n.has("sky cloud flower flora leaves hole pit path"):
		return verdict{role: decoration, reason: "named as scenery"}
	}
	return verdict{}
}

const backdropWords = "background bg backdrop deco decor decoration shadow"

func readSlope(n name) verdict {
	corner := slopeBottomRight
	switch {
	case n.has("lt tl topleft lefttop"):
		corner = slopeTopLeft
	case n.has("rt tr topright righttop"):
		corner = slopeTopRight
	case n.has("lb bl bottomleft leftbottom left l down"):
		corner = slopeBottomLeft
	}
	if n.has("topleft topright bottomleft bottomright") {
		return verdict{role: corner, sure: true, reason: "named as a slope, for its solid corner"}
	}
	return verdict{role: corner, reason: "slopes have no usual names, so check the direction"}
}

// guesser holds what the default needs to know about the project as a whole.
type guesser struct {
	collisionLayer *LayerDef // an IntGrid layer that is named for collision
	hasIntGrid     bool
	hasSolidTag    bool
	hasWalls       bool // a layer that is named Walls collides
	hasOneWayValue bool
}

func newGuesser(project *Project) guesser {
	g := guesser{hasSolidTag: slices.ContainsFunc(project.Tilesets, hasSolidTag)}
	for _, def := range project.Layers {
		if def.Type == IntGridLayer && !isBackdrop(def) {
			g.hasIntGrid = true
			if g.collisionLayer == nil && isNamedForCollision(def) {
				g.collisionLayer = def
			}
			g.hasOneWayValue = g.hasOneWayValue || slices.ContainsFunc(def.Values, func(v ValueDef) bool { return readName(v.Name).role == oneWay })
		}
	}
	g.hasWalls = slices.ContainsFunc(project.Layers, func(def *LayerDef) bool {
		collides := def.Type == IntGridLayer || def.Type == TileLayer && g.hasOnlyTiles()
		return collides && splitName(def.Name).has("wall") && isNamedForCollision(def) && !isBackdrop(def)
	})
	return g
}

func (g guesser) hasOnlyTiles() bool { return !g.hasIntGrid && !g.hasSolidTag }

// holdsLedges reports whether a layer is named Platforms while another holds the walls. Alone, such a layer often holds all the ground.
func (g guesser) holdsLedges(def *LayerDef) bool {
	n := splitName(def.Name)
	return g.hasWalls && n.has("platform") && !n.has("ground terrain") && readName(def.Name).role == oneWay
}

func ledgeVerdict() verdict {
	return verdict{role: oneWay, reason: "a layer of platforms beside one of walls is usually one-way"}
}

func hasSolidTag(tileset *Tileset) bool {
	return tileset != nil && slices.ContainsFunc(tileset.tagNames, func(tag string) bool { return readName(tag).role == solid })
}

func isNamedForCollision(def *LayerDef) bool { return readName(def.Name).role == solid }

func isNamedForGround(def *LayerDef) bool { return splitName(def.Name).has("ground terrain platform") }

func isBackdrop(def *LayerDef) bool {
	return !def.Parallax.IsZero() || splitName(def.Name).has(backdropWords)
}

// overrules reports whether a layer is background so plainly that the name of a value or tag does not count.
// Catwalks are often drawn behind the player, so a layer's name alone does not overrule "OneWayPlatform".
func overrules(def *LayerDef, v verdict) bool {
	return isBackdrop(def) && (v.role != oneWay || !v.sure || !def.Parallax.IsZero())
}

// isFloorPlan reports whether a layer's values suggest a view from above, where floors are walked over.
func isFloorPlan(def *LayerDef) bool {
	named := func(terms string) bool {
		return slices.ContainsFunc(def.Values, func(v ValueDef) bool { return splitName(v.Name).has(terms) })
	}
	return named("wall") && !named("ceiling ladder platform oneway slope")
}

func backdropVerdict() verdict {
	return verdict{role: decoration, reason: "the layer is background"}
}

func (g guesser) value(layer *Layer, value ValueDef) verdict {
	switch v := readName(value.Name); {
	case overrules(layer.LayerDef, v):
		return backdropVerdict()
	case v.role != unknown:
		return v
	case splitName(value.Name).has("floor") && isFloorPlan(layer.LayerDef):
		return verdict{role: decoration, reason: "a floor among walls is usually seen from above"}
	}
	if v := readName(value.Group); v.role != unknown {
		v.reason = fmt.Sprintf("its group %q: %s", value.Group, v.reason)
		return v
	}
	// A layer called "Platforms" often holds all the ground, so that name alone makes nothing one-way.
	if v := readName(layer.Name); v.role != unknown && !isNamedForGround(layer.LayerDef) {
		return verdict{role: v.role, reason: "its layer: " + v.reason}
	}
	switch {
	case g.holdsLedges(layer.LayerDef):
		return ledgeVerdict()
	case isNamedForGround(layer.LayerDef):
		return verdict{role: solid, reason: "its layer is named as ground"}
	case len(layer.Tiles) > 0 && hasSolidTag(layer.Tileset):
		return verdict{role: decoration, reason: "left to the tags of its tiles"}
	case g.collisionLayer != nil:
		return verdict{role: decoration, reason: fmt.Sprintf("collision seems to be in the layer %q", g.collisionLayer.Name)}
	}
	return verdict{role: solid, reason: "painted cells are usually solid"}
}

func (g guesser) tag(layer *Layer, tag string) verdict {
	v := readName(tag)
	switch {
	case v.role == unknown:
		return verdict{role: decoration, reason: "the name says nothing of collision"}
	case overrules(layer.LayerDef, v):
		return backdropVerdict()
	}
	return v
}

// tiles judges all the tiles of a layer together.
func (g guesser) tiles(layer *Layer) verdict {
	nothingElse := g.hasOnlyTiles()
	switch v := readName(layer.Name); {
	case layer.Type != TileLayer || isBackdrop(layer.LayerDef):
		// Art, whatever else its name says.
	case v.role == oneWay && v.sure:
		return verdict{role: oneWay, reason: "the layer is named as one-way"}
	case splitName(layer.Name).has("collision collider solid") && v.role == solid:
		return verdict{role: solid, reason: "the layer is named as solid"}
	case g.holdsLedges(layer.LayerDef) && !g.hasOneWayValue: // or else it is the art of those values
		return ledgeVerdict()
	case nothingElse && (v.role == solid || isNamedForGround(layer.LayerDef)):
		return verdict{role: solid, reason: "the project has no other collision"}
	}
	return verdict{role: decoration, sure: !nothingElse, reason: "art"}
}

// entity goes by the whole name, since a "SecretWall" or a "WallText" is the game's business.
func (guesser) entity(entity *Entity) verdict {
	n := splitName(entity.Name)
	if n.is("solid wall collider collision oneway onewayplatform") {
		return readName(entity.Name)
	}
	for noun := range strings.FieldsSeq("block box rect rectangle tile wall floor ground platform") {
		if kind, ok := strings.CutSuffix(strings.Join(n, ""), noun); ok && (name{kind}).is("solid collider collision oneway") {
			v := readName(kind)
			return verdict{role: v.role, reason: v.reason}
		}
	}
	return verdict{}
}
