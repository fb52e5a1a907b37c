package gallery

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/geom"
)

// tilePen draws within one cell, in pixels of a tile of 16.
type tilePen struct {
	mesh   *mesh
	cam    camera
	corner geom.Vec2
}

const tileSide = 16

func (t tilePen) at(p geom.Vec2) geom.Vec2 { return round(t.cam.toScreen(t.corner.Add(p))) }

func (t tilePen) rect(x0, y0, x1, y1 float64, p paint) {
	t.mesh.rect(t.cam.rect(geom.R(x0, y0, x1, y1).Add(t.corner)), p)
}

func (g *Gallery) addTiles(cam camera) {
	if g.scene.Level == nil {
		return
	}
	grid := components.Tilemap.Get(g.scene.Level).Grid(0)
	cols, rows := grid.Size()
	for i := range cols * rows {
		col, row := i%cols, i/cols
		tile, pen := grid.Tile(col, row), tilePen{&g.mesh, cam, geom.V(float64(col), float64(row)).Scale(tileSide)}
		switch {
		case tile.IsEmpty():
		case tile.Value() == exhibit.Ladder:
			pen.ladder()
		case tile.Value() == exhibit.Ice:
			pen.ice()
		case tile.Value() == exhibit.BeltLeft:
			pen.belt(-1, g.Tick())
		case tile.Value() == exhibit.BeltRight:
			pen.belt(1, g.Tick())
		case tile.Value() == exhibit.Brick:
			g.mesh.block(cam.rect(geom.R(0, 0, tileSide, tileSide).Add(pen.corner)), cam.pixel(), rampOf(exhibit.Rust))
		case tile.OneWayFaces() != 0:
			pen.shelf()
		default:
			pen.plate(grid, col, row)
		}
	}
}

// plate fills a tile's own outline, and lights the edges that face the open.
func (t tilePen) plate(grid components.Grid, col, row int) {
	steel, outline := rampOf(exhibit.Steel), grid.Tile(col, row).Outline()
	var middle geom.Vec2
	for _, corner := range outline {
		t.mesh.vertex(t.at(corner.Scale(tileSide)), steel.mid.mix(steel.dark, float64((col+row)%2)*0.25))
		middle = middle.Add(corner.Scale(1 / float64(len(outline))))
	}
	t.mesh.fan(len(outline))

	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		out := to.Sub(from).Unit().Perp()
		if out.Dot(from.Sub(middle)) < 0 {
			out = out.Neg()
		}
		if out.X*out.Y == 0 && isCovered(grid, col+int(out.X), row+int(out.Y)) {
			continue
		}
		inset := out.Scale(-t.cam.pixel() / 2)
		edge := steel.light.mix(steel.mid, (1+out.Y)/3)
		t.mesh.line(t.at(from.Scale(tileSide)).Add(inset), t.at(to.Scale(tileSide)).Add(inset), t.cam.pixel(), edge)
	}
}

func isCovered(grid components.Grid, col, row int) bool {
	cols, rows := grid.Size()
	tile := grid.Tile(col, row)
	return col < 0 || row < 0 || col >= cols || row >= rows || !tile.IsEmpty() && tile.Value() == 0 && tile.OneWayFaces() == 0
}

func (t tilePen) ladder() {
	gold := rampOf(exhibit.Gold)
	for y := 0.0; y < tileSide; y += 4 {
		t.rect(3, y, 13, y+1, gold.mid)
	}
	t.rect(2, 0, 4, tileSide, gold.dark)
	t.rect(12, 0, 14, tileSide, gold.dark)
}

func (t tilePen) ice() {
	cyan := rampOf(exhibit.Cyan)
	t.rect(0, 0, tileSide, tileSide, cyan.mid)
	t.rect(0, 0, tileSide, 3, cyan.light)
	t.mesh.line(t.at(geom.V(4, 12)), t.at(geom.V(10, 6)), t.cam.pixel(), cyan.light)
}

func (t tilePen) shelf() {
	orange := rampOf(exhibit.Orange)
	t.rect(0, 0, tileSide, 4, orange.mid)
	t.rect(0, 0, tileSide, 1, orange.light)
	t.rect(6, 4, 10, 6, orange.dark)
}

// belt draws a conveyor, whose treads run the way that it carries.
func (t tilePen) belt(way float64, tick uint64) {
	steel, gold := rampOf(exhibit.Steel), rampOf(exhibit.Gold)
	t.rect(0, 0, tileSide, tileSide, steel.dark)
	for tread := range uint64(2) {
		x := 8 + way*(float64((tick*exhibit.BeltSpeed/60+8*tread)%tileSide)-8)
		t.rect(max(x-2, 0), 0, min(x+2, tileSide), 3, gold.mid)
	}
	t.mesh.polygon(gold.dark, t.at(geom.V(8-3*way, 6)), t.at(geom.V(8+3*way, 10)), t.at(geom.V(8-3*way, 14)))
}
