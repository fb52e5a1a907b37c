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
	switch {
	case m.over == overNodes:
		return m.XMM()
	case m.extension == avx2():
		return m.YMM()
	}
	return m.ZMM()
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
	return named(string(m.over)+"_"+name, m.element).Offset(half * m.registerSize())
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
	if m.halves == 1 { // there are registers enough
		return r
	}
	slot := operand.Mem{Base: m.scratch, Disp: m.scratchSize}
	m.scratchSize += m.registerSize()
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
		if m.extension == avx512() {
			mask, result := m.K(), m.vector()
			m.VCMPPS(greaterThan, m.operand(b, half), m.register(a, half), mask)
			m.VMOVUPS_Z(m.operand(v, half), mask, result)
			return result
		}
		mask := m.vector()
		m.VCMPPS(greaterThan, m.operand(b, half), m.register(a, half), mask)
		m.VANDPS(m.operand(v, half), mask, mask)
		return mask
	})
}
