package report

import (
	"slices"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// targets returns the verdict on each target that was measured. Ratios of times are of means.
func targets(results measure.Results) []verdict {
	return verdicts(results, (*judge).speed, (*judge).workers, (*judge).sleepers, (*judge).cliffs, (*judge).growth,
		(*judge).queries, (*judge).rollback, (*judge).quality, (*judge).turning, (*judge).joints)
}

// versus returns a figure of a scene over that of its base.
func (j *judge) versus(v measure.Versus, of func(measure.Result) float64) float64 {
	return j.own(v.Scene, of) / j.own(v.Base, of)
}

// speed's figures for bodies that turn are somewhat above those of Box2D 3 in C.
func (j *judge) speed() {
	for _, target := range []struct {
		scene string
		times float64
	}{
		{measure.Pyramid, 18}, {measure.Heap, 12}, {measure.Tumbler, 5}, {measure.SpinSwarm, 3}, {measure.Net, 2},
		{"pile-10000-circles", 10}, {"brick-10000-circles", 10}, {measure.Horde, 6},
		{"swarm-25000", 7.5}, {"swarm-100000", 7}, {"pile-10000", 18}, {"brick-10000", 24},
	} {
		j.check(target.scene, "cp's tick ÷ Ballast's", j.tick(target.scene, engines.CP)/j.own(target.scene, mean), atLeast(target.times))
	}
	for _, scene := range []string{measure.Pyramid, measure.Heap, measure.Tumbler, measure.SpinSwarm} {
		j.check(scene, "share of the speed that is kept with the kernel off", j.own(scene, mean)/j.tick(scene, engines.Portable), atLeast(0.5))
	}
	for _, scene := range []string{"swarm-25000", "pile-10000", measure.Pyramid, measure.Heap, measure.Tumbler, measure.SpinSwarm, measure.Net} {
		j.check(scene, "allocations a tick", j.own(scene, allocs), atMost(0))
	}
}

func (j *judge) workers() {
	const noSlower = 0.95 // with room for noise
	for _, target := range []struct {
		scene string
		times float64
	}{{measure.Pyramid, 1.5}, {measure.Heap, 1.5}, {"swarm-100000", 1.4}, {"pile-10000", noSlower}, {"small", noSlower}} {
		j.check(target.scene, "one worker's tick ÷ two's", j.own(target.scene, mean)/j.tick(target.scene, engines.Workers), atLeast(target.times))
	}
}

func (j *judge) sleepers() {
	const sleepy, movers = measure.Sleepy, 30
	j.check(sleepy+"-loaded", "tick ÷ that with no optional component",
		j.versus(measure.Versus{Scene: sleepy + "-loaded", Base: sleepy + "-bare"}, mean), atMost(3.5))
	j.check(sleepy, "Ballast's tick ÷ cp's", j.own(sleepy, mean)/j.tick(sleepy, engines.CP), atMost(3))
	j.check(sleepy+"-manual", "cp's tick ÷ Ballast's", j.tick(sleepy, engines.CP)/j.own(sleepy+"-manual", mean), atLeast(3))
	for _, task := range []engines.Task{engines.Tick, engines.TickAndSave} {
		j.check("sleepy-100000-manual", string(task)+" ÷ that beside 1,000 sleepers",
			j.time("sleepy-100000-manual", engines.Ballast, task)/j.time("sleepy-1000-manual", engines.Ballast, task), level())
	}
	j.check(measure.Scanner, "sleepers woken", j.own(measure.Scanner, awake)-movers, atMost(0))
}

func (j *judge) cliffs() {
	for _, v := range measure.Huddles() {
		j.check(v.Scene, "worst tick ÷ that of a tenth of the bodies", j.versus(v, worst), atMost(20))
		j.check(v.Scene, "memory ÷ that of a tenth of the bodies", j.versus(v, memory), atMost(12))
	}
	j.check("huddle-5000-ghosts", "pairs", j.own("huddle-5000-ghosts", pairs), atMost(0))
	for _, v := range measure.Variants() {
		j.check(v.Scene, "tick ÷ the plain scene's", j.versus(v, mean), atMost(1.5))
	}
}

func (j *judge) growth() {
	for _, v := range measure.Growths() {
		j.check(v.Scene, "tick ÷ that of a tenth of the bodies", j.versus(v, mean), atMost(15))
		j.check(v.Scene, "memory ÷ that of a tenth of the bodies", j.versus(v, memory), atMost(11))
	}
}

func (j *judge) queries() {
	for _, scene := range []string{"swarm-25000", measure.Sleepy} {
		j.check(scene, "cp's overlap queries ÷ Ballast's",
			j.time(scene, engines.CP, engines.Overlaps)/j.time(scene, engines.Ballast, engines.Overlaps), atLeast(1))
	}
}

func (j *judge) rollback() {
	inTicks := func(scene string, task engines.Task) float64 {
		return j.time(scene, engines.Ballast, task) / j.own(scene, mean)
	}
	j.check(measure.Sleepy, "bytes a saved tick", j.figure(measure.Sleepy, engines.Ballast, engines.Save, savedBytes), atMost(8000))
	j.check(measure.Sleepy, "rewind ÷ tick", inTicks(measure.Sleepy, engines.Rewind), atMost(20))
	j.check("swarm-25000", "save ÷ tick", inTicks("swarm-25000", engines.Save), atMost(0.5))
	j.check("swarm-5000", "a peer's netplay frame ÷ tick", inTicks("swarm-5000", engines.Netplay)/engines.NetplayPeers, atMost(9))
	j.check(measure.Tumbler, "a peer's netplay frame ÷ tick", inTicks(measure.Tumbler, engines.Netplay)/engines.NetplayPeers, atMost(8))
	for _, scene := range []string{"swarm-5000", measure.WasmTumbler} {
		j.check(scene, "wasm: Rapier's tick ÷ Ballast's tick+save", j.tick(scene, engines.Rapier)/j.time(scene, engines.Wasm, engines.TickAndSave), atLeast(1))
	}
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
	j.check(measure.Pyramid, "sag, px", j.own(measure.Pyramid, sag), atMost(0.25))
	j.check(measure.Pyramid, "drift, px", j.own(measure.Pyramid, drift), atMost(0.25))
	j.check(measure.Heap, "overlap, px", j.own(measure.Heap, overlap), atMost(1))
	j.check(measure.SpinSwarm, "energy lost or gained, %", j.own(measure.SpinSwarm, energyError), atMost(3))
	j.check(measure.SpinFleet, "tick ÷ that of ships that do not turn", j.own(measure.SpinFleet, mean)/j.own(measure.Fleet, mean), atMost(2))
}

func (j *judge) joints() {
	j.check(measure.Net, "widest gap, px", j.own(measure.Net, gap), atMost(0.4))
	j.check(measure.Chain, "widest gap, px", j.own(measure.Chain, gap), atMost(0.01))
	j.check(measure.Chain, "energy lost or gained, %", j.own(measure.Chain, energyError), atMost(9))
	j.check(measure.LongestChain, "tick ÷ that of a tenth of the links", j.own(measure.LongestChain, mean)/j.own(measure.LongChain, mean), atMost(12))
}
