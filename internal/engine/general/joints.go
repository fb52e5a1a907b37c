package general

// updateJoints copies the velocities and deltas of the joints' nodes, and of what carries them.
func (g *Solver) updateJoints() {
	for i, row := range g.jointOf {
		to := &g.rigid.Joints[i]
		g.joints.SetCarried(to, g.s.JointOf(row))
		for _, node := range [2]int32{to.A, to.B} {
			g.loadNode(node)
			g.loadDelta(node)
		}
	}
}

// finishJoints takes back what a solve of velocities has done at the joints.
func (g *Solver) finishJoints() {
	for i, row := range g.jointOf {
		from := &g.rigid.Joints[i]
		g.joints.Accumulate(g.s.JointOf(row), from)
		g.storeVelocity(int(from.A))
		g.storeVelocity(int(from.B))
	}
}
