package state

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/ballast/ballast/internal/engine/sim"
)

// A field added to sim.Options and not to its plain twin would be lost by every snapshot.
func TestSnapshotsHoldEveryOption(t *testing.T) {
	var original, loaded sim.Options
	for _, field := range reflect.VisibleFields(reflect.TypeOf(original)) {
		if field.Name != "Tilemap" {
			*(*byte)(unsafe.Add(unsafe.Pointer(&original), field.Offset)) = byte(1 + field.Index[0])
		}
	}
	twin := storeOptions(&original)
	if loadOptions(&twin, &loaded); loaded != original {
		t.Errorf("got  %+v\nwant %+v", loaded, original)
	}
}
