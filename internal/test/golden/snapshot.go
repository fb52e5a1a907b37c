package golden

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// digestSnapshot takes in every column's schema, ids and values. It decodes
// them, because the format leaves the sign of a zero to the platform.
func digestSnapshot(data []byte) uint64 {
	decoded, err := snapshot.Decode(data)
	if err != nil {
		panic("golden: a fresh snapshot does not decode: " + err.Error())
	}
	sum := hash.Seed
	for _, column := range decoded.Columns {
		sum = foldBytes(sum, column.Append(nil))
		for _, entry := range column.Entries {
			sum = sum.Uint(entry.ID)
			if value := decoded.Value(entry.Value); column.Form == snapshot.Record || column.Form == snapshot.List {
				sum = foldRecords(sum, column.Fields, value)
			} else {
				sum = foldBytes(sum, value)
			}
		}
	}
	return uint64(sum)
}

func foldRecords(sum hash.Sum, fields []plain.Field, records []byte) hash.Sum {
	if len(fields) == 0 {
		return sum
	}
	last := fields[len(fields)-1]
	for record := range slices.Chunk(records, last.Offset+last.Size) {
		for _, field := range fields {
			if data := field.Bytes(record); field.Kind == reflect.Float64 {
				sum = sum.Float(math.Float64frombits(binary.LittleEndian.Uint64(data)))
			} else {
				sum = foldBytes(sum, data)
			}
		}
	}
	return sum
}
