package ldtk

// This is the only file that uses ldtkgo. It keeps to Read and the struct fields, which are the same in
// the tagged release and in the later commits that a game may depend on.
//
// Read gets a project of one tileset or one layer at a time. Given a whole file, it searches it again for
// every level and layer, finds nothing in multi-worlds or level files, and panics on some backgrounds.

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/solarlune/ldtkgo"

	"github.com/ballast/ballast/geom"
)

func readWrapped(before string, data []byte, after string) (*ldtkgo.Project, error) {
	document := slices.Concat([]byte(before), data, []byte(after))
	project, err := ldtkgo.Read(document)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(explainJSON(document, err).Error(), "Levels.layerInstances."))
	}
	return project, nil
}

func readTileset(data []byte) (uid int, tileset *Tileset, err error) {
	var file struct {
		Name     string `json:"identifier"`
		TileSize int    `json:"tileGridSize"`
		Tags     []struct {
			Name  string `json:"enumValueId"`
			Tiles []int  `json:"tileIds"`
		} `json:"enumTags"`
	}
	if err := decode(data, &file); err != nil {
		return 0, nil, err
	}
	if err := checkBounds(bounded{"tileGridSize", file.TileSize, 1, maxGridSize}); err != nil {
		return 0, nil, err
	}
	// Read looks the tileset up by the first identifier in the text, and panics if it is not the last too.
	body := strings.TrimSuffix(strings.TrimSpace(string(data))[1:], "}")
	project, err := readWrapped(`{"defs":{"tilesets":[{"identifier":"",`, []byte(body), `,"identifier":""}]}}`)
	if err != nil {
		return 0, nil, err
	}

	parsed := project.Tilesets[0]
	tileset = &Tileset{
		Name:       file.Name,
		Image:      slashed(parsed.Path),
		TileSize:   file.TileSize,
		Tags:       make(map[int][]string, len(parsed.Enums)),
		CustomData: parsed.CustomData,
	}
	for id, tags := range parsed.Enums {
		tileset.Tags[id] = slices.Compact(tags)
	}
	for _, tag := range file.Tags {
		tileset.tagNames = append(tileset.tagNames, tag.Name)
	}
	return parsed.ID, tileset, nil
}

// readContent fills in the layer's offset, values, tiles and entities. file is the same data, decoded.
func (l *Layer) readContent(file *layerJSON, data []byte) error {
	project, err := readWrapped(`{"levels":[{"layerInstances":[`, data, `]}]}`)
	if err != nil {
		return err
	}
	parsed := project.Levels[0].Layers[0]

	l.Offset = image.Pt(parsed.OffsetX, parsed.OffsetY)
	if err := checkBounds(coordinate("the x offset", l.Offset.X), coordinate("the y offset", l.Offset.Y)); err != nil {
		return err
	}
	if l.Type == IntGridLayer {
		for _, cell := range parsed.IntGrid {
			if err := l.setValue(cell.ID, cell.Value); err != nil {
				return err
			}
		}
	}

	tiles, extras := slices.Concat(parsed.Tiles, parsed.AutoTiles), slices.Concat(file.GridTiles, file.AutoTiles)
	l.Tiles = make([]Tile, len(tiles))
	for i, tile := range tiles {
		if l.Tiles[i], err = convertTile(tile, extras[i]); err != nil {
			return fmt.Errorf("tile #%d: %w", i+1, err)
		}
	}
	for i, parsedEntity := range parsed.Entities {
		entity, err := l.convertEntity(parsedEntity, file.Entities[i])
		if err != nil {
			return fmt.Errorf("entity #%d: %w", i+1, err)
		}
		l.Entities = append(l.Entities, entity)
	}
	return nil
}

func convertTile(parsed *ldtkgo.Tile, extra tileJSON) (Tile, error) {
	if parsed == nil {
		return Tile{}, errors.New("it is null")
	}
	pos, posErr := point("px", parsed.Position)
	src, srcErr := point("src", parsed.Src)
	return Tile{
		ID:    parsed.ID,
		Pos:   pos,
		Src:   src,
		FlipX: parsed.Flip&1 != 0,
		FlipY: parsed.Flip&2 != 0,
		Alpha: fractionOrOne(extra.Alpha),
	}, cmp.Or(posErr, srcErr)
}

func (l *Layer) convertEntity(parsed *ldtkgo.Entity, extra entityJSON) (*Entity, error) {
	if parsed == nil {
		return nil, errors.New("it is null")
	}
	// Old files keep the size, pivot and tags in the definition alone.
	project := l.Level.World.Project
	def := project.entityDefsByUID[extra.Def]
	size := image.Pt(cmp.Or(parsed.Width, def.Width), cmp.Or(parsed.Height, def.Height))
	pivot := cmp.Or(extra.Pivot, &[2]float64{def.PivotX, def.PivotY})
	if extra.Tags == nil {
		extra.Tags = def.Tags
	}

	anchor, err := point("px", parsed.Position)
	if err := cmp.Or(err, checkBounds(length("width", size.X), length("height", size.Y))); err != nil {
		return nil, err
	}
	if min(pivot[0], pivot[1]) < -maxGridSize || max(pivot[0], pivot[1]) > maxGridSize {
		return nil, fmt.Errorf("the pivot %v is over the limit of %d times the size", *pivot, maxGridSize)
	}

	toAnchor := geom.V(float64(pivot[0]*float64(size.X)), float64(pivot[1]*float64(size.Y)))
	topLeft := vec(anchor.Add(l.Offset)).Sub(toAnchor)
	entity := &Entity{
		Layer:  l,
		Name:   parsed.Identifier,
		IID:    extra.IID,
		Bounds: geom.Rect{Min: topLeft, Max: topLeft.Add(vec(size))},
		Size:   vec(size),
		Pivot:  geom.V(pivot[0], pivot[1]),
		Tags:   extra.Tags,
		Color:  firstColor(extra.Color, def.Color),
		Fields: parseFields(extra.Fields, fieldSpace{project: project, gridSize: l.GridSize, offset: l.Offset}),
	}
	if sprite, ok := project.sprite(extra.Sprite); ok {
		entity.Sprite = &sprite
	}
	return entity, nil
}

func point(name string, xy []int) (image.Point, error) {
	if len(xy) != 2 {
		return image.Point{}, fmt.Errorf("%s has %d numbers, not 2", name, len(xy))
	}
	return image.Pt(xy[0], xy[1]), checkBounds(coordinate(name, xy[0]), coordinate(name, xy[1]))
}
