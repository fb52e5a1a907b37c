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

// extension is a set of vector instructions.
type extension struct {
	name  string
	lanes int // of a register
}

func avx2() extension   { return extension{"AVX2", 8} }
func avx512() extension { return extension{"AVX512", 16} }

const batchLanes, laneSize = 16, 4

// avxMachine writes assembly that takes all lanes at once. Offsets and sizes are names from the compiler's go_asm.h.
//
// With AVX2 a batch's value is two registers. A pass is one long chain of steps that each wait
// for the last, so the processor has time for a second chain beside it.
type avxMachine struct {
	*build.Context
	extension
	over                                          element
	element, nodes, contacts, parameters, scratch reg.Register
	halves                                        int            // registers to a value
	scratchSize                                   int            // in use
	operands                                      [][]operand.Op // by value and half
}

// has reports whether a kernel is written for the extension. A node is too short to gain from the wider one.
func (e extension) has(k kernel) bool { return e == avx2() || k.over != overNodes }

func (e extension) registerSize() int { return e.lanes * laneSize }

func declarations(kernels []kernel) ([]byte, error) {
	text := []byte(header + constraint + "package rigid\n")
	for _, e := range []extension{avx2(), avx512()} {
		for _, k := range kernels {
			if e.has(k) {
				text = fmt.Appendf(text, "\n//go:noescape\nfunc %s%s%s\n", k.name, e.name, k.parameters())
			}
		}
	}
	return text, nil
}

func (e extension) assembly(kernels []kernel) ([]byte, error) {
	m := &avxMachine{Context: build.NewContext(), extension: e}
	for _, k := range kernels {
		if e.has(k) {
			m.loop(k)
		}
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
	if high := regexp.MustCompile(`\b[XYZ](1[6-9]|[23]\d)\b`).Find(text); high != nil && e == avx2() {
		return nil, fmt.Errorf("%s needs AVX-512: keep fewer values alive at once", high)
	}
	return append([]byte(header+constraint), text[bytes.Index(text, []byte("#include")):]...), nil
}

func (m *avxMachine) loop(k kernel) {
	m.Function(k.name + m.name)
	slice := "batches"
	m.halves, m.scratchSize = batchLanes/m.lanes, 0
	switch k.over {
	case overBatches:
		m.SignatureExpr("func(batches, nodes, contacts []byte, p *byte)")
		m.contacts = m.Load(m.Param("contacts").Base(), m.GP64())
	case overPins:
		m.SignatureExpr("func(batches, nodes []byte, p *byte)")
	case overNodes:
		m.SignatureExpr("func(nodes []byte, p *byte)")
		slice, m.halves = "nodes", 1
	}
	if k.over != overNodes {
		m.nodes = m.Load(m.Param("nodes").Base(), m.GP64())
	}
	if m.halves > 1 {
		m.scratch = m.GP64()
		m.LEAQ(operand.NewStackAddr(m.registerSize()), m.scratch)
		m.ANDQ(operand.I8(-m.registerSize()), m.scratch)
	}
	m.over, m.element, m.parameters = k.over, m.Load(m.Param(slice).Base(), m.GP64()), m.Load(m.Param("p"), m.GP64())
	left := m.Load(m.Param(slice).Len(), m.GP64())
	stride := m.GP64()
	m.XORQ(stride, stride)
	m.LEAQ(named(string(k.over)+"__size", stride), stride)
	if k.over != overNodes {
		m.CMPQ(named("pass_backwards", m.parameters), operand.U8(0))
		m.JE(operand.LabelRef("test"))
		last := m.GP64()
		m.LEAQ(operand.Mem{Base: left, Disp: -1}, last)
		m.IMULQ(stride, last)
		m.ADDQ(last, m.element)
		m.NEGQ(stride)
	}
	m.JMP(operand.LabelRef("test"))
	m.Label("loop")
	k.describe(m)
	m.ADDQ(stride, m.element)
	m.Label("test")
	m.DECQ(left)
	m.JGE(operand.LabelRef("loop"))
	if m.scratchSize > 0 {
		m.AllocLocal(m.registerSize() + m.scratchSize)
	}
	m.VZEROUPPER()
	m.RET()
}

func named(offset string, base reg.Register) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: offset}, Base: base}
}
