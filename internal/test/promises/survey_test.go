package promises_test

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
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
	return !entry.HasComponent(components.Disabled) && valueOr(entry, components.Mass, 0) >= 0
}

func survey(w edited) (all pieces) {
	for _, entity := range w.Entities() {
		entry := w.entry(entity)
		if !takesPart(entry) {
			continue
		}
		collider, tilemap := valueOr(entry, components.Collider, components.ColliderData{}), valueOr(entry, components.Tilemap, components.TilemapData{})
		for _, p := range reference.Pieces(collider, tilemap, components.Pos.GetValue(entry)) {
			piece := placed{p.Convex, p.Bounds(), plugin.Piece{
				Entity: entity, ID: w.ID(entity), Value: p.Part.Value, Index: p.Index, Col: p.Col, Row: p.Row, Tile: p.Tile, Sensor: p.Part.Sensor,
			}, components.LayersData(p.Part.Layers), components.Direction(p.Part.Blocks)}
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

func (ps pieces) find(name plugin.Piece) *placed {
	if i := slices.IndexFunc(ps, func(p placed) bool { return p.name == name }); i >= 0 {
		return &ps[i]
	}
	return nil
}
