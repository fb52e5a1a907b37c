package worldgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Shrunk returns s without each body and setting that it still fails without.
// The first keep bodies are left as they are.
func (s Scene) Shrunk(keep int, fails func(Scene) bool) Scene {
	try := func(bodies []Body) bool {
		smaller := Scene{s.Config, bodies}
		if !fails(smaller) {
			return false
		}
		s = smaller
		return true
	}
	for i := len(s.Bodies) - 1; i >= keep; i-- {
		if try(slices.Delete(slices.Clone(s.Bodies), i, i+1)) {
			continue
		}
		for j := len(s.Bodies[i].Settings) - 1; j >= 0; j-- {
			if s.Bodies[i].Settings[j].Type == components.Angle && s.Bodies[i].Has(components.Spin) {
				continue // it would be set aside, and so fail for another reason
			}
			bodies := slices.Clone(s.Bodies)
			bodies[i].Settings = slices.Delete(slices.Clone(bodies[i].Settings), j, j+1)
			try(bodies)
		}
	}
	return s
}

// String lists the scene's bodies.
func (s Scene) String() string {
	text := fmt.Sprintf("gravity %v", s.Config.Gravity)
	for i, body := range s.Bodies {
		text += fmt.Sprintf("\nbody %d: %v", i, body)
	}
	return text
}

// String lists the body's components.
func (b Body) String() string {
	text := fmt.Sprintf("%s Pos(%v) Vel(%v)", [...]string{"static", "kinematic", "dynamic"}[b.Kind], b.Pos, b.Vel)
	if b.Collider != (components.ColliderData{}) {
		text += " " + Describe(b.Collider)
	}
	if b.Tilemap.Len() > 0 {
		text += " " + drawn(b.Tilemap)
	}
	return fmt.Sprint(text, " ", b.Settings)
}

// String names the component and its value.
func (s Setting) String() string {
	switch value := s.value.(type) {
	case components.ColliderData:
		return Describe(value)
	case components.TilemapData:
		return drawn(value)
	}
	return fmt.Sprintf("%s(%v)", s.Type.Name(), s.value)
}

// Describe lists a collider's parts.
func Describe(collider components.ColliderData) string {
	var parts []string
	for part := range shape.Collider(collider).Parts() {
		text := fmt.Sprintf("half %v radius %v", part.Half, part.Radius)
		if part.Slope != 0 {
			text += fmt.Sprintf(" slope %v lip %v", part.Slope, part.LowHeight)
		}
		if part.Angle != 0 {
			text += fmt.Sprintf(" turned %v", part.Angle)
		}
		if part.Outline.Exists() {
			text = fmt.Sprintf("outline %v, closed: %t, turned %v", part.Outline.Points(), part.Outline.Closed(), part.Angle)
		}
		if !part.Offset.IsZero() {
			text += fmt.Sprintf(" at %v", part.Offset)
		}
		if part.Sensor {
			text += " sensor"
		}
		parts = append(parts, text)
	}
	return "Collider(" + strings.Join(parts, ", ") + ")"
}

// drawn shows the first grid as text, with a legend for all but the plain tiles.
func drawn(tilemap components.TilemapData) string {
	var text, legend strings.Builder
	marks := map[components.Tile]rune{{}: '.', components.SolidTile(): '#'}
	cols, rows := tilemap.Grid(0).Size()
	for row := range rows {
		text.WriteString("\n\t")
		for col := range cols {
			tile := tilemap.Tile(col, row)
			if _, known := marks[tile]; !known {
				marks[tile] = rune('a' + len(marks) - 2)
				fmt.Fprintf(&legend, "\n\t%c: %v one-way %d, sensor %t", marks[tile], tile.Outline(), tile.OneWayFaces(), tile.IsSensor())
			}
			text.WriteRune(marks[tile])
		}
	}
	return "Tilemap(" + text.String() + legend.String() + ")"
}
