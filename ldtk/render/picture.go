package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/patch"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
)

// keptDraws is how many draws of its picture a chunk stays cached while it is out of view.
const keptDraws = 600

// picture is the cache for the art of one body.
type picture struct {
	sheets  []ldtkpaint.Sheet
	tilemap components.TilemapData // that the chunks show
	patches []components.Patch     // that the sheets were made for
	chunks  map[chunkKey]*chunk
	draws   int
}

type chunkKey struct {
	sheet int
	at    image.Point
}

type chunk struct {
	image    *ebiten.Image // nil if it is blank
	bounds   image.Rectangle
	lastDraw int
}

// follow brings the picture up to date with a body's tiles and patches. It keeps no history, so a rollback is
// just another change. own is the art that the body was made with, and find gives that of a patch.
func (p *picture) follow(body *donburi.Entry, own *ldtkpaint.Source, find func(components.ID) *ldtkpaint.Source) {
	tilemap, patches := own.Original(), valueOf(body, components.Patches)
	if body.HasComponent(components.Tilemap) { // a game may take a level's collision away, and keep its art
		tilemap = components.Tilemap.GetValue(body)
	}
	if p.sheets == nil || !patch.Equal(patches, p.patches) || tilemap != p.tilemap && !ldtkpaint.SameLayout(tilemap, p.tilemap) {
		p.reset()
		p.sheets, p.patches = own.Sheets(tilemap, patches, find), patch.Clone(patches)
	} else if tilemap != p.tilemap {
		p.forgetEdited(tilemap)
	}
	p.tilemap = tilemap
}

// reset has the picture made afresh when it next follows its body.
func (p *picture) reset() {
	p.forgetAll()
	p.sheets = nil
}

// forgetEdited forgets the chunks that a new tilemap makes stale.
func (p *picture) forgetEdited(tilemap components.TilemapData) {
	tiles.Diff(tiles.Map(p.tilemap), tiles.Map(tilemap), func(changed geom.Rect) {
		for i, sheet := range p.sheets {
			if sheet.Reach < 0 {
				continue
			}
			for at := range ldtkpaint.Chunks(ldtkpaint.Pixels(changed).Inset(-sheet.Reach).Intersect(sheet.Bounds)) {
				p.forget(chunkKey{i, at})
			}
		}
	})
}

func (p *picture) draw(screen *ebiten.Image, view View, where site, turner *turner) {
	if p.draws++; p.draws%keptDraws == 0 {
		p.forgetUnusedSince(p.draws - keptDraws)
	}
	for i, sheet := range p.sheets {
		at, scale := where.layer(sheet.Layer, view)
		if aligned(at.Angle, view.Angle) {
			placed := place(screen.Bounds(), view, at, scale)
			p.each(i, placed.visible(screen.Bounds()), func(c *chunk) { placed.draw(screen, c) })
		} else {
			placed := placeTurned(screen.Bounds(), view, at, scale)
			p.each(i, placed.visible, func(c *chunk) { turner.draw(screen, placed, c) })
		}
	}
}

// each visits the chunks of a sheet that overlap an area and are not blank.
func (p *picture) each(sheet int, area image.Rectangle, visit func(*chunk)) {
	for at := range ldtkpaint.Chunks(area.Intersect(p.sheets[sheet].Bounds)) {
		if c := p.chunk(chunkKey{sheet, at}); c.image != nil {
			visit(c)
		}
	}
}

func (p *picture) chunk(key chunkKey) *chunk {
	c := p.chunks[key]
	if c == nil {
		c = &chunk{}
		if pixels := p.sheets[key.sheet].Paint(key.at, p.tilemap); pixels != nil {
			c.image, c.bounds = ebiten.NewImageFromImage(pixels), pixels.Rect
		}
		if p.chunks == nil {
			p.chunks = map[chunkKey]*chunk{}
		}
		p.chunks[key] = c
	}
	c.lastDraw = p.draws
	return c
}

func (p *picture) forgetAll() { p.forgetUnusedSince(p.draws + 1) }

func (p *picture) forgetUnusedSince(draw int) {
	for key, c := range p.chunks {
		if c.lastDraw < draw {
			p.forget(key)
		}
	}
}

func (p *picture) forget(key chunkKey) {
	if c := p.chunks[key]; c != nil && c.image != nil {
		c.image.Deallocate()
	}
	delete(p.chunks, key)
}
