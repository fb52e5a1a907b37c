package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ballast/ballast/bench/internal/measure"
)

// mostSlowdown is the highest ratio to a baseline that counts as the same speed.
const mostSlowdown = 1.03

// Comparisons returns a table of the checkout's times over a commit's, and says how many are slower.
func Comparisons(commit string, comparisons []measure.Comparison) string {
	if len(comparisons) == 0 {
		return ""
	}
	t := newTable("Scene", "Task", "Engine", commit+", ms:", "Rounds:", "Ratio:", "Lowest:", "Highest:", "Total:", "Slower")
	slower := 0
	var lacking strings.Builder
	for _, c := range comparisons {
		if len(c.Rounds) == 0 {
			fmt.Fprintf(&lacking, "Passed over %v: %s lacks the scene.\n", c.Entry, commit)
			continue
		}
		var ratios []float64
		for _, round := range c.Rounds {
			ratios = append(ratios, medianRatio(round))
		}
		verdict := ""
		if middle(ratios) > mostSlowdown {
			verdict = "**yes**"
			slower++
		}
		t.add(c.Scene, string(c.Task), string(c.Engine), number(milliseconds(middle(c.Rounds[0].Old))), strconv.Itoa(len(ratios)),
			ratio(middle(ratios)), ratio(slices.Min(ratios)), ratio(slices.Max(ratios)), ratio(totalRatio(c.Rounds)), verdict)
	}
	return fmt.Sprintf("%s\n%d of %d take more than %v times as long as in %s.\n%s", t, slower, len(t.rows), mostSlowdown, commit, &lacking)
}

func ratio(r float64) string { return strconv.FormatFloat(r, 'f', 3, 64) }

// medianRatio compares step with step, so an interruption spoils one ratio of many.
func medianRatio(round measure.Round) float64 {
	ratios := make([]float64, len(round.Old))
	for i := range ratios {
		ratios[i] = stepRatio(round, i)
	}
	return middle(ratios)
}

// totalRatio weighs each step's ratio, its median over the rounds, by the step's cost.
// It is noisier than medianRatio, but sees a cost that falls on only a few ticks.
func totalRatio(rounds []measure.Round) float64 {
	var oldTotal, newTotal float64
	for i := range rounds[0].Old {
		var costs, ratios []float64
		for _, round := range rounds {
			costs, ratios = append(costs, float64(round.Old[i])), append(ratios, stepRatio(round, i))
		}
		oldTotal += middle(costs)
		newTotal += middle(costs) * middle(ratios)
	}
	return newTotal / max(oldTotal, 1)
}

func stepRatio(round measure.Round, i int) float64 {
	return float64(round.New[i]) / float64(max(round.Old[i], 1))
}

// middle returns the median.
func middle[T float64 | time.Duration](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
