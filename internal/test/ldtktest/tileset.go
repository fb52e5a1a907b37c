package ldtktest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing/fstest"
)

// TileColor is the colour of a pixel of [Tileset]. It tells where the pixel came from.
func TileColor(id, x, y int) color.RGBA {
	return color.RGBA{R: uint8(16 * x), G: uint8(16 * y), B: uint8(0xff - 0x20*id), A: 0xff}
}

// Tileset returns an image of four opaque tiles, to be stored as "game/tiles.png".
func Tileset() *fstest.MapFile {
	picture := image.NewRGBA(image.Rect(0, 0, 64, 16))
	for y := range 16 {
		for x := range 64 {
			picture.SetRGBA(x, y, TileColor(x/16, x%16, y))
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture); err != nil {
		panic(fmt.Sprintf("ldtktest: encoding to memory: %v", err))
	}
	return &fstest.MapFile{Data: file.Bytes()}
}
