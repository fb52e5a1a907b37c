package measure

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/worker"
	"github.com/ballast/ballast/internal/test/scenes"
)

const (
	// turns is how many pieces an entry's timed steps are cut into.
	turns = 20

	// peerTurnLimit cuts a slow peer's turn short, where its steps all cost alike.
	peerTurnLimit = 100 * time.Millisecond

	// stepsOfLongTasks caps the steps of the tasks that are more than a tick and a save.
	stepsOfLongTasks = 100
)

// contestant is an entry while it is measured.
type contestant struct {
	Entry
	scene   scenes.Scene
	process *worker.Process
	result  Result
	err     error

	times      []time.Duration
	trialTimes []time.Duration // those that pick cp's index
	lateSteps  int             // in the second half, when buffers have had time to grow
	lateAllocs uint64
}

func (c *contestant) start(launcher *worker.Launcher, options Options) (err error) {
	if c.process, err = launcher.Start(c.Engine); err != nil || c.Scene == Bullets {
		return err
	}
	if c.scene, err = c.sceneToRun(options); err != nil {
		return err
	}
	c.scene = c.scene.AsInGames()
	profile := ""
	if options.Profiles != "" && c.Engine.IsBallast() && !c.Engine.IsWasmBuild() {
		profile = filepath.Join(options.Profiles, fmt.Sprintf("%s.%s.%s.prof", c.Scene, c.Task, c.Engine))
	}
	return c.open(profile)
}

// sceneToRun returns the entry's scene, with its ticks cut as the task and the options ask.
func (e Entry) sceneToRun(options Options) (scenes.Scene, error) {
	scene, err := scenes.Named(e.Scene)
	if e.Task != engines.Tick && e.Task != engines.TickAndSave {
		scene.Timed = min(scene.Timed, stepsOfLongTasks)
	}
	if options.MaxTicks > 0 {
		scene.Warmup, scene.Timed = min(scene.Warmup, options.MaxTicks), min(scene.Timed, options.MaxTicks)
	}
	return scene, err
}

func (c *contestant) open(profile string) error {
	job := worker.Job{Engine: c.Engine, Task: c.Task, Scene: c.scene.Name, Warmup: c.scene.Warmup, Profile: profile}
	if c.Engine == engines.Rapier {
		job.Data = &c.scene
	}
	_, err := c.process.Ask(worker.Request{Open: &job})
	return err
}

func (c *contestant) takeTurn(turn int) error {
	run := worker.Turn{Steps: c.scene.Timed*(turn+1)/turns - c.scene.Timed*turn/turns}
	if run.Steps == 0 {
		return nil
	}
	if !c.Engine.IsBallast() && (c.Elastic() || c.Task != engines.Tick) {
		run.Limit = peerTurnLimit
	}
	reply, err := c.process.Ask(worker.Request{Run: &run})
	c.times = append(c.times, reply.Times...)
	if turn >= firstTrialTurn && turn <= lastTrialTurn {
		c.trialTimes = append(c.trialTimes, reply.Times...)
	}
	if turn >= turns/2 {
		c.lateSteps += len(reply.Times)
		c.lateAllocs += reply.Allocs
	}
	return err
}

func (c *contestant) finish() (r Result, err error) {
	r.Entry = c.Entry
	if c.Scene == Bullets {
		r.Hits, err = c.shoot()
		return r, err
	}
	if c.Task == engines.Tick {
		if r.Quality, err = c.judge(); err != nil {
			return r, err
		}
	}
	reply, err := c.process.Ask(worker.Request{Finish: true})
	r.Figures, r.Bytes, r.Bodies = reply.Figures, reply.Bytes, reply.Bodies
	r.Lost += r.Strays
	r.Steps, r.Mean, r.Worst = len(c.times), meanOf(c.times), slices.Max(c.times)
	r.Allocs = float64(c.lateAllocs) / float64(c.lateSteps)
	return r, err
}

// meanOf is how steps are summed up, since a median would hide the slow ones.
func meanOf(times []time.Duration) (mean time.Duration) {
	for _, t := range times {
		mean += t
	}
	return mean / time.Duration(max(len(times), 1))
}
