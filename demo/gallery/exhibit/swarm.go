package exhibit

import (
	"runtime"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

// swarm is the benchmark swarm-25000, unchanged.
func swarm() *Exhibit {
	scene := scenes.Swarm(25_000)
	e := adopt(scene, plugin.Config{Workers: min(runtime.GOMAXPROCS(0), 4)}, Cyan)
	e.Title, e.About = "Swarm", "25,000 elastic boxes, all awake and coloured by speed. Launch a ball, and watch its shock wave."
	room := scene.Bounds()
	e.View = geom.Rect{Min: scenes.ToPixels(geom.V(room.Min.X, room.Max.Y)), Max: scenes.ToPixels(geom.V(room.Max.X, room.Min.Y))}
	e.Crowded = true
	e.Ammo = Ammo{Radius: 150, Mass: 900, Bounce: 0.8, Speed: 900}
	e.annotate(e.countBodies)
	return e
}
