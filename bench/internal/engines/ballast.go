package engines

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

type ballast struct {
	*scenes.World
	hits []plugin.Hit
}

func newBallast(scene scenes.Scene, workers int) *ballast {
	return &ballast{World: scene.Build(plugin.Config{Workers: workers})}
}

// tick is the ECS's whole Update, with the reading and writing of components.
func (b *ballast) tick() { b.ECS.Update() }

func (b *ballast) motion(i int) Motion { return motionOf(b.Body(i)) }

// ticks adds what only Ballast can count.
func (b *ballast) ticks(load Workload) Workload {
	load.Bodies = b.ECS.World.Len()
	load.Figures = func() (Figures, error) {
		last := b.Physics.Diagnostics()
		return Figures{Awake: last.Awake, Pairs: last.Pairs, Strays: b.Strays()}, nil
	}
	return load
}

func (b *ballast) ray(from, move geom.Vec2) int {
	if _, found := b.Physics.RayCast(from, move, plugin.Filter{}); found {
		return 1
	}
	return 0
}

func (b *ballast) overlap(box geom.Rect) int {
	b.hits = b.Physics.InBox(b.hits[:0], box, plugin.Filter{})
	return len(b.hits)
}
