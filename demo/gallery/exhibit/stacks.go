package exhibit

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

// stacks stands on y = 0, round the tower that the benchmarks measure.
func stacks() *Exhibit {
	tower := scenes.Tower(32)
	tower.Sleep, tower.Gravity = true, -40
	tower.Bodies[0].Half.X = 40 // a floor for all
	e := adopt(tower, plugin.Config{}, Cyan)
	e.Title, e.About = "Stacks", "Tall or top-heavy, a stack stands still. Bodies dim as they fall asleep: knock them awake."
	e.View = geom.R(-640, -544, 640, 32)
	e.Ammo = Ammo{Radius: 20, Mass: 60, Bounce: 0.2, Speed: 900}
	e.wall(geom.R(-640, -4000, -624, 0), Steel)
	e.wall(geom.R(624, -4000, 640, 0), Steel)
	e.caption("tower of 32", 70, -500)

	e.pyramid(-330, 20)
	e.caption("pyramid of 210", -470, -400)
	e.anvil(130)
	e.caption("1000 times heavier", 130, -340)
	e.hopper(430)
	e.caption("heap of 240", 430, -300)

	e.annotate(e.countBodies)
	return e
}

func (e *Exhibit) countBodies(n *Notes) {
	d := e.Physics.Diagnostics()
	n.read("awake", d.Awake)
	n.read("contacts", d.Contacts)
}

func (e *Exhibit) pyramid(x float64, base int) {
	tints := [...]Tint{Rust, Orange, Gold, White}
	for row := range base {
		for i := range base - row {
			pos := cell(geom.V(x, -11), geom.V(12, -22), 2*i+row-base+1, row)
			e.body(pos, components.Box(22, 22), tints[row*len(tints)/base])
		}
	}
}

// anvil rests a great weight on a column of crates that weigh 1 each.
func (e *Exhibit) anvil(x float64) {
	const crates = 14
	for row := range crates {
		e.body(cell(geom.V(x, -8), geom.V(0, -16), 0, row), components.Box(16, 16), Gold)
	}
	components.Mass.SetValue(e.body(geom.V(x, -16*crates-48), components.Box(96, 96), White), 1000)
}

// hopper pours balls into a bin.
func (e *Exhibit) hopper(x float64) {
	const columns, rows = 12, 20
	e.wall(geom.R(x-158, -280, x-150, 0), Steel)
	e.wall(geom.R(x+150, -280, x+158, 0), Steel)
	tints := [...]Tint{Green, Cyan, Green, White, Green}
	for i := range columns * rows {
		col, row := i%columns, i/columns
		pos := cell(geom.V(x-134+float64(i*7%5), -120), geom.V(24, -30), col, row)
		e.body(pos, components.Circle(float64(6+i*5%7*5/6)), tints[i*3%len(tints)])
	}
}
