package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// A description is what inspect says of a snapshot or a replay. It is also the JSON.
type description struct {
	Kind     fileKind       `json:"kind"`
	Bytes    int            `json:"bytes"`
	Replay   *replaySummary `json:"replay,omitempty"`
	World    []value        `json:"world"`
	Entities int            `json:"entities"`
	Columns  []column       `json:"columns"`
}

type replaySummary struct {
	Ticks        int      `json:"ticks"`
	Runs         int      `json:"runs"`
	Input        []string `json:"input"`
	Checksums    int      `json:"checksums"`
	LastChecksum string   `json:"lastChecksum,omitempty"`
}

type column struct {
	Name     string   `json:"name"`
	Entities int      `json:"entities"`
	Fields   []string `json:"fields"`
}

type value struct {
	Field string `json:"field"`
	Value string `json:"value"`
}

func describe(s *saved) description {
	d := description{Kind: s.kind, Bytes: len(s.data), World: valuesOf(s.world, 0)}
	for _, c := range s.world.Columns {
		owners := 0
		for _, e := range c.Entries {
			if e.ID != 0 {
				owners++
			}
		}
		if owners > 0 {
			d.Columns = append(d.Columns, column{c.Name, owners, typed(c.Fields)})
		}
	}
	// Other columns may also have a body whose entity has been removed since the last tick.
	if entities := s.world.Find(snapshot.Reserved + "Entity"); entities != nil {
		d.Entities = len(entities.Entries)
	}
	slices.SortStableFunc(d.Columns, func(a, b column) int { return componentsFirst(a.Name, b.Name) })
	if r := s.replay; r != nil {
		d.Replay = &replaySummary{Ticks: r.Len(), Runs: len(r.Runs), Input: typed(r.Input.Fields), Checksums: len(r.Checksums)}
		if len(r.Checksums) > 0 {
			d.Replay.LastChecksum = fmt.Sprintf("%016x", r.Checksums[len(r.Checksums)-1])
		}
	}
	return d
}

func componentsFirst(a, b string) int {
	key := func(name string) string { return strconv.FormatBool(strings.HasPrefix(name, snapshot.Reserved)) }
	return cmp.Compare(key(a), key(b))
}

// typed returns each field's path and type.
func typed(fields []plain.Field) []string {
	list := []string{}
	for _, f := range fields {
		list = append(list, strings.TrimSpace(f.Path+" "+f.Kind.String()))
	}
	return list
}

// valuesOf returns every field of an entity or, given 0, of the world itself.
func valuesOf(world *snapshot.Snapshot, id uint64) (values []value) {
	for _, c := range world.Columns {
		if i, found := slices.BinarySearchFunc(c.Entries, id, func(e snapshot.Entry, id uint64) int { return cmp.Compare(e.ID, id) }); found {
			values = appendValues(values, &c.Schema, world.Value(c.Entries[i].Value))
		}
	}
	slices.SortStableFunc(values, func(a, b value) int { return componentsFirst(a.Field, b.Field) })
	return values
}

func appendValues(values []value, s *snapshot.Schema, data []byte) []value {
	record := func(prefix string, data []byte) {
		for _, f := range s.Fields {
			path := prefix + f.Path
			if f.Path != "" && !strings.HasPrefix(f.Path, "[") {
				path = prefix + "." + f.Path
			}
			values = append(values, value{path, f.Format(data)})
		}
	}
	switch {
	case s.Form == snapshot.Opaque || s.Form == snapshot.Tilemap:
		values = append(values, value{s.Name, count(len(data), "byte", "bytes")})
	case len(data) == 0:
		values = append(values, value{s.Name, "present"})
	case s.Form == snapshot.Record:
		record(s.Name, data)
	default:
		last := s.Fields[len(s.Fields)-1]
		for i, size := 0, last.Offset+last.Size; i*size < len(data); i++ {
			record(fmt.Sprintf("%s[%d]", s.Name, i), data[i*size:])
		}
	}
	return values
}

func (d description) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s\n", d.Kind, count(d.Bytes, "byte", "bytes"))
	if r := d.Replay; r != nil {
		fmt.Fprintf(&text, "%s, in %s of one input\n", count(r.Ticks, "tick", "ticks"), count(r.Runs, "run", "runs"))
		fmt.Fprintf(&text, "input: %s\n", printable(strings.Join(r.Input, ", ")))
		if r.Checksums > 0 {
			fmt.Fprintf(&text, "%s, ending with %s\n", count(r.Checksums, "checksum", "checksums"), r.LastChecksum)
		}
		text.WriteString("\nIt starts from:\n")
	}
	fmt.Fprintf(&text, "%s\n%s\n", listValues(d.World), count(d.Entities, "entity", "entities"))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, c := range d.Columns {
		const shown = 6
		fields := strings.Join(c.Fields[:min(shown, len(c.Fields))], ", ")
		if len(c.Fields) > shown {
			fields += fmt.Sprintf(" and %d more", len(c.Fields)-shown)
		}
		_, _ = fmt.Fprintf(table, "  %s\t%d\t%s\n", printable(c.Name), c.Entities, printable(fields))
	}
	_ = table.Flush() // to memory
	return text.String()
}

func listValues(values []value) string {
	var text strings.Builder
	for _, v := range values {
		fmt.Fprintf(&text, "%s: %s\n", printable(v.Field), v.Value)
	}
	return text.String()
}

// show prints a snapshot or a replay, or one of its entities.
func (in *inspection) show(name string, s *saved, stdout io.Writer) error {
	if in.level != "" || in.png != "" {
		return usageError(fmt.Sprintf("ballast inspect: %s is a %s, and -level and -png are for LDtk projects", name, s.kind))
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	var text string
	if in.entity == 0 {
		d := describe(s)
		if in.json {
			return encoder.Encode(d)
		}
		text = d.text()
	} else {
		values := valuesOf(s.world, in.entity)
		if len(values) == 0 {
			return fmt.Errorf("ballast inspect: %s has no entity %d", name, in.entity)
		}
		if in.json {
			return encoder.Encode(values)
		}
		text = listValues(values)
	}
	_, err := io.WriteString(stdout, text)
	return err
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// printable keeps the names in a file, which may have come from a peer, from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
