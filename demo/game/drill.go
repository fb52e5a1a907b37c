package game

// Drill is a script that never looks at the game, so it presses the same buttons whatever a network predicts. It
// runs, jumps and takes the helm, differently for each player.
func Drill(player int, tick uint64) Input {
	steps := [...]struct {
		ticks uint64
		input Input
	}{
		{10, Input{}},
		{68, Input{X: 1}},
		{90, Input{Use: true}},
		{22, Input{X: -1, Use: true}},
		{40, Input{Use: true}},
		{25, Input{Jump: true}},
		{56, Input{X: -1}},
		{30, Input{Y: 1, Jump: true}},
		{35, Input{X: 1, Jump: true}},
		{30, Input{X: -1}},
	}
	// Later players take their time, so that the crew's changes of mind fall on different ticks.
	var lap uint64
	for i := range steps {
		steps[i].ticks += uint64(3 * player)
		lap += steps[i].ticks
	}
	i := 0
	for tick %= lap; tick >= steps[i].ticks; i++ {
		tick -= steps[i].ticks
	}
	return steps[i].input
}

// Script has the autopilot play a game, while any second player jumps about.
func Script(w *World) func(player int) Input {
	pilot := NewAutopilot(w)
	return func(player int) Input {
		if player == 0 {
			return pilot.Next()
		}
		input := Drill(player, w.Physics.Tick())
		input.Use = false
		if w.ToLocal(w.Hauler, w.Pos(w.Crew[player])).X > 300 { // keep off the helm, and in from the hatch
			input.X = -1
		}
		return input
	}
}
