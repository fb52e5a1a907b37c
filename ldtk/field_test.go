package ldtk_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func fieldOf(fieldType, value string) ldtk.Field {
	layer := things(fixture.Entity{Name: "Chest", Fields: []fixture.Field{{Name: "f", Type: fieldType, JSON: value}}})
	layer.Set = set{"__pxTotalOffsetX": 3}
	return must(firstLevel(cave(layer)).Entities())[0].Fields.Get("f")
}

func found[T any](value T, ok bool) T {
	if !ok {
		panic("the field has no such value")
	}
	return value
}

func isOK[T any](_ T, ok bool) bool { return ok }

// readableAs lists the accessors that accept a field.
func readableAs(f ldtk.Field) string {
	names := strings.Fields("int float bool text color cell point ref sprite items null")
	var accepted []string
	for i, ok := range []bool{
		isOK(f.Int()), isOK(f.Float()), isOK(f.Bool()), isOK(f.Text()), isOK(f.Color()), isOK(f.Cell()),
		isOK(f.Point()), isOK(f.Ref()), isOK(f.Sprite()), f.Items() != nil, f.IsNull(),
	} {
		if ok {
			accepted = append(accepted, names[i])
		}
	}
	return strings.Join(accepted, " ")
}

func TestFieldsAreReadableOnlyAsWhatTheyHold(t *testing.T) {
	for value, want := range map[string]string{
		`3`: "int float", `2.5`: "float", `1e30`: "float", `false`: "bool", `null`: "null",
		`"Sword"`: "text", `""`: "text", `"#FF8000"`: "text color", `"#FF80zz"`: "text", `[null]`: "items",
		`{"cx":1,"cy":2}`: "cell point", `{"cx":"a"}`: "", `{"entityIid":"e"}`: "ref",
		`{"tilesetUid":1000}`: "sprite", `{"tilesetUid":5}`: "",
	} {
		equal(t, value, readableAs(fieldOf("Int", value)), want)
	}
	equal(t, "an absent field", readableAs(ldtk.Fields{}.Get("f")), "null")
}

func TestFieldValues(t *testing.T) {
	equal(t, "int", found(fieldOf("Int", `-3`).Int()), -3)
	equal(t, "float", found(fieldOf("Float", `2.5`).Float()), 2.5)
	equal(t, "bool", found(fieldOf("Bool", `true`).Bool()), true)
	equal(t, "text", found(fieldOf("Multilines", `"a\nb"`).Text()), "a\nb")
	equal(t, "colour", found(fieldOf("Color", `"#FF8001"`).Color()), color.RGBA{R: 255, G: 128, B: 1, A: 255})
	sprite := found(fieldOf("Tile", `{"tilesetUid":1000,"x":16,"y":0,"w":32,"h":16}`).Sprite())
	equal(t, "sprite", sprite.Rect, image.Rect(16, 0, 48, 16))

	path := fieldOf("Array<Point>", `[null, {"cx":2,"cy":1}]`).Items()
	equal(t, "an element's type", path[1].Type, "Point")
	equal(t, "a null element", path[0].IsNull(), true)
	equal(t, "cell", found(path[1].Cell()), image.Pt(2, 1))
	equal(t, "point", found(path[1].Point()), geom.V(43, 24))
}

func TestReferencesResolveAcrossLevelFiles(t *testing.T) {
	target := fixture.Field{Name: "opens", Type: "EntityRef", JSON: `{"entityIid":"Door-B","levelIid":"iid-B"}`}
	project := load(fixture.Project{External: true, Levels: []fixture.Level{
		room("A", 0, 0, things(fixture.Entity{Name: "Lever", Fields: []fixture.Field{target}})),
		room("B", 16, 0, things(fixture.Entity{Name: "Door"})),
	}})
	ref := found(must(project.Levels()[0].Entities())[0].Fields.Get("opens").Ref())
	equal(t, "target", must(project.Resolve(ref)).Name, "Door")
	ref.EntityIID = "gone"
	_, err := project.Resolve(ref)
	wantError(t, err, `level "B"`, `"gone"`)
}

func TestEntityBoundsFollowPivotAndOffset(t *testing.T) {
	layer := things(fixture.Entity{Name: "Hero", X: 40, Y: 32, Set: set{"__pivot": []float64{0.5, 1}, "width": 11}})
	layer.Set = set{"__pxTotalOffsetY": -2}
	hero := must(firstLevel(cave(layer)).Entities())[0]
	equal(t, "bounds", hero.Bounds, geom.Rect{Min: geom.V(34.5, 14), Max: geom.V(45.5, 30)})
}
