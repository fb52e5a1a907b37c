package ldtk

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// role is what a name suggests.
type role int

const (
	unknown role = iota
	decoration
	solid
	oneWay
	sensor
	slopeTopLeft // a slope is named for its solid corner
	slopeTopRight
	slopeBottomLeft
	slopeBottomRight
)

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
	case n.has("nocollision nocollide nonsolid notsolid walkable passable empty none air"):
		return verdict{role: decoration, reason: "named as open space"}
	case n.has("oneway semisolid jumpthrough jumpthru dropthrough"):
		return verdict{role: oneWay, sure: true, reason: "named as one-way"}
	case n.has("slope ramp"):
		return readSlope(n)
	case n.has("solid wall collision collider collide collidable impassable"):
		return verdict{role: solid, sure: true, reason: "named as solid"}
	case n.has("platform shelf ledge"):
		return verdict{role: oneWay, reason: "platforms are often one-way"}
	case n.has("ladder rope vine water lava acid spike hazard harmful damage death kill trigger"):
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
	return verdict{role: corner, reason: "slopes have no usual names, so check the direction"}
}

// guesser holds what the default needs to know about the project as a whole.
type guesser struct {
	collisionLayer *LayerDef // an IntGrid layer that is named for collision
	hasIntGrid     bool
	hasSolidTag    bool
}

func newGuesser(project *Project) guesser {
	g := guesser{hasSolidTag: slices.ContainsFunc(project.Tilesets, hasSolidTag)}
	for _, def := range project.Layers {
		if def.Type == IntGridLayer && !isBackdrop(def) {
			g.hasIntGrid = true
			if g.collisionLayer == nil && isNamedForCollision(def) {
				g.collisionLayer = def
			}
		}
	}
	return g
}

func hasSolidTag(tileset *Tileset) bool {
	return tileset != nil && slices.ContainsFunc(tileset.tagNames, func(tag string) bool { return readName(tag).role == solid })
}

func isNamedForCollision(def *LayerDef) bool { return readName(def.Name).role == solid }

func isNamedForGround(def *LayerDef) bool { return splitName(def.Name).has("ground terrain platform") }

func isBackdrop(def *LayerDef) bool {
	return def.Parallax.X != 0 || def.Parallax.Y != 0 || splitName(def.Name).has(backdropWords)
}

func backdropVerdict() verdict {
	return verdict{role: decoration, reason: "the layer is background"}
}

func (g guesser) value(layer *Layer, value ValueDef) verdict {
	if isBackdrop(layer.LayerDef) {
		return backdropVerdict()
	}
	if v := readName(value.Name); v.role != unknown {
		return v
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
	case isBackdrop(layer.LayerDef):
		return backdropVerdict()
	}
	return v
}

// tiles judges all the tiles of a layer together. It is unknown for most layers, which are only art.
func (g guesser) tiles(layer *Layer) verdict {
	nothingElse := !g.hasIntGrid && !g.hasSolidTag
	switch v := readName(layer.Name); {
	case layer.Type != TileLayer || isBackdrop(layer.LayerDef):
		return verdict{}
	case v.role == oneWay && v.sure:
		return verdict{role: oneWay, reason: "the layer is named as one-way"}
	case splitName(layer.Name).has("collision collider solid") && v.role == solid:
		return verdict{role: solid, reason: "the layer is named as solid"}
	case nothingElse && (v.role == solid || isNamedForGround(layer.LayerDef)):
		return verdict{role: solid, reason: "the project has no other collision"}
	}
	return verdict{}
}

// name is an identifier as lower-case words: "OneWay_platform2" is one, way, platform.
type name []string

func splitName(text string) name {
	var spaced strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		afterLower := i > 0 && unicode.IsLower(runes[i-1])
		beforeLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if unicode.IsUpper(r) && (afterLower || beforeLower) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// has reports whether a run of whole words spells one of the space-separated terms, or its plural. So
// "ONE_WAY" has "oneway", but "wallpaper" does not have "wall". Long terms are too distinctive to turn up by
// chance, so they count inside a word too, as in "ONEWAYPLATFORM".
func (n name) has(terms string) bool {
	const distinctive = len("oneway")
	whole := strings.Join(n, "")
	for term := range strings.FieldsSeq(terms) {
		if len(term) >= distinctive && strings.Contains(whole, term) {
			return true
		}
		for start := range n {
			run := ""
			for _, word := range n[start:] {
				if run += word; run == term || run == term+"s" {
					return true
				}
				if len(run) > len(term) {
					break
				}
			}
		}
	}
	return false
}
