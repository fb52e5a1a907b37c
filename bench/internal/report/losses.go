package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/internal/test/scenes"
)

// cost is a figure of which less is better.
type cost struct {
	name  string
	of    func(measure.Result) float64
	slack float64 // a difference too small to call a loss
}

func costs() []cost {
	return []cost{
		{"mean, ms", mean, 0},
		{"worst, ms", worst, 0},
		{"allocations a step", allocs, 0},
		{"bytes a body", measure.Result.BytesPerBody, 0},
		{"overlap, px", overlap, 0.01},
		{"bodies lost", lost, 0},
		{"energy lost or gained, %", energyError, 0.1},
		{"sag, px", sag, 0.01},
		{"drift, px", drift, 0.01},
		{"top speed at the end, px/s", topSpeed, 0.01},
		{"widest gap, px", gap, 0.01},
		{"jitter, px", jitter, 0.01},
		{"bullets missed", func(r measure.Result) float64 { return float64(scenes.BulletTrials - r.Hits) }, 0},
	}
}

// lossTable lists each figure in which a peer did better than Ballast, with the best such peer.
func lossTable(results measure.Results) string {
	t := newTable("Scene", "Figure", "Ballast:", "Peer:", "Which")
	for _, own := range results {
		for _, c := range costs() {
			if best, ok := bestRival(results, own, c); ok {
				t.add(label(own), c.name, number(c.of(own)), number(c.of(best)), engineName(best.Engine))
			}
		}
	}
	return t.String()
}

// bestRival returns the peer with the least of a cost, and whether that is less than own's.
func bestRival(results measure.Results, own measure.Result, c cost) (measure.Result, bool) {
	rivals := slices.DeleteFunc(slices.Clone(results), func(r measure.Result) bool {
		uncounted := r.Engine == engines.Rapier && strings.HasPrefix(c.name, "allocations")
		return !areRivals(own, r) || uncounted
	})
	if len(rivals) == 0 {
		return measure.Result{}, false
	}
	best := slices.MinFunc(rivals, func(a, b measure.Result) int { return cmp.Compare(c.of(a), c.of(b)) })
	return best, c.of(best) < c.of(own)-c.slack
}

// areRivals reports whether own is native Ballast's with one worker, and peer did the same work.
func areRivals(own, peer measure.Result) bool {
	return own.Scene == peer.Scene && own.Task == peer.Task && own.Engine == engines.Ballast && !peer.Engine.IsBallast()
}

func label(r measure.Result) string {
	text := r.Scene
	if r.Task != engines.Tick {
		text += ", " + string(r.Task)
	}
	return text
}

func missList(verdicts []verdict) string {
	var list strings.Builder
	missed := 0
	for _, v := range verdicts {
		if !v.met() {
			missed++
			fmt.Fprintf(&list, "- %s: %s is %s, and should be %v.\n", v.scene, v.figure, number(v.value), v.bound)
		}
	}
	if missed == 0 {
		return fmt.Sprintf("Ballast meets every target that was measured: %d in all.\n", len(verdicts))
	}
	return fmt.Sprintf("Ballast misses %d of the %d targets that were measured:\n\n%s", missed, len(verdicts), &list)
}
