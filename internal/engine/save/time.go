package save

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// The clock and the motion of frozen bodies are saved and hashed only in a world that uses them.

func clockColumn() *snapshot.Codec[body.Clock] {
	return snapshot.Converted(format1.ClockColumn,
		func(c *body.Clock) format1.Clock { return format1.Clock(*c) },
		func(from *format1.Clock, c *body.Clock) error { *c = body.Clock(*from); return nil })
}

func storeHeld(h *body.Held) format1.Held {
	return format1.Held{Vel: format1.Vec2(h.Vel), Spin: h.Spin, In: uint64(h.In), LocalVel: format1.Vec2(h.LocalVel), LocalSpin: h.LocalSpin}
}

func loadHeld(from *format1.Held, h *body.Held) error {
	*h = body.Held{Vel: geom.Vec2(from.Vel), Spin: from.Spin, In: body.ID(from.In), LocalVel: geom.Vec2(from.LocalVel), LocalSpin: from.LocalSpin}
	return nil
}

func (im *image) readTime(s *snapshot.Snapshot, columns hidden) error {
	im.clock = body.FullSpeed()
	return cmp.Or(clockColumn().Read(s, func(id uint64) *body.Clock {
		if id == 0 {
			return &im.clock
		}
		return nil
	}), columns.held.Read(s, func(id uint64) *body.Held {
		if r := im.find(id); r != nil {
			return &r.Held
		}
		return nil
	}))
}

func hashClock(h hash.Sum, c *body.Clock) hash.Sum {
	if *c == body.FullSpeed() {
		return h
	}
	return h.Float(c.Scale).Float(c.Length).Float(c.Owed).Float(c.Phase).Bool(c.Stopped)
}

func hashHeld(h hash.Sum, held *body.Held) hash.Sum {
	if *held == (body.Held{}) {
		return h
	}
	return h.Vec(held.Vel).Float(held.Spin).Uint(uint64(held.In)).Vec(held.LocalVel).Float(held.LocalSpin)
}
