package main

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func rotation() []panel {
	offLedge := func(extra ...donburi.IComponentType) func(donburi.World, *plugin.Physics) {
		return func(world donburi.World, _ *plugin.Physics) {
			wall(world, geom.R(6, 30, 50, 90))
			wall(world, geom.R(50, 86, 122, 90))
			plank := components.SpawnDynamic(world, geom.V(58, 27), components.Box(40, 6), extra...)
			components.Vel.SetValue(plank, geom.V(30, 0))
		}
	}
	return []panel{
		{"With no Angle, it stays upright", []int{1, 30}, offLedge()},
		{"With Angle and Spin, it tips", []int{1, 9, 14, 18, 22}, offLedge(components.Angle, components.Spin)},
		{"It turns about its centre of mass", []int{1, 9, 17, 25, 33, 41}, func(world donburi.World, _ *plugin.Physics) {
			head := components.Box(6, 12).Moved(geom.V(12, 0)).WithMaterial(components.Stone())
			hammer := turning(world, geom.V(14, 78), components.Compound(components.Box(18, 3), head))
			components.Vel.SetValue(hammer, geom.V(130, -325))
			components.Spin.SetValue(hammer, 7)
		}},
	}
}

func wall(world donburi.World, r geom.Rect) *donburi.Entry {
	return components.SpawnStatic(world, r.Center(), components.Box(r.Size().X, r.Size().Y))
}

func turning(world donburi.World, pos geom.Vec2, collider components.ColliderData) *donburi.Entry {
	return components.SpawnDynamic(world, pos, collider, components.Angle, components.Spin)
}
