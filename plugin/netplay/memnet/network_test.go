package memnet_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ballast/ballast/plugin/netplay/memnet"
)

const (
	ms    = time.Millisecond
	count = 10_000
)

// delays sends a packet each millisecond, and returns in order of arrival how many milliseconds each took.
func delays(seed uint64, conditions memnet.Conditions) (took []int) {
	network := memnet.New(seed, conditions)
	a, b := network.Join("a"), network.Join("b")
	buffer := make([]byte, 2)
	for now := range count + 1000 {
		if now < count {
			a.Send("b", binary.LittleEndian.AppendUint16(buffer[:0], uint16(now)))
		}
		for _, _, ok := b.Receive(buffer); ok; _, _, ok = b.Receive(buffer) {
			took = append(took, now-int(binary.LittleEndian.Uint16(buffer)))
		}
		network.Advance(ms)
	}
	return took
}

func TestEachConditionDoesWhatItSays(t *testing.T) {
	for _, c := range []struct {
		conditions                memnet.Conditions
		arrive, soonest, greatest int
	}{
		{memnet.Conditions{}, count, 0, 0},
		{memnet.Conditions{Latency: 30 * ms}, count, 30, 30},
		{memnet.Conditions{Latency: 30 * ms, Jitter: 10 * ms}, count, 21, 40},
		{memnet.Conditions{Loss: 0.25}, count * 3 / 4, 0, 0},
		{memnet.Conditions{Duplication: 0.25}, count * 5 / 4, 0, 0},
		{memnet.Conditions{Reordering: 0.25}, count, 0, 50},
	} {
		took := delays(1, c.conditions)
		if off := len(took) - c.arrive; off < -count/50 || off > count/50 || slices.Min(took) != c.soonest || slices.Max(took) != c.greatest {
			t.Errorf("%+v: %d arrived in %d to %d ms", c.conditions, len(took), slices.Min(took), slices.Max(took))
		}
	}
}

func TestTheSeedDecidesEverything(t *testing.T) {
	c := memnet.Conditions{Latency: 30 * ms, Jitter: 10 * ms, Loss: 0.1, Duplication: 0.1, Reordering: 0.1}
	first := delays(1, c)
	if !slices.Equal(first, delays(1, c)) || slices.Equal(first, delays(2, c)) {
		t.Fatal("runs do not follow their seeds")
	}
}

func Example() {
	network := memnet.New(1, memnet.Conditions{Latency: 40 * time.Millisecond})
	left, right := network.Join("left"), network.Join("right")
	left.Send("right", []byte("ping"))

	buffer := make([]byte, 16)
	for range 2 {
		network.Advance(20 * time.Millisecond)
		size, from, ok := right.Receive(buffer)
		fmt.Printf("%q %q %v\n", buffer[:size], from, ok)
	}
	// Output:
	// "" "" false
	// "ping" "left" true
}
