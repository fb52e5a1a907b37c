package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// trailTicks is how long a bullet's trail takes to fade.
const trailTicks = 24

// A shot is a bullet, and the room that it must never leave.
type shot struct {
	entry   *donburi.Entry
	tint    Tint
	room    geom.Rect
	last    geom.Vec2
	expires uint64
}

// firingRange fires bullets, follows them, and counts any that get through a wall.
type firingRange struct {
	*Exhibit
	shots          []shot
	trails         []Line
	fired, escaped int
}

func bullets() *Exhibit {
	e := empty(0)
	e.Title, e.About = "Bullets", "No speed gets through a wall one pixel thick, and there is no setting to turn on."
	e.Ammo = Ammo{Radius: 3, Mass: 1, Bounce: 0.9, Speed: 3000}
	e.Focus = geom.V(200, 0)
	e.lay("",
		`########################################`,
		`#...................##F..............7##`,
		`#...................#F................7#`,
		`#...................#...%%%%%%%%%%%%...#`,
		`#####################...%%%%%%%%%%%%...#`,
		`#...................#...%%%%%%%%%%%%...#`,
		`#...................#...%%%%%%%%%%%%...#`,
		`#...................#..................#`,
		`#####################.../\......../\...#`,
		`#...................#...7F........7F...#`,
		`#...................#..................#`,
		`#...................#..................#`,
		`#####################..................#`,
		`#...................#..................#`,
		`#...................#..................#`,
		`#...................#\................/#`,
		`#...................##\............../##`,
		`########################################`,
	)
	r := &firingRange{Exhibit: e}
	r.lane(geom.R(16, 16, 280, 64), 600, "600 px/s", Green)
	r.lane(geom.R(16, 80, 280, 128), 6000, "6,000 px/s", Cyan)
	r.lane(geom.R(16, 144, 280, 192), 60_000, "60,000 px/s", Gold)
	r.lane(geom.R(16, 208, 280, 272), 6_000_000, "6,000,000 px/s", Red)
	e.caption("1 px", 298, 25)
	r.chamber(geom.R(336, 16, 624, 272))
	e.after("Trails", r.follow)
	e.annotate(func(n *Notes) {
		n.Lines = append(n.Lines, r.trails...)
		n.read("fired", r.fired)
		n.read("got through", r.escaped)
	})
	return e
}

// lane has a gun at its left end, and a thin wall at its right.
func (r *firingRange) lane(room geom.Rect, speed float64, name string, tint Tint) {
	gun := geom.V(room.Min.X+10, room.Center().Y)
	r.wall(geom.R(-10, -5, 10, 5).Add(gun), tint)
	r.wall(geom.R(room.Max.X, room.Min.Y, room.Max.X+1, room.Max.Y), White)
	r.caption(name, room.Min.X+48, room.Min.Y+9)
	r.before("Gun", func() {
		if r.Physics.Tick()%7 == 0 {
			r.fire(gun.Add(geom.V(14, 0)), geom.V(1, r.wave(45)/14).Unit().Scale(speed), 0, shot{tint: tint, room: room}, 40)
		}
	})
}

// chamber has a turret whose bullets ricochet, and bricks that they break. The bricks come back every 5 s.
func (r *firingRange) chamber(room geom.Rect) {
	turret := geom.V(room.Center().X, room.Max.Y-12)
	r.show(components.SpawnStatic(r.world, turret, components.Circle(10)), Orange)
	r.caption("ricochets", turret.X, room.Min.Y+12)
	whole := components.Tilemap.GetValue(r.Level)
	r.before("Turret", func() {
		if r.Physics.Tick()%300 == 0 {
			components.Tilemap.SetValue(r.Level, whole)
		}
		if r.Physics.Tick()%20 == 0 {
			aim := geom.V(r.wave(190), -0.4).Unit()
			r.fire(turret.Add(aim.Scale(14)), aim.Scale(1200), 1, shot{tint: Orange, room: room}, 60)
		}
	})
	r.after("Bricks", func() {
		for _, event := range r.Physics.Events() {
			if event, ok := event.For(r.Level.Entity()); ok && event.Kind == plugin.ContactBegan && event.A.Value == Brick {
				_ = components.Tilemap.Get(r.Level).SetTile(int(event.A.Col), int(event.A.Row), components.Tile{}) // the cell exists
			}
		}
	})
}

func (r *firingRange) fire(from, vel geom.Vec2, bounce float64, s shot, ticks uint64) {
	s.entry, s.last, s.expires = r.body(from, components.Circle(2), s.tint), from, r.Physics.Tick()+ticks
	components.Vel.SetValue(s.entry, vel)
	components.Material.SetValue(s.entry, components.MaterialData{Friction: 1 - bounce, Restitution: bounce})
	r.shots, r.fired = append(r.shots, s), r.fired+1
}

func (r *firingRange) follow() {
	for i := range r.trails {
		r.trails[i].Faded += 1.0 / trailTicks
	}
	r.trails = slices.DeleteFunc(r.trails, func(l Line) bool { return l.Faded >= 1 })

	flying := r.shots[:0]
	for _, s := range r.shots {
		pos := posOf(s.entry)
		r.trails, s.last = append(r.trails, Line{From: s.last, To: pos, Tint: s.tint}), pos
		switch {
		case !s.room.Contains(pos):
			r.escaped++
			r.remove(s.entry.Entity())
		case r.Physics.Tick() >= s.expires:
			r.remove(s.entry.Entity())
		default:
			flying = append(flying, s)
		}
	}
	r.shots = flying
}
