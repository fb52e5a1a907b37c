package report

import (
	"math"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// Headline is the README's table: a few scenes, in Ballast and in cp.
func Headline(results measure.Results) Section {
	j := judge{results: results}
	t := newTable("Scene", "Ballast, mean ms:", "cp, mean ms:", "cp ÷ Ballast:")
	for _, row := range []struct{ title, scene, peerScene string }{
		{"25,000 flying boxes, upright", "swarm-25000", "swarm-25000"},
		{"10,000 boxes in one pile, upright", "brick-10000", "brick-10000"},
		{"5,000 circles that chase a player", measure.Horde, measure.Horde},
		{"10,000 asleep and 30 awake", "sleepy-10000", "sleepy-10000"},
		{"The same with `ManualChanges`", "sleepy-10000-manual", "sleepy-10000"},
		{"A pyramid of 5,050 boxes that can turn", measure.Pyramid, measure.Pyramid},
		{"A heap of 5,000 polygons, capsules and balls", measure.Heap, measure.Heap},
		{"2,000 boxes in a turning drum", measure.Tumbler, measure.Tumbler},
		{"10,000 flying, spinning boxes", measure.SpinSwarm, measure.SpinSwarm},
	} {
		own, peer := j.tick(row.scene, engines.Ballast), j.tick(row.peerScene, engines.CP)
		if ratio := peer / own; !math.IsNaN(ratio) {
			t.add(row.title, number(own), number(peer), number(ratio))
		}
	}
	return Section{"headline", t.String()}
}
