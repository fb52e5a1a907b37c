package patch

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// stored is the start of a patch in a snapshot, little-endian. An int32 for each of its grids follows.
type stored struct {
	Source       uint64
	Area         geom.Rect
	Shift        geom.Vec2
	Turns, Grids uint32
}

// Encode appends patches as a snapshot holds them. It runs on each save, so it does without reflection.
func Encode(dst []byte, patches *[]components.Patch) []byte {
	order := binary.LittleEndian
	for _, p := range *patches {
		dst = order.AppendUint64(dst, uint64(p.Source))
		for _, x := range [...]float64{p.Area.Min.X, p.Area.Min.Y, p.Area.Max.X, p.Area.Max.Y, p.Shift.X, p.Shift.Y} {
			if x == 0 {
				x = 0 // the sign of a zero differs between platforms
			}
			dst = order.AppendUint64(dst, math.Float64bits(x))
		}
		dst = order.AppendUint32(order.AppendUint32(dst, uint32(p.Turns&3)), uint32(len(p.Grids)))
		for _, grid := range p.Grids {
			dst = order.AppendUint32(dst, uint32(grid))
		}
	}
	return dst
}

// Decode reads what Encode wrote.
func Decode(src []byte, patches *[]components.Patch) error {
	for len(src) > 0 {
		var s stored
		size, err := binary.Decode(src, binary.LittleEndian, &s)
		if err != nil || uint64(s.Grids) > uint64(len(src)-size)/4 {
			return errors.New("a patch is cut short")
		}
		if s.Turns > 3 {
			return errors.New("a patch has more than three quarter turns")
		}
		src = src[size:]
		p := components.Patch{Source: components.ID(s.Source), Area: s.Area, Shift: s.Shift, Turns: int(s.Turns)}
		for range s.Grids {
			p.Grids, src = append(p.Grids, int(int32(binary.LittleEndian.Uint32(src)))), src[4:]
		}
		*patches = append(*patches, p)
	}
	return nil
}
