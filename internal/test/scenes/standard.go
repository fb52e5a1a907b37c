package scenes

import (
	"fmt"
	"math"
	"slices"

	"github.com/ballast/ballast/internal/test/worldgen"
)

// Swarm is n elastic boxes that fly about a closed room and cover 15% of it.
// It is mostly broadphase.
func Swarm(n int) Scene {
	walls, boxes := swarm(n, worldgen.NewLinearRand())
	return Scene{Name: fmt.Sprint("swarm-", n), Bodies: append(walls, boxes...), Warmup: 60, Timed: 300}
}

func swarm(n int, r *worldgen.Rand) (walls, boxes []Body) {
	return swarmOf(n, r, func(*Body) {})
}

// swarmOf lets finish change each box, and draw from r, before the next is made.
func swarmOf(n int, r *worldgen.Rand, finish func(*Body)) (walls, boxes []Body) {
	side := int(metre * math.Sqrt(float64(n)/0.15))
	columns := columnsFor(n)
	pitch := side / columns
	jitter := (pitch-metre)/2 - 32
	for i := range n {
		x := i%columns*pitch + pitch/2 + r.Int(-jitter, jitter)
		y := i/columns*pitch + pitch/2 + r.Int(-jitter, jitter)
		box := crate(x, y, elastic())
		box.Vel = velocity(r)
		finish(&box)
		boxes = append(boxes, box)
	}
	return room(side, side), boxes
}

// weightlessSwarm is a swarm to put on the left of a scene that has gravity.
func weightlessSwarm(n int) (walls, boxes []Body) {
	walls, boxes = swarm(n, worldgen.NewLinearRand())
	for i := range boxes {
		boxes[i].Weightless = true
	}
	return moved(walls, -50*metre, 0), moved(boxes, -50*metre, 0)
}

// A pile is 50 rows of boxes, 1.3 m apart.
const (
	pileRows  = 50
	pilePitch = 1331
)

// Pile is n boxes that fall into separate towers of 50. It is mostly solver.
func Pile(n int) Scene { return pile("pile", n, 0) }

// Brick is a [Pile] with every other row shifted, so that each box rests on two
// and all are one island.
func Brick(n int) Scene { return pile("brick", n, pilePitch/2) }

func pile(name string, n, shift int) Scene {
	const t, height, jitter = wallThickness, 80 * metre, 128
	columns := max(n/pileRows, 1)
	width := columns*pilePitch + shift
	bodies := []Body{
		wall(-t, -t, width+t, 0, rough()),
		wall(-t, 0, 0, height, rough()),
		wall(width, 0, width+t, height, rough()),
	}
	r := worldgen.NewLinearRand()
	for i := range n {
		row := i / columns
		x := i%columns*pilePitch + pilePitch/2 + row%2*shift + r.Int(-jitter, jitter)
		y := row*pilePitch + pilePitch/2 + r.Int(-jitter, jitter)
		bodies = append(bodies, crate(x, y, rough()))
	}
	return Scene{Name: fmt.Sprint(name, "-", n), Bodies: bodies, Gravity: earthGravity, Timed: 600}
}

// Tower is n boxes that stand on each other for a minute. The last body is the top one.
func Tower(n int) Scene {
	bodies := []Body{wall(-10*metre, -wallThickness, 10*metre, 0, rough())}
	for i := range n {
		bodies = append(bodies, crate(0, i*metre+metre/2, rough()))
	}
	return Scene{Name: fmt.Sprint("tower-", n), Bodies: bodies, Gravity: earthGravity, Timed: 3600}
}

// Ratio is a box of 100 kg on one of 1 kg.
func Ratio() Scene {
	s := Tower(2)
	s.Name = "ratio"
	s.Bodies[2].Mass = 100
	return s
}

// Sleepy is n boxes at rest, in stacks of 10 with 100 stacks a shelf, beside a
// swarm of 30 that never rests. It shows what sleeping bodies cost.
func Sleepy(n int) Scene {
	const perStack, perShelf, shelfPitch = 10, 1000, 15 * metre
	var shelves, stacks []Body
	for i := range n {
		floor := i / perShelf * shelfPitch
		if i%perShelf == 0 {
			shelves = append(shelves, wall(0, floor-wallThickness, 200*metre, floor, rough()))
		}
		stack := i % perShelf / perStack
		stacks = append(stacks, crate((2*stack+1)*metre, floor+i%perStack*metre+metre/2, rough()))
	}
	walls, movers := weightlessSwarm(30)
	return Scene{
		Name: fmt.Sprint("sleepy-", n), Bodies: slices.Concat(shelves, walls, stacks, movers),
		Gravity: earthGravity, Sleep: true, Warmup: 600, Timed: 600,
	}
}

// BulletTrials is the number of trials of [Bullets]. Their gaps cover one
// tick's closing distance evenly.
const BulletTrials = 100

// Bullets is two boxes of 0.25 m that fly at each other at 300 m/s. They have
// hit if the first is still on the left at the end.
func Bullets(trial int) Scene {
	x := 10381 + trial*5*metre/BulletTrials
	bullet := func(side int) Body {
		return Body{Pos: metres(side*x, 0), Half: metres(metre/8, metre/8), Vel: metres(-side*300*metre, 0), Mass: 1}
	}
	return Scene{Name: fmt.Sprint("bullets-", trial), Bodies: []Body{bullet(-1), bullet(1)}, Fast: true, Timed: 30}
}
