package plugin_test

import (
	"fmt"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A blast throws the crate in the open, and spares the one behind a wall.
func ExamplePhysics_Explode() {
	world, physics := playground()
	open := components.SpawnDynamic(world, geom.V(28, -8), components.Box(16, 16))
	covered := components.SpawnDynamic(world, geom.V(-40, -8), components.Box(16, 16))
	components.SpawnStatic(world, geom.V(-20, -16), components.Box(8, 32))
	physics.Sync()

	blows := physics.Explode(nil, plugin.Explosion{Pos: geom.V(0, -8), Radius: 100, Impulse: 400, Shelter: true})
	for _, blow := range blows {
		if body, _ := physics.Body(blow.Entity); body.Dynamic {
			fmt.Printf("body %d takes %.0f damage\n", blow.ID, 50*blow.Strength)
		}
	}

	physics.Step()
	fmt.Println(components.Vel.Get(open).X, components.Vel.Get(covered).X)
	// Output:
	// body 2 takes 40 damage
	// 312.5 0
}

// A shot goes through crates until it meets a wall.
func ExamplePhysics_RayCastAll() {
	world, physics := playground()
	for _, x := range []float64{100, 50, 300} {
		components.SpawnDynamic(world, geom.V(x, -8), components.Box(16, 16))
	}
	components.SpawnStatic(world, geom.V(200, -16), components.Box(8, 32))
	physics.Sync()

	var hits []plugin.Hit
	muzzle := geom.V(0, -8)
	hits = physics.RayCastAll(hits[:0], muzzle, geom.V(400, 0), plugin.Filter{})
	for _, hit := range hits {
		if body, _ := physics.Body(hit.Entity); !body.Dynamic {
			break // a wall stops it
		}
		fmt.Println("through body", hit.ID, "at", hit.Point)
	}
	// Output:
	// through body 3 at {42 -8}
	// through body 2 at {92 -8}
}

// A sword's arc finds what it cuts.
func ExamplePhysics_Overlap() {
	world, physics := playground()
	components.SpawnDynamic(world, geom.V(20, -8), components.Box(16, 16))
	components.SpawnDynamic(world, geom.V(90, -8), components.Box(16, 16))
	physics.Sync()

	for _, hit := range physics.Overlap(nil, components.Circle(8), geom.V(8, -12), plugin.Filter{}) {
		fmt.Println("body", hit.ID, "is cut", -hit.Distance, "px deep")
	}
	// Output: body 2 is cut 4 px deep
}
