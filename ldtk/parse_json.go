package ldtk

// The parse_*.go files turn JSON into the model. ldtkgo reads the tilesets and the layers, in
// parse_ldtkgo.go. The others read what it leaves out, bring old versions up to date, and refuse what
// would make it panic.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"strconv"

	"github.com/tidwall/gjson"
)

// decode is json.Unmarshal with errors that speak of the file, not of Go's types. After a value of the
// wrong type it still fills in the rest, so that the caller can name what is broken.
func decode[T any](data []byte, into *T) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	return explainJSON(data, json.Unmarshal(data, into))
}

func explainJSON(data []byte, err error) error {
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		if syntax.Error() == "unexpected end of JSON input" {
			return fmt.Errorf("the file is cut short after %d bytes", len(data))
		}
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return fmt.Errorf("not valid JSON at line %d: %w", line, err)
	case errors.As(err, &mismatch):
		if mismatch.Field == "" {
			return fmt.Errorf("not LDtk data: a JSON %s in place of an object", mismatch.Value)
		}
		return fmt.Errorf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	}
	return err
}

// parseColor reads "#rrggbb".
func parseColor(text string) (color.RGBA, bool) {
	if len(text) != len("#rrggbb") || text[0] != '#' {
		return color.RGBA{}, false
	}
	rgb, err := strconv.ParseUint(text[1:], 16, 24)
	if err != nil {
		return color.RGBA{}, false
	}
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}, true
}

// firstColor returns the first of the texts that is a colour, or transparent.
func firstColor(texts ...string) color.RGBA {
	for _, text := range texts {
		if c, ok := parseColor(text); ok {
			return c
		}
	}
	return color.RGBA{}
}

// fractionOrOne reads an opacity, which old files leave out.
func fractionOrOne(value *float64) float64 {
	if value == nil {
		return 1
	}
	return min(max(*value, 0), 1)
}

type fieldJSON struct {
	Name  string          `json:"__identifier"`
	Type  string          `json:"__type"`
	Value json.RawMessage `json:"__value"`
}

func parseFields(list []fieldJSON, space fieldSpace) Fields {
	var fields Fields
	for _, f := range list {
		fields = append(fields, Field{Name: f.Name, Type: f.Type, value: gjson.ParseBytes(f.Value), space: space})
	}
	return fields
}
