package ldtk

import (
	"bytes"
	"testing"

	"github.com/ballast/ballast/geom"
)

// storedTrip is version 1, which saved games hold: 2 px/s, 1 s in, at (2, 0), from (0, 0) to (16, 0) with a pause of 0.5 s.
const storedTrip = "\x01" +
	"\x00\x00\x00\x00\x00\x00\x00\x40" + "\x00\x00\x00\x00\x00\x00\xf0\x3f" + "\x00\x00\x00\x00\x00\x00\x00\x40" + zeroBits +
	zeroBits + zeroBits + zeroBits +
	"\x00\x00\x00\x00\x00\x00\x30\x40" + zeroBits + "\x00\x00\x00\x00\x00\x00\xe0\x3f"

const zeroBits = "\x00\x00\x00\x00\x00\x00\x00\x00"

func TestAStoredTripOpens(t *testing.T) {
	var got trip
	if err := decodeTrip([]byte(storedTrip), &got); err != nil || got.at != geom.V(2, 0) || got.placeAt(got.after(8.5)) != geom.V(14, 0) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzTrip(f *testing.F) {
	f.Add([]byte(storedTrip))
	f.Add([]byte(storedTrip[:40]))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got trip
		if decodeTrip(data, &got) != nil {
			return
		}
		if !bytes.Equal(encodeTrip(nil, &got), data) || !within(got.placeAt(got.after(1)), 2*maxReach) {
			t.Errorf("%+v was accepted", got)
		}
	})
}
