package exhibit_test

import (
	"testing"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/golden"
	"github.com/ballast/ballast/internal/test/worldgen"
)

var update = golden.UpdateFlag()

// pinned returns the scenes that have goldens. The rest are chaotic, and are tested by their outcomes.
func pinned() []string {
	return []string{"stacks", "swarm", "course", "topdown", "bullets", "joints", "queries"}
}

func TestGoldenScenes(t *testing.T) {
	var cases []golden.Case
	for _, name := range pinned() {
		cases = append(cases, golden.Case{Name: name, Build: func(t *testing.T) golden.Run { return played(open(t, name).Exhibit) }})
	}
	golden.Check(t, "testdata/golden.txt", *update, cases)
}

// played has a visitor who changes their input and throws a ball twice a second.
func played(e *exhibit.Exhibit) golden.Run {
	r := worldgen.NewRand(1, 0)
	run := golden.Run{Physics: e.Physics, Ticks: 320, Step: e.Step, Before: func() {
		if e.Physics.Tick()%30 == 0 {
			e.Input = exhibit.Input{Move: geom.V(r.Whole(-1, 1), r.Whole(-1, 1)), Jump: r.OneIn(2), Pointer: r.Point(e.View), Pointing: true}
			e.Launch(r.Point(e.View), r.Point(e.View))
		}
	}}
	if e.Crowded {
		run.Ticks = 8
	}
	return run
}
