package systems

// broadphase wakes the sleepers that are disturbed, and lists the pairs whose swept bounds touch.
// Waking changes what moves, so the systems before it then run again.
//
// It reads the swept bounds, and writes the pairs and the solver bodies of the fast path. It wakes bodies.
func broadphase(e *Engine) {
	woken := e.waker.WakeNear(e.store.AwakeSet())
	for {
		for len(woken) > 0 {
			integrate(e)
			bounds(e)
			woken = e.waker.WakeNear(woken)
		}
		e.pairs.FindOverlaps()
		e.fastPath.AddAll() // what overlaps nothing stays contact-free
		e.pairs.MakePairs()

		// A sleeper in a ship or on a joint is in no tree, so only its pairs can tell that it is disturbed.
		woken = e.waker.WakeLinked()
		if len(woken) == 0 {
			return
		}
	}
}
