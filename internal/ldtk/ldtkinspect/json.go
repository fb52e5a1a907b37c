// Package ldtkinspect describes a loaded LDtk project: as text, as JSON, and as a picture of its collision.
package ldtkinspect

import (
	"encoding/json"
	"image"
	"io"
	"maps"
	"slices"

	"github.com/ballast/ballast/ldtk"
)

type projectSummary struct {
	Version string         `json:"jsonVersion"`
	Worlds  []worldSummary `json:"worlds"`
}

type worldSummary struct {
	Name   *string        `json:"identifier"`
	IID    *string        `json:"iid"`
	Layout ldtk.Layout    `json:"layout"`
	Levels []levelSummary `json:"levels"`
}

type levelSummary struct {
	Name     string         `json:"identifier"`
	IID      *string        `json:"iid"`
	Stored   [2]int         `json:"stored"`
	Position [2]int         `json:"position"`
	Depth    int            `json:"depth"`
	Size     [2]int         `json:"size"`
	Layers   []layerSummary `json:"layers"`
}

type layerSummary struct {
	Name     string          `json:"identifier"`
	Type     ldtk.LayerType  `json:"type"`
	Grid     int             `json:"grid"`
	Cells    [2]int          `json:"cells"`
	Offset   [2]int          `json:"offset"`
	Tiles    int             `json:"tiles"`
	Values   []valueSummary  `json:"values,omitzero"`
	TagCells map[string]int  `json:"tagCells,omitempty"`
	Entities []entitySummary `json:"entities,omitzero"`
}

type valueSummary struct {
	Value    int     `json:"value"`
	Name     *string `json:"name"`
	Count    int     `json:"count"`
	IndexSum int64   `json:"indexSum"`
}

type entitySummary struct {
	Name string     `json:"identifier"`
	IID  *string    `json:"iid"`
	Rect [4]float64 `json:"rect"`
}

// JSON writes a summary of the given levels of a project. It reads them through the same accessors as the
// code that builds their collision.
func JSON(out io.Writer, project *ldtk.Project, levels []*ldtk.Level) error {
	byWorld := map[*ldtk.World][]levelSummary{}
	for _, level := range levels {
		summary, err := summariseLevel(level)
		if err != nil {
			return err
		}
		byWorld[level.World] = append(byWorld[level.World], summary)
	}
	summary := projectSummary{Version: project.Version}
	for _, world := range project.Worlds {
		summary.Worlds = append(summary.Worlds, worldSummary{
			Name:   orNull(world.Name),
			IID:    orNull(world.IID),
			Layout: world.Layout,
			Levels: append([]levelSummary{}, byWorld[world]...),
		})
	}
	return json.NewEncoder(out).Encode(summary)
}

func summariseLevel(level *ldtk.Level) (levelSummary, error) {
	summary := levelSummary{
		Name:     level.Name,
		IID:      orNull(level.IID),
		Stored:   pair(level.Stored),
		Position: pair(level.Bounds.Min),
		Depth:    level.Depth,
		Size:     pair(level.Bounds.Size()),
		Layers:   []layerSummary{},
	}
	layers, err := level.Layers()
	for _, layer := range layers {
		summary.Layers = append(summary.Layers, layerSummary{
			Name:     layer.Name,
			Type:     layer.Type,
			Grid:     layer.GridSize,
			Cells:    [2]int{layer.Columns, layer.Rows},
			Offset:   pair(layer.Offset),
			Tiles:    len(layer.Tiles),
			Values:   summariseValues(layer),
			TagCells: countTagCells(layer),
			Entities: summariseEntities(layer),
		})
	}
	return summary, err
}

func summariseValues(layer *ldtk.Layer) []valueSummary {
	if layer.Type != ldtk.IntGridLayer {
		return nil
	}
	byValue := map[int]valueSummary{}
	for index := range layer.Columns * layer.Rows {
		if value := layer.Value(index%layer.Columns, index/layer.Columns); value != 0 {
			summary := byValue[value]
			summary.Count++
			summary.IndexSum += int64(index)
			byValue[value] = summary
		}
	}
	summaries := []valueSummary{}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		summary := byValue[value]
		summary.Value, summary.Name = value, orNull(layer.Describe(value).Name)
		summaries = append(summaries, summary)
	}
	return summaries
}

func countTagCells(layer *ldtk.Layer) map[string]int {
	type tagCell struct {
		tag  string
		cell image.Point
	}
	seen := map[tagCell]bool{}
	counts := map[string]int{}
	for _, tile := range layer.Tiles {
		for _, tag := range layer.Tags(tile) {
			if key := (tagCell{tag, layer.Cell(tile)}); !seen[key] {
				seen[key] = true
				counts[tag]++
			}
		}
	}
	return counts
}

func summariseEntities(layer *ldtk.Layer) []entitySummary {
	if layer.Type != ldtk.EntityLayer {
		return nil
	}
	summaries := []entitySummary{}
	for _, entity := range layer.Entities {
		topLeft, size := entity.Bounds.Min, entity.Size
		summaries = append(summaries, entitySummary{
			Name: entity.Name,
			IID:  orNull(entity.IID),
			Rect: [4]float64{topLeft.X, topLeft.Y, size.X, size.Y},
		})
	}
	return summaries
}

func pair(p image.Point) [2]int { return [2]int{p.X, p.Y} }

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
