package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/internal/test/testenv"
)

const testTicks = 120

func measureOne(t *testing.T, scene string, engine engines.Engine, task engines.Task) measure.Result {
	t.Helper()
	if engine == engines.Rapier || engine.IsWasmBuild() {
		if testing.Short() {
			t.Skip("installing Rapier and building for wasm are slow")
		}
		testenv.Tool(t, "node")
		testenv.Tool(t, "npm")
	}
	entry := measure.Entry{Scene: scene, Engine: engine, Task: task}
	results, err := measure.Run([]measure.Entry{entry}, measure.Options{MaxTicks: testTicks, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// A wrong unit, axis or material in an adapter would make a peer's figures meaningless.
func TestEachEngineIsGivenTheSameScene(t *testing.T) {
	for _, engine := range []engines.Engine{
		engines.Ballast, engines.Wasm, engines.CPTree, engines.CPHash, engines.Box2D, engines.Resolv, engines.Rapier,
	} {
		t.Run(string(engine), func(t *testing.T) {
			swarm := measureOne(t, "swarm-40", engine, engines.Tick)
			if swarm.Lost > 0 || math.Abs(swarm.Energy-100) > 10 || swarm.Bodies != 44 || swarm.Steps == 0 {
				t.Errorf("the swarm should stay in its room and keep its energy: %+v", swarm.Quality)
			}
			if engine == engines.Resolv || engine == engines.Wasm {
				return // one has no gravity, and the other no adapter of its own
			}
			if tower := measureOne(t, "tower-5", engine, engines.Tick); math.Abs(tower.Sag) > 2 || tower.Lost > 0 {
				t.Errorf("the tower should stand: %+v", tower.Quality)
			}
		})
	}
}

func TestBodiesTurnAlikeInEachEngine(t *testing.T) {
	for _, engine := range []engines.Engine{engines.Ballast, engines.Portable, engines.CPTree, engines.CPHash, engines.Rapier} {
		t.Run(string(engine), func(t *testing.T) {
			if r := measureOne(t, "spin-swarm-40", engine, engines.Tick); r.Lost > 0 || math.Abs(r.Energy-100) > 10 {
				t.Errorf("the swarm should keep its energy, spin included: %+v", r.Quality)
			}
			if r := measureOne(t, "pyramid-15", engine, engines.Tick); math.Abs(r.Sag) > 2 || math.Abs(r.Drift) > 2 {
				t.Errorf("the pyramid should stand: %+v", r.Quality)
			}
			// With a wrong shape or sense of turning, the harness would see bodies deep in each other.
			for _, scene := range []string{"heap-30", "tumbler-60"} {
				if r := measureOne(t, scene, engine, engines.Tick); r.Lost > 0 || r.Overlap > 1.5 {
					t.Errorf("the bodies should stay in, and apart: %+v", r.Quality)
				}
			}
		})
	}
}

// They start 4 px apart, so only steering brings them together.
func TestAHordeClosesInInBothEngines(t *testing.T) {
	for _, engine := range []engines.Engine{engines.Ballast, engines.CPHash} {
		if r := measureOne(t, "horde-80", engine, engines.Tick); r.Lost > 0 || r.Overlap == 0 {
			t.Errorf("%s: the horde should stay in its room, and press together: %+v", engine, r.Quality)
		}
	}
}

// With a wrong anchor a hinge would open by a link's length, which is 8 px or more.
func TestHingesHoldInBothEngines(t *testing.T) {
	for _, engine := range []engines.Engine{engines.Ballast, engines.CPTree, engines.CPHash} {
		t.Run(string(engine), func(t *testing.T) {
			if r := measureOne(t, "net-25", engine, engines.Tick); r.Lost > 0 || r.Gap == 0 || r.Gap > 1 {
				t.Errorf("the net should hang together, and its gap be measured: %d lost, %g px", r.Lost, r.Gap)
			}
		})
	}
}

func TestBulletsTellEnginesApart(t *testing.T) {
	if hits := measureOne(t, measure.Bullets, engines.Box2D, engines.Tick).Hits; hits != 100 {
		t.Errorf("box2d, with continuous collision, has %d hits, want 100", hits)
	}
	if hits := measureOne(t, measure.Bullets, engines.CPTree, engines.Tick).Hits; hits == 0 || hits > 10 {
		t.Errorf("cp, without it, has %d hits, want a few", hits)
	}
}

func TestQueriesFindTheSameInBothEngines(t *testing.T) {
	for _, task := range []engines.Task{engines.Rays, engines.Overlaps} {
		own, peer := measureOne(t, "sleepy-1000", engines.Ballast, task), measureOne(t, "sleepy-1000", engines.CPTree, task)
		if own.Found == 0 || math.Abs(own.Found/peer.Found-1) > 0.05 {
			t.Errorf("%s: Ballast finds %g a query, and cp %g", task, own.Found, peer.Found)
		}
	}
}

func TestRollbackTasksRun(t *testing.T) {
	for _, task := range []engines.Task{engines.Save, engines.TickAndSave, engines.Rewind} {
		if r := measureOne(t, "swarm-40", engines.Ballast, task); r.SavedBytes == 0 {
			t.Errorf("%s saved nothing: %+v", task, r)
		}
	}
	// The task itself fails unless the peers agree, and roll back as far as they should.
	if r := measureOne(t, "swarm-40", engines.Ballast, engines.Netplay); r.Steps == 0 {
		t.Errorf("netplay ran no frames: %+v", r)
	}
}

func TestAFailedEntrySparesTheOthers(t *testing.T) {
	results, err := measure.Run([]measure.Entry{
		{Scene: "small", Engine: engines.Box2D, Task: engines.Rays},
		{Scene: "small", Engine: engines.Ballast, Task: engines.Tick},
	}, measure.Options{MaxTicks: 1, Progress: io.Discard})
	if len(results) != 1 || err == nil || !strings.Contains(err.Error(), `box2d has no task "rays"`) {
		t.Errorf("got %d results and the error %v, want one, and box2d's failure", len(results), err)
	}
}
