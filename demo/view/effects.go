package view

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

// effects is the particles, and what the view remembers in order to notice a change.
type effects struct {
	particles []particle
	dice      *rand.Rand

	tick   uint64
	bump   uint64 // the tick of the last one shown
	cargo  map[int]game.CargoData
	struts []geom.Vec2
	stage  game.Stage
	facing [game.MaxPlayers]float64
}

type particle struct {
	spray
	pos, vel geom.Vec2
	age      float64 // from 0 to 1
	aging    float64 // each tick
}

// spray is a kind of particle.
type spray struct {
	spread  float64 // px/s in any direction
	seconds float64
	size    float64
	ramp    [4]ui.Color // from birth to death
}

func exhaust() spray { return spray{32, 0.7, 4, [...]ui.Color{ui.Cream, ui.Gold, ui.Orange, ui.Stone}} }
func jet() spray     { return spray{18, 0.4, 2.5, [...]ui.Color{ui.White, ui.Cyan, ui.Cyan, ui.Slate}} }
func dust() spray    { return spray{30, 0.3, 2, [...]ui.Color{ui.White, ui.Grey, ui.Grey, ui.Slate}} }
func sparks() spray  { return spray{190, 0.6, 3, [...]ui.Color{ui.White, ui.Cream, ui.Gold, ui.Orange}} }
func arcs() spray    { return spray{150, 0.45, 2.5, [...]ui.Color{ui.White, ui.White, ui.Cyan, ui.Slate}} }
func air() spray     { return spray{90, 1.4, 5, [...]ui.Color{ui.White, ui.Grey, ui.Grey, ui.Slate}} }
func rubble() spray  { return spray{80, 1.6, 6, [...]ui.Color{0xab979b, ui.Stone, ui.Stone, 0x584b61}} }
func glitter() spray { return spray{70, 0.6, 2.5, [...]ui.Color{ui.White, ui.Green, ui.Gold, ui.Cyan}} }

func newEffects() effects {
	return effects{dice: rand.New(rand.NewPCG(1, 0)), cargo: map[int]game.CargoData{}}
}

func (e *effects) emit(kind spray, count int, pos, vel geom.Vec2) {
	for range count {
		sin, cos := math.Sincos(2 * math.Pi * e.dice.Float64())
		e.particles = append(e.particles, particle{
			spray: kind, pos: pos, vel: vel.Add(geom.V(cos, sin).Scale(kind.spread * e.dice.Float64())),
			aging: 1 / (kind.seconds * game.TickRate * (0.5 + 0.5*e.dice.Float64())),
		})
	}
}

func (v *View) updateEffects() {
	e, now := &v.effects, v.world.Physics.Tick()
	if now == e.tick {
		return
	}
	if now < e.tick { // time is being rewound
		e.particles = e.particles[:0]
	}
	e.tick = now

	for i := range e.particles {
		p := &e.particles[i]
		p.pos, p.age = p.pos.Add(p.vel.Scale(1.0/game.TickRate)), p.age+p.aging
	}
	e.particles = slices.DeleteFunc(e.particles, func(p particle) bool { return p.age >= 1 })

	v.emitFromCrew()
	if v.world.Hauler != 0 {
		v.emitFromHauler()
		v.emitFromCargo()
		v.emitFromSalvage()
	}
}

func (v *View) emitFromCrew() {
	w, e := v.world, &v.effects
	for player, id := range w.Crew {
		state, input, suit := platformer.State.Get(w.Entry(id)), game.Crew.Get(w.Entry(id)).Input, w.Suit(player)
		turned := func(x, y float64) geom.Vec2 { return geom.V(x, y).Rotate(suit.Bearing) }
		switch {
		case suit.AtHelm:
			e.facing[player] = 1
		case suit.Progress > 0:
			e.facing[player] = suit.Spot.Sub(w.Pos(id)).Dot(turned(1, 0))
		case input.X != 0:
			e.facing[player] = float64(input.X)
		}
		if stick := turned(float64(input.X), float64(input.Y)); state.Mode == platformer.Jetpack && !stick.IsZero() {
			e.emit(jet(), 2, w.Pos(id).Add(turned(math.Copysign(5, -e.facing[player]), 4)), w.Vel(id).Sub(stick.Unit().Scale(110)))
		}
		if state.Events.Has(platformer.Jumped | platformer.Landed) {
			e.emit(dust(), 6, w.Pos(id).Add(turned(0, 7*v.suitScale(id))), w.Vel(id).Sub(turned(state.Vel.X, state.Vel.Y+12)))
		}
		switch {
		case suit.Progress == 0:
		case suit.Tool == game.Cutter:
			e.emit(sparks(), 2, suit.Spot, w.Vel(id))
		default:
			e.emit(arcs(), 3, suit.Spot, w.Vel(id))
		}
	}
}

func (v *View) emitFromHauler() {
	w, e := v.world, &v.effects
	for entry := range game.Thruster.Iter(w.ECS.World) {
		if v.burn(entry) > 0.1+0.9*e.dice.Float64() {
			back := game.Direction(game.Thruster.GetValue(entry)).Rotate(w.Angle(w.Hauler)).Neg()
			nozzle := w.Pos(w.Physics.ID(entry.Entity())).Add(back.Scale(24))
			e.emit(exhaust(), 2, nozzle, w.Vel(w.Hauler).Add(back.Scale(210)))
		}
	}
	mission := game.Mission.Get(w.Entry(w.Hauler))
	if bump := mission.LastBump; bump.Tick > e.bump {
		e.emit(sparks(), 40, bump.Point, w.Vel(w.Hauler))
		e.emit(rubble(), 16, bump.Point, w.Vel(w.Hauler))
		v.camera.shake = geom.V(min(bump.Speed/25, 8), 0)
	}
	e.bump = mission.LastBump.Tick
	if mission.Goal == game.Done && e.tick%15 == 0 {
		firework := geom.V(e.dice.Float64()-0.5, e.dice.Float64()-0.5).Mul(geom.V(520, 300))
		e.emit(sparks(), 50, v.camera.Center.Add(firework), geom.Vec2{})
		e.emit(glitter(), 50, v.camera.Center.Add(firework), geom.Vec2{})
	}
}

func (v *View) emitFromCargo() {
	w, e := v.world, &v.effects
	for i, id := range w.Cargo {
		if cargo := game.Cargo.GetValue(w.Entry(id)); cargo != e.cargo[i] {
			e.emit(glitter(), 20, w.Pos(id), w.Vel(w.Hauler))
			e.cargo[i] = cargo
		}
	}
}

// emitFromSalvage marks each strut that goes, and the weld.
func (v *View) emitFromSalvage() {
	w, e := v.world, &v.effects
	struts := w.Struts(nil)
	for _, was := range e.struts {
		if len(struts) < len(e.struts) && !slices.ContainsFunc(struts, func(is geom.Vec2) bool { return is.Sub(was).Len() < 8 }) {
			e.emit(sparks(), 50, was, geom.Vec2{})
			e.emit(air(), 50, was, geom.V(0, -50).Rotate(w.Angle(w.Derelict)))
			v.camera.shake = geom.V(4, 0)
		}
	}
	if w.Stage() == game.Welded && e.stage == game.Seated {
		e.emit(glitter(), 80, v.moduleCentre(), w.Vel(w.Hauler))
	}
	e.struts, e.stage = struts, w.Stage()
}

func (v *View) drawParticles(_ *ecs.ECS, screen *ebiten.Image) {
	for _, p := range v.effects.particles {
		v.fill(screen, p.pos, math.Ceil(p.size*(1-p.age)), p.ramp[int(p.age*float64(len(p.ramp)))], 2*(1-p.age))
	}
}
