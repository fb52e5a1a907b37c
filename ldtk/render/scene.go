package render

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
)

// Scene draws every tilemap of a world, between ticks. It is told once what each looks like, and from then on
// follows the cells through edits, splits, welds and rollbacks. Use it from one goroutine.
type Scene struct {
	physics  *plugin.Physics
	options  Options
	tilemaps *donburi.Query

	arts     map[components.ID]*art
	fallback *ldtkpaint.Source
	added    int
	pictures map[donburi.Entity]*scenePicture
	turner   turner
	tracked  tracked

	// Scratch.
	bodies  []body
	ordered []*art
}

// art is what one body looked like when it was added.
type art struct {
	id      components.ID
	order   int
	source  *ldtkpaint.Source
	project *ldtk.Project // nil for a tileset
	images  *ldtkpaint.Images
	sprites []*sprite

	// Only for a level that is tracked. Its source is made when it is first drawn.
	instance *ldtk.Instance
	bodiless bool
}

type scenePicture struct {
	picture
	own *art // nil for a piece, or a body that was never added
}

type body struct {
	entry *donburi.Entry
	order int
}

// NewScene returns a scene with no art, which draws tiles as plain shapes.
//
// With [Options.Entities], an entity that its level's mapping has spawned is drawn where its body is now.
func NewScene(physics *plugin.Physics, options Options) *Scene {
	s := &Scene{
		physics: physics, options: options, tilemaps: donburi.NewQuery(filter.Contains(components.Pos, components.Tilemap)),
		arts: map[components.ID]*art{}, pictures: map[donburi.Entity]*scenePicture{},
	}
	s.SetDefault(nil)
	return s
}

// AddLevel gives a spawned level its art, and returns what [Renderer.Problems] would. Call it before the level's
// body can be removed, as by a weld. A rollback does not rewind it: see [Scene.AddLevels].
func (s *Scene) AddLevel(instance *ldtk.Instance) []error {
	entry := instance.Entry()
	if entry == nil {
		return nil
	}
	a := &art{project: instance.Level.World.Project}
	a.images = s.imagesOf(a.project)
	problems := s.paint(a, instance, func(e *ldtk.Entity) bool { return instance.Spawned(e) != nil })
	problems = s.addSprites(a, instance, problems)
	s.add(instance.Body, a)
	return problems
}

// paint gives an art the source of a level, less the entities that have bodies of their own.
func (s *Scene) paint(a *art, instance *ldtk.Instance, spawned func(*ldtk.Entity) bool) (problems []error) {
	options, entry := ldtkpaint.Options(s.options), instance.Entry()
	if s.options.Entities != nil {
		options.Entities = func(e *ldtk.Entity) bool { return !spawned(e) && s.options.Entities(e) }
	}
	a.source, problems = ldtkpaint.LevelSource(instance.Collision, a.images, options, entry != nil && isStatic(entry))
	return problems
}

// AddTilemap gives a body that was made in code its art.
func (s *Scene) AddTilemap(entity donburi.Entity, tileset *Tileset) {
	if world := s.physics.ECS().World; world.Valid(entity) {
		s.add(entity, &art{source: tileset.source(valueOf(world.Entry(entity), components.Tilemap))})
	}
}

// SetDefault sets the art of all tilemaps that have been given none, such as those that a game spawns on ticks
// that may be undone. With nil they are plain shapes.
func (s *Scene) SetDefault(tileset *Tileset) {
	s.fallback = tileset.source(components.TilemapData{})
	s.repaint(func(*scenePicture) bool { return true })
}

// Forget lets go of the art that was added for a body. A scene cannot tell when that is of no more use, since
// the body's pieces outlive it and a rollback can bring it back.
func (s *Scene) Forget(id components.ID) {
	if a := s.arts[id]; a != nil {
		for _, sprite := range a.sprites {
			sprite.forgetAll()
		}
	}
	delete(s.arts, id)
	s.repaint(func(p *scenePicture) bool {
		return p.own != nil && p.own.id == id || slices.ContainsFunc(p.patches, func(p components.Patch) bool { return p.Source == id })
	})
}

func (s *Scene) add(entity donburi.Entity, a *art) {
	if a.id = s.physics.ID(entity); a.id != 0 {
		s.Forget(a.id)
		s.added++
		a.order, s.arts[a.id] = s.added, a
	}
}

func (s *Scene) repaint(stale func(*scenePicture) bool) {
	for _, p := range s.pictures {
		if stale(p) {
			p.reset()
		}
	}
}

func (s *Scene) imagesOf(project *ldtk.Project) *ldtkpaint.Images {
	for _, a := range s.arts {
		if a.project == project {
			return a.images
		}
	}
	return ldtkpaint.NewImages(project)
}

// Draw draws every tilemap, in the order in which their art was added, and then the levels' spawned entities.
// alpha is as for [plugin.Physics.Interpolate]; 1 draws the last tick.
func (s *Scene) Draw(screen *ebiten.Image, view View, alpha float64) {
	world := s.physics.ECS().World
	s.followLevels()
	s.match()
	s.bodies = s.bodies[:0]
	for entry := range s.tilemaps.Iter(world) {
		if p := s.pictureOf(entry.Entity()); p.own != nil && p.own.instance != nil && p.own.instance.Dormant() {
			p.reset()
			continue
		}
		s.bodies = append(s.bodies, body{entry, s.orderOf(entry)})
	}
	slices.SortFunc(s.bodies, func(a, b body) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.entry.Id(), b.entry.Id()))
	})
	for _, b := range s.bodies {
		s.drawTilemap(screen, view, b.entry, alpha)
	}
	s.drawTrackedSprites(screen, view, alpha)
	s.drawSprites(screen, view, alpha)
}

// match pairs each art with the entity that has its id now, and lets go of the pictures of removed entities.
// It asks for no ids, since drawing must not give any out.
func (s *Scene) match() {
	world := s.physics.ECS().World
	maps.DeleteFunc(s.pictures, func(entity donburi.Entity, p *scenePicture) bool {
		gone := !world.Valid(entity)
		if !gone && p.own != nil {
			now, _ := s.physics.Entity(p.own.id)
			gone = now != entity || s.arts[p.own.id] != p.own
		}
		if gone {
			p.reset()
		}
		return gone
	})
	for _, a := range s.arts {
		if entity, ok := s.physics.Entity(a.id); ok && world.Valid(entity) {
			if p := s.pictureOf(entity); p.own != a {
				p.own = a
				p.reset()
			}
		}
	}
}

func (s *Scene) pictureOf(entity donburi.Entity) *scenePicture {
	p := s.pictures[entity]
	if p == nil {
		p = &scenePicture{}
		s.pictures[entity] = p
	}
	return p
}

func (s *Scene) orderOf(entry *donburi.Entry) int {
	a := s.pictureOf(entry.Entity()).own
	if patches := valueOf(entry, components.Patches); a == nil && len(patches) > 0 {
		a = s.arts[patches[0].Source]
	}
	if a == nil {
		return math.MaxInt
	}
	return a.order
}

func (s *Scene) drawTilemap(screen *ebiten.Image, view View, entry *donburi.Entry, alpha float64) {
	p, own := s.pictureOf(entry.Entity()), s.fallback
	if p.own != nil {
		own = s.sourceOf(p.own)
	}
	p.follow(entry, own, func(id components.ID) *ldtkpaint.Source {
		if a := s.arts[id]; a != nil {
			return s.sourceOf(a)
		}
		return s.fallback
	})
	at := tilemapSite(entry, s.Pose(entry.Entity(), alpha))
	if entry.HasComponent(components.Mount) {
		at = s.siteOf(entry.Entity(), alpha, geom.Vec2{})
	}
	p.draw(screen, view, at, &s.turner)
}
