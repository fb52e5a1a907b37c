package general

// updateJoints copies the velocities and deltas of the joints' nodes, and of what carries them.
func (g *Solver) updateJoints() {
	for _, row := range g.jointOf {
		j := g.s.JointOf(row)
		to := &g.rigid.Joints[j.General-1]
		g.joints.SetCarried(to, j)
		for _, node := range [2]int32{to.A, to.B} {
			g.loadNode(node)
			g.loadDelta(node)
		}
	}
}

// finishJoints takes back what a solve of velocities has done at the joints.
func (g *Solver) finishJoints() {
	for _, row := range g.jointOf {
		j := g.s.JointOf(row)
		from := &g.rigid.Joints[j.General-1]
		g.joints.Accumulate(j, from)
		g.storeVelocity(int(from.A))
		g.storeVelocity(int(from.B))
	}
}
