package tiles

import (
	"math/bits"
	"slices"
)

// bitmap has a bit for each cell of a rectangle, so that 64 cells are worked on at once. A word's lowest bit is its leftmost cell.
type bitmap struct {
	cols, rows, stride int
	words              []uint64
}

func newBitmap(cols, rows int) bitmap {
	stride := (cols + 63) / 64
	return bitmap{cols, rows, stride, make([]uint64, stride*rows)}
}

func (b *bitmap) has(col, row int) bool {
	return uint(col) < uint(b.cols) && uint(row) < uint(b.rows) && b.words[row*b.stride+col>>6]>>(col&63)&1 != 0
}

func (b *bitmap) set(col, row int) { b.words[row*b.stride+col>>6] |= 1 << (col & 63) }

// invert flips every cell.
func (b *bitmap) invert() {
	for i := range b.words {
		b.words[i] = ^b.words[i]
	}
	b.trim()
}

// trim clears the bits that are beyond the last column.
func (b *bitmap) trim() {
	for i := b.stride - 1; i < len(b.words); i += b.stride {
		b.words[i] &= ^uint64(0) >> (-b.cols & 63)
	}
}

// addBlocking sets the cells that block in a grid, which must lie within the bitmap with its first cell at (left, top).
func (b *bitmap) addBlocking(g *Grid, left, top int) {
	for row := range g.Rows {
		words := b.words[(top+row)*b.stride:][:b.stride]
		for x, c := range g.chunks[row>>chunkBits] {
			if c == nil {
				continue
			}
			cells, at := uint64(c.blocking[row&chunkMask]), left+x*chunkSide
			words[at>>6] |= cells << (at & 63)
			if next := at>>6 + 1; next < len(words) {
				words[next] |= cells >> (64 - at&63)
			}
		}
	}
}

// smear sets each cell that is under side cells to the right of a set one, and under side cells below it.
func (b *bitmap) smear(side int) {
	for done := 1; done < side; {
		by := min(done, side-done, 63)
		for row := range slices.Chunk(b.words, b.stride) {
			var carry uint64
			for i, word := range row {
				row[i], carry = word|word<<by|carry, word>>(64-by)
			}
		}
		for i := len(b.words) - 1; i >= by*b.stride; i-- {
			b.words[i] |= b.words[i-by*b.stride]
		}
		done += by
	}
	b.trim()
}

// flood sets the cells that can be reached from one by steps along the axes, within those of a bitmap of the same size.
func (b *bitmap) flood(within *bitmap, col, row int) {
	type seed struct {
		word  int
		cells uint64
	}
	stack := []seed{{row*b.stride + col>>6, 1 << (col & 63)}}
	push := func(word int, cells uint64) {
		if uint(word) < uint(len(b.words)) && cells&within.words[word]&^b.words[word] != 0 {
			stack = append(stack, seed{word, cells})
		}
	}
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		fresh := runsThrough(s.cells, within.words[s.word]&^b.words[s.word])
		b.words[s.word] |= fresh
		push(s.word-b.stride, fresh)
		push(s.word+b.stride, fresh)
		if b.stride > 1 && fresh&1 != 0 && s.word%b.stride != 0 {
			push(s.word-1, 1<<63)
		}
		if b.stride > 1 && fresh>>63 != 0 && (s.word+1)%b.stride != 0 {
			push(s.word+1, 1)
		}
	}
}

// runsThrough returns the runs of ones in a word that hold any of some seeds. Adding a seed carries to its run's end.
func runsThrough(seeds, word uint64) uint64 {
	seeds &= word
	upwards := func(seeds, word uint64) uint64 { return ((word + seeds) ^ word | seeds) & word }
	return upwards(seeds, word) | bits.Reverse64(upwards(bits.Reverse64(seeds), bits.Reverse64(word)))
}
