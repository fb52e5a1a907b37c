package snapshot

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/plain"
)

func partOf(tile tiles.Tile) *format1.Part {
	part := tile.Part()
	stored := storedPart(&part)
	return &stored
}

func headerOf(g *tiles.Grid) *format1.Grid {
	return &format1.Grid{Offset: format1.Vec2(g.Offset), Size: g.Size, Cols: uint16(g.Cols), Rows: uint16(g.Rows)}
}

type gridCodec struct {
	headers *plain.Codec[format1.Grid]
	parts   *plain.Codec[format1.Part]
	traits  traitCodec
}

// Tilemaps returns the codec of a column of tilemaps.
func Tilemaps(name string) *Codec[tiles.Map] {
	grids := gridCodec{Fields[format1.Grid](), Fields[format1.Part](), newTraitCodec()}
	return &Codec[tiles.Map]{
		Schema: Schema{Name: name, Form: Tilemap, Fields: grids.parts.Fields()},
		Put: func(s *Snapshot, m *tiles.Map) Ref {
			return remembered(&s.written.tilemaps, *m, func() Ref {
				var traits traits
				s.scratch = appendInt(s.scratch[:0], len(m.Grids()))
				for _, g := range m.Grids() {
					s.scratch = grids.append(s.scratch, g, &traits)
				}
				base := s.Put(s.scratch)
				return s.withAnnex(base, grids.traits.put(s, &traits))
			})
		},
		Get: func(s *Snapshot, ref Ref, m *tiles.Map) (err error) {
			*m = remembered(&s.read.tilemaps, ref, func() tiles.Map {
				var traits traits
				err = grids.traits.get(s, ref, &traits)
				r := &Reader{data: s.Value(ref)}
				list := make([]*tiles.Grid, r.Count("the number of grids", grids.headers.Size(), MaxEntries))
				for i := range list {
					list[i] = grids.read(r, &s.read.budget, &traits)
				}
				err = cmp.Or(err, r.Close(), traits.close())
				if err != nil {
					return tiles.Map{}
				}
				return tiles.NewMap(list)
			})
			return err
		},
	}
}

func (c gridCodec) append(dst []byte, g *tiles.Grid, traits *traits) []byte {
	palette, runs := g.Runs()
	dst = appendInt(c.headers.Append(dst, headerOf(g)), len(palette))
	for _, tile := range palette {
		part := tile.Part()
		traits.add(&part)
		dst = c.parts.Append(dst, partOf(tile))
	}
	dst = appendInt(dst, len(runs))
	for _, run := range runs {
		dst = appendInt(appendInt(dst, run.Length), run.Kind)
	}
	return dst
}

func (c gridCodec) read(r *Reader, budget *tiles.Budget, traits *traits) *tiles.Grid {
	var h format1.Grid
	take(r, c.headers, &h)
	if !budget.Spend(int(h.Cols), int(h.Rows)) {
		r.Fail("it is too large: its tilemaps have more than %d cells", tiles.BudgetCells)
	}
	palette := make([]tiles.Tile, r.Count("the number of kinds of tile", c.parts.Size(), tiles.MaxKinds))
	for i := range palette {
		var part format1.Part
		take(r, c.parts, &part)
		live := livePart(&part)
		traits.take(&live)
		palette[i] = tiles.NewTile(live)
	}
	runs := make([]tiles.Run, r.Count("the number of runs of tiles", 2, tiles.MaxCells))
	for i := range runs {
		runs[i] = tiles.Run{Length: r.Int("a run's length", tiles.MaxCells), Kind: r.Int("a run's kind", len(palette))}
	}
	if r.err != nil {
		return nil
	}
	g, err := tiles.FromRuns(h.Size, int(h.Cols), int(h.Rows), palette, runs)
	if err != nil {
		r.Fail("%w", err)
		return nil
	}
	return g.Moved(geom.Vec2(h.Offset))
}

func take[T any](r *Reader, codec *plain.Codec[T], value *T) {
	if err := codec.Decode(r.Take(codec.Size()), value); err != nil {
		r.Fail("%w", err)
	}
}
