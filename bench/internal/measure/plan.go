package measure

import (
	"slices"

	"github.com/ballast/ballast/bench/internal/engines"
)

// Variants are the suffixes of the scenes that should cost little more than the plain ones.
func Variants() []string { return []string{"-shuffled", "-churned", "-circles"} }

// Varied are the scenes that are run in each of the [Variants].
func Varied() []string {
	return []string{"swarm-25000", "swarm-100000", "pile-10000", "brick-10000", "sleepy-10000"}
}

// Growth is a scene, and the same with ten times the bodies.
type Growth struct{ Small, Large string }

// Growths are the scenes whose scaling is checked.
func Growths() []Growth {
	var growths []Growth
	for _, small := range []string{"swarm-2500", "pile-1000", "brick-1000", "sleepy-1000"} {
		for _, variant := range append([]string{""}, Variants()...) {
			growths = append(growths, Growth{small + variant, small + "0" + variant})
		}
	}
	for _, small := range []string{"swarm-10000", "mixed-2000", "clusters-2000", "turnover-2000", "fleet-20", "crowd-200"} {
		growths = append(growths, Growth{small, small + "0"})
	}
	return growths
}

// The scenes of bodies that turn.
const (
	Pyramid   = "pyramid-5050"
	Heap      = "heap-5000"
	Tumbler   = "tumbler-2000"
	SpinSwarm = "spin-swarm-10000"
	SpinFleet = "spin-fleet-200"
)

// The scenes of hinges. The last two show how the cost grows with the links.
const (
	Net          = "net-2500"
	Chain        = "chain-40"
	LongChain    = "chain-200"
	LongestChain = "chain-2000"
)

// Plan returns every entry of a whole run.
func Plan() []Entry {
	var p plan
	p.addPeers()
	for _, scene := range []string{Pyramid, Heap, Tumbler, SpinSwarm, Net, Chain} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP)
	}
	p.add(SpinFleet, engines.Tick, engines.Ballast)
	p.add(LongChain, engines.Tick, engines.Ballast)
	p.add(LongestChain, engines.Tick, engines.Ballast)
	p.addGames()
	p.addRollback()
	return p
}

type plan []Entry

// add adds a task on a scene in some engines, unless it is there already.
func (p *plan) add(scene string, task engines.Task, in ...engines.Engine) {
	for _, engine := range in {
		if engine == engines.CP {
			p.add(scene, task, engines.CPTree, engines.CPHash)
		} else if entry := (Entry{scene, engine, task}); !slices.Contains(*p, entry) {
			*p = append(*p, entry)
		}
	}
}

// addPeers leaves a peer out where it would take minutes, and resolv where a solver is needed.
func (p *plan) addPeers() {
	for _, scene := range []string{"swarm-5000", Bullets} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP, engines.Rapier, engines.Box2D, engines.Resolv)
	}
	p.add("swarm-25000", engines.Tick, engines.Ballast, engines.CP, engines.Rapier, engines.Resolv)
	for _, scene := range []string{"pile-1000", "brick-1000", "sleepy-10000", "small", "tower-100", "ratio"} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP, engines.Rapier, engines.Box2D)
	}
	for _, scene := range []string{"swarm-100000", "pile-10000", "brick-10000"} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP, engines.Rapier)
	}
	for _, scene := range []string{"swarm-25000", "sleepy-10000"} {
		p.add(scene, engines.Rays, engines.Ballast, engines.CP)
		p.add(scene, engines.Overlaps, engines.Ballast, engines.CP)
	}
}

func (p *plan) addGames() {
	for _, scene := range []string{"mixed-2000", "clusters-2000", "turnover-2000"} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP)
	}
	for _, scene := range Varied() {
		for _, variant := range Variants() {
			p.add(scene+variant, engines.Tick, engines.Ballast)
		}
	}
	for _, growth := range Growths() {
		p.add(growth.Small, engines.Tick, engines.Ballast)
		p.add(growth.Large, engines.Tick, engines.Ballast)
	}
	for _, scene := range []string{"sleepy-1000-manual", "sleepy-10000-manual", "sleepy-100000-manual"} {
		p.add(scene, engines.Tick, engines.Ballast)
	}
	for _, scene := range []string{"swarm-100000", "pile-10000", "small"} {
		p.add(scene, engines.Tick, engines.Workers)
	}
	p.add("swarm-5000", engines.Tick, engines.Wasm, engines.WasmWorkers)
}

func (p *plan) addRollback() {
	for _, scene := range []string{"sleepy-10000", "swarm-25000"} {
		p.add(scene, engines.Save, engines.Ballast, engines.Rapier)
	}
	for _, scene := range []string{"sleepy-10000", "sleepy-10000-manual"} {
		p.add(scene, engines.Rewind, engines.Ballast)
	}
	for _, scene := range []string{"sleepy-1000-manual", "sleepy-100000-manual"} {
		p.add(scene, engines.TickAndSave, engines.Ballast)
	}
	p.add("swarm-5000", engines.TickAndSave, engines.Wasm, engines.Rapier)
	p.add("swarm-5000", engines.Netplay, engines.Ballast)
	p.add("swarm-1000", engines.Netplay, engines.Wasm)
	p.add("swarm-1000", engines.Tick, engines.Wasm)
}
