package ldtk

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// StartLevel returns the first level that has a [Level.StartEntity], or else the first of all.
func (p *Project) StartLevel() (*Level, error) {
	levels := p.Levels()
	if len(levels) == 0 {
		return nil, &Error{File: p.File, Err: errors.New("the project has no levels")}
	}
	if !slices.ContainsFunc(p.entityDefs, func(def entityDefJSON) bool { return namesStart(def.Name) }) {
		return levels[0], nil // and no level's file is read for nothing
	}
	for _, level := range levels {
		if start, err := level.StartEntity(); err != nil {
			return nil, err
		} else if start != nil {
			return level, nil
		}
	}
	return levels[0], nil
}

// StartEntity returns the first entity with a name such as Player, Hero or Start, or nil.
func (l *Level) StartEntity() (*Entity, error) {
	entities, err := l.Entities()
	if i := slices.IndexFunc(entities, func(e *Entity) bool { return namesStart(e.Name) }); i >= 0 {
		return entities[i], nil
	}
	return nil, err
}

func namesStart(text string) bool {
	n := splitName(text)
	return n.has("player hero") || n.is("start startpoint startpos startposition spawn spawnpoint entrance")
}

// Start chooses where a player of the given size begins: the centre of its box, from the level's top-left
// corner. That is on the feet of the [Level.StartEntity], or as near as there is room; without one, on the
// ground nearest the middle of the level. ok is false if the level has no room anywhere.
func (c *Collision) Start(size geom.Vec2) (pos geom.Vec2, ok bool) {
	half := size.Scale(0.5)
	box := func(at geom.Vec2) geom.Rect { return geom.Rect{Min: at.Sub(half), Max: at.Add(half)} }
	fits := func(at geom.Vec2) bool { return !c.overlaps(box(at), obstructs) }
	stands := func(at geom.Vec2) bool {
		// A sensor may be lava.
		return c.overlaps(box(at.Add(geom.V(0, 1))), blocks) && !c.overlaps(box(at), isFilled)
	}

	wish := vec(c.Level.Bounds.Size()).Scale(0.5)
	if entity, _ := c.Level.StartEntity(); entity != nil { // the layers have been read, so this cannot fail
		wish = geom.V(entity.Bounds.Center().X, entity.Bounds.Max.Y-half.Y)
	} else if pos, ok = nearest(wish, c.spots(half), stands); ok {
		return pos, true
	}
	if fits(wish) {
		return wish, true
	}
	return nearest(wish, c.spots(half), fits)
}

// Start is [Collision.Start] in the world.
func (in *Instance) Start(size geom.Vec2) (pos geom.Vec2, ok bool) {
	body := in.Entry()
	if pos, ok = in.Collision.Start(size); !ok || body == nil {
		return geom.Vec2{}, false
	}
	if body.HasComponent(components.Angle) {
		pos = pos.Rotate(components.Angle.GetValue(body))
	}
	return pos.Add(components.Pos.GetValue(body)), true
}

func isFilled(tile components.Tile) bool { return !tile.IsEmpty() }

func obstructs(tile components.Tile) bool { return blocks(tile) && tile.OneWayFaces() == 0 }

// spots yields the centres of boxes within the level that stand on the middle or the end of a cell's floor.
func (c *Collision) spots(half geom.Vec2) iter.Seq[geom.Vec2] {
	within := geom.Rect{Min: half, Max: vec(c.Level.Bounds.Size()).Sub(half)}
	return func(yield func(geom.Vec2) bool) {
		for _, layer := range c.Layers {
			for row := range layer.Rows + 1 {
				for step := range 2 * layer.Columns {
					feet := geom.V(float64(step), float64(2*row)).Scale(float64(layer.GridSize)).Scale(0.5)
					at := feet.Add(vec(layer.Offset)).Sub(geom.V(0, half.Y))
					if within.Contains(at) && !yield(at) {
						return
					}
				}
			}
		}
	}
}

func nearest(to geom.Vec2, among iter.Seq[geom.Vec2], accept func(geom.Vec2) bool) (best geom.Vec2, ok bool) {
	least := math.Inf(1)
	for at := range among {
		if gap := at.Sub(to); gap.Dot(gap) < least && accept(at) {
			best, least, ok = at, gap.Dot(gap), true
		}
	}
	return best, ok
}

// overlaps reports whether the inside of a box reaches into a cell whose tile counts.
func (c *Collision) overlaps(box geom.Rect, counts func(components.Tile) bool) bool {
	box = box.Grow(-1.0 / 1024)
	for i := range c.Layers {
		grid := c.Tilemap.Grid(i)
		if !box.Touches(grid.Bounds()) {
			continue
		}
		left, top, _ := grid.Cell(grid.Bounds().Clamp(box.Min))
		right, bottom, _ := grid.Cell(grid.Bounds().Clamp(box.Max))
		for row := top; row <= bottom; row++ {
			for column := left; column <= right; column++ {
				if counts(grid.Tile(column, row)) {
					return true
				}
			}
		}
	}
	return false
}
