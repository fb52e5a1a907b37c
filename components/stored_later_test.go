package components_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// This file too stands for games' own, and is never written again.
func TestStoredJointsAndFittingsAreReadAndWrittenAlike(t *testing.T) {
	type machinery struct {
		Kinds      [4]components.JointKind
		Collisions [3]components.Collision
		Limit      components.JointLimitData
		Motor      components.MotorData
		Rooms      components.RoomsData
		Patches    []components.Patch
	}
	want := machinery{
		Kinds:      [...]components.JointKind{components.HingeJoint, components.SliderJoint, components.WheelJoint, components.PullJoint},
		Collisions: [...]components.Collision{components.CollideByKind, components.AlwaysCollide, components.NeverCollide},
		Limit:      components.JointLimitData{Min: -0.5, Max: 2},
		Motor:      components.MotorData{Speed: 1, MaxForce: 2, Target: 3, Gain: 4},
		Rooms:      components.RoomsData{Hatch: 32},
		Patches:    []components.Patch{{Source: 7, Area: geom.R(1, 2, 3, 4), Shift: geom.V(5, 6), Turns: 3, Grids: []int{1, -1}}},
	}
	text, written := worldgen.Must(os.ReadFile("testdata/machinery.json")), worldgen.Must(json.MarshalIndent(want, "", "\t"))
	var read machinery
	if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, want) || string(written)+"\n" != string(text) {
		t.Errorf("it reads as %+v (%v), and the same values are now written as\n%s", read, err, written)
	}
}

func TestEachFieldOfJSONIsInAFixture(t *testing.T) {
	var fixtures string
	for _, file := range worldgen.Must(filepath.Glob("testdata/*.json")) {
		fixtures += string(worldgen.Must(os.ReadFile(file)))
	}
	stored, checked := regexp.MustCompile(`(Data|JSON|^Patch)$`), 0
	check := func(node ast.Node) bool {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || !stored.MatchString(spec.Name.Name) {
			return true
		}
		if fields, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range fields.Fields.List {
				for _, name := range field.Names {
					if checked++; !strings.Contains(fixtures, `"`+name.Name+`":`) {
						t.Errorf("no fixture has %s.%s: add one that does, and a test that reads it", spec.Name, name)
					}
				}
			}
		}
		return false
	}
	for _, file := range worldgen.Must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(file, "_test.go") {
			ast.Inspect(worldgen.Must(parser.ParseFile(token.NewFileSet(), file, nil, 0)), check)
		}
	}
	if checked == 0 {
		t.Error("no stored type was found")
	}
}
