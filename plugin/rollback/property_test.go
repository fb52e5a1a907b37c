package rollback_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

var seeds = flag.Int("seeds", 0, "how many random games to play, if not the usual number")

// straight is a game that was never interrupted, by tick.
type straight struct {
	inputs    []uint64
	outcomes  []string
	checksums []uint64
	snapshots [][]byte
}

func playStraight(dice *rand.Rand, config plugin.Config, ticks int) straight {
	c := newChaos(config, 0)
	c.populate()
	s := straight{[]uint64{0}, []string{""}, []uint64{c.Checksum()}, [][]byte{c.Snapshot()}}
	for range ticks {
		input := dice.Uint64()
		c.play(input)
		s = straight{append(s.inputs, input), append(s.outcomes, c.outcome()), append(s.checksums, c.Checksum()), append(s.snapshots, c.Snapshot())}
	}
	return s
}

func TestAnyMixOfRestoresAndLoadsEqualsAnUninterruptedRun(t *testing.T) {
	for seed := range uint64(max(*seeds, sized(2, 15))) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dice, config := rand.New(rand.NewPCG(seed, 1)), falling()
			if seed%3 == 1 {
				config = plugin.Config{Bounds: geom.R(-20, -20, 620, 200)} // where bodies coast, and leave
			}
			config.ManualChanges = seed%2 == 1
			want := playStraight(dice, config, 120)
			c := newChaos(config, 12)
			c.populate()
			c.Save()
			for c.Tick() < uint64(len(want.inputs)-1) {
				c = interrupt(t, c, dice, want)
				c.play(want.inputs[c.Tick()+1])
				if dice.IntN(4) > 0 {
					c.Save()
				}
				if dice.IntN(2) == 0 {
					continue // the checksum must also cope with being asked for rarely
				}
				wantSame(t, fmt.Sprint("after tick ", c.Tick()), c.Snapshot(), want.snapshots[c.Tick()])
				if got := c.outcome(); got != want.outcomes[c.Tick()] {
					t.Fatalf("got %s\nwant %s", got, want.outcomes[c.Tick()])
				}
			}
		})
	}
}

// interrupt may mispredict and restore, or load a snapshot, and returns the game to go on with.
func interrupt(t *testing.T, c *chaos, dice *rand.Rand, want straight) *chaos {
	first, last, _ := c.Span()
	tick := max(first, last-min(last, dice.Uint64N(6)))
	saved, err := c.SnapshotAt(tick)
	if err != nil {
		return c
	}
	wantSame(t, fmt.Sprint("the save of tick ", tick), saved, want.snapshots[tick])
	mispredict := func() {
		for range dice.IntN(5) {
			if c.play(dice.Uint64()); dice.IntN(2) == 0 {
				c.Save()
			} else {
				c.Checksum()
			}
		}
	}
	switch dice.IntN(30) {
	case 0:
		c = newChaos(c.Config(), 12)
		must(t, c.Load(saved))
	case 1:
		mispredict()
		must(t, c.Load(saved))
	case 2, 3, 4, 5, 6:
		mispredict()
		must(t, c.Restore(tick))
	default:
		return c
	}
	wantSame(t, fmt.Sprint("back at tick ", tick), c.Snapshot(), saved)
	if dice.IntN(2) == 0 && c.Checksum() != want.checksums[tick] {
		t.Fatalf("back at tick %d, the checksum differs", tick)
	}
	return c
}
