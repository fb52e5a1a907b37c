package promises_test

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
	"github.com/ballast/ballast/plugin"
)

// placed is a piece of a world, worked out from its body's components alone.
type placed struct {
	reference.Convex
	bounds geom.Rect
	name   plugin.Piece
	layers components.LayersData
	oneWay components.Direction
	angle  float64 // of its body, which turns the one-way faces
	joined bool    // it is a tile or a convex part of an outline, so its neighbours hide some of its faces
}

// overlaps reports whether two pieces whose layers meet are deeper in each other than depth.
func (p *placed) overlaps(other *placed, depth float64) bool {
	return p.bounds.Touches(other.bounds) && p.layers.Member&other.layers.Mask != 0 && other.layers.Member&p.layers.Mask != 0 &&
		reference.Distance(p.Convex, other.Convex) < -depth
}

// pieces is in the order that queries promise.
type pieces []placed

func valueOr[T any](entry *donburi.Entry, component *donburi.ComponentType[T], absent T) T {
	if entry.HasComponent(component) {
		return component.GetValue(entry)
	}
	return absent
}

func layersOf(entry *donburi.Entry) components.LayersData {
	return valueOr(entry, components.Layers, components.LayersData{Member: 1, Mask: components.AllLayers})
}

func takesPart(entry *donburi.Entry) bool {
	return !entry.HasComponent(components.Disabled) && valueOr(entry, components.Mass, 0) >= 0 &&
		(entry.HasComponent(components.Angle) || !entry.HasComponent(components.Spin))
}

func survey(w edited) (all pieces) {
	for _, entity := range w.Entities() {
		entry := w.entry(entity)
		if !takesPart(entry) {
			continue
		}
		b := worldgen.Body{Collider: valueOr(entry, components.Collider, components.ColliderData{}), Tilemap: valueOr(entry, components.Tilemap, components.TilemapData{})}
		angle := valueOr(entry, components.Angle, 0)
		for _, p := range b.PiecesAt(components.Pos.GetValue(entry), angle) {
			piece := placed{p.Convex, p.Bounds(), plugin.Piece{
				Entity: entity, ID: w.ID(entity), Value: p.Part.Value, Index: p.Index, Col: p.Col, Row: p.Row, Tile: p.Tile, Sensor: p.Part.Sensor,
			}, components.LayersData(p.Part.Layers), components.Direction(p.Part.Blocks), angle, p.Tile || p.Part.Outline.Exists()}
			if piece.layers == (components.LayersData{}) {
				piece.layers = layersOf(entry)
			}
			if piece.oneWay == 0 {
				piece.oneWay = valueOr(entry, components.OneWayPlatform, 0)
			}
			all = append(all, piece)
		}
	}
	return all
}

// find returns the convex parts of the piece with a name. Only an outline has more than one.
func (ps pieces) find(name plugin.Piece) pieces {
	return ps.run(func(p placed) bool { return p.name == name })
}

// run returns the first run of pieces that match, or nil.
func (ps pieces) run(matches func(placed) bool) pieces {
	first := slices.IndexFunc(ps, matches)
	if first < 0 {
		return nil
	}
	end := first + 1
	for end < len(ps) && matches(ps[end]) {
		end++
	}
	return ps[first:end]
}

// distance returns how far a shape is from the nearest of ps, or minus its depth in the deepest.
func (ps pieces) distance(from reference.Convex) float64 {
	least := math.Inf(1)
	for _, p := range ps {
		if math.IsInf(least, 1) || from.Bounds().Grow(max(least, 0)).Touches(p.bounds) {
			least = min(least, reference.Distance(from, p.Convex))
		}
	}
	return least
}

// gap is distance, from any of others.
func (ps pieces) gap(others pieces) float64 {
	least := math.Inf(1)
	for _, other := range others {
		least = min(least, ps.distance(other.Convex))
	}
	return least
}
