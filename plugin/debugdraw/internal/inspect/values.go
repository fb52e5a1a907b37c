package inspect

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// A game's components can hold anything, so only so much of each is shown, and no pointer is followed.
const (
	mostDepth = 3
	mostItems = 8
	mostRunes = 240
)

// componentSection has a row for each component, Ballast's or the game's. Tags share one, and so do those that are zero.
func componentSection(entry *donburi.Entry) Section {
	types := slices.Clone(entry.Archetype().ComponentTypes())
	slices.SortFunc(types, func(a, b donburi.IComponentType) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name(), b.Name()))
	})
	s := Section{Name: "Components", Summary: fmt.Sprint(len(types))}
	var tags, zeros []string
	for _, c := range types {
		switch value := reflect.NewAt(c.Typ(), entry.Component(c)).Elem(); {
		case c.Typ() == reflect.TypeFor[donburi.Tag]() || c.Typ().Size() == 0:
			tags = append(tags, c.Name())
		case value.IsZero() && rank(c) == otherRank:
			zeros = append(zeros, c.Name())
		default:
			s.Rows = append(s.Rows, Row{Key: c.Name(), Value: shortened(text(value, 0))})
		}
	}
	for _, row := range [...]Row{{Key: "tags", Value: strings.Join(tags, ", ")}, {Key: "zero", Value: strings.Join(zeros, ", ")}} {
		if row.Value != "" {
			s.Rows = append(s.Rows, row)
		}
	}
	return s
}

const otherRank = 4

// rank puts a body's place and motion first.
func rank(c donburi.IComponentType) int {
	first := [otherRank]donburi.IComponentType{components.Pos, components.Vel, components.Angle, components.Spin}
	if i := slices.Index(first[:], c); i >= 0 {
		return i
	}
	return otherRank
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > mostRunes {
		return string(runes[:mostRunes]) + "..."
	}
	return text
}

// number shows up to three decimals. What only rounding has left is 0.
func number(x float64) string {
	switch size := math.Abs(x); {
	case size < 0.0005:
		return "0"
	case size >= 1e9 || math.IsNaN(x):
		return fmt.Sprintf("%.4g", x)
	case size >= 1e4:
		return fmt.Sprintf("%.0f", x)
	case size >= 100:
		return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
	}
	return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64)
}

func vector(v geom.Vec2) string { return "(" + number(v.X) + ", " + number(v.Y) + ")" }

func text(v reflect.Value, depth int) string {
	if known, ok := knownText(v); ok {
		return known
	}
	switch kind := v.Kind(); {
	case v.CanFloat() && v.Float() != 0 && math.Abs(v.Float()) < 0.01: // a setting, such as a density
		return fmt.Sprintf("%.3g", v.Float())
	case v.CanFloat():
		return number(v.Float())
	case kind == reflect.String:
		return strconv.Quote(shortened(v.String()))
	case v.CanInt(), v.CanUint(), v.CanComplex(), kind == reflect.Bool:
		return fmt.Sprint(v) // which calls any String method, and survives its panic
	case kind == reflect.Struct && depth < mostDepth:
		return fields(v, depth)
	case (kind == reflect.Array || kind == reflect.Slice) && depth < mostDepth:
		return items(v, depth)
	case kind == reflect.Map:
		return fmt.Sprintf("map of %d", v.Len())
	case v.IsZero():
		return "zero"
	}
	return v.Type().String()
}

// fields leaves out those that are zero.
func fields(v reflect.Value, depth int) string {
	var list []string
	for i := range v.NumField() {
		if !v.Field(i).IsZero() {
			list = append(list, v.Type().Field(i).Name+" "+text(v.Field(i), depth+1))
		}
	}
	if depth == 0 {
		return strings.Join(list, ", ")
	}
	return "{" + strings.Join(list, ", ") + "}"
}

func items(v reflect.Value, depth int) string {
	var list []string
	for i := range min(v.Len(), mostItems) {
		list = append(list, text(v.Index(i), depth+1))
	}
	if v.Len() > mostItems {
		list = append(list, fmt.Sprintf("and %d more", v.Len()-mostItems))
	}
	return "[" + strings.Join(list, ", ") + "]"
}

// knownText is for the types of Ballast's whose fields would say little.
func knownText(v reflect.Value) (string, bool) {
	if v.Type() == reflect.TypeFor[geom.Vec2]() { // even in a field that is not exported
		return vector(geom.V(v.Field(0).Float(), v.Field(1).Float())), true
	}
	if !v.CanInterface() {
		return "", false
	}
	switch value := v.Interface().(type) {
	case components.ID:
		return fmt.Sprintf("#%d", value), true
	case components.JointKind:
		return jointName(value), true
	case components.LayersData:
		return fmt.Sprintf("Member %#x, Mask %#x", value.Member, value.Mask), true
	case components.ColliderData:
		return colliderText(value), true
	case components.TilemapData:
		var list []string
		for i := range value.Len() {
			cols, rows := value.Grid(i).Size()
			list = append(list, fmt.Sprintf("%dx%d tiles of %s px", cols, rows, number(value.Grid(i).TileSize())))
		}
		return strings.Join(list, "; "), true
	}
	return "", false
}

func colliderText(c components.ColliderData) string {
	var list []string
	for _, part := range c.Parts() {
		name := named(int(part.Kind()), "box", "circle", "capsule", "rounded box", "slope", "polygon", "polyline")
		if part.IsSensor() {
			name = "sensor " + name
		}
		list = append(list, fmt.Sprintf("%s %sx%s", name, number(part.Size().X), number(part.Size().Y)))
	}
	return strings.Join(list, ", ")
}

func jointName(kind components.JointKind) string {
	return named(int(kind), "fixed", "distance", "rope", "spring", "hinge", "slider", "wheel", "pull")
}

// named returns the name of a kind that counts from 1.
func named(kind int, names ...string) string {
	if kind < 1 || kind > len(names) {
		return fmt.Sprint("kind ", kind)
	}
	return names[kind-1]
}
