// Package report turns results into tables, verdicts and a chart.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// table is a Markdown table, padded so that it also reads well in a terminal.
type table struct {
	header []string // a title that ends in a colon is of a column of numbers
	rows   [][]string
}

func newTable(header ...string) *table { return &table{header: header} }

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// String returns nothing for a table with no rows.
func (t *table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	lines := make([]string, 2+len(t.rows))
	for column, title := range t.header {
		title, numbers := strings.CutSuffix(title, ":")
		width := max(utf8.RuneCountInString(title), 3)
		for _, row := range t.rows {
			width = max(width, utf8.RuneCountInString(row[column]))
		}
		format, rule := "| %-*s ", strings.Repeat("-", width)
		if numbers {
			format, rule = "| %*s ", rule[1:]+":"
		}
		lines[0] += fmt.Sprintf(format, width, title)
		lines[1] += fmt.Sprintf(format, width, rule)
		for i, row := range t.rows {
			lines[2+i] += fmt.Sprintf(format, width, row[column])
		}
	}
	return strings.Join(lines, "|\n") + "|\n"
}

// number shows three significant digits, or all of the whole ones, and at most four decimals.
func number(v float64) string {
	if math.Abs(v) < 0.00005 {
		return "0"
	}
	decimals := min(max(2-int(math.Floor(math.Log10(math.Abs(v)))), 0), 4)
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if decimals > 0 {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// cell is a number, or a blank where it does not apply.
func cell(applies bool, v float64) string {
	if !applies {
		return ""
	}
	return number(v)
}
