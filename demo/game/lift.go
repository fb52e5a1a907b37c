package game

import (
	"errors"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

const (
	liftPeriod = 4 * TickRate // ticks for a trip up and down
	liftSwing  = 0.65         // past 0.5 the lift waits at each end
)

func spawnLift(site ldtk.Site) (*donburi.Entry, error) {
	cell, ok := site.Fields.Get("to").Cell()
	if !ok {
		return nil, errors.New(`it needs a point "to"`)
	}
	// "to" is the cell that the lift's top-left corner goes to.
	corner := geom.V(float64(cell.X), float64(cell.Y)).Scale(float64(site.Layer.GridSize))
	entry := components.SpawnKinematic(site.World, site.Pos, geom.Vec2{}, site.Box(), Lift, components.Mount, components.OneWayPlatform)
	components.Mount.SetValue(entry, site.Carrier)
	Lift.SetValue(entry, LiftData{From: site.Bounds.Center(), To: corner.Add(site.Size.Scale(0.5))})
	return entry, nil
}

// spawnCrewLift spawns a lift that crates fall through, so that none rides it and blocks the way between decks.
func spawnCrewLift(site ldtk.Site) (*donburi.Entry, error) {
	entry, err := spawnLift(site)
	if err == nil {
		components.Collider.SetValue(entry, site.Box().WithLayers(components.LayersData{Member: layerSolid, Mask: layerCrew}))
	}
	return entry, err
}

// runLifts moves each lift by its velocity, so that it carries what stands on it. Where a lift should be follows
// from the tick, so it has no state to save.
func (w *World) runLifts() ecs.System {
	lifts := donburi.NewQuery(filter.Contains(Lift))
	return func(e *ecs.ECS) {
		angle := 2 * math.Pi * float64(w.Physics.Tick()%liftPeriod) / liftPeriod
		along := min(max(0.5-float64(liftSwing*geom.Cos(angle)), 0), 1)
		for entry := range lifts.Iter(e.World) {
			lift, ship := Lift.Get(entry), components.Mount.GetValue(entry)
			step := lift.From.Lerp(lift.To, along).Sub(w.ToLocal(ship, components.Pos.GetValue(entry)))
			components.Vel.SetValue(entry, step.Scale(TickRate)) // a mounted body's Vel is relative to its ship
		}
	}
}
