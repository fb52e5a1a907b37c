package rollback_test

import (
	"testing"
	"time"

	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// warmScene returns a scene that has settled, with a full window of saves.
func warmScene(scene scenes.Scene, manual bool) (*plugin.Physics, *rollback.History) {
	scene.ManualChanges = manual
	physics := scene.Build(plugin.Config{}).Physics
	for range min(scene.Warmup, 60) {
		physics.Step()
	}
	history := rollback.New(physics, rollback.Config{})
	for range 20 {
		physics.Step()
		history.Save()
	}
	return physics, history
}

// timer adds up one part of a loop. The parts take turns, so a busy machine slows them alike.
type timer time.Duration

func (t *timer) time(work func()) {
	start := time.Now()
	work()
	*t += timer(time.Since(start))
}

func BenchmarkSave(b *testing.B) {
	for _, c := range []struct {
		name   string
		scene  func(int) scenes.Scene
		size   int
		manual bool
	}{
		{"swarm-25000", scenes.Swarm, 25000, false},
		{"pile-10000", scenes.Pile, 10000, false},
		{"sleepy", scenes.Sleepy, 10000, false},
		{"sleepy-1000-manual", scenes.Sleepy, 1000, true},
		{"sleepy-100000-manual", scenes.Sleepy, 100000, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			physics, history := warmScene(c.scene(c.size), c.manual)
			physics.Checksum()
			var tick, save, checksum timer
			for b.Loop() {
				tick.time(physics.Step)
				save.time(history.Save)
				checksum.time(func() { physics.Checksum() })
			}
			b.ReportMetric(float64(save)/float64(b.N), "ns/op")
			b.ReportMetric(float64(save)/float64(tick), "ticks/save")
			b.ReportMetric(float64(checksum)/float64(tick), "ticks/checksum")
			b.ReportMetric(float64(history.Size())/8, "B/save")
		})
	}
}

// BenchmarkRewind goes back 8 ticks, and replays them with saves.
func BenchmarkRewind(b *testing.B) {
	for _, scene := range []scenes.Scene{scenes.Sleepy(10000), scenes.Swarm(25000)} {
		b.Run(scene.Name, func(b *testing.B) {
			physics, history := warmScene(scene, false)
			bare, _ := warmScene(scene, false)
			var ticks, rewind timer
			for b.Loop() {
				ticks.time(func() {
					for range 8 {
						bare.Step()
					}
				})
				rewind.time(func() {
					must(b, history.Restore(physics.Tick()-8))
					for range 8 {
						physics.Step()
						history.Save()
					}
				})
			}
			b.ReportMetric(float64(rewind)/float64(b.N), "ns/op")
			b.ReportMetric(8*float64(rewind)/float64(ticks), "ticks/rewind")
		})
	}
}

func BenchmarkSnapshot(b *testing.B) {
	_, history := warmScene(scenes.Sleepy(10000), false)
	data := history.Snapshot()
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			history.Snapshot()
		}
		b.ReportMetric(float64(len(data)), "B/snapshot")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			must(b, history.Load(data))
		}
	})
}
