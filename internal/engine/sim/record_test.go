package sim

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"
)

// Hidden state is what breaks rollback, so the comments in body.go are held to their word.
func TestEverySavedFieldIsInARecord(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "body.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	saved := 0
	for node := range ast.Preorder(file) {
		field, ok := node.(*ast.Field)
		if !ok || !strings.HasPrefix(field.Comment.Text(), "saved") {
			continue
		}
		for _, name := range field.Names {
			saved++
			if _, ok := reflect.TypeFor[Record]().FieldByNameFunc(func(n string) bool { return strings.EqualFold(n, name.Name) }); !ok {
				t.Errorf("%s is marked as saved: add it to Record, Archive and the hash", name)
			}
		}
	}
	if saved == 0 {
		t.Error("no field is marked as saved")
	}
}
