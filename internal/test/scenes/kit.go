package scenes

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// Kit is a set of optional components. A game makes its entities from a few prefabs, so
// most have components that hold only their defaults. The zero Kit is none, like [Bare].
type Kit string

// The kits.
const (
	Bare     Kit = "bare"     // none
	Equipped Kit = "equipped" // Material, Mass and GravityScale
	Loaded   Kit = "loaded"   // those, and Layers, Aabb, PrevPos and Rollback
)

// AsInGames returns s [Equipped], unless it names a kit. The benchmarks run every scene so.
func (s Scene) AsInGames() Scene {
	if s.Kit != "" {
		return s
	}
	return Equipped.given(s)
}

func (k Kit) given(s Scene) Scene {
	s.Name, s.Kit = s.Name+"-"+string(k), k
	return s
}

// defaults returns the kit's components, each with its default.
func (k Kit) defaults() []worldgen.Setting {
	all := []worldgen.Setting{
		worldgen.Set(components.Material, components.Wood()), worldgen.Set(components.Mass, 0), worldgen.Set(components.GravityScale, 1),
		worldgen.Set(components.Layers, components.LayersData{Member: 1, Mask: components.AllLayers}),
		worldgen.Set(components.Aabb, geom.Rect{}), worldgen.Set(components.PrevPos, geom.Vec2{}), worldgen.Set(components.Rollback, 0),
	}
	return all[:map[Kit]int{Equipped: 3, Loaded: len(all)}[k]]
}

// complete appends what some settings lack of the kit.
func (k Kit) complete(settings []worldgen.Setting) []worldgen.Setting {
	return append(settings, slices.DeleteFunc(k.defaults(), func(s worldgen.Setting) bool {
		return worldgen.Body{Settings: settings}.Has(s.Type)
	})...)
}

func (k Kit) components() (types []donburi.IComponentType) {
	for _, setting := range k.defaults() {
		types = append(types, setting.Type)
	}
	return types
}
