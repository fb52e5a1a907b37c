package determinism

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// InChangingTime makes a world's time scale jump about, and freezes and thaws its bodies.
func InChangingTime(p *plugin.Physics) *plugin.Physics {
	editor := worldgen.NewEditor(p, 0)
	p.AddSystem(plugin.BeforePhysics, "time", func(*ecs.ECS) { editor.ChangeTime(worldgen.NewHashRand(p.Tick())) })
	return p
}
