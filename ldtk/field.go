package ldtk

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ballast/ballast/geom"
)

// Fields are the custom fields of an entity or a level.
type Fields []Field

// Get returns the field with the given name, or a null field if there is none.
func (fields Fields) Get(name string) Field {
	for _, field := range fields {
		if field.Name == name {
			return field
		}
	}
	return Field{}
}

// Field is one custom value. Its accessors never panic: each returns false when the field is absent,
// null, or of another type.
type Field struct {
	Name string
	Type string // as in the file, such as "Int", "LocalEnum.Item" or "Array<Point>"

	value gjson.Result
	space fieldSpace
}

// fieldSpace is what gives meaning to the points and tiles in a field.
type fieldSpace struct {
	project  *Project
	gridSize int
	offset   image.Point
}

// Ref points to an entity in any level. [Project.Resolve] finds it.
type Ref struct {
	EntityIID, LevelIID string
}

// IsNull reports whether the field is absent or has no value.
func (f Field) IsNull() bool { return f.value.Type == gjson.Null }

// String returns the value as JSON, for messages. Use [Field.Text] for the value of a string.
func (f Field) String() string {
	if f.IsNull() {
		return "null"
	}
	return f.value.Get("@ugly").Raw
}

// Int returns a whole number that fits in 32 bits, as all of the editor's do.
func (f Field) Int() (int, bool) { return wholeNumber(f.value) }

// Float returns any finite number.
func (f Field) Float() (float64, bool) {
	if f.value.Type != gjson.Number || math.IsInf(f.value.Num, 0) {
		return 0, false
	}
	return f.value.Num, true
}

// Bool returns a boolean.
func (f Field) Bool() (value, ok bool) { return f.value.Type == gjson.True, f.value.IsBool() }

// Text returns a string, a multi-line text, a file's path or the name of an enum's value.
func (f Field) Text() (string, bool) { return f.value.Str, f.value.Type == gjson.String }

// Color returns a colour.
func (f Field) Color() (color.RGBA, bool) { return parseColor(f.value.Str) }

// Cell returns a point as a column and a row.
func (f Field) Cell() (image.Point, bool) {
	column, okX := wholeNumber(f.value.Get("cx"))
	row, okY := wholeNumber(f.value.Get("cy"))
	if !f.value.IsObject() || !okX || !okY {
		return image.Point{}, false
	}
	return image.Pt(column, row), true
}

// Point returns a point as the centre of its cell, in pixels within the level.
func (f Field) Point() (geom.Vec2, bool) {
	cell, ok := f.Cell()
	if !ok {
		return geom.Vec2{}, false
	}
	centre := func(cell, offset int) float64 {
		return float64((float64(cell)+0.5)*float64(f.space.gridSize)) + float64(offset)
	}
	return geom.V(centre(cell.X, f.space.offset.X), centre(cell.Y, f.space.offset.Y)), true
}

// Ref returns a reference to an entity.
func (f Field) Ref() (Ref, bool) {
	entity := f.value.Get("entityIid").Str
	if !f.value.IsObject() || entity == "" {
		return Ref{}, false
	}
	return Ref{EntityIID: entity, LevelIID: f.value.Get("levelIid").Str}, true
}

// Sprite returns the value of a Tile field.
func (f Field) Sprite() (Sprite, bool) {
	var rect spriteJSON
	if !f.value.IsObject() || decode([]byte(f.value.Raw), &rect) != nil {
		return Sprite{}, false
	}
	return f.space.project.sprite(rect)
}

// Items returns the elements of an array, or nil for any other field.
func (f Field) Items() []Field {
	if !f.value.IsArray() {
		return nil
	}
	itemType := strings.TrimSuffix(strings.TrimPrefix(f.Type, "Array<"), ">")
	var items []Field
	for _, value := range f.value.Array() {
		items = append(items, Field{Name: f.Name, Type: itemType, value: value, space: f.space})
	}
	return items
}

func wholeNumber(value gjson.Result) (int, bool) {
	n := value.Num
	if value.Type != gjson.Number || n != math.Floor(n) || n < math.MinInt32 || n > math.MaxInt32 {
		return 0, false
	}
	return int(n), true
}
