package debugdraw

import (
	"fmt"
	"image"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin/debugdraw/internal/inspect"
)

// card is the state of the text about a body.
type card struct {
	scroll int             // in lines
	folded map[string]bool // by the name of a section

	// The components' values on the tick that is shown and on the one that was shown before, to tell which have changed.
	id          components.ID
	tick        uint64
	now, before map[string]string
}

// line is a row of the card, or a part of one that is wrapped.
type line struct {
	key, value  string
	indent      int // of the value, in columns
	keyInk, ink uint32
	control
}

func (c *card) fold(section string) {
	if c.folded == nil {
		c.folded = map[string]bool{}
	}
	c.folded[section] = !c.folded[section]
}

// remember starts a new set of values when another tick or body is shown.
func (c *card) remember(id components.ID, tick uint64) {
	switch {
	case id != c.id:
		c.now, c.before = map[string]string{}, nil
	case tick != c.tick:
		c.now, c.before = map[string]string{}, c.now
	}
	c.id, c.tick = id, tick
}

// lines lays a report out in some columns.
func (c *card) lines(report *inspect.Report, columns int) (lines []line) {
	keyColumns := min(15, columns/3+1)
	for _, section := range report.Sections {
		heading := line{key: "- " + section.Name, value: section.Summary, indent: keyColumns, keyInk: headingInk, ink: keyInk}
		heading.control = control{action: foldSection, section: section.Name}
		if c.folded[section.Name] {
			heading.key = "+ " + section.Name
		}
		lines = append(lines, heading)
		for i := 0; i < len(section.Rows) && !c.folded[section.Name]; i++ {
			row := section.Rows[i]
			l := line{key: row.Key, indent: keyColumns, keyInk: keyInk, ink: plainInk}
			if row.Link != 0 {
				l.keyInk, l.control = linkInk, control{action: followLink, link: row.Link}
			} else if name := section.Name + row.Key; row.Key != "" {
				if was, known := c.before[name]; known && was != row.Value {
					l.ink = changedInk
				}
				c.now[name] = row.Value
			}
			if row.Key == "" {
				if l.indent = 0; row.Link != 0 {
					l.ink = linkInk
				}
			} else if widthOf(row.Key) >= keyColumns*glyphWidth { // it needs a line of its own
				l.key = wrapped(row.Key, columns)[0]
				lines, l.key = append(lines, l), ""
			}
			for _, l.value = range wrapped(row.Value, columns-l.indent) {
				lines, l.key = append(lines, l), ""
			}
		}
	}
	return lines
}

// drawCard draws a report from the top of a column, in dots. That of a body which is only pointed at lets the pointer through.
func (in *Inspector) drawCard(column image.Rectangle, id components.ID, tick uint64, report *inspect.Report) {
	const titleHeight = 22
	s, c, kept := &in.sheet, &in.card, len(in.controls)
	c.remember(id, tick)
	lines := c.lines(report, (column.Dx()-2*padding)/glyphWidth)
	room := max((column.Dy()-titleHeight-padding)/rowHeight, 1)
	c.scroll = max(min(c.scroll, len(lines)-room), 0)
	shown := lines[c.scroll:min(c.scroll+room, len(lines))]

	title, ink := image.Rect(column.Min.X, column.Min.Y, column.Max.X, column.Min.Y+titleHeight), uint32(plainInk)
	column.Max.Y = title.Max.Y + len(shown)*rowHeight + padding
	s.fill(column, paper)
	in.cover(column, control{action: onCard})
	if report.Title == "" {
		report.Title = fmt.Sprintf("#%d does not exist", id)
	} else if report.Fault {
		ink = faultInk
	}
	s.print(report.Title, image.Pt(title.Min.X+padding, centred("", title).Y), ink)
	if in.selected != 0 {
		title.Min.X = title.Max.X - buttonWidth
		s.fill(title.Inset(2), buttonPaper)
		s.print("close", centred("close", title), plainInk)
		in.cover(title, control{action: followLink})
	}
	for i, l := range shown {
		row := image.Rect(column.Min.X, 0, column.Max.X, rowHeight).Add(image.Pt(0, title.Max.Y+i*rowHeight))
		if l.action == foldSection {
			s.fill(row, headerPaper)
		}
		if l.action != onGame {
			in.cover(row, l.control)
		}
		s.print(l.key, row.Min.Add(image.Pt(padding, 0)), l.keyInk)
		s.print(l.value, row.Min.Add(image.Pt(padding+l.indent*glyphWidth, 0)), l.ink)
	}
	if height := len(shown) * rowHeight; len(shown) < len(lines) { // a scroll bar
		top := title.Max.Y + height*c.scroll/len(lines)
		s.fill(image.Rect(column.Max.X-2, top, column.Max.X, top+max(height*len(shown)/len(lines), 2)), keyInk)
	}
	if in.selected == 0 {
		in.controls = in.controls[:kept]
	}
}
