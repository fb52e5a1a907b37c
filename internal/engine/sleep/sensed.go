package sleep

import (
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// A body that only senses wakes nothing. The sleepers under it still need pairs, for its events. So they
// join the awake set as they are, as a sleeper in a ship does, and leave it once no sensor moves over them.

// linkSensed does that for the sleepers in the tree that the sensors have reached.
func (w *Waker) linkSensed() {
	store := w.s.Store
	for _, sensor := range w.sensors {
		w.findSleepers(sensor.Body, sensor.reach)
		for _, slot := range w.near {
			b := &store.Bodies[slot]
			b.Flags |= body.Linked
			store.UpdateProxy(b)
		}
		w.woken, w.near = append(w.woken, w.near...), w.near[:0]
	}
	w.sensors = w.sensors[:0]
}

// markSensed reports whether a pair is a sensor that is awake or moving, and something that it must leave asleep.
func (w *Waker) markSensed(p *step.Pair, moving bool) bool {
	s := w.s
	senses := func(sensor, sensorNode, other, otherRoot, otherNode int32) bool {
		if otherRoot == otherNode || sensor == 0 || sensorNode == solver.Static && !moving || !s.Body(sensor).OnlySenses() {
			return false
		}
		if s.Body(other).Asleep() {
			s.SolverBodies[other].Flags |= step.Sensed
		}
		return true
	}
	first, second := senses(p.A, p.NodeA, p.B, p.DynamicB, p.NodeB), senses(p.B, p.NodeB, p.A, p.DynamicA, p.NodeA)
	return first || second
}
