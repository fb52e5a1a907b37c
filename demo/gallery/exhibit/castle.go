package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const castleGround = 264

// A siege is a castle of loose blocks, the powder in it, and a cannon.
type siege struct {
	*Exhibit
	blocks  []block
	charges []charge
	blasts  int
	slowFor int // ticks
}

// A block is a part of the castle, and where it was built.
type block struct {
	entry *donburi.Entry
	home  geom.Vec2
}

func castle() *Exhibit {
	e := empty(500)
	e.Title, e.About = "Castle", "Knock it down. The red kegs go off when they are hit hard, and time slows to let you watch."
	e.Backdrop, e.Focus, e.ballsRoll = Dusk, geom.V(380, 0), true
	e.Ammo = Ammo{Radius: 7, Mass: 12, Bounce: 0.1, Speed: 420}
	e.fence(geom.R(0, -600, 640, 288))
	e.scenery(geom.Vec2{}, land(320, geom.V(-16, 232), geom.V(96, 232), geom.V(192, castleGround), geom.V(656, castleGround)), Earth)
	e.tree(geom.V(14, 232), 0)
	e.tree(geom.V(214, castleGround), 0)

	s := &siege{Exhibit: e}
	s.battlements(s.tower(316, 48, 3, 0), 3)
	s.curtain(344, 5, 7)
	s.roof(s.tower(460, 64, 5, 0, 3), 72)
	s.curtain(496, 4, 9)
	s.roof(s.tower(588, 48, 4, 0), 56)
	s.cannon(geom.V(60, 220))

	slow := e.button("slow")
	e.before("Slow motion", func() { s.pace(slow.Held) })
	e.after("Powder", s.burn)
	e.annotate(s.count)
	return e
}

// build adds a block whose shape is centred on a point.
func (s *siege) build(pos geom.Vec2, shape components.ColliderData, tint Tint) {
	entry := s.turning(pos, shape, tint)
	if tint == Stone {
		components.Material.SetValue(entry, components.Stone())
	}
	s.blocks = append(s.blocks, block{entry, pos})
}

// tower stacks storeys of two pillars and a beam, with a keg in some of them. It returns the middle of its top.
func (s *siege) tower(x, width float64, storeys int, kegsOn ...int) (top geom.Vec2) {
	const side, course, beam = 12, 14, 6
	top = geom.V(x, castleGround)
	for storey := range storeys {
		for i := range 4 {
			first := top.Add(geom.V(float64((side-width)/2), -course/2))
			s.build(cell(first, geom.V(width-side, -course), i%2, i/2), components.Box(side, course), Stone)
		}
		if slices.Contains(kegsOn, storey) {
			keg := s.turning(top.Sub(geom.V(0, 8)), components.RoundedBox(14, 16, 3).WithValue(Keg), Red)
			s.charges = append(s.charges, charge{entry: keg, bears: 200})
		}
		top.Y -= 2*course + beam
		s.build(top.Add(geom.V(0, beam/2)), components.Box(width+4, beam).WithValue(Timber), Rust)
	}
	return top
}

// curtain lays a wall in a running bond, from its left end.
func (s *siege) curtain(left float64, bricks, courses int) {
	const length, height = 16, 9
	right := left + float64(length*bricks)
	for course := range courses {
		y := castleGround - height/2.0 - float64(height*course)
		for x := left - float64(course%2*length/2); x < right; x += length {
			brick := geom.R(max(x, left), y, min(x+length, right), y)
			s.build(brick.Center(), components.Box(brick.Size().X, height), Stone)
		}
	}
	s.battlements(geom.R(left, 0, right, 0).Center().Add(geom.V(0, castleGround-float64(height*courses))), bricks-1)
}

func (s *siege) battlements(top geom.Vec2, count int) {
	for i := range count {
		s.build(cell(top.Sub(geom.V(0, 5)), geom.V(10, 0), 2*i-count+1, 0), components.Box(10, 10), Stone)
	}
}

func (s *siege) roof(top geom.Vec2, width float64) {
	half := float64(width / 2)
	s.build(top, components.Compound(
		flag(20).Moved(geom.V(0, 2-half)),
		components.Polygon(geom.V(-half, 0), geom.V(0, -half), geom.V(half, 0)),
	), Cyan)
}

// cannon sweeps up and down, and fires shells that burst on whatever they meet. It takes the first shot by itself.
func (s *siege) cannon(pivot geom.Vec2) {
	const firstShot, muzzleSpeed = 100, 430
	barrel := components.SpawnStatic(s.world, pivot, components.Capsule(40, 12).Moved(geom.V(10, 0)).AsSensor(), components.Angle)
	s.show(barrel, White)
	s.scenery(pivot.Add(geom.V(0, 3)), components.Circle(9).WithValue(Tyre), Rust)
	fire := s.button("fire")
	s.before("Cannon", func() {
		angle := float64(0.3*s.wave(300)) - 0.58
		components.Angle.SetValue(barrel, angle)
		if !fire.pressed() && s.Physics.Tick() != firstShot {
			return
		}
		aim := geom.V(1, 0).Rotate(angle)
		shell := s.turning(pivot.Add(aim.Scale(34)), components.Circle(5), Gold)
		components.Vel.SetValue(shell, aim.Scale(muzzleSpeed))
		s.charges = append(s.charges, charge{entry: shell})
		s.burst(posOf(shell), 10, Puff{Radius: 3, Tint: White, vel: aim.Scale(70), life: 0.7, growth: 9}, 45)
	})
}

func (s *siege) count(n *Notes) {
	standing := 0
	for _, b := range s.blocks {
		if posOf(b.entry).Sub(b.home).Len() < 4 {
			standing++
		}
	}
	n.read("standing", standing)
	n.read("blasts", s.blasts)
}
