package report_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/bench/internal/report"
)

func TestAComparisonSeesASlowdownAndNotAnInterruption(t *testing.T) {
	old := []time.Duration{100, 200, 700}
	text := report.Comparisons("old", []measure.Comparison{
		{Entry: measure.Entry{Scene: "slow"}, Rounds: []measure.Round{{Old: old, New: []time.Duration{104, 208, 728}}}},
		{Entry: measure.Entry{Scene: "interrupted"}, Rounds: []measure.Round{{Old: old, New: []time.Duration{100, 9000, 700}}, {Old: old, New: old}, {Old: old, New: old}}},
		{Entry: measure.Entry{Scene: "spike"}, Rounds: []measure.Round{{Old: old, New: []time.Duration{100, 200, 1200}}}},
	})
	for _, want := range []string{"|1|1.040|1.040|1.040|1.040|**yes**|", "|3|1.000|1.000|1.000|1.000||", "|1|1.000|1.000|1.000|1.500||", "1of3"} {
		if !strings.Contains(strings.ReplaceAll(text, " ", ""), want) {
			t.Errorf("it lacks %s:\n%s", want, text)
		}
	}
}
