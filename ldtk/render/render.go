// Package render draws tilemaps with Ebitengine. It draws LDtk levels as the editor does: backgrounds, layers in
// order, opacity, tile alpha, flips and parallax. It follows ships as they move and turn, and shows tiles that the
// game has edited. A layer with a tile pivot can differ from the editor's picture.
//
//   - A [Renderer] draws one level at a time. To draw some layers over the game's sprites, make a second one with
//     other [Options.Layers].
//   - A [Scene] draws all the tilemaps of a world between ticks: also the pieces of ships that were split or welded,
//     and tilemaps that were made in code, from a [Tileset]. With [Scene.AddLevels] it draws whatever levels a
//     rollback or a load brings.
//   - A [Camera] is upright. A [View] can turn, keep within bounds, and convert between the screen and the world.
package render

import (
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// Options chooses what a renderer draws. The functions are asked once for each spawned level.
type Options struct {
	// NoBackground leaves out each level's colour and background image, as suits a ship in space.
	NoBackground bool

	// Layers leaves out the layers for which it returns false. Those hidden in the editor are always left out.
	Layers func(*ldtk.Layer) bool

	// Entities adds the entities for which it returns true, standing still where the editor put them: as their
	// sprite, or as a box in their colour. By default entities are the game's to draw.
	Entities func(*ldtk.Entity) bool
}

// Renderer draws levels of any projects. It paints a level in chunks of 256 px as they come into view, keeps
// them while they are in use, and lets go of a level once that is removed. Use it from one goroutine.
type Renderer struct {
	options Options
	levels  map[*ldtk.Instance]*level
	turner  turner
}

// level is the cache for one spawned level.
type level struct {
	picture
	images   *ldtkpaint.Images
	source   *ldtkpaint.Source
	problems []error
}

// New returns a renderer.
func New(options Options) *Renderer {
	return &Renderer{options: options, levels: map[*ldtk.Instance]*level{}}
}

// Draw draws a level where its body is now. It draws nothing for one that has been removed.
func (r *Renderer) Draw(screen *ebiten.Image, camera Camera, instance *ldtk.Instance) {
	if body := instance.Entry(); body != nil && body.HasComponent(components.Pos) {
		r.DrawAt(screen, camera, instance, components.Pos.GetValue(body))
	}
}

// DrawAt is [Renderer.Draw] with the level's top-left corner at pos, such as a ship's position between ticks.
func (r *Renderer) DrawAt(screen *ebiten.Image, camera Camera, instance *ldtk.Instance, pos geom.Vec2) {
	if body := instance.Entry(); body != nil {
		r.DrawView(screen, camera.Turned(0), instance, Pose{Pos: pos, Angle: valueOf(body, components.Angle)})
	}
}

// DrawView is [Renderer.DrawAt] through a view that may be turned, and with the level at any angle.
// What has been welded to the level is drawn as plain shapes, and what has broken off not at all: see [Scene].
func (r *Renderer) DrawView(screen *ebiten.Image, view View, instance *ldtk.Instance, pose Pose) {
	body := instance.Entry()
	if body == nil {
		return
	}
	l := r.level(instance)
	l.follow(body, l.source, func(id components.ID) *ldtkpaint.Source {
		if id == components.Patches.GetValue(body)[0].Source { // a body's own patches come first
			return l.source
		}
		return (*Tileset)(nil).source(components.TilemapData{})
	})
	l.draw(screen, view, tilemapSite(body, pose), &r.turner)
}

// Problems names each image that a level needs but that is missing, broken, over 2²⁶ pixels, or not PNG, GIF or
// JPEG. Where a tileset is lacking, the level's collision is drawn as plain shapes.
func (r *Renderer) Problems(instance *ldtk.Instance) []error { return r.level(instance).problems }

func (r *Renderer) level(instance *ldtk.Instance) *level {
	if l := r.levels[instance]; l != nil {
		return l
	}
	l, body := &level{images: r.imagesOf(instance.Level.World.Project)}, instance.Entry()
	l.source, l.problems = ldtkpaint.LevelSource(instance.Collision, l.images, ldtkpaint.Options(r.options), body != nil && isStatic(body))
	// The cache grows only here, so here is often enough to shrink it.
	maps.DeleteFunc(r.levels, func(in *ldtk.Instance, old *level) bool {
		if in.Entry() != nil {
			return false
		}
		old.forgetAll()
		return true
	})
	r.levels[instance] = l
	return l
}

func (r *Renderer) imagesOf(project *ldtk.Project) *ldtkpaint.Images {
	for instance, l := range r.levels {
		if instance.Level.World.Project == project {
			return l.images
		}
	}
	return ldtkpaint.NewImages(project)
}
