package main

import (
	"bytes"
	"fmt"
	"go/format"
)

// goMachine writes Go that takes one lane at a time.
type goMachine struct {
	bytes.Buffer
	expressions []string // by value
}

func portable(kernels []kernel) ([]byte, error) {
	m := &goMachine{}
	m.WriteString(header + "package rigid\n")
	for _, k := range kernels {
		m.expressions = nil
		fmt.Fprintf(m, "\nfunc %sPortable%s {\n", k.name, k.parameters())
		if k.over != overNodes {
			m.WriteString("for i := range batches {\ne := &batches[p.backwards*(len(batches)-1-2*i)+i]\nfor lane := range batchSize {\nif e.a[lane] == Static {\nbreak\n}\n")
		} else {
			m.WriteString("for i := range nodes {\ne := &nodes[i]\nfor lane := range 3 {\n")
		}
		k.describe(m)
		m.WriteString("}\n}\n}\n")
	}
	return format.Source(m.Bytes())
}

func (m *goMachine) expression(layout string, args ...any) value {
	m.expressions = append(m.expressions, fmt.Sprintf(layout, args...))
	return value{m, len(m.expressions) - 1}
}

func (m *goMachine) variable(layout string, args ...any) value {
	v := m.expression("v%d", len(m.expressions))
	fmt.Fprintf(m, "%s := %s\n", m.text(v), fmt.Sprintf(layout, args...))
	return v
}

func (m *goMachine) text(v value) string { return m.expressions[v.number] }

func (m *goMachine) field(name string) value     { return m.expression("e.%s[lane]", name) }
func (m *goMachine) load(name string) value      { return m.variable("e.%s[lane]", name) }
func (m *goMachine) parameter(name string) value { return m.expression("p.%s[0]", name) }

func (m *goMachine) setAside(v value) value { return v }

func (m *goMachine) store(name string, v value) { fmt.Fprintf(m, "e.%s[lane] = %s\n", name, m.text(v)) }

func (m *goMachine) gather(index, part string) motion {
	node := m.text(m.variable("&nodes[e.%s[lane]/nodeWords].%s", index, part))
	return motion{m.variable("%s[0]", node), m.variable("%s[1]", node), m.expression("%s[2]", node)}
}

func (m *goMachine) scatter(index, part string, v motion) {
	node := m.text(m.variable("&nodes[e.%s[lane]/nodeWords].%s", index, part))
	write := fmt.Sprintf("%[1]s[0], %[1]s[1], %[1]s[2] = %s, %s, %s\n", node, m.text(v.x), m.text(v.y), m.text(v.angular))
	if index == "b" { // workers share Static, which would only get its zeros back
		write = "if e.b[lane] != Static {\n" + write + "}\n"
	}
	m.WriteString(write)
}

func (m *goMachine) contact(part string) string {
	return m.text(m.variable("&contacts[e.contact[lane]/contactWords].%s", part))
}

func (m *goMachine) fetch(part string, fields [4]string) (v [4]value) {
	from := m.contact(part)
	for i, name := range fields {
		v[i] = m.expression("%s.%s", from, name)
	}
	return v
}

func (m *goMachine) deposit(part string, fields [4]string, v [4]value) {
	to := m.contact(part)
	for i, name := range fields {
		fmt.Fprintf(m, "%s.%s = %s\n", to, name, m.text(v[i]))
	}
}

func (m *goMachine) keepIfAbove(v, a, b value) value {
	return m.variable("keepIfAbove(%s, %s, %s)", m.text(v), m.text(a), m.text(b))
}

func (m *goMachine) compute(op operation, a, b value) value {
	layouts := [...]string{add: "%s + %s", subtract: "%s - %s", multiply: "float32(%s * %s)", divide: "%s / %s", greater: "greater(%s, %s)", lesser: "lesser(%s, %s)"}
	return m.variable(layouts[op], m.text(a), m.text(b))
}
