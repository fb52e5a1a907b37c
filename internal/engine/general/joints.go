package general

// storeJoints takes back what the velocity solve has done at the joints, and forgets those that need no more.
func (g *Solver) storeJoints() {
	kept := g.jointOf[:0]
	for _, row := range g.jointOf {
		j := g.s.JointOf(row)
		from := &g.rigid.Joints[j.General-1]
		g.joints.StoreWarmStart(&g.rigid, j)
		g.joints.Accumulate(j, from)
		if !from.Loose() {
			kept = append(kept, row)
		}
	}
	g.jointOf = kept
}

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

// finishJoints takes back what the impacts have done at them.
func (g *Solver) finishJoints() {
	for _, row := range g.jointOf {
		j := g.s.JointOf(row)
		from := &g.rigid.Joints[j.General-1]
		g.joints.Accumulate(j, from)
		g.storeVelocity(int(from.A))
		g.storeVelocity(int(from.B))
	}
}
