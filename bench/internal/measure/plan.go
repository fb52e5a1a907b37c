package measure

import (
	"slices"

	"github.com/ballast/ballast/bench/internal/engines"
)

// The scenes of bodies that turn.
const (
	Pyramid     = "pyramid-5050"
	Heap        = "heap-5000"
	Tumbler     = "tumbler-2000"
	WasmTumbler = "tumbler-1000"
	SpinSwarm   = "spin-swarm-10000"
	Fleet       = "fleet-100"
	SpinFleet   = "spin-fleet-100"
)

// The scenes of hinges. The last two show how the cost grows with the links.
const (
	Net          = "net-2500"
	Chain        = "chain-40"
	LongChain    = "chain-200"
	LongestChain = "chain-2000"
)

// The scenes of crowds and sleepers.
const (
	Horde   = "horde-5000"
	Sleepy  = "sleepy-10000"
	Scanner = "scanner-10000"
	Muzzle  = "muzzle-10000"
)

// Versus is a scene, and another whose cost it is held to.
type Versus struct{ Scene, Base string }

// Variants are scenes that should cost little more than the plain ones.
func Variants() []Versus {
	return []Versus{
		{"swarm-25000-shuffled", "swarm-25000"}, {"swarm-25000-churned", "swarm-25000"}, {"swarm-25000-circles", "swarm-25000"},
		{"pile-10000-churned", "pile-10000"}, {Sleepy + "-churned", Sleepy},
	}
}

// Growths are scenes with ten times the bodies of their bases.
func Growths() []Versus {
	return tenfold("swarm-2500", "pile-1000", "brick-1000", "mixed-2000", "clusters-2000", "turnover-2000", "crowd-100", "muzzle-1000")
}

func tenfold(bases ...string) (growths []Versus) {
	for _, base := range bases {
		growths = append(growths, Versus{base + "0", base})
	}
	return growths
}

// Huddles are 5,000 bodies in one place, beside 500.
func Huddles() (huddles []Versus) {
	for _, variant := range []string{"", "-circles", "-turning", "-circles-turning", "-sensors", "-ghosts"} {
		huddles = append(huddles, Versus{"huddle-5000" + variant, "huddle-500" + variant})
	}
	return huddles
}

// Plan returns every entry of a whole run. It must stay short enough to be run often: most of its time is cp's.
func Plan() []Entry {
	var p plan
	p.addUpright()
	p.addTurning()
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

// addUpright leaves a peer out where it would take minutes, and resolv where a solver is needed.
// With thousands of bodies awake cp's tree is the slower index, so only its hash is run.
func (p *plan) addUpright() {
	for _, scene := range []string{"swarm-5000", Bullets} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP, engines.Rapier, engines.Box2D, engines.Resolv)
	}
	for _, scene := range []string{"brick-1000", Sleepy, "small", "tower-100", "ratio"} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CP, engines.Rapier, engines.Box2D)
	}
	for _, scene := range []string{"swarm-25000", "swarm-100000", "pile-10000", "brick-10000", "pile-10000-circles", "brick-10000-circles", Horde} {
		p.add(scene, engines.Tick, engines.Ballast, engines.CPHash)
	}
	for _, scene := range []string{"swarm-100000", "pile-10000", "small"} {
		p.add(scene, engines.Tick, engines.Workers)
	}
	for _, task := range []engines.Task{engines.Rays, engines.Overlaps} {
		p.add("swarm-25000", task, engines.Ballast, engines.CPHash)
		p.add(Sleepy, task, engines.Ballast, engines.CP)
	}
}

func (p *plan) addTurning() {
	for _, scene := range []string{Pyramid, Heap, Tumbler, SpinSwarm} {
		p.add(scene, engines.Tick, engines.Ballast, engines.Portable, engines.CPHash)
	}
	p.add(Pyramid, engines.Tick, engines.Workers)
	p.add(Heap, engines.Tick, engines.Workers)
	p.add(Net, engines.Tick, engines.Ballast, engines.CP)
	p.add(Chain, engines.Tick, engines.Ballast, engines.CP)
}

func (p *plan) addGames() {
	for _, scene := range []string{
		Fleet, SpinFleet, LongChain, LongestChain, Scanner, "ring-3000",
		Sleepy + "-bare", Sleepy + "-loaded", Sleepy + "-manual", "sleepy-1000-manual", "sleepy-100000-manual",
	} {
		p.add(scene, engines.Tick, engines.Ballast)
	}
	for _, v := range slices.Concat(Variants(), Growths(), Huddles()) {
		p.add(v.Base, engines.Tick, engines.Ballast)
		p.add(v.Scene, engines.Tick, engines.Ballast)
	}
}

func (p *plan) addRollback() {
	p.add(Sleepy, engines.Save, engines.Ballast, engines.Rapier)
	p.add("swarm-25000", engines.Save, engines.Ballast)
	p.add(Sleepy, engines.Rewind, engines.Ballast)
	for _, scene := range []string{"sleepy-1000-manual", "sleepy-100000-manual"} {
		p.add(scene, engines.TickAndSave, engines.Ballast)
	}
	for _, scene := range []string{"swarm-5000", WasmTumbler} {
		p.add(scene, engines.TickAndSave, engines.Wasm)
		p.add(scene, engines.Tick, engines.Rapier)
	}
	p.add("swarm-5000", engines.Netplay, engines.Ballast)
	p.add(Tumbler, engines.Netplay, engines.Ballast)
}
