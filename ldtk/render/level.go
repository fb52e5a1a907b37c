package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// keptDraws is how many draws of its level a chunk stays cached while it is out of view.
const keptDraws = 600

// level is the cache for one spawned level.
type level struct {
	images   *ldtkpaint.Images
	sheets   []ldtkpaint.Sheet
	problems []error

	tilemap components.TilemapData // that the chunks show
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

func newLevel(collision *ldtk.Collision, images *ldtkpaint.Images, options Options) *level {
	l := &level{images: images, tilemap: collision.Tilemap, chunks: map[chunkKey]*chunk{}}
	l.sheets, l.problems = ldtkpaint.Sheets(collision, images, ldtkpaint.Options(options))
	return l
}

// retile forgets the chunks that a new tilemap makes stale.
func (l *level) retile(tilemap components.TilemapData) {
	if tilemap == l.tilemap {
		return
	}
	tiles.Diff(tiles.Map(l.tilemap), tiles.Map(tilemap), func(changed geom.Rect) {
		for i, sheet := range l.sheets {
			if sheet.Reach < 0 {
				continue
			}
			for at := range ldtkpaint.Chunks(ldtkpaint.Pixels(changed).Inset(-sheet.Reach).Intersect(sheet.Bounds)) {
				l.forget(chunkKey{i, at})
			}
		}
	})
	l.tilemap = tilemap
}

func (l *level) draw(screen *ebiten.Image, camera Camera, pos, corner geom.Vec2) {
	if l.draws++; l.draws%keptDraws == 0 {
		l.forgetUnusedSince(l.draws - keptDraws)
	}
	for i, sheet := range l.sheets {
		placed := place(screen.Bounds(), camera, sheet.Layer, pos, corner)
		for at := range ldtkpaint.Chunks(placed.visible(screen.Bounds()).Intersect(sheet.Bounds)) {
			l.chunk(chunkKey{i, at}).draw(screen, placed)
		}
	}
}

func (l *level) chunk(key chunkKey) *chunk {
	c := l.chunks[key]
	if c == nil {
		c = &chunk{}
		if pixels := l.sheets[key.sheet].Paint(key.at, l.tilemap); pixels != nil {
			c.image, c.bounds = ebiten.NewImageFromImage(pixels), pixels.Rect
		}
		l.chunks[key] = c
	}
	c.lastDraw = l.draws
	return c
}

func (l *level) forgetUnusedSince(draw int) {
	for key, c := range l.chunks {
		if c.lastDraw < draw {
			l.forget(key)
		}
	}
}

func (l *level) forget(key chunkKey) {
	if c := l.chunks[key]; c != nil && c.image != nil {
		c.image.Deallocate()
	}
	delete(l.chunks, key)
}

func (c *chunk) draw(screen *ebiten.Image, placed placement) {
	if c.image == nil {
		return
	}
	from, to := placed.toScreen(c.bounds.Min), placed.toScreen(c.bounds.Max)
	if from.X == to.X || from.Y == to.Y {
		return
	}
	// At a fractional zoom, some of the screen's pixels fall exactly between two of the chunk's, and rounding
	// would pick a different one as the ship moves. This is half the least distance that any other can have.
	nudge := geom.V(0.25/(to.X-from.X), 0.25/(to.Y-from.Y))

	var quad [4]ebiten.Vertex
	for i := range quad {
		corner := geom.V(float64(i%2), float64(i/2))
		dst, src := from.Add(to.Sub(from).Mul(corner)), nudge.Add(vec(c.bounds.Size()).Mul(corner))
		quad[i] = ebiten.Vertex{
			DstX: float32(dst.X), DstY: float32(dst.Y), SrcX: float32(src.X), SrcY: float32(src.Y),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
		}
	}
	screen.DrawTriangles32(quad[:], []uint32{0, 1, 2, 1, 2, 3}, c.image, nil)
}
