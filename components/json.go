package components

import (
	"encoding/json"
	"fmt"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// The other components have exported fields, and need no help.

// partJSON is a part of a collider, or a kind of tile.
type partJSON struct {
	Size       geom.Vec2
	Offset     geom.Vec2     `json:",omitzero"`
	Radius     float64       `json:",omitzero"`
	Slope      Corner        `json:",omitzero"`
	Lip        float64       `json:",omitzero"`
	Material   *MaterialData `json:",omitzero"`
	Layers     LayersData    `json:",omitzero"`
	SurfaceVel geom.Vec2     `json:",omitzero"`
	Value      int32         `json:",omitzero"`
	OneWay     Direction     `json:",omitzero"`
	Sensor     bool          `json:",omitzero"`
	Hull       bool          `json:",omitzero"`
	Fluid      FluidData     `json:",omitzero"`
}

// tileJSON adds what a part of a collider cannot have.
type tileJSON struct {
	partJSON
	OwnEvents bool `json:",omitzero"`
}

// colliderPartJSON adds what a tile cannot have. An outline is measured from Offset, and decides Size.
type colliderPartJSON struct {
	partJSON
	Angle    float64     `json:",omitzero"`
	Polygon  []geom.Vec2 `json:",omitzero"`
	Polyline []geom.Vec2 `json:",omitzero"`
}

func partToJSON(p shape.Part) partJSON {
	j := partJSON{
		Size: p.Half.Scale(2), Offset: p.Offset, Radius: p.Radius, Slope: Corner(p.Slope), Lip: p.LowHeight, Layers: LayersData(p.Layers),
		SurfaceVel: p.SurfaceVel, Value: p.Value, OneWay: Direction(p.Blocks), Sensor: p.Sensor, Hull: p.Proxy, Fluid: FluidData(p.Fluid),
	}
	if p.OwnMaterial {
		j.Material = (*MaterialData)(&p.Material)
	}
	return j
}

func (j *partJSON) part() shape.Part {
	p := shape.Part{
		Shape:  shape.Shape{Half: j.Size.Scale(0.5), Radius: j.Radius, LowHeight: j.Lip, Slope: shape.Corner(j.Slope)},
		Offset: j.Offset, Layers: shape.Layers(j.Layers), SurfaceVel: j.SurfaceVel, Value: j.Value,
		Blocks: shape.Sides(j.OneWay), Sensor: j.Sensor, Proxy: j.Hull, Fluid: shape.Fluid(j.Fluid),
	}
	if j.Material != nil {
		p.Material, p.OwnMaterial = shape.Material(*j.Material), true
	}
	return p
}

// MarshalJSON writes the list of c's parts.
func (c ColliderData) MarshalJSON() ([]byte, error) {
	var parts []colliderPartJSON
	for part := range shape.Collider(c).Parts() {
		j := colliderPartJSON{partJSON: partToJSON(part), Angle: part.Angle}
		if part.Outline.Closed() {
			j.Polygon = part.Outline.Points()
		} else {
			j.Polyline = part.Outline.Points()
		}
		parts = append(parts, j)
	}
	return json.Marshal(parts)
}

// UnmarshalJSON reads what MarshalJSON wrote. As with [Box], a bad size or outline is
// reported when a body has it.
func (c *ColliderData) UnmarshalJSON(data []byte) error {
	var list []colliderPartJSON
	if err := json.Unmarshal(data, &list); err != nil {
		return fmt.Errorf("ballast: a collider: %w", err)
	}
	if len(list) > shape.MaxParts {
		return fmt.Errorf("ballast: a collider has %d parts, and the limit is %d", len(list), shape.MaxParts)
	}
	parts := make([]shape.Part, len(list))
	for i := range list {
		p := list[i].part()
		p.Half, p.Offset, p.Radius, p.LowHeight = exact.RoundVec(p.Half), exact.RoundVec(p.Offset), exact.Round(p.Radius), exact.Round(p.LowHeight)
		p.Angle = list[i].Angle
		switch j := &list[i]; {
		case j.Polygon != nil && j.Polyline != nil:
			return fmt.Errorf("ballast: part %d of a collider is both a polygon and a polyline", i)
		case (j.Polygon != nil || j.Polyline != nil) && (j.Radius != 0 || j.Slope != 0 || j.Lip != 0):
			return fmt.Errorf("ballast: part %d of a collider has an outline, so it cannot have a Radius, a Slope or a Lip", i)
		case j.Polygon != nil:
			parts[i] = p.WithOutline(j.Polygon, true)
		case j.Polyline != nil:
			parts[i] = p.WithOutline(j.Polyline, false)
		default:
			parts[i] = p.WithAngle(j.Angle)
		}
	}
	*c = ColliderData(shape.NewCollider(parts...))
	return nil
}

// MarshalJSON writes t's shape and surface, in a cell of size 1.
func (t Tile) MarshalJSON() ([]byte, error) {
	return json.Marshal(tileJSON{partToJSON(t.part()), t.part().OwnEvents})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Tile) UnmarshalJSON(data []byte) error {
	var j tileJSON
	if err := json.Unmarshal(data, &j); err != nil {
		return fmt.Errorf("ballast: a tile: %w", err)
	}
	part := j.part()
	part.OwnEvents = j.OwnEvents
	*t = Tile(tiles.NewTile(part))
	return nil
}

type gridJSON struct {
	TileSize   float64
	Cols, Rows int
	Offset     geom.Vec2 `json:",omitzero"`
	Tiles      []Tile
	Runs       [][2]int // a length, and a place in Tiles that counts from 1; 0 is empty
}

// MarshalJSON writes g's kinds of tile, and its cells as runs in reading order.
func (g Grid) MarshalJSON() ([]byte, error) {
	if g.grid == nil {
		return json.Marshal(nil)
	}
	j := gridJSON{TileSize: g.grid.Size, Cols: g.grid.Cols, Rows: g.grid.Rows, Offset: g.grid.Offset}
	palette, runs := g.grid.Runs()
	for _, tile := range palette {
		j.Tiles = append(j.Tiles, Tile(tile))
	}
	for _, run := range runs {
		j.Runs = append(j.Runs, [2]int{run.Length, run.Kind})
	}
	return json.Marshal(j)
}

// UnmarshalJSON reads what MarshalJSON wrote, within the limits of [NewGrid].
func (g *Grid) UnmarshalJSON(data []byte) error {
	var j *gridJSON
	if err := json.Unmarshal(data, &j); err != nil {
		return fmt.Errorf("ballast: a grid: %w", err)
	}
	grid, err := j.grid()
	if err == nil {
		*g = grid
	}
	return err
}

func (j *gridJSON) grid() (Grid, error) {
	if j == nil {
		return Grid{}, nil
	}
	palette, runs := make([]tiles.Tile, len(j.Tiles)), make([]tiles.Run, len(j.Runs))
	for i, tile := range j.Tiles {
		palette[i] = tiles.Tile(tile)
	}
	for i, run := range j.Runs {
		runs[i] = tiles.Run{Length: run[0], Kind: run[1]}
	}
	grid, err := tiles.FromRuns(j.TileSize, j.Cols, j.Rows, palette, runs)
	if err != nil {
		return Grid{}, fmt.Errorf("ballast: %w", err)
	}
	return Grid{grid.Moved(j.Offset)}, nil
}

// MarshalJSON writes the list of t's grids.
func (t TilemapData) MarshalJSON() ([]byte, error) {
	grids := make([]Grid, t.Len())
	for i := range grids {
		grids[i] = t.Grid(i)
	}
	return json.Marshal(grids)
}

// UnmarshalJSON reads what MarshalJSON wrote: up to 256 grids, of 2²⁷ cells in all.
func (t *TilemapData) UnmarshalJSON(data []byte) error {
	var list []gridJSON
	if err := json.Unmarshal(data, &list); err != nil {
		return fmt.Errorf("ballast: a tilemap: %w", err)
	}
	var budget tiles.Budget
	for _, j := range list {
		if len(list) > tiles.MaxGrids || !budget.Spend(j.Cols, j.Rows) {
			return fmt.Errorf("ballast: a tilemap is too large: the limits are %d grids and %d cells", tiles.MaxGrids, tiles.BudgetCells)
		}
	}
	grids := make([]Grid, len(list))
	for i := range list {
		var err error
		if grids[i], err = list[i].grid(); err != nil {
			return err
		}
	}
	*t = NewTilemap(grids...)
	return nil
}
