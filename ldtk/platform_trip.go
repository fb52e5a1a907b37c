package ldtk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// trip is a platform's round trip, and how far it has got. Places are measured from its first stop, so the trip
// needs no project, and goes along when the platform is teleported.
type trip struct {
	stops []stop  // from the last it goes to the first
	speed float64 // px/s
	clock float64 // seconds since the round began
	at    geom.Vec2
}

type stop struct {
	place geom.Vec2
	pause float64 // seconds
}

var tripComponent = donburi.NewComponentType[trip]().SetName("ldtk.Platform")

// leg returns the way from a stop to the next, and how many seconds that takes.
func (t *trip) leg(i int) (way geom.Vec2, seconds float64) {
	way = t.stops[(i+1)%len(t.stops)].place.Sub(t.stops[i].place)
	return way, way.Len() / t.speed
}

// after returns the clock some seconds from now.
func (t *trip) after(dt float64) float64 {
	round := 0.0
	for i, stop := range t.stops {
		_, seconds := t.leg(i)
		round += stop.pause + seconds
	}
	if round == 0 {
		return 0
	}
	return math.Mod(t.clock+dt, round) // which is exact, and so the same everywhere
}

func (t *trip) placeAt(clock float64) geom.Vec2 {
	for i, stop := range t.stops {
		way, seconds := t.leg(i)
		clock -= stop.pause
		if clock <= 0 {
			return stop.place
		}
		if clock < seconds {
			return stop.place.Add(way.Scale(clock / seconds))
		}
		clock -= seconds
	}
	return geom.Vec2{}
}

// onGrid rounds to the 2⁻²⁴ px of the physics. It makes such a step exactly, and sums of them are exact too.
func onGrid(v geom.Vec2) geom.Vec2 {
	const perPixel = 1 << 24
	return geom.V(math.RoundToEven(v.X*perPixel), math.RoundToEven(v.Y*perPixel)).Scale(1.0 / perPixel)
}

const (
	maxStops   = 2048
	maxReach   = 1 << 24 // px
	leastSpeed = 0.01    // px/s
	mostSpeed  = 1e5
	maxPause   = 1e6 // seconds
)

func within(v geom.Vec2, limit float64) bool { return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit }

func (t *trip) check() error {
	switch {
	case !(t.speed >= leastSpeed && t.speed <= mostSpeed):
		return fmt.Errorf("the platform's Speed is %v, and must be from %v to %v px/s", t.speed, leastSpeed, mostSpeed)
	case len(t.stops) > maxStops:
		return fmt.Errorf("the platform has %d stops in a round, and the limit is %d", len(t.stops), maxStops)
	}
	for _, stop := range t.stops {
		if !(stop.pause >= 0 && stop.pause <= maxPause) {
			return fmt.Errorf("the platform's Pause is %v, and must be from 0 to %v seconds", stop.pause, maxPause)
		}
		if !within(stop.place, maxReach) {
			return errors.New("a point is over 2^24 px from the platform")
		}
	}
	return nil
}

// The format is in docs/snapshot-format.md. Saved games hold it, so a change needs a new version.
const (
	tripVersion = 1
	tripHead    = 1 + 4*8 // bytes
	stopSize    = 3 * 8
)

var errCorruptTrip = errors.New("a platform's route is corrupt")

func encodeTrip(dst []byte, t *trip) []byte {
	dst = appendFloats(append(dst, tripVersion), t.speed, t.clock, t.at.X, t.at.Y)
	for _, stop := range t.stops {
		dst = appendFloats(dst, stop.place.X, stop.place.Y, stop.pause)
	}
	return dst
}

func appendFloats(dst []byte, values ...float64) []byte {
	for _, value := range values {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(value))
	}
	return dst
}

func decodeTrip(src []byte, t *trip) error {
	switch {
	case len(src) > 0 && src[0] != tripVersion:
		return fmt.Errorf("a platform's route has version %d, and this Ballast reads version %d", src[0], tripVersion)
	case len(src) < tripHead+stopSize || (len(src)-tripHead)%stopSize != 0:
		return errCorruptTrip
	}
	src = src[1:]
	next := func() float64 {
		value := math.Float64frombits(binary.LittleEndian.Uint64(src))
		src = src[8:]
		return value
	}
	t.speed, t.clock, t.at = next(), next(), geom.V(next(), next())
	for len(src) > 0 {
		t.stops = append(t.stops, stop{geom.V(next(), next()), next()})
	}
	if !(t.clock >= 0 && t.clock <= math.MaxFloat64) || !within(t.at, 16*maxReach) {
		return errCorruptTrip
	}
	return t.check()
}
