package plugin

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Config is the settings of a world. The zero Config is valid.
type Config struct {
	// Gravity, in px/s², pulls on dynamic bodies that are in no frame. The default is none.
	Gravity geom.Vec2

	// TickRate is the number of ticks in a second, from 1 to 10,000. The default is 60.
	TickRate int

	// NoSleep keeps resting bodies awake, at the cost of simulating them.
	NoSleep bool

	// Filter, if set, is asked about each two bodies whose layers meet, the older
	// first; false lets them pass through each other unreported. It must change
	// nothing, and depend only on state that rolls back. When its answer for a
	// body changes, call [Physics.Wake] on that body.
	Filter func(a, b donburi.Entity) bool

	// Bounds, if set, is the playing field. A moving body that is wholly
	// outside it raises one [LeftBounds] event.
	Bounds geom.Rect

	// RemoveOutOfBounds removes such a body's entity at the end of that tick,
	// after the game's systems have seen the event.
	RemoveOutOfBounds bool

	// PublishEvents also sends each tick's events through [DonburiEvents].
	// Donburi's events allocate, and are not safe with worlds on several goroutines.
	PublishEvents bool

	// PublishConfirmed is PublishEvents for a game with rollback or netplay: each event is
	// sent once, when its saved tick becomes final, and never if that is undone. Peers confirm at
	// different times, so a subscriber must not change what rolls back. With no history, a tick is final at once.
	PublishConfirmed bool

	// ManualStep stops the ECS's Update from stepping, for a game in which
	// [Physics.Advance] or a network session decides when ticks happen.
	ManualStep bool

	// MaxCatchUp is the most ticks that one call of [Physics.Advance] runs. Time
	// beyond that is dropped, so that a slow frame cannot cause a slower one. The default is 5.
	MaxCatchUp int

	// ManualChanges makes static and sleeping bodies cost nothing, by not
	// checking their components on each tick; only sleepers on a joint or in a
	// ship still take time. The game must then call
	// [Physics.Changed] after it writes to one, or adds or removes a component.
	// Creating and removing entities needs no call.
	ManualChanges bool

	// Workers is how many goroutines share the work of a large tick. The results
	// are the same for any number. The default is 1.
	Workers int
}

func (c Config) withDefaults() Config {
	const maxTickRate = 10000
	switch {
	case c.TickRate < 0 || c.TickRate > maxTickRate:
		misuse("Config.TickRate is %d: give 1 to %d, or 0 for 60", c.TickRate, maxTickRate)
	case !exact.Within(c.Gravity, exact.MaxValue):
		misuse("Config.Gravity is %v: give numbers within 1e24", c.Gravity)
	case c.Bounds != geom.Rect{} && !(c.Bounds.Min.X < c.Bounds.Max.X && c.Bounds.Min.Y < c.Bounds.Max.Y):
		misuse("Config.Bounds is %v: put Min before Max, or leave it zero", c.Bounds)
	case c.RemoveOutOfBounds && c.Bounds == geom.Rect{}:
		misuse("Config.RemoveOutOfBounds needs Config.Bounds: set both")
	case c.MaxCatchUp < 0 || c.Workers < 0:
		misuse("Config.MaxCatchUp is %d and Config.Workers is %d: neither may be negative", c.MaxCatchUp, c.Workers)
	}
	if c.TickRate == 0 {
		c.TickRate = 60
	}
	if c.MaxCatchUp == 0 {
		c.MaxCatchUp = 5
	}
	c.Workers = max(c.Workers, 1)
	return c
}

func (c Config) forStore() body.Config {
	config := body.Config{Gravity: c.Gravity, TickRate: c.TickRate, NoSleep: c.NoSleep, Bounds: c.Bounds}
	if c.Filter != nil {
		config.Filter = func(a, b uint64) bool { return c.Filter(donburi.Entity(a), donburi.Entity(b)) }
	}
	return config
}

func misuse(format string, values ...any) {
	panic("ballast: " + fmt.Sprintf(format, values...))
}
