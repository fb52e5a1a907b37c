package view

import (
	"fmt"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// The HUD keeps to the top of the screen, and leaves the lower corners to the controls of a touch screen.
const (
	hudMargin               = 6
	panelWidth, panelHeight = 80, 36 // of the score, and of the radar but for its height
	radarHeight             = 48
	adviceWidth             = 200 // that the longest needs between the two
	controlsWidth           = 140
)

func (v *View) drawHUD(e *ecs.ECS, screen *ebiten.Image) {
	if v.NoHUD {
		return
	}
	c, mission := v.kit.Canvas(screen), game.Mission.Get(v.world.Entry(v.world.Hauler))
	if !v.Debug { // its panel has that corner
		v.drawScore(c, mission)
	}
	v.drawRadar(c, e, geom.R(-panelWidth, 0, 0, radarHeight).Add(geom.V(c.Size.X-hudMargin, hudMargin)))

	at := geom.V(c.Size.X/2, hudMargin)
	if c.Size.X < 2*(panelWidth+hudMargin)+adviceWidth {
		at.Y += radarHeight + 4
	}
	if mission.Goal == game.Done {
		drawResult(c, mission)
		return
	}
	task := v.task()
	at.Y = c.Label(v.advice(task), at, ui.Cream).Max.Y + 2
	if task == fly && v.closing() {
		at.Y = v.drawGauges(c, at)
	}
	v.drawMarks(c)
	if v.world.Suit(v.Follow[0]).Progress == 0 {
		v.drawPointers(c, geom.R(hudMargin, max(at.Y, radarHeight+hudMargin)+4, c.Size.X-hudMargin, c.Size.Y-32), task)
	}
	for seat, player := range v.Follow {
		v.drawPrompt(c, player, seat)
	}
}

// drawPrompt goes under a player's feet, or under the keel when the whole ship is in the shot.
func (v *View) drawPrompt(c ui.Canvas, player, seat int) {
	w, prompt := v.world, v.prompt(player)
	if prompt == "" {
		return
	}
	under := w.Pos(w.Crew[player]).Add(geom.V(0, 14).Rotate(v.camera.Angle))
	switch suit := w.Suit(player); {
	case suit.AtHelm:
		under = w.ToWorld(w.Hauler, game.Ship.Get(w.Entry(w.Hauler)).Size.Mul(geom.V(0.6, 1.1)))
	case suit.Tool != game.NoTool: // the work is below them
		under = w.Pos(w.Crew[player]).Sub(geom.V(0, 12+32*c.Scale/v.camera.Zoom).Rotate(v.camera.Angle))
	}
	at := v.onCanvas(c, under).Add(geom.V(0, float64(20*seat)))
	at.Y = min(at.Y, c.Size.Y-float64(ui.LineHeight*(strings.Count(prompt, "\n")+1))-32)
	if half := c.Width(strings.Split(prompt, "\n")[0]) / 2; !c.Upright() && at.Y > c.Size.Y-ui.PadHeight-32 {
		at.X = min(max(at.X, ui.PadHeight+half+8), c.Size.X-controlsWidth-half)
	}
	c.Label(prompt, at, ui.White)
}

// drawGauges shows the three things to match in order to dock, and returns their lower edge.
func (v *View) drawGauges(c ui.Canvas, top geom.Vec2) float64 {
	const width, height = 66, 15
	a := v.world.Approach(v.destination())
	turn := "Turn ↓"
	if a.Turn < 0 {
		turn = "Turn ↑"
	}
	for i, gauge := range [...]struct {
		matched   bool
		good, bad string
	}{
		{a.Near(), "In range", fmt.Sprintf("%.0f m off", a.Offset.Len()/pixelsPerMetre)},
		{a.Level(), "Lined up", fmt.Sprintf("%s %.0f", turn, math.Abs(a.Turn)*180/math.Pi)},
		{a.Slow(), "Slow enough", "Too fast"},
	} {
		text, tint := gauge.bad, ui.Orange
		if gauge.matched {
			text, tint = gauge.good, ui.Green
		}
		at := top.Add(geom.V(float64(i-1)*(width+2), 0))
		c.Panel(geom.R(-width/2, 0, width/2, height).Add(at), tint)
		c.Centred(text, at.Add(geom.V(0, 4)), tint)
	}
	return top.Y + height
}

func (v *View) onCanvas(c ui.Canvas, point geom.Vec2) geom.Vec2 {
	return v.camera.toScreen(point).Scale(1 / c.Scale)
}

// drawScore shows the cargo and the booster, dim until they are aboard, over the time and the bumps.
func (v *View) drawScore(c ui.Canvas, mission *game.MissionData) {
	corner := geom.V(hudMargin, hudMargin)
	c.Panel(geom.R(0, 0, panelWidth, panelHeight).Add(corner), ui.Slate)
	for i := range 4 {
		sprite, aboard := assets.Cargo(), i < int(mission.Stowed)
		if i == len(v.world.Cargo) {
			sprite, aboard = assets.Booster(), v.world.Stage() == game.Welded
		}
		tint := ui.White.Faded(0.25)
		if aboard {
			tint = ui.White
		}
		c.Sprite(sprite, corner.Add(geom.V(float64(5+18*i), 4)), tint)
	}
	ticks := v.world.Physics.Tick()
	if mission.Goal == game.Done {
		ticks = mission.DoneAt
	}
	c.Text(clock(ticks), corner.Add(geom.V(5, 24)), ui.White)
	c.Text(bumps(mission), corner.Add(geom.V(panelWidth-4-c.Width(bumps(mission)), 24)), ui.Grey)
}

func drawResult(c ui.Canvas, mission *game.MissionData) {
	const title = "CARGO HOME!"
	size, top := 3.0, geom.V(c.Size.X/2, 14)
	if size*c.Width(title) > c.Size.X-2*(panelWidth+2*hudMargin) {
		top.Y += radarHeight
	}
	c.Heading(title, top, size, ui.Gold)
	c.Label(fmt.Sprintf("Delivered in %s with %s", clock(mission.DoneAt), bumps(mission)), top.Add(geom.V(0, 10*size)), ui.White)
}

func clock(ticks uint64) string {
	seconds := ticks / game.TickRate
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func bumps(mission *game.MissionData) string {
	if mission.Bumps == 1 {
		return "1 bump"
	}
	return fmt.Sprintf("%d bumps", mission.Bumps)
}
