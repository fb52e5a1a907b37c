package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// each makes a value from what a step gives for each half.
func (m *avxMachine) each(step func(half int) operand.Op) value {
	halves := make([]operand.Op, m.halves)
	for half := range halves {
		halves[half] = step(half)
	}
	m.operands = append(m.operands, halves)
	return value{m, len(m.operands) - 1}
}

func (m *avxMachine) operand(v value, half int) operand.Op { return m.operands[v.number][half] }

func (m *avxMachine) vector() reg.VecVirtual {
	if m.over == overNodes {
		return m.XMM()
	}
	return m.YMM()
}

// register returns half of a value in a register, which it loads if it must.
func (m *avxMachine) register(v value, half int) operand.Op {
	op := m.operand(v, half)
	if !operand.IsMem(op) {
		return op
	}
	r := m.vector()
	m.VMOVUPS(op, r)
	return r
}

func (m *avxMachine) address(name string, half int) operand.Mem {
	return named(string(m.over)+"_"+name, m.element).Offset(half * registerSize)
}

func (m *avxMachine) field(name string) value {
	return m.each(func(half int) operand.Op { return m.address(name, half) })
}

func (m *avxMachine) load(name string) value {
	field := m.field(name)
	return m.each(func(half int) operand.Op { return m.register(field, half) })
}

func (m *avxMachine) store(name string, v value) {
	for half := range m.halves {
		m.VMOVUPS(m.register(v, half), m.address(name, half))
	}
}

func (m *avxMachine) parameter(name string) value {
	return m.each(func(int) operand.Op { return named("pass_"+name, m.parameters) })
}

func (m *avxMachine) setAside(v value) value {
	return m.each(func(half int) operand.Op { return m.spill(m.register(v, half)) })
}

func (m *avxMachine) spill(r operand.Op) operand.Op {
	slot := operand.Mem{Base: m.scratch, Disp: m.scratchSize}
	m.scratchSize += registerSize
	m.VMOVUPS(r, slot)
	return slot
}

func (m *avxMachine) compute(op operation, a, b value) value {
	instructions := [...]func(...operand.Op){add: m.VADDPS, subtract: m.VSUBPS, multiply: m.VMULPS, divide: m.VDIVPS, greater: m.VMAXPS, lesser: m.VMINPS}
	if commutes := op == add || op == multiply; commutes && operand.IsMem(m.operand(a, 0)) {
		a, b = b, a // only the second may be in memory
	}
	return m.each(func(half int) operand.Op {
		result := m.vector()
		instructions[op](m.operand(b, half), m.register(a, half), result)
		return result
	})
}

func (m *avxMachine) keepIfAbove(v, a, b value) value {
	const greaterThan = operand.U8(0x1e)
	return m.each(func(half int) operand.Op {
		mask := m.vector()
		m.VCMPPS(greaterThan, m.operand(b, half), m.register(a, half), mask)
		m.VANDPS(m.operand(v, half), mask, mask)
		return mask
	})
}

// node returns the address of a part of the node that a lane names. The lane holds its offset in words of 8 bytes.
func (m *avxMachine) node(index, part string, half, lane int) operand.Mem {
	words := m.GP64()
	m.MOVL(m.address(index, half).Offset(4*lane), words.As32())
	return named("softNode_"+part, m.nodes).Idx(words, 8)
}

// gather loads nodes i and i+4 into one register, for each i, and transposes the four. It sets the result aside.
func (m *avxMachine) gather(index, part string) motion {
	lowPairs, highPairs := selector(0, 1, 0, 1), selector(2, 3, 2, 3)
	var x, y, angular []operand.Op
	for half := range m.halves {
		var rows [registerLanes / 2]reg.VecVirtual
		for i := range rows {
			rows[i] = m.YMM()
			m.VBROADCASTF128(m.node(index, part, half, i), rows[i])
			m.VINSERTF128(operand.U8(1), m.node(index, part, half, i+len(rows)), rows[i], rows[i])
		}
		xy01, xy23 := m.YMM(), m.YMM()
		m.VUNPCKLPS(rows[1], rows[0], xy01)
		m.VUNPCKHPS(rows[1], rows[0], rows[0])
		m.VUNPCKLPS(rows[3], rows[2], xy23)
		m.VUNPCKHPS(rows[3], rows[2], rows[2])
		shuffle := func(lanes operand.U8, a, b operand.Op) operand.Op {
			result := m.YMM()
			m.VSHUFPS(lanes, b, a, result)
			return m.spill(result)
		}
		x, y = append(x, shuffle(lowPairs, xy01, xy23)), append(y, shuffle(highPairs, xy01, xy23))
		angular = append(angular, shuffle(lowPairs, rows[0], rows[2]))
	}
	of := func(halves []operand.Op) value { return m.each(func(half int) operand.Op { return halves[half] }) }
	return motion{of(x), of(y), of(angular)}
}

// scatter undoes gather. A node's fourth number, which is padding, gets a copy of the third.
func (m *avxMachine) scatter(index, part string, v motion) {
	for half := range m.halves {
		x, y, angular := m.register(v.x, half), m.operand(v.y, half), m.operand(v.angular, half)
		for pair, interleave := range []func(...operand.Op){m.VUNPCKLPS, m.VUNPCKHPS} {
			xy := m.YMM()
			interleave(y, x, xy)
			for i := range 2 {
				lane, row := 2*pair+i, m.YMM()
				m.VSHUFPS(selector(2*i, 2*i+1, lane, lane), angular, xy, row)
				m.VMOVUPS(row.AsX(), m.node(index, part, half, lane))
				m.VEXTRACTF128(operand.U8(1), row, m.node(index, part, half, lane+registerLanes/2))
			}
		}
	}
}

// selector makes VSHUFPS take lanes a and b of its first source, and c and d of its second.
func selector(a, b, c, d int) operand.U8 { return operand.U8(a + 4*b + 16*c + 64*d) }
