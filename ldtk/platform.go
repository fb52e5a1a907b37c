package ldtk

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Route says how a [MovingPlatform] travels. An entity's own fields named Speed, Pause and Loop, in
// any letter case, take the place of these unless they are null.
type Route struct {
	Points  string  // the name of a Point or Array<Point> field; the default is the entity's first
	Speed   float64 // px/s
	Pause   float64 // seconds at each point, beginning with the entity's own place
	Express bool    // it pauses only at the two ends, or at the start of a loop
	Loop    bool    // from the last point it goes straight to its start, and not back the way it came
}

// MovingPlatform spawns each entity as a kinematic box that travels through its points for ever, with any extra
// components unset. It needs [AddPlatforms]. On a ship it is mounted, as with [Static], and its route turns with the ship.
//
// The cell that holds the entity's pivot goes to each point's cell, so a platform keeps its alignment to the grid.
// With no points it stands still. To halt it for a while, give it [components.Frozen].
func MovingPlatform(route Route, extra ...donburi.IComponentType) SpawnFunc {
	types := append(slices.Clip(extra), components.Vel, components.Kinematic, tripComponent)
	return func(s Site) (*donburi.Entry, error) {
		if _, ok := donburi.NewQuery(filter.Contains(hasPlatforms)).First(s.World); !ok {
			return nil, errors.New("nothing would move the platform; call ldtk.AddPlatforms first")
		}
		t, err := route.plan(s.Entity)
		if err != nil {
			return nil, err
		}
		entry, err := s.spawnFixed(s.Box(), types)
		if err == nil {
			tripComponent.SetValue(entry, t)
		}
		return entry, err
	}
}

// plan makes the round trip of one entity.
func (r Route) plan(entity *Entity) (trip, error) {
	if err := r.override(entity.Fields); err != nil {
		return trip{}, err
	}
	places, err := r.places(entity)
	if err != nil {
		return trip{}, err
	}
	last := len(places) - 1
	if r.Loop && last > 0 && places[last] == places[0] {
		places = places[:last]
	}
	for i := last - 1; !r.Loop && i > 0; i-- {
		places = append(places, places[i])
	}
	t := trip{speed: r.Speed, stops: make([]stop, len(places))}
	for i, place := range places {
		t.stops[i].place = place
		if isEnd := i == 0 || i == last && !r.Loop; isEnd || !r.Express {
			t.stops[i].pause = r.Pause
		}
	}
	return t, t.check()
}

func (r *Route) override(fields Fields) error {
	for _, field := range fields {
		ok, want := true, "a number"
		switch name := splitName(field.Name); {
		case field.IsNull():
		case name.is("speed"):
			r.Speed, ok = field.Float()
		case name.is("pause"):
			r.Pause, ok = field.Float()
		case name.is("loop"):
			r.Loop, ok = field.Bool()
			want = "a boolean"
		}
		if !ok {
			return fmt.Errorf("its field %q is %v, and a platform needs %s", field.Name, field, want)
		}
	}
	return nil
}

// places returns the entity's own place and its points, from that place, with none twice in a row.
func (r Route) places(entity *Entity) ([]geom.Vec2, error) {
	var names []string
	for _, field := range entity.Fields {
		if field.Type == "Point" || field.Type == "Array<Point>" {
			names = append(names, field.Name)
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("a platform needs a field of type Point or Array<Point>")
	case r.Points == "":
		r.Points = names[0]
	case !slices.Contains(names, r.Points):
		return nil, absent("field of points", r.Points, names)
	}
	field := entity.Fields.Get(r.Points)
	points := field.Items()
	if field.Type == "Point" {
		points = []Field{field}
	}
	places, home := []geom.Vec2{{}}, vec(entity.cell())
	for _, point := range points {
		if cell, ok := point.Cell(); ok {
			places = append(places, vec(cell).Sub(home).Scale(float64(entity.Layer.GridSize)))
		} else if !point.IsNull() {
			return nil, fmt.Errorf("its field %q holds %v, which is no point", field.Name, point)
		}
	}
	return slices.Compact(places), nil
}

// cell returns the one that the editor says the entity is in. A pivot on the right or the bottom edge is in the cell before it.
func (e *Entity) cell() image.Point {
	at := e.Bounds.Min.Add(e.Size.Mul(e.Pivot)).Sub(vec(e.Layer.Offset))
	along := func(px, pivot float64) int {
		return int(math.Floor((math.Round(px) - math.Floor(pivot)) / float64(e.Layer.GridSize)))
	}
	return image.Pt(along(at.X, e.Pivot.X), along(at.Y, e.Pivot.Y))
}
