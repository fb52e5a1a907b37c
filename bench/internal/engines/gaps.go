package engines

import "github.com/ballast/ballast/internal/test/scenes"

// watchGaps adds to a workload of ticks an untimed look at the hinges, at the scene's
// interval. It goes by the bodies' motions alone, in the same way for every engine.
func watchGaps(load Workload, scene scenes.Scene) Workload {
	ticks, widest := 0, 0.0
	body := func(i int) scenes.Body { return load.Motion(i).Of(scene.Bodies[i]) }
	load.Prepare = func() {
		if ticks%scene.GapInterval == 0 {
			widest = max(widest, scene.Gap(body))
		}
		ticks++
	}
	load.Figures = func() (Figures, error) {
		return Figures{Gap: max(widest, scene.Gap(body)) * scenes.PixelsPerMetre}, nil
	}
	return load
}
