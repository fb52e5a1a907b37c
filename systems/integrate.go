package systems

import "github.com/ballast/ballast/internal/engine/motion"

// integrate decides which bodies take the general path, makes their solver bodies, and adds
// gravity, forces, torques and drag to their velocities. The rest only fall, and wait for the broadphase.
//
// It reads the bodies, and writes the solver bodies, their velocities and the joints.
// It changes no body's motion, so it can run again when sleepers wake.
func integrate(e *Engine) {
	s, store := e.step, e.store
	store.Index.Invalidate()
	s.Bodies, s.HasLinks = store.Bodies, len(store.Frames)+len(store.Joints)+len(store.Mounts) > 0
	if s.HasLinks {
		e.frames.ActivateLinked()
	}
	s.Reset()

	anyGeneral := e.classifier.Run()
	if s.HasLinks {
		e.frames.ClaimGeneral()
		motion.AddGeneral(s)
		e.frames.FindCarriers()
		e.joints.Find()   // welded bodies become one node
		e.frames.Attach() // from here on, a passenger's velocity is relative to its ship
		e.joints.Relate()
	} else if anyGeneral {
		motion.AddGeneral(s)
	}
	motion.HoldInFrames(s, e.frames)
	motion.ApplyForces(s)
	if s.HasAngles {
		motion.ApplyTorques(s)
	}
}
