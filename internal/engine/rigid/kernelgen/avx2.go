package main

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const constraint = "//go:build !purego\n\n"

// avxMachine writes assembly that takes all lanes at once. Offsets and sizes are names from the compiler's go_asm.h.
type avxMachine struct {
	*build.Context
	over                       element
	element, nodes, parameters reg.Register
	operands                   []operand.Op // by value
}

func declarations(kernels []kernel) ([]byte, error) {
	text := []byte(header + constraint + "package rigid\n")
	for _, k := range kernels {
		text = fmt.Appendf(text, "\n//go:noescape\nfunc %sAVX2%s\n", k.name, k.parameters())
	}
	return text, nil
}

func assembly(kernels []kernel) ([]byte, error) {
	m := &avxMachine{Context: build.NewContext()}
	for _, k := range kernels {
		m.loop(k)
	}
	file, err := m.Result()
	if err != nil {
		return nil, err
	}
	file.Includes = append(file.Includes, "go_asm.h")
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "kernelgen"}).Print(file)
	if err != nil {
		return nil, err
	}
	// Out of registers, avo goes on to those that only AVX-512 has.
	if high := regexp.MustCompile(`\b[XYZ](1[6-9]|[23]\d)\b`).Find(text); high != nil {
		return nil, fmt.Errorf("%s needs AVX-512: keep fewer values alive at once", high)
	}
	return append([]byte(header+constraint), text[bytes.Index(text, []byte("#include")):]...), nil
}

func (m *avxMachine) loop(k kernel) {
	m.Function(k.name + "AVX2")
	m.Attributes(attr.NOSPLIT)
	slice := "nodes"
	if k.over == overBatches {
		slice = "batches"
		m.SignatureExpr("func(batches, nodes []byte, p *byte)")
		m.nodes = m.Load(m.Param("nodes").Base(), m.GP64())
	} else {
		m.SignatureExpr("func(nodes []byte, p *byte)")
	}
	m.over, m.element, m.parameters = k.over, m.Load(m.Param(slice).Base(), m.GP64()), m.Load(m.Param("p"), m.GP64())
	left := m.Load(m.Param(slice).Len(), m.GP64())
	stride := m.GP64()
	m.XORQ(stride, stride)
	m.LEAQ(named(string(k.over)+"__size", stride), stride)
	if k.over == overBatches {
		first := m.GP64()
		m.MOVQ(named("pass_first", m.parameters), first)
		m.IMULQ(stride, first)
		m.ADDQ(first, m.element)
		m.IMULQ(named("pass_direction", m.parameters), stride)
	}
	m.JMP(operand.LabelRef("test"))
	m.Label("loop")
	k.describe(m)
	m.ADDQ(stride, m.element)
	m.Label("test")
	m.DECQ(left)
	m.JGE(operand.LabelRef("loop"))
	m.VZEROUPPER()
	m.RET()
}

func named(offset string, base reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: offset}, Base: base}
}

func (m *avxMachine) value(op operand.Op) value {
	m.operands = append(m.operands, op)
	return value{m, len(m.operands) - 1}
}

func (m *avxMachine) vector() reg.VecVirtual {
	if m.over == overNodes {
		return m.XMM()
	}
	return m.YMM()
}

// register returns a value in a register, which it loads if it must.
func (m *avxMachine) register(v value) operand.Op {
	op := m.operands[v.number]
	if !operand.IsMem(op) {
		return op
	}
	r := m.vector()
	m.VMOVUPS(op, r)
	return r
}

func (m *avxMachine) address(name string) operand.Mem {
	return named(string(m.over)+"_"+name, m.element)
}

func (m *avxMachine) field(name string) value     { return m.value(m.address(name)) }
func (m *avxMachine) load(name string) value      { return m.value(m.register(m.field(name))) }
func (m *avxMachine) store(name string, v value)  { m.VMOVUPS(m.register(v), m.address(name)) }
func (m *avxMachine) parameter(name string) value { return m.value(named("pass_"+name, m.parameters)) }

func (m *avxMachine) compute(op operation, a, b value) value {
	instructions := [...]func(...operand.Op){add: m.VADDPS, subtract: m.VSUBPS, multiply: m.VMULPS, divide: m.VDIVPS, greater: m.VMAXPS, lesser: m.VMINPS}
	result := m.vector()
	instructions[op](m.operands[b.number], m.register(a), result)
	return m.value(result)
}

func (m *avxMachine) keepIfAbove(v, a, b value) value {
	const greaterThan = operand.U8(0x1e)
	mask := m.vector()
	m.VCMPPS(greaterThan, m.operands[b.number], m.register(a), mask)
	m.VANDPS(m.operands[v.number], mask, mask)
	return m.value(mask)
}

// node returns the address of a part of the node that a lane names.
func (m *avxMachine) node(index, part string, lane int) operand.Mem {
	const nodeSize = 64 // package rigid checks this
	offset := m.GP64()
	m.IMUL3L(operand.U32(nodeSize), m.address(index).Offset(4*lane), offset.As32())
	return named("softNode_"+part, m.nodes).Idx(offset, 1)
}

// The selectors of VSHUFPS that take the low pair of each source, and the high pair.
const lowPairs, highPairs = operand.U8(0x44), operand.U8(0xee)

// gather loads nodes i and i+4 into the halves of a register, and transposes each half.
func (m *avxMachine) gather(index, part string) motion {
	var rows [4]reg.VecVirtual
	for i := range rows {
		rows[i] = m.YMM()
		m.VBROADCASTF128(m.node(index, part, i), rows[i])
		m.VINSERTF128(operand.U8(1), m.node(index, part, i+4), rows[i], rows[i])
	}
	xy01, xy23, x, y := m.YMM(), m.YMM(), m.YMM(), m.YMM()
	m.VUNPCKLPS(rows[1], rows[0], xy01)
	m.VUNPCKHPS(rows[1], rows[0], rows[0])
	m.VUNPCKLPS(rows[3], rows[2], xy23)
	m.VUNPCKHPS(rows[3], rows[2], rows[2])
	m.VSHUFPS(lowPairs, rows[2], rows[0], rows[0])
	m.VSHUFPS(lowPairs, xy23, xy01, x)
	m.VSHUFPS(highPairs, xy23, xy01, y)
	return motion{m.value(x), m.value(y), m.value(rows[0])}
}

// scatter undoes gather. A node's fourth number, which is padding, gets a copy of the third.
func (m *avxMachine) scatter(index, part string, v motion) {
	x, y, angular := m.register(v.x), m.register(v.y), m.register(v.angular)
	for half, interleave := range []func(...operand.Op){m.VUNPCKLPS, m.VUNPCKHPS} {
		xy := m.YMM()
		interleave(y, x, xy)
		for i := range 2 {
			lane, row := 2*half+i, m.YMM()
			const pair, twice = 0b1010, 0b0101_0000 // what moves the selector on by a pair of xy, and by a lane of angular
			m.VSHUFPS(operand.U8(0b0100+pair*i+twice*lane), angular, xy, row)
			m.VMOVUPS(row.AsX(), m.node(index, part, lane))
			m.VEXTRACTF128(operand.U8(1), row, m.node(index, part, lane+4))
		}
	}
}
