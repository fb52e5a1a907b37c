package ldtk

import (
	"slices"
	"strings"
	"unicode"
)

// name is an identifier as lower-case words: "OneWay_platform2" is one, way, platform.
type name []string

func splitName(text string) name {
	var spaced strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		afterLower := i > 0 && unicode.IsLower(runes[i-1])
		beforeLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if unicode.IsUpper(r) && (afterLower || beforeLower) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// has reports whether a run of whole words spells one of the space-separated terms, or its plural. So
// "ONE_WAY" has "oneway", but "wallpaper" does not have "wall". Long terms are too distinctive to turn up by
// chance, so they count inside a word too, as in "ONEWAYPLATFORM".
func (n name) has(terms string) bool {
	const distinctive = len("oneway")
	whole := strings.Join(n, "")
	for term := range strings.FieldsSeq(terms) {
		if term = lettersOf(term); term == "" {
			continue
		}
		if len(term) >= distinctive && strings.Contains(whole, term) {
			return true
		}
		for start := range n {
			run := ""
			for _, word := range n[start:] {
				if run += word; run == term || run == term+"s" {
					return true
				}
				if len(run) > len(term) {
					break
				}
			}
		}
	}
	return false
}

// is reports whether the whole name spells one of the space-separated terms.
func (n name) is(terms string) bool {
	return slices.Contains(strings.Fields(terms), strings.Join(n, ""))
}

func lettersOf(text string) string { return strings.Join(splitName(text), "") }
