package components_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func TestCreateIsSafeAfterAComponentWasAddedOrRemoved(t *testing.T) {
	world := donburi.NewWorld()
	grown, shrunk := components.Create(world, components.Pos), components.Create(world, components.Mass, components.Drag)
	grown.AddComponent(components.Vel)
	shrunk.RemoveComponent(components.Drag)
	components.Vel.SetValue(components.Create(world, components.Pos, components.Vel), geom.V(1, 2))
	components.Mass.SetValue(components.Create(world, components.Mass), 3)
	expectSame(t, "the older Vel", components.Vel.GetValue(grown), geom.Vec2{})
	expectSame(t, "the older Mass", components.Mass.GetValue(shrunk), 0)
}

func TestAComponentThatIsGivenTwiceCountsOnce(t *testing.T) {
	crate := components.SpawnDynamic(donburi.NewWorld(), geom.V(1, 2), components.Box(4, 4), components.Vel, components.Pos)
	expectSame(t, "the number of components", len(crate.Archetype().ComponentTypes()), 3)
	expectSame(t, "Pos", components.Pos.GetValue(crate), geom.V(1, 2))
}

func TestSpawningLeavesTheCallersSliceAlone(t *testing.T) {
	extra := []donburi.IComponentType{components.Mass, components.Drag, components.Lock}
	lift := components.SpawnKinematic(donburi.NewWorld(), geom.Vec2{}, geom.V(0, 5), components.Box(4, 4), extra[:1]...)
	expectSame(t, "the next element", extra[1].Name(), "Drag")
	expectSame(t, "Vel", components.Vel.GetValue(lift), geom.V(0, 5))
	expectSame(t, "having Kinematic and Mass", lift.HasComponent(components.Kinematic) && lift.HasComponent(components.Mass), true)
}

func TestUnsetComponentsHoldTheirDefaults(t *testing.T) {
	entry := components.Create(donburi.NewWorld(), components.GravityScale, components.Material, components.Layers, components.OneWayPlatform)
	expectSame(t, "GravityScale", components.GravityScale.GetValue(entry), 1)
	expectSame(t, "Material", components.Material.GetValue(entry), components.MaterialData{Friction: 0.5})
	expectSame(t, "Layers", components.Layers.GetValue(entry), components.LayersData{Member: 1, Mask: components.AllLayers})
	expectSame(t, "OneWayPlatform", components.OneWayPlatform.GetValue(entry), components.Up)
}
