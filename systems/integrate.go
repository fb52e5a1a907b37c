package systems

import "github.com/ballast/ballast/internal/engine/motion"

// integrate decides which bodies take the general path, makes their solver bodies, and adds
// gravity, forces, torques, fluids and drag to their velocities. The rest only fall, and wait for the broadphase.
//
// It reads the bodies, and writes the solver bodies, their velocities and the joints.
// It changes no body's motion, so it can run again when sleepers wake.
func integrate(e *Engine) {
	s, store := e.step, e.store
	store.Index.Invalidate()
	s.Bodies, s.HasLinks = store.Bodies, len(store.Frames)+len(store.Joints)+len(store.Mounts) > 0
	hasFields := len(store.Fields) > 0
	if hasFields {
		e.fields.WakeAttracted()
	}
	if s.HasLinks {
		e.frames.ActivateLinked()
	}
	s.Reset()

	anyGeneral := e.classifier.Run()
	inFields := hasFields && e.fields.ClaimGeneral()
	if s.HasLinks {
		e.frames.ClaimGeneral()
		motion.AddGeneral(s)
		e.frames.FindCarriers()
		e.joints.Find()   // welded bodies become one node
		e.frames.Attach() // from here on, a passenger's velocity is relative to its ship
		e.joints.Relate()
	} else if anyGeneral || inFields {
		motion.AddGeneral(s)
	}
	motion.HoldInFrames(s, e.frames)
	if inFields {
		e.fields.Measure()
	}
	motion.ApplyForces(s)
	if s.HasAngles {
		motion.ApplyTorques(s)
	}
	if inFields {
		e.fields.MarkBalanced()
	}
}
