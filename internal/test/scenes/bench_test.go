package scenes_test

import (
	"testing"
	"time"

	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

func BenchmarkUpdate(b *testing.B) {
	for _, name := range []string{
		"swarm-1000", "swarm-5000", "swarm-25000", "swarm-100000",
		"pile-1000", "pile-10000", "brick-1000", "brick-10000",
		"sleepy-10000", "sleepy-1000-manual", "sleepy-10000-manual", "sleepy-100000-manual",
		"tower-100", "ratio", "small",
		"swarm-25000-shuffled", "swarm-25000-churned", "swarm-25000-circles",
		"pile-10000-shuffled", "pile-10000-churned", "pile-10000-circles",
		"brick-10000-shuffled", "brick-10000-churned", "brick-10000-circles",
		"mixed-20000", "clusters-20000", "turnover-20000", "fleet-200", "crowd-2000",
		"pyramid-5050", "tumbler-2000", "heap-5000", "spin-swarm-10000", "net-2500", "chain-2000", "spin-fleet-200",
		"horde-5000", "muzzle-10000", "scanner-10000", "sleepy-10000-loaded",
	} {
		b.Run(name, func(b *testing.B) { benchmarkUpdate(b, named(b, name).AsInGames()) })
	}
}

// benchmarkUpdate times whole Updates, and starts the scene again whenever its
// timed ticks run out. A pile's cost changes as it settles, so compare runs of
// whole scenes: -benchtime 600x.
func benchmarkUpdate(b *testing.B, s scenes.Scene) {
	var w *scenes.World
	bySystem := map[string]time.Duration{}
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		if tick%s.Timed == 0 {
			b.StopTimer()
			w = s.Build(plugin.Config{})
			w.Run(max(s.Warmup, 1)) // the first tick reads every new body
			b.StartTimer()
		}
		w.ECS.Update()
		if testing.Verbose() {
			for _, timing := range w.Physics.Diagnostics().Systems {
				bySystem[timing.Name] += timing.Duration
			}
		}
	}
	bodyTicks := float64(b.N) * float64(w.Physics.Diagnostics().Bodies)
	b.ReportMetric(float64(b.Elapsed())/bodyTicks, "ns/body")
	if testing.Verbose() {
		for _, timing := range w.Physics.Diagnostics().Systems {
			b.Logf("%8.2f ns/body  %s", float64(bySystem[timing.Name])/bodyTicks, timing.Name)
		}
	}
}
