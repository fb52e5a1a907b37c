package rigid

import "math"

// What Static stands for can do any amount of work. So in a wedge that is all but closed, the exact
// solution is that a slow crusher fires its victim out at any speed. Such a wedge is taken for a crush.

// mostAdvantage is by how many times a solve may multiply the speed with which something immovable closes on a node.
const mostAdvantage = 16

// launchSpeed saves the velocities before a solve, and returns the greatest change that it may make to one.
func (y *system) launchSpeed() float64 {
	y.saved = append(y.saved[:0], y.v...)
	driven, worst := false, 0.0
	for i := range y.rows {
		r := &y.rows[i]
		deficit := r.deficit(y.v)
		if !r.isNormal() {
			deficit = math.Abs(deficit)
		}
		driven, worst = driven || r.bias != 0, max(worst, deficit)
	}
	if !driven {
		return math.MaxFloat64
	}
	return float64(mostAdvantage * worst)
}

// solveIfCrushed solves again if some velocity has changed by more than that, by a few passes alone. Those leave the crusher to overlap.
func (y *system) solveIfCrushed(launchSpeed float64) {
	for i, before := range y.saved {
		if y.v[i].Linear.Sub(before.Linear).Len() > launchSpeed {
			copy(y.v, y.saved)
			for j := range y.rows {
				y.rows[j].impulse = 0
			}
			y.converges(passesAlone, speedTolerance)
			return
		}
	}
}
