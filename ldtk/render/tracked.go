package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// tracked is the art that a scene takes from an [ldtk.Levels]. It is matched to that on every draw and keeps no
// history, so a rollback or a load is just another change.
type tracked struct {
	levels   *ldtk.Levels
	sprites  map[*ldtk.Entity]*trackedSprite
	images   map[string]projectImages // by the project's file, so that a reload replaces them
	problems []error
	draws    int

	// Scratch.
	listed  map[components.ID]bool
	visible []placedSprite
}

type projectImages struct {
	project *ldtk.Project
	images  *ldtkpaint.Images
}

type trackedSprite struct {
	picture
	depth    int // of its layer, from the top
	lastDraw int
}

type placedSprite struct {
	*trackedSprite
	entity donburi.Entity
	from   *ldtk.Entity
}

// AddLevels has the scene draw whatever levels and ships are in play, and their pieces and entities, from now on.
// It needs to be told nothing more: not of a spawn, a rollback, a load or a late join.
// These levels are drawn first, in the order of spawning.
func (s *Scene) AddLevels(levels *ldtk.Levels) {
	s.tracked = tracked{
		levels: levels, sprites: map[*ldtk.Entity]*trackedSprite{},
		images: map[string]projectImages{}, listed: map[components.ID]bool{},
	}
}

// Problems is [Renderer.Problems] for all that has been drawn through [Scene.AddLevels]. It names each once.
func (s *Scene) Problems() []error { return s.tracked.problems }

// followLevels gives art to each level that is on record, and takes it from those that no longer are.
func (s *Scene) followLevels() {
	t := &s.tracked
	if t.levels == nil {
		return
	}
	clear(t.listed)
	const first = -1 << 30 // before all art that was added
	for instance := range t.levels.All() {
		id := instance.ID()
		if a := s.arts[id]; a == nil || a.instance != instance { // a rollback can give an id to another level
			s.Forget(id)
			s.arts[id] = &art{id: id, instance: instance}
		}
		s.arts[id].order, t.listed[id] = first+len(t.listed), true
	}
	for id, a := range s.arts {
		if a.instance != nil && !t.listed[id] {
			s.Forget(id)
		}
	}
}

func (s *Scene) sourceOf(a *art) *ldtkpaint.Source {
	// One that was first drawn for its pieces alone is painted again if a rollback brings its body back.
	if in := a.instance; in != nil && (a.source == nil || a.bodiless && in.Entry() != nil) {
		a.images, a.bodiless = s.tracked.imagesOf(in.Level.World.Project), in.Entry() == nil
		s.tracked.note(s.paint(a, in, func(e *ldtk.Entity) bool { return in.Spawned(e) != nil || in.Gone(e) }))
	}
	return a.source
}

func (t *tracked) imagesOf(project *ldtk.Project) *ldtkpaint.Images {
	if t.images[project.File].project != project {
		t.images[project.File] = projectImages{project, ldtkpaint.NewImages(project)}
	}
	return t.images[project.File].images
}

func (t *tracked) note(problems []error) {
	for _, problem := range problems {
		if !slices.ContainsFunc(t.problems, func(known error) bool { return known.Error() == problem.Error() }) {
			t.problems = append(t.problems, problem)
		}
	}
}

// drawTrackedSprites goes by where each entity came from, so one that has outlived its level is still drawn.
func (s *Scene) drawTrackedSprites(screen *ebiten.Image, view View, alpha float64) {
	t, world := &s.tracked, s.physics.ECS().World
	if t.levels == nil || s.options.Entities == nil {
		return
	}
	t.draws++
	t.visible = t.visible[:0]
	for entity, from := range t.levels.Origins() {
		if sprite := s.spriteOf(from); sprite.sheets != nil && world.Entry(entity).HasComponent(components.Pos) {
			t.visible = append(t.visible, placedSprite{sprite, entity, from})
		}
	}
	slices.SortStableFunc(t.visible, func(a, b placedSprite) int { return cmp.Compare(b.depth, a.depth) })
	for _, sprite := range t.visible {
		sprite.draw(screen, view, s.siteOf(sprite.entity, alpha, sprite.from.Bounds.Center().Neg()), &s.turner)
	}
	if t.draws%keptDraws == 0 {
		maps.DeleteFunc(t.sprites, func(_ *ldtk.Entity, sprite *trackedSprite) bool {
			if sprite.lastDraw != t.draws {
				sprite.forgetAll()
			}
			return sprite.lastDraw != t.draws
		})
	}
}

// spriteOf returns one with no sheets for an entity that the options leave out.
func (s *Scene) spriteOf(entity *ldtk.Entity) *trackedSprite {
	t, layer := &s.tracked, entity.Layer
	sprite := t.sprites[entity]
	if sprite == nil {
		project := layer.Level.World.Project
		sprite = &trackedSprite{depth: slices.Index(project.Layers, layer.LayerDef)}
		if layer.Visible && (s.options.Layers == nil || s.options.Layers(layer)) && s.options.Entities(entity) {
			sheet, problems := ldtkpaint.Sprite(entity, t.imagesOf(project))
			sprite.sheets = []ldtkpaint.Sheet{sheet}
			t.note(problems)
		}
		t.sprites[entity] = sprite
	}
	sprite.lastDraw = t.draws
	return sprite
}
