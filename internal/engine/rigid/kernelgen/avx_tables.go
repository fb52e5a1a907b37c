package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A lane names a node or a contact, whose parts are four numbers each. So moving between those and the lanes
// is a transposition. Processors have instructions that gather and scatter, but they are slower than this.

// quad is how many lanes a shuffle reaches across.
const quad = 4

// table is one part of the nodes or of the contacts.
type table struct {
	base   reg.Register
	index  string // the batch's field that holds each lane's offset, in words of 8 bytes
	offset string
}

func (m *avxMachine) entry(t table, half, lane int) operand.Mem {
	words := m.GP64()
	m.MOVL(m.address(t.index, half).Offset(laneSize*lane), words.As32())
	return named(t.offset, t.base).Idx(words, 8)
}

// readRow loads the entries of lanes i, i+4 and so on into one register.
func (m *avxMachine) readRow(t table, half, i int) reg.VecVirtual {
	row := m.vector()
	if m.extension == avx2() {
		m.VBROADCASTF128(m.entry(t, half, i), row)
		m.VINSERTF128(operand.U8(1), m.entry(t, half, i+quad), row, row)
		return row
	}
	m.VBROADCASTF32X4(m.entry(t, half, i), row)
	for q := 1; q < m.lanes/quad; q++ {
		m.VINSERTF32X4(operand.U8(q), m.entry(t, half, i+q*quad), row, row)
	}
	return row
}

func (m *avxMachine) writeRow(t table, half, i int, row reg.VecVirtual) {
	extract := m.VEXTRACTF32X4
	if m.extension == avx2() {
		extract = func(ops ...operand.Op) { m.VEXTRACTF128(ops[0], ops[1], ops[2]) }
	}
	m.VMOVUPS(row.AsX(), m.entry(t, half, i))
	for q := 1; q < m.lanes/quad; q++ {
		extract(operand.U8(q), row, m.entry(t, half, i+q*quad))
	}
}

// read returns the first few numbers of each lane's entry. It sets them aside.
func (m *avxMachine) read(t table, count int) (columns [quad]value) {
	var results [quad][]operand.Op
	for half := range m.halves {
		var pairs [2][2]operand.Op // of lanes 0 and 1, then 2 and 3: their first two numbers, then their last two
		for i := range pairs {
			even, odd, low := m.readRow(t, half, 2*i), m.readRow(t, half, 2*i+1), m.vector()
			m.VUNPCKLPS(odd, even, low)
			m.VUNPCKHPS(odd, even, even)
			pairs[i] = [2]operand.Op{low, even}
		}
		for i := range count {
			result, first := m.vector(), 2*(i%2)
			m.VSHUFPS(selector(first, first+1, first, first+1), pairs[1][i/2], pairs[0][i/2], result)
			results[i] = append(results[i], m.spill(result))
		}
	}
	for i := range count {
		columns[i] = m.each(func(half int) operand.Op { return results[i][half] })
	}
	return columns
}

// write undoes read. Of three numbers, the last is written twice, since the entry's fourth is then padding.
func (m *avxMachine) write(t table, columns ...value) {
	for half := range m.halves {
		for pair, interleave := range []func(...operand.Op){m.VUNPCKLPS, m.VUNPCKHPS} {
			front, back := m.vector(), m.operand(columns[2], half)
			interleave(m.operand(columns[1], half), m.register(columns[0], half), front)
			if len(columns) == quad {
				back = m.vector()
				interleave(m.operand(columns[3], half), m.register(columns[2], half), back)
			}
			for i := range 2 {
				lane, row := 2*pair+i, m.vector()
				lanes := selector(2*i, 2*i+1, lane, lane)
				if len(columns) == quad {
					lanes = selector(2*i, 2*i+1, 2*i, 2*i+1)
				}
				m.VSHUFPS(lanes, back, front, row)
				m.writeRow(t, half, lane, row)
			}
		}
	}
}

// selector makes VSHUFPS take lanes a and b of its first source, and c and d of its second.
func selector(a, b, c, d int) operand.U8 { return operand.U8(a + 4*b + 16*c + 64*d) }

func (m *avxMachine) gather(index, part string) motion {
	v := m.read(table{m.nodes, index, "softNode_" + part}, 3)
	return motion{v[0], v[1], v[2]}
}

func (m *avxMachine) scatter(index, part string, v motion) {
	m.write(table{m.nodes, index, "softNode_" + part}, v.x, v.y, v.angular)
}

func (m *avxMachine) fetch(part string, _ [4]string) [4]value {
	return m.read(table{m.contacts, "contact", "SoftContact_" + part}, quad)
}

func (m *avxMachine) deposit(part string, _ [4]string, v [4]value) {
	m.write(table{m.contacts, "contact", "SoftContact_" + part}, v[:]...)
}
