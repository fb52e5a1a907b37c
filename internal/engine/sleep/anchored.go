package sleep

import "github.com/ballast/ballast/internal/engine/step"

// A body that is welded to the ground, or to a kinematic body, is no node: nothing can move it. It still sleeps
// and wakes with what touches it or hangs from it, so that a game sees it at rest, and its weld keeps its last load.

// sleeperOf returns what stands for a solver body among the islands, given what would if it were not anchored.
func sleeperOf(s *step.Step, i, otherwise int32) int32 {
	if s.SolverBodies[i].Flags&step.Anchored != 0 && s.SolverBodies[otherwise].Flags&step.Dynamic == 0 {
		return i
	}
	return otherwise
}

// isStill reports whether what an anchored body is welded to stays where it is on its parent.
func isStill(s *step.Step, i int32) bool {
	root := s.SolverBodies[i].Root
	return s.Delta[root].IsZero() && (!s.HasAngles || s.Angular[root].Delta == 0)
}
