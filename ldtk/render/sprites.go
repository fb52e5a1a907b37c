package render

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// sprite is the picture of one of a level's entities that has been spawned.
type sprite struct {
	picture
	id     components.ID  // which outlasts a rollback
	entity donburi.Entity // for one that has no id
	center geom.Vec2      // in the level
}

// addSprites gives an art the sprites of a level, from the bottom up, and appends the images that they lack.
func (s *Scene) addSprites(a *art, instance *ldtk.Instance, problems []error) []error {
	layers, _ := instance.Level.Layers() // the level was spawned from them, so this cannot fail
	for _, layer := range slices.Backward(layers) {
		if s.options.Entities == nil || !layer.Visible || s.options.Layers != nil && !s.options.Layers(layer) {
			continue
		}
		for _, entity := range layer.Entities {
			entry := instance.Spawned(entity)
			if entry == nil || !s.options.Entities(entity) {
				continue
			}
			sheet, lacking := ldtkpaint.Sprite(entity, a.images)
			problems = append(problems, slices.DeleteFunc(lacking, func(err error) bool { return slices.Contains(problems, err) })...)
			a.sprites = append(a.sprites, &sprite{
				picture: picture{sheets: []ldtkpaint.Sheet{sheet}},
				id:      s.physics.ID(entry.Entity()), entity: entry.Entity(), center: entity.Bounds.Center(),
			})
		}
	}
	return problems
}

func (s *Scene) drawSprites(screen *ebiten.Image, view View, alpha float64) {
	s.ordered = s.ordered[:0]
	for _, a := range s.arts {
		s.ordered = append(s.ordered, a)
	}
	slices.SortFunc(s.ordered, func(a, b *art) int { return cmp.Compare(a.order, b.order) })

	world := s.physics.ECS().World
	for _, a := range s.ordered {
		for _, sprite := range a.sprites {
			entity := sprite.entity
			if sprite.id != 0 {
				entity, _ = s.physics.Entity(sprite.id)
			}
			if world.Valid(entity) && world.Entry(entity).HasComponent(components.Pos) {
				sprite.draw(screen, view, s.siteOf(entity, alpha, sprite.center.Neg()), &s.turner)
			}
		}
	}
	clear(s.ordered)
}
