package scenes

import (
	"slices"

	"github.com/ballast/ballast/internal/test/worldgen"
)

// Shuffled returns s with its bodies created in a random order, so that
// neighbours in space are not neighbours in memory.
func (s Scene) Shuffled() Scene {
	s.Name += "-shuffled"
	s.Bodies, s.Hinges = slices.Clone(s.Bodies), slices.Clone(s.Hinges)
	was, now := make([]int, len(s.Bodies)), make([]int, len(s.Bodies)) // old indexes by new, and new by old
	r := worldgen.NewLinearRand()
	for i := range s.Bodies {
		j := r.Int(0, i)
		s.Bodies[i], s.Bodies[j] = s.Bodies[j], s.Bodies[i]
		was[i], was[j] = was[j], i
	}
	for i, old := range was {
		now[old] = i
	}
	for i, h := range s.Hinges {
		s.Hinges[i].A, s.Hinges[i].B = now[h.A], now[h.B]
	}
	return s
}

// Churned returns s as a long game would leave it. In each of 10 first ticks,
// as many dynamic bodies as it has are picked at random and spawned anew, which
// scrambles ids, free lists and Donburi's storage.
func (s Scene) Churned() Scene {
	const ticks = 10
	s.Name += "-churned"
	before := s.setup
	s.setup = func(w *World) {
		if before != nil {
			before(w)
		}
		r := worldgen.NewLinearRand()
		for range ticks {
			for range w.dynamic {
				w.Respawn(w.dynamic[r.Int(0, len(w.dynamic)-1)])
			}
			w.Physics.Step()
		}
	}
	return s
}

// Circles returns s with a circle in place of each dynamic body.
func (s Scene) Circles() Scene {
	return s.withEachDynamic("-circles", func(b *Body) { b.Round, b.Parts = true, nil })
}

// Turned returns s with each dynamic body free to turn.
func (s Scene) Turned() Scene { return s.withEachDynamic("-turning", func(b *Body) { b.Turns = true }) }

// Sensors returns s with each dynamic body a sensor.
func (s Scene) Sensors() Scene {
	return s.withEachDynamic("-sensors", func(b *Body) { b.Sensor = true })
}

// Ghosts returns s with each dynamic body on layers by which it meets nothing.
func (s Scene) Ghosts() Scene { return s.withEachDynamic("-ghosts", func(b *Body) { b.Ghost = true }) }

func (s Scene) withEachDynamic(suffix string, change func(*Body)) Scene {
	s.Name += suffix
	s.Bodies = slices.Clone(s.Bodies)
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.Dynamic() {
			change(b)
		}
	}
	return s
}

// Sleeping returns s with resting bodies allowed to sleep.
func (s Scene) Sleeping() Scene {
	s.Name += "-sleeping"
	s.Sleep = true
	return s
}

// Manual returns s with Ballast's ManualChanges setting on.
func (s Scene) Manual() Scene {
	s.Name += "-manual"
	s.ManualChanges = true
	return s
}
