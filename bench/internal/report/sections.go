package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// Section is a part of a report, or a generated part of a page.
type Section struct {
	Name string // in the page's markers
	Text string // Markdown; empty if nothing in it was run
}

// Sections reports on a run in full, with the verdicts last.
func Sections(results measure.Results) []Section {
	results = ordered(results.Best())
	verdicts := targets(results)

	var beside, turning, hinged, alone, stacks, bullets, queries, rollback measure.Results
	for _, r := range results {
		switch {
		case r.Scene == measure.Bullets:
			bullets = append(bullets, r)
		case r.Turning():
			turning = append(turning, r)
		case r.Hinged():
			hinged = append(hinged, r)
		case r.Stack():
			stacks = append(stacks, r)
		case r.Task == engines.Rays || r.Task == engines.Overlaps:
			queries = append(queries, r)
		case r.Task != engines.Tick:
			rollback = append(rollback, r)
		case slices.ContainsFunc(results, func(p measure.Result) bool { return p.Scene == r.Scene && !p.Engine.IsBallast() }):
			beside = append(beside, r)
		default:
			alone = append(alone, r)
		}
	}
	return []Section{
		{"peers", tickTable(beside)},
		{"turning", tickTable(turning)},
		{"rest", restTable(turning)},
		{"joints", jointTable(hinged)},
		{"alone", tickTable(alone)},
		{"stacks", stackTable(stacks)},
		{"bullets", bulletTable(bullets)},
		{"queries", taskTable(queries, "Found a query:", func(r measure.Result) float64 { return r.Found })},
		{"rollback", taskTable(rollback, "Bytes a save:", savedBytes)},
		{"targets", verdictTable(verdicts)},
		{"losses", cmp.Or(lossTable(results), "No peer that was run did better in any figure.\n")},
		{"misses", missList(verdicts)},
	}
}

// ordered groups results by family, size, variant and task, and puts Ballast first in each group.
func ordered(results measure.Results) measure.Results {
	family := func(r measure.Result) int {
		return slices.IndexFunc(results, func(first measure.Result) bool { return first.Family() == r.Family() })
	}
	peer := func(r measure.Result) int {
		if r.Engine.IsBallast() {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(results), func(a, b measure.Result) int {
		return cmp.Or(family(a)-family(b), a.Bodies-b.Bodies, cmp.Compare(a.Scene, b.Scene), cmp.Compare(a.Task, b.Task), peer(a)-peer(b))
	})
}

func engineName(engine engines.Engine) string {
	return map[engines.Engine]string{
		engines.Ballast: "Ballast", engines.Workers: "Ballast, 2 workers",
		engines.Wasm: "Ballast, wasm", engines.Portable: "Ballast, kernel off",
		engines.CP: "cp", engines.CPTree: "cp, tree", engines.CPHash: "cp, hash",
		engines.Box2D: "box2d", engines.Resolv: "resolv", engines.Rapier: "Rapier, wasm",
	}[engine]
}

func allocsCell(r measure.Result) string { return cell(r.Engine != engines.Rapier, r.Allocs) }

func tickTable(results measure.Results) string {
	t := newTable("Scene", "Engine", "Mean ms:", "Worst ms:", "Ticks:", "Allocs:", "Bytes a body:", "Overlap px:", "Lost:", "Energy %:")
	for _, r := range results {
		t.add(r.Scene, engineName(r.Engine), number(mean(r)), number(worst(r)), strconv.Itoa(r.Steps), allocsCell(r),
			number(r.BytesPerBody()), cell(r.Judged(), r.Overlap), strconv.Itoa(r.Lost), cell(r.Elastic(), r.Energy))
	}
	return t.String()
}

func stackTable(results measure.Results) string {
	t := newTable("Scene", "Engine", "Mean ms:", "Sag px:", "Jitter px:", "Overlap px:", "Lost:")
	for _, r := range results {
		t.add(r.Scene, engineName(r.Engine), number(mean(r)), number(r.Sag), number(r.Jitter), number(r.Overlap), strconv.Itoa(r.Lost))
	}
	return t.String()
}

func restTable(results measure.Results) string {
	t := newTable("Scene", "Engine", "Sag px:", "Drift px:", "Top speed px/s:", "RMS speed px/s:")
	for _, r := range results {
		if r.Settles() {
			t.add(r.Scene, engineName(r.Engine), cell(r.Pyramid(), r.Sag), cell(r.Pyramid(), r.Drift), number(r.TopSpeed), number(r.RMSSpeed))
		}
	}
	return t.String()
}

func jointTable(results measure.Results) string {
	t := newTable("Scene", "Engine", "Mean ms:", "Worst ms:", "Allocs:", "Gap px:", "Lost:", "Energy %:")
	for _, r := range results {
		t.add(r.Scene, engineName(r.Engine), number(mean(r)), number(worst(r)), allocsCell(r),
			number(r.Gap), strconv.Itoa(r.Lost), cell(r.Chain(), r.Energy))
	}
	return t.String()
}

func bulletTable(results measure.Results) string {
	t := newTable("Engine", "Hits of 100:")
	for _, r := range results {
		t.add(engineName(measure.Title(r.Engine)), strconv.Itoa(r.Hits))
	}
	return t.String()
}

func taskTable(results measure.Results, title string, figure func(measure.Result) float64) string {
	t := newTable("Scene", "Step", "Engine", "Mean ms:", "Worst ms:", "Steps:", "Allocs:", title)
	for _, r := range results {
		t.add(r.Scene, string(r.Task), engineName(r.Engine), number(mean(r)), number(worst(r)),
			strconv.Itoa(r.Steps), allocsCell(r), cell(figure(r) != 0, figure(r)))
	}
	return t.String()
}
