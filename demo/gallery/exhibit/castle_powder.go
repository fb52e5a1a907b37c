package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/plugin"
)

// A charge is a body that explodes.
type charge struct {
	entry *donburi.Entry
	bears float64 // the fastest blow that does not set it off, in px/s
	lit   bool
	fuse  float64 // s
}

// burn lights the charges that this tick has struck, and sets off those whose fuses have run out.
func (s *siege) burn() {
	var spent []*donburi.Entry
	for i := range s.charges {
		c := &s.charges[i]
		for _, event := range s.Physics.Events() {
			_, mine := event.For(c.entry.Entity())
			c.lit = c.lit || mine && event.Kind == plugin.ContactBegan && event.Speed >= c.bears
		}
		if c.lit {
			c.fuse -= s.Physics.DeltaTime()
		}
		if c.fuse < 0 {
			spent = append(spent, c.entry)
		}
	}
	s.charges = slices.DeleteFunc(s.charges, func(c charge) bool { return c.fuse < 0 })
	for _, entry := range spent {
		s.detonate(entry)
	}
}

// detonate throws what is near a charge, and lights any other that is close, so that they go off one after another.
func (s *siege) detonate(entry *donburi.Entry) {
	at := posOf(entry)
	s.remove(entry.Entity())
	for _, blow := range s.Physics.Explode(nil, plugin.Explosion{Pos: at, Radius: 72, Core: 12, Impulse: 620}) {
		i := slices.IndexFunc(s.charges, func(c charge) bool { return c.entry.Entity() == blow.Entity })
		if i >= 0 && !s.charges[i].lit && blow.Strength > 0.25 {
			s.charges[i].lit, s.charges[i].fuse = true, 0.15
		}
	}
	s.blasts, s.slowFor = s.blasts+1, 45

	s.burst(at, 12, Puff{Radius: 6, Tint: Stone, life: 1.4, growth: 14, weight: -0.15}, 130)
	s.burst(at, 14, Puff{Radius: 8, Tint: Orange, life: 0.55, growth: 22}, 190)
	s.burst(at, 8, Puff{Radius: 9, Tint: Gold, life: 0.35, growth: 30}, 100)
	s.burst(at, 24, Puff{Radius: 1.2, Tint: Gold, life: 0.9, weight: 0.5}, 520)
}

// pace eases the time scale down after a blast, or while the button is held, and then back up. It counts in ticks,
// which keep to the player's time.
func (s *siege) pace(held bool) {
	const slowest, down, up = 0.2, 0.2, 0.025
	scale := min(s.Physics.TimeScale()+up, 1)
	if held || s.slowFor > 0 {
		scale = max(s.Physics.TimeScale()-down, slowest)
	}
	s.slowFor = max(s.slowFor-1, 0)
	_ = s.Physics.SetTimeScale(scale) // it is in range
}
