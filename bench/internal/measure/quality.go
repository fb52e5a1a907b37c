package measure

import (
	"slices"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/worker"
	"github.com/ballast/ballast/internal/test/scenes"
)

// Quality is how well a scene was simulated. The harness judges it from
// positions, angles and velocities alone, in the same way for every engine.
type Quality struct {
	Overlap float64 // the deepest, in px
	Lost    int
	Energy  float64 // kept, in percent; only for an [Entry.Elastic] or an [Entry.Chain]

	Sag, Drift         float64 // of the top box, in px; only for an [Entry.Stack] or an [Entry.Pyramid]
	Jitter             float64 // likewise; only for an [Entry.Stack]
	TopSpeed, RMSSpeed float64 // in px/s; only for an [Entry.Settles]
	Hits               int     // only for [Bullets]
}

// Bullets is the name of the scene that stands for all trials of [scenes.Bullets].
const Bullets = "bullets"

// Elastic reports whether the scene is a swarm of some kind, which should keep
// its energy, and whose ticks all cost alike.
func (e Entry) Elastic() bool {
	return slices.Contains([]string{"swarm", "spin", "mixed", "clusters", "turnover"}, e.Family())
}

// Stack reports whether the scene is one tower, which should stand still.
func (e Entry) Stack() bool { return e.Family() == "tower" || e.Family() == "ratio" }

// Pyramid reports whether the scene is a pyramid, which should stand still.
func (e Entry) Pyramid() bool { return e.Family() == "pyramid" }

// Turning reports whether the scene is of loose bodies that turn.
func (e Entry) Turning() bool {
	return slices.Contains([]string{"pyramid", "smash", "tumbler", "heap", "spin"}, e.Family())
}

// Hinged reports whether the scene's bodies are joined by hinges, and collide with nothing.
func (e Entry) Hinged() bool { return e.Family() == "net" || e.Chain() }

// Chain reports whether the scene is a chain, which should keep swinging.
func (e Entry) Chain() bool { return e.Family() == "chain" }

// Settles reports whether the scene is of turning bodies that should come to rest.
func (e Entry) Settles() bool { return e.Turning() && !e.Elastic() && e.Family() != "tumbler" }

// Judged reports whether the harness can judge the scene's overlap and its lost bodies. It cannot
// see tiles, characters or bullets, and bodies that are spawned together should leave their bounds.
func (e Entry) Judged() bool {
	return !slices.Contains([]string{"fleet", "crowd", "muzzle", "huddle", "ring"}, e.Family())
}

func (c *contestant) judge() (Quality, error) {
	if !c.Judged() {
		return Quality{}, nil
	}
	bodies, err := c.look()
	if err != nil {
		return Quality{}, err
	}
	const px = scenes.PixelsPerMetre
	q := Quality{Overlap: scenes.Overlap(bodies) * px, Lost: c.scene.Lost(bodies)}
	if c.Elastic() {
		q.Energy = 100 * scenes.Energy(bodies) / scenes.Energy(c.scene.Bodies)
	}
	if c.Chain() {
		q.Energy = 100 * (1 - c.scene.SwingLost(bodies))
	}
	if c.Settles() {
		top, rms := scenes.Speeds(bodies)
		q.TopSpeed, q.RMSSpeed = top*px, rms*px
	}
	if c.Stack() || c.Pyramid() {
		sag, drift := c.scene.Slump(bodies)
		q.Sag, q.Drift = sag*px, drift*px
	}
	if c.Stack() {
		q.Jitter, err = c.jitter()
	}
	return q, err
}

func topHeight(bodies []scenes.Body) float64 {
	return bodies[len(bodies)-1].Pos.Y * scenes.PixelsPerMetre
}

// jitter watches the top box for one more second.
func (c *contestant) jitter() (float64, error) {
	var heights []float64
	for range scenes.TickRate {
		bodies, err := c.lookAfter(1)
		if err != nil {
			return 0, err
		}
		heights = append(heights, topHeight(bodies))
	}
	return slices.Max(heights) - slices.Min(heights), nil
}

// shoot runs every trial of the bullets, and counts the hits.
func (c *contestant) shoot() (hits int, err error) {
	for trial := range scenes.BulletTrials {
		c.scene = scenes.Bullets(trial)
		if err := c.open(""); err != nil {
			return 0, err
		}
		bodies, err := c.lookAfter(c.scene.Timed)
		if err != nil {
			return 0, err
		}
		if bodies[0].Pos.X < bodies[1].Pos.X {
			hits++
		}
	}
	return hits, nil
}

func (c *contestant) lookAfter(ticks int) ([]scenes.Body, error) {
	if _, err := c.process.Ask(worker.Request{Run: &worker.Turn{Steps: ticks}}); err != nil {
		return nil, err
	}
	return c.look()
}

func (c *contestant) look() ([]scenes.Body, error) {
	reply, err := c.process.Ask(worker.Request{Look: true})
	return withMotions(c.scene.Bodies, reply.Motions), err
}

func withMotions(bodies []scenes.Body, motions []engines.Motion) []scenes.Body {
	bodies = slices.Clone(bodies)
	for i, m := range motions {
		bodies[i] = m.Of(bodies[i])
	}
	return bodies
}
