package report

import (
	"math"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// Summary returns the tables of the page for users. A row whose entries were not run is left out.
func Summary(results measure.Results) []Section {
	j := judge{results: results}
	return []Section{{"peers", j.besideCP()}, {"costs", j.costs()}, {"slower", slowerTable(ordered(results.Best()))}}
}

// besideCP puts each scene's speed beside the figure of quality that matters most in it.
func (j *judge) besideCP() string {
	t := newTable("Scene", "Ballast, ms:", "cp, ms:", "cp ÷ Ballast:", "Error, px", "Ballast:", "cp:")
	errors := map[string]func(measure.Result) float64{"overlap": overlap, "sag": sag, "gap": gap}
	for _, row := range []struct{ scene, figure string }{
		{"swarm-25000", "overlap"}, {"swarm-100000", "overlap"}, {"pile-10000", "overlap"}, {"brick-10000", "overlap"},
		{"tower-100", "sag"}, {"small", "overlap"}, {measure.Sleepy, "overlap"}, {"brick-10000-circles", "overlap"}, {measure.Horde, "overlap"},
		{measure.Pyramid, "sag"}, {measure.Heap, "overlap"}, {measure.Tumbler, "overlap"}, {measure.SpinSwarm, "overlap"},
		{measure.Net, "gap"}, {measure.Chain, "gap"},
	} {
		own, peer, of := j.own(row.scene, mean), j.tick(row.scene, engines.CP), errors[row.figure]
		if !math.IsNaN(own + peer) {
			t.add(row.scene, number(own), number(peer), number(peer/own),
				row.figure, number(j.own(row.scene, of)), number(j.figure(row.scene, engines.CP, engines.Tick, of)))
		}
	}
	return t.String()
}

func (j *judge) costs() string {
	t := newTable("What", "ms:")
	for _, row := range []struct {
		what string
		ms   float64
	}{
		{"A tick of 1,000 characters on a tilemap", j.own("crowd-1000", mean)},
		{"A tick of 100 ships, each with 5 characters and 20 crates", j.own(measure.Fleet, mean)},
		{"The same, with every ship turning", j.own(measure.SpinFleet, mean)},
		{"A tick of 10,000 bullets a second from one muzzle", j.own(measure.Muzzle, mean)},
		{"The worst tick after 5,000 circles are spawned in one place", j.own("huddle-5000-circles", worst)},
		{"A tick of sleepy-10000 with a sensor sweeping over it", j.own(measure.Scanner, mean)},
		{"A tick of sleepy-10000 with `ManualChanges`", j.own(measure.Sleepy+"-manual", mean)},
		{"A tick of swarm-100000 with two workers", j.tick("swarm-100000", engines.Workers)},
		{"1,000 rays in swarm-25000", j.time("swarm-25000", engines.Ballast, engines.Rays)},
		{"1,000 overlap queries there", j.time("swarm-25000", engines.Ballast, engines.Overlaps)},
		{"A save of swarm-25000", j.time("swarm-25000", engines.Ballast, engines.Save)},
		{"A save of sleepy-10000", j.time(measure.Sleepy, engines.Ballast, engines.Save)},
		{"A netplay frame of tumbler-2000 that rolls back 4 ticks", j.time(measure.Tumbler, engines.Ballast, engines.Netplay) / engines.NetplayPeers},
		{"On wasm, a tick and a save of tumbler-1000", j.time(measure.WasmTumbler, engines.Wasm, engines.TickAndSave)},
		{"On wasm, Rapier's step alone of that", j.tick(measure.WasmTumbler, engines.Rapier)},
	} {
		if !math.IsNaN(row.ms) {
			t.add(row.what, number(row.ms))
		}
	}
	return t.String()
}

// slowerTable lists the steps that a peer takes in less time.
func slowerTable(results measure.Results) string {
	t := newTable("Scene", "Ballast, ms:", "Peer, ms:", "Which")
	for _, own := range results {
		if best, ok := bestRival(results, own, cost{name: "mean, ms", of: mean}); ok {
			t.add(label(own), number(mean(own)), number(mean(best)), engineName(best.Engine))
		}
	}
	if len(t.rows) == 0 {
		return "No peer was faster in any scene.\n"
	}
	return t.String()
}
