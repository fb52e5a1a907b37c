package assembly

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// patchesOf returns where a body's cells came from.
func (y yard) patchesOf(entity donburi.Entity) []components.Patch {
	if patches := get(y, entity, components.Patches); len(patches) > 0 {
		return patches
	}
	return patch.Whole(y.physics.ID(entity), get(y, entity, components.Tilemap))
}

// dividePatches gives each piece those of its territory. The whole must still have all its tiles.
func (y yard) dividePatches(whole donburi.Entity, pieces []Placement, plan *splitPlan) {
	shares := patch.Divide(y.patchesOf(whole), plan.groups, plan.territories)
	for i, piece := range pieces {
		set(y, piece.Entity, components.Patches, patch.Moved(shares[plan.fragments[i].group], piece.move()))
	}
}

// joinPatches gives the ship the module's after its own. Both must still have their own tiles.
func (y yard) joinPatches(ship, module donburi.Entity, plan *weldPlan) {
	added := patch.Moved(y.patchesOf(module), plan.piece.move())
	patch.Renumber(added, plan.grids)
	set(y, ship, components.Patches, slices.Concat(y.patchesOf(ship), added))
}

// gridsIn returns the index that each of a module's grids has in the joined map: it was appended, or else merged with its like.
func gridsIn(joined, module tiles.Map) []int {
	grids := make([]int, len(module.Grids()))
	for i, g := range module.Grids() {
		grids[i] = i
		if at := slices.Index(joined.Grids(), g); at >= 0 {
			grids[i] = at
		}
	}
	return grids
}

func (p Placement) move() patch.Move { return patch.Move{Shift: p.Shift, Turns: p.Turns} }
