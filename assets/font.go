package assets

import "image"

// Glyph returns the cell of a character on the sheet [Font]. Its ink is white and starts at the cell's left edge.
// The font has ASCII and the arrows ← ↑ → ↓; any other character is a question mark.
func Glyph(r rune) image.Rectangle {
	const width, height, columns = 8, 9, 16
	index := int('?' - ' ')
	switch {
	case ' ' <= r && r <= '~':
		index = int(r - ' ')
	case '←' <= r && r <= '↓':
		index = int(r-'←') + '~' - ' ' + 1
	}
	return rect(index%columns*width, index/columns*height, width, height)
}
