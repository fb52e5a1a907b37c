package report

import (
	"math"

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
	return j.figure(scene, engine, task, mean)
}

func (j *judge) tick(scene string, engine engines.Engine) float64 {
	return j.time(scene, engine, engines.Tick)
}

func (j *judge) own(scene string, of func(measure.Result) float64) float64 {
	return j.figure(scene, engines.Ballast, engines.Tick, of)
}

func mean(r measure.Result) float64        { return milliseconds(r.Mean) }
func worst(r measure.Result) float64       { return milliseconds(r.Worst) }
func allocs(r measure.Result) float64      { return r.Allocs }
func memory(r measure.Result) float64      { return float64(r.Bytes) }
func overlap(r measure.Result) float64     { return r.Overlap }
func lost(r measure.Result) float64        { return float64(r.Lost) }
func energy(r measure.Result) float64      { return r.Energy }
func sag(r measure.Result) float64         { return math.Abs(r.Sag) }
func drift(r measure.Result) float64       { return math.Abs(r.Drift) }
func topSpeed(r measure.Result) float64    { return r.TopSpeed }
func gap(r measure.Result) float64         { return r.Gap }
func jitter(r measure.Result) float64      { return r.Jitter }
func awake(r measure.Result) float64       { return float64(r.Awake) }
func pairs(r measure.Result) float64       { return float64(r.Pairs) }
func energyError(r measure.Result) float64 { return math.Abs(100 - r.Energy) }
func savedBytes(r measure.Result) float64  { return r.SavedBytes }

func verdicts(results measure.Results, groups ...func(*judge)) []verdict {
	j := judge{results: results}
	for _, group := range groups {
		group(&j)
	}
	return j.verdicts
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
