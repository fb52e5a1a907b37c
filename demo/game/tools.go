package game

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/assembly"
)

const (
	toolReach = 44 // px from an astronaut's middle
	toolTicks = 64 // for which Use is held to finish a cut or a weld

	debrisSpin = -0.35 // rad/s
)

// workTools hands each astronaut the tool for what is within reach, and works it while Use is held.
func (w *World) workTools(*ecs.ECS) {
	for _, id := range w.Crew {
		suit := Suit.Get(w.Entry(id))
		suit.Tool, suit.Spot = w.toolAt(w.Pos(id), suit.Progress)
		if suit.Tool == NoTool || !Crew.Get(w.Entry(id)).Input.Use {
			suit.Progress = 0
			continue
		}
		if suit.Progress += 1.0 / toolTicks; suit.Progress < 1 {
			continue
		}
		suit.Progress = 0
		var err error
		if suit.Tool == Cutter {
			err = w.cut(suit.Spot)
		} else {
			err = w.weld()
		}
		if err != nil {
			w.Physics.Report(w.Entry(id).Entity(), "Suit", err)
		}
	}
}

func (w *World) toolAt(pos geom.Vec2, progress float64) (Tool, geom.Vec2) {
	switch w.Stage() {
	case Attached:
		var room [2]geom.Vec2
		for _, strut := range w.Struts(room[:0]) {
			if strut.Sub(pos).Len() < toolReach {
				return Cutter, strut
			}
		}
	case Seated:
		socket, here := Socket.GetValue(w.Entry(w.Hauler)), w.ToLocal(w.Hauler, pos)
		if socket.Clamp(here).Sub(here).Len() < toolReach && here.Y < socket.Max.Y {
			return Welder, w.ToWorld(w.Hauler, socket.Max.Lerp(geom.V(socket.Min.X, socket.Max.Y), progress))
		}
	}
	return NoTool, geom.Vec2{}
}

// Struts appends the middle of each strut that still holds the module.
func (w *World) Struts(dst []geom.Vec2) []geom.Vec2 {
	if w.Stage() != Attached {
		return dst
	}
	hull := w.Module()
	grid := components.Tilemap.Get(w.Entry(hull)).Grid(0)
	cols, rows := grid.Size()
	for row := range rows {
		for col := range cols {
			if grid.Tile(col, row).Value() == strut {
				middle := geom.V(float64(col)+0.5, float64(row)+0.5).Scale(grid.TileSize()).Add(grid.Bounds().Min)
				dst = append(dst, w.ToWorld(hull, middle))
			}
		}
	}
	return dst
}

// cut takes out a strut. What that leaves unconnected becomes a body of its own, with its art and its mounts.
func (w *World) cut(spot geom.Vec2) error {
	hull := w.Entry(w.Module())
	tiles := components.Tilemap.Get(hull)
	col, row, _ := tiles.Grid(0).Cell(w.ToLocal(w.Module(), spot))
	if err := tiles.SetTile(col, row, components.Tile{}); err != nil {
		return err
	}
	pieces, err := assembly.Split(w.Physics, hull.Entity())
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		if id := w.Physics.ID(piece.Entity); id != w.Derelict && id != w.Module() {
			w.blowClear(id)
		}
	}
	if len(w.Struts(nil)) == 0 {
		w.freeModule()
	}
	return nil
}

// blowClear sends a piece of hull tumbling away, on the last of the derelict's air.
func (w *World) blowClear(debris components.ID) {
	entry := w.Entry(debris)
	components.Vel.SetValue(entry, geom.V(-24, -64).Rotate(w.Angle(debris)))
	components.Spin.SetValue(entry, debrisSpin)
	components.Drag.SetValue(entry, 0)
	components.AngularDrag.SetValue(entry, 0)
}

// weld makes the module's tiles the hauler's own. Its thruster comes with them, and its clamp goes.
func (w *World) weld() error {
	if _, err := assembly.Weld(w.Physics, w.Entry(w.Hauler).Entity(), w.Entry(w.Module()).Entity()); err != nil {
		return err
	}
	Salvage.Get(w.Entry(w.Hauler)).Stage = Welded
	return nil
}
