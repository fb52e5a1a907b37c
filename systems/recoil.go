package systems

import "github.com/ballast/ballast/internal/engine/motion"

// recoil pays each ship back for what it did to its passengers, and finds the joints' loads.
//
// It reads the impulses that the solves have recorded, and writes the velocities of ships and passengers. It wakes those that it moves.
func recoil(e *Engine) {
	if !e.step.HasLinks {
		return
	}
	motion.SnapToRest(e.step)
	e.joints.FindLoads()
	e.recoil.Apply()
}
