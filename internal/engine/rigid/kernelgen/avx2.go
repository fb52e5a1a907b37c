package main

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

const constraint = "//go:build !purego\n\n"

// avxMachine writes assembly that takes all lanes at once. Offsets and sizes are names from the compiler's go_asm.h.
//
// A batch's value is two registers. A pass is one long chain of steps that each wait
// for the last, so the processor has time for a second chain beside it.
type avxMachine struct {
	*build.Context
	over                                element
	element, nodes, parameters, scratch reg.Register
	halves                              int            // registers to a value
	scratchSize                         int            // in use
	operands                            [][]operand.Op // by value and half
}

const registerLanes, registerSize = 8, 32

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
	slice := "nodes"
	m.halves, m.scratchSize = 1, 0
	if k.over != overNodes {
		slice, m.halves, m.scratch = "batches", 2, m.GP64()
		m.SignatureExpr("func(batches, nodes []byte, p *byte)")
		m.nodes = m.Load(m.Param("nodes").Base(), m.GP64())
		m.LEAQ(operand.NewStackAddr(registerSize), m.scratch)
		m.ANDQ(operand.I8(-registerSize), m.scratch)
	} else {
		m.SignatureExpr("func(nodes []byte, p *byte)")
	}
	m.over, m.element, m.parameters = k.over, m.Load(m.Param(slice).Base(), m.GP64()), m.Load(m.Param("p"), m.GP64())
	left := m.Load(m.Param(slice).Len(), m.GP64())
	stride := m.GP64()
	m.XORQ(stride, stride)
	m.LEAQ(named(string(k.over)+"__size", stride), stride)
	if k.over != overNodes {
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
	if m.scratchSize > 0 {
		m.AllocLocal(registerSize + m.scratchSize)
	}
	m.VZEROUPPER()
	m.RET()
}

func named(offset string, base reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: offset}, Base: base}
}
