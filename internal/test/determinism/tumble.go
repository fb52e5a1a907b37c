package determinism

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// NewTumble returns a world in which bodies turn and never come to rest. A drum of tiles, its first body, stirs
// 108 balls, boxes and polygons as one large island. Beside it a paddle throws a few about on hills, in small ones.
func NewTumble() *worldgen.World {
	r := worldgen.NewHashRand(2)
	s := r.Heap(12, 9)
	s.Config.Gravity = geom.V(0, 900.1)
	s.Bodies[0].Kind = worldgen.Kinematic
	s.Bodies[0] = s.Bodies[0].Turning(0, 0.7)

	yard := geom.V(1000.3, 0)
	hills := components.Polyline(geom.V(-90, -200), geom.V(90, -200), geom.V(90, -20), geom.V(31.7, 21), geom.V(0, 26.1), geom.V(-40, 17.3), geom.V(-90, -30), geom.V(-90, -200))
	s.Add(worldgen.Body{Pos: yard, Collider: hills})
	s.Add(worldgen.Body{Kind: worldgen.Kinematic, Pos: yard, Collider: components.Capsule(44, 4)}.Turning(0.3, 5.3))
	for i := range 8 {
		toy := worldgen.Body{Kind: worldgen.Dynamic, Pos: yard.Add(geom.V(float64(20*i-70), -80)), Collider: r.General(8, 16)}
		s.Add(toy.Turning(r.Angle(), r.Spin(40)).With(r.TurningOption(), worldgen.Set(components.Material, r.Material())))
	}
	return s.Build()
}

// WithoutVectorKernel makes a world use the portable twin of the solver's vector kernel.
func WithoutVectorKernel(physics *plugin.Physics) {
	save.Of(physics.ECS().World).Store.ShortcutsOff |= body.VectorKernel
}
