package report

import (
	"math"
	"slices"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// bound is a limit on a figure.
type bound struct {
	limit float64
	floor bool
}

func atLeast(limit float64) bound { return bound{limit, true} }
func atMost(limit float64) bound  { return bound{limit, false} }

// level is the bound on the ratio of two times that should be the same. It leaves room for noise.
func level() bound { return atMost(1.15) }

func (b bound) String() string {
	if b.floor {
		return "≥ " + number(b.limit)
	}
	return "≤ " + number(b.limit)
}

// verdict is a target beside what was measured.
type verdict struct {
	scene, figure string
	value         float64
	bound         bound
}

func (v verdict) met() bool {
	if v.bound.floor {
		return v.value >= v.bound.limit
	}
	return v.value <= v.bound.limit
}

// judge collects verdicts, and passes over the targets whose entries were not run.
type judge struct {
	results  measure.Results
	verdicts []verdict
}

func (j *judge) check(scene, figure string, value float64, b bound) {
	if !math.IsNaN(value) {
		j.verdicts = append(j.verdicts, verdict{scene, figure, value, b})
	}
}

// figure returns a figure of an entry, or NaN, which carries through a ratio, if it was not run.
func (j *judge) figure(scene string, engine engines.Engine, task engines.Task, of func(measure.Result) float64) float64 {
	r, ok := j.results.Find(measure.Entry{Scene: scene, Engine: engine, Task: task})
	if !ok {
		return math.NaN()
	}
	return of(r)
}

func (j *judge) time(scene string, engine engines.Engine, task engines.Task) float64 {
	return j.figure(scene, engine, task, median)
}

func (j *judge) tick(scene string, engine engines.Engine) float64 {
	return j.time(scene, engine, engines.Tick)
}

func (j *judge) own(scene string, of func(measure.Result) float64) float64 {
	return j.figure(scene, engines.Ballast, engines.Tick, of)
}

func median(r measure.Result) float64     { return milliseconds(r.Median) }
func worst(r measure.Result) float64      { return milliseconds(r.Worst) }
func allocs(r measure.Result) float64     { return r.Allocs }
func memory(r measure.Result) float64     { return float64(r.Bytes) }
func overlap(r measure.Result) float64    { return r.Overlap }
func lost(r measure.Result) float64       { return float64(r.Lost) }
func energy(r measure.Result) float64     { return r.Energy }
func sag(r measure.Result) float64        { return math.Abs(r.Sag) }
func drift(r measure.Result) float64      { return math.Abs(r.Drift) }
func topSpeed(r measure.Result) float64   { return r.TopSpeed }
func gap(r measure.Result) float64        { return r.Gap }
func jitter(r measure.Result) float64     { return r.Jitter }
func savedBytes(r measure.Result) float64 { return r.SavedBytes }

func verdicts(results measure.Results, groups ...func(*judge)) []verdict {
	j := judge{results: results}
	for _, group := range groups {
		group(&j)
	}
	return j.verdicts
}

func (j *judge) timesCP(scene, peerScene string, times float64) {
	j.check(scene, "cp's tick ÷ Ballast's", j.tick(peerScene, engines.CP)/j.tick(scene, engines.Ballast), atLeast(times))
}

func (j *judge) speed() {
	j.timesCP("swarm-25000", "swarm-25000", 7)
	j.timesCP("swarm-100000", "swarm-100000", 5.5)
	j.timesCP("pile-10000", "pile-10000", 14)
	j.timesCP("brick-10000", "brick-10000", 14)
	j.timesCP("sleepy-10000-manual", "sleepy-10000", 3)
	j.check("sleepy-10000", "Ballast's tick ÷ cp's",
		j.tick("sleepy-10000", engines.Ballast)/j.tick("sleepy-10000", engines.CP), atMost(3))
	for _, task := range []engines.Task{engines.Tick, engines.TickAndSave} {
		j.check("sleepy-100000-manual", string(task)+" ÷ that beside 1,000 sleepers",
			j.time("sleepy-100000-manual", engines.Ballast, task)/j.time("sleepy-1000-manual", engines.Ballast, task), level())
	}
	for _, scene := range []string{"swarm-25000", "pile-10000"} {
		j.check(scene, "allocations a tick", j.own(scene, allocs), atMost(0))
	}
}

func (j *judge) workers() {
	j.check("swarm-100000", "one worker's tick ÷ two's",
		j.tick("swarm-100000", engines.Ballast)/j.tick("swarm-100000", engines.Workers), atLeast(1.4))
	j.check("small", "two workers' tick ÷ one's",
		j.tick("small", engines.Workers)/j.tick("small", engines.Ballast), level())
	j.check("swarm-5000", "wasm: two workers' tick ÷ one's",
		j.tick("swarm-5000", engines.WasmWorkers)/j.tick("swarm-5000", engines.Wasm), level())
}

func (j *judge) quality() {
	for _, scene := range []string{"pile-10000", "brick-10000"} {
		j.check(scene, "overlap, px", j.own(scene, overlap), atMost(0.05))
	}
	for _, scene := range []string{"swarm-25000", "swarm-100000"} {
		j.check(scene, "energy kept, %", j.own(scene, energy), atLeast(97))
	}
	for _, scene := range []string{"tower-100", "ratio"} {
		j.check(scene, "sag or jitter, px", max(j.own(scene, sag), j.own(scene, jitter)), atMost(0.01))
	}
	own := slices.DeleteFunc(slices.Clone(j.results), func(r measure.Result) bool { return !r.Engine.IsBallast() })
	total := 0.0
	for _, r := range own {
		total += lost(r)
	}
	if len(own) > 0 {
		j.check("all", "bodies lost", total, atMost(0))
	}
}

func (j *judge) turning() {
	for _, target := range []struct {
		scene string
		times float64
	}{{measure.Pyramid, 10}, {measure.Heap, 7}, {measure.Tumbler, 3.5}, {measure.SpinSwarm, 2}} {
		j.timesCP(target.scene, target.scene, target.times)
		j.check(target.scene, "allocations a tick", j.own(target.scene, allocs), atMost(0))
	}
	j.check(measure.Pyramid, "sag, px", j.own(measure.Pyramid, sag), atMost(0.25))
	j.check(measure.Pyramid, "drift, px", j.own(measure.Pyramid, drift), atMost(0.25))
	j.check(measure.Heap, "overlap, px", j.own(measure.Heap, overlap), atMost(1))
	j.check(measure.Tumbler, "bodies lost", j.own(measure.Tumbler, lost), atMost(0))
	j.check(measure.SpinSwarm, "energy lost or gained, %", math.Abs(100-j.own(measure.SpinSwarm, energy)), atMost(3))
	j.check(measure.SpinFleet, "tick ÷ that of ships that do not turn", j.own(measure.SpinFleet, median)/j.own("fleet-200", median), atMost(2))
}

func (j *judge) joints() {
	j.timesCP(measure.Net, measure.Net, 1.5)
	j.check(measure.Net, "allocations a tick", j.own(measure.Net, allocs), atMost(0))
	j.check(measure.Net, "widest gap, px", j.own(measure.Net, gap), atMost(0.4))
	j.check(measure.Chain, "widest gap, px", j.own(measure.Chain, gap), atMost(0.01))
	j.check(measure.Chain, "energy lost or gained, %", math.Abs(100-j.own(measure.Chain, energy)), atMost(9))
	j.check(measure.LongestChain, "tick ÷ that of a tenth of the links",
		j.own(measure.LongestChain, median)/j.own(measure.LongChain, median), atMost(12))
}

func (j *judge) rollback() {
	inTicks := func(scene string, engine engines.Engine, task engines.Task) float64 {
		return j.time(scene, engine, task) / j.tick(scene, engine)
	}
	const peers = engines.NetplayPeers
	j.check("sleepy-10000", "bytes a saved tick", j.figure("sleepy-10000", engines.Ballast, engines.Save, savedBytes), atMost(8000))
	j.check("sleepy-10000", "rewind ÷ tick", inTicks("sleepy-10000", engines.Ballast, engines.Rewind), atMost(20))
	j.check("swarm-25000", "save ÷ tick", inTicks("swarm-25000", engines.Ballast, engines.Save), atMost(0.5))
	j.check("swarm-5000", "a peer's netplay frame ÷ tick", inTicks("swarm-5000", engines.Ballast, engines.Netplay)/peers, atMost(9))
	j.check("swarm-1000", "wasm: a peer's netplay frame ÷ tick", inTicks("swarm-1000", engines.Wasm, engines.Netplay)/peers, atMost(9))
	j.check("swarm-5000", "wasm: Rapier's tick ÷ Ballast's tick+save",
		j.tick("swarm-5000", engines.Rapier)/j.time("swarm-5000", engines.Wasm, engines.TickAndSave), atLeast(1))
}

func (j *judge) variants() {
	for _, plain := range measure.Varied() {
		for _, variant := range measure.Variants() {
			j.check(plain+variant, "tick ÷ the plain scene's", j.own(plain+variant, median)/j.own(plain, median), atMost(1.5))
		}
	}
}

func (j *judge) scaling() {
	for _, g := range measure.Growths() {
		j.check(g.Large, "tick ÷ that of a tenth of the bodies", j.own(g.Large, median)/j.own(g.Small, median), atMost(15))
		j.check(g.Large, "memory ÷ that of a tenth of the bodies", j.own(g.Large, memory)/j.own(g.Small, memory), atMost(11))
	}
}

func verdictTable(verdicts []verdict) string {
	t := newTable("Scene", "Figure", "Measured:", "Target:", "Met")
	for _, v := range verdicts {
		met := "yes"
		if !v.met() {
			met = "**no**"
		}
		t.add(v.scene, v.figure, number(v.value), v.bound.String(), met)
	}
	return t.String()
}
