package ldtk_test

import (
	"bytes"
	"flag"
	"math"
	"os"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

var remake = flag.Bool("remake", false, "write again the fixtures that no release has written")

// The lift in the file has waited half a second and gone on for one.
func TestTheFirstVersionOfAPlatformStillLoads(t *testing.T) {
	const file = "testdata/platform1.snapshot"
	route := ldtk.Route{Speed: 32, Pause: 0.5}
	straight, platform := spawnLift(lift(), route)
	if straight.run(90); *remake {
		check(os.WriteFile(file, straight.history.Snapshot(), 0o644))
	}
	data, g := must(os.ReadFile(file)), liftGame(shaft(lift()), lifting(route))
	check(g.history.Load(data))
	equal(t, "it is written again alike", bytes.Equal(g.history.Snapshot(), data), true)
	at := liftOffset(g.thing("Cave", "Lift"))
	equal(t, "where it is", geom.V(math.Round(at.X), at.Y), geom.V(32, 0))
	g.run(150)
	straight.run(150)
	equal(t, "where it goes", liftOffset(g.thing("Cave", "Lift")), liftOffset(platform))
}
