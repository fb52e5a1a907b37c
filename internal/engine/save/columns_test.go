package save

import (
	"math"
	"reflect"
	"testing"
	"unsafe"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/option"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// A field of body.Options that is neither in format 1 nor a sparse option would be lost by every snapshot.
func TestEveryOptionIsSavedAndHashed(t *testing.T) {
	options := option.All()
	for _, field := range reflect.VisibleFields(reflect.TypeFor[body.Options]()) {
		if field.Name == "Tilemap" { // which has a column of its own
			continue
		}
		original := body.Options{Components: math.MaxUint64}
		before := hashOptions(&original, options)
		*(*byte)(unsafe.Add(unsafe.Pointer(&original), field.Offset)) = 1
		if hashOptions(&original, options) == before {
			t.Errorf("the checksum leaves out %s", field.Name)
		}
		var loaded body.Options
		var s snapshot.Snapshot
		columns := []*snapshot.Codec[body.Options]{hiddenColumns().options}
		for _, o := range options {
			if o.Sparse != nil {
				columns = append(columns, o.Sparse.Column)
			}
		}
		for _, column := range columns {
			if err := column.Get(&s, column.Put(&s, &original), &loaded); err != nil {
				t.Fatal(err)
			}
		}
		loaded.Components |= option.Implied // loading sets each where its column has a value
		if loaded != original {
			t.Errorf("snapshots leave out %s", field.Name)
		}
	}
}
