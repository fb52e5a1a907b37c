package plain_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/storage/plain"
)

type sample struct {
	Jump  bool
	count int
	_     uint32
	Aim   [2]struct {
		X float32
		y int8
	}
	Mask  uint16
	Speed float64
	Total uint
}

func newSample() sample {
	s := sample{Jump: true, count: -2, Mask: 0x0102, Speed: 0.1, Total: 7}
	s.Aim[1].X, s.Aim[1].y = 1.5, -3
	return s
}

func codecFor[T any](t testing.TB) *plain.Codec[T] {
	t.Helper()
	c, err := plain.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEncodingIsFixed(t *testing.T) {
	c, in := codecFor[sample](t), newSample()
	const want = "01" + "feffffffffffffff" + "0000000000" + "0000c03ffd" + "0201" + "9a9999999999b93f" + "0700000000000000"
	encoded := c.Append(nil, &in)
	if got := hex.EncodeToString(encoded); got != want || c.Size() != len(encoded) {
		t.Fatalf("got %s (size %d), want %s", got, c.Size(), want)
	}
	var out sample
	if err := c.Decode(encoded, &out); err != nil || out != in {
		t.Fatalf("decoded %+v, %v", out, err)
	}
}

func TestFieldsNameAndPrintEveryLeaf(t *testing.T) {
	c, in := codecFor[sample](t), newSample()
	var got []string
	for _, f := range c.Fields() {
		got = append(got, fmt.Sprintf("%s=%s", f.Path, f.Format(c.Append(nil, &in))))
	}
	const want = "Jump=true count=-2 Aim[0].X=0 Aim[0].y=0 Aim[1].X=1.5 Aim[1].y=-3 Mask=258 Speed=0.1 Total=7"
	if strings.Join(got, " ") != want {
		t.Fatalf("got %v", got)
	}
}

func TestAllNaNsAreWrittenAlike(t *testing.T) {
	type floats struct {
		A float32
		B float64
	}
	c := codecFor[floats](t)
	a := floats{math.Float32frombits(0xffc00001), math.Float64frombits(0xfff8000000000000)}
	b := floats{float32(math.NaN()), math.NaN()}
	if !bytes.Equal(c.Append(nil, &a), c.Append(nil, &b)) {
		t.Fatal("two NaNs differ")
	}
}

func refusal[T any]() error {
	_, err := plain.For[T]()
	return err
}

func TestOtherTypesAreRefusedByField(t *testing.T) {
	for want, err := range map[string]error{
		"field Name has type string":       refusal[struct{ Name string }](),
		"field In[0].next has type *int":   refusal[struct{ In [2]struct{ next *int } }](),
		"field M has type map[int]int":     refusal[struct{ M map[int]int }](),
		"field V has type error":           refusal[struct{ V error }](),
		"the value has type []uint8":       refusal[[]byte](),
		"the value has type uintptr":       refusal[uintptr](),
		"field [65536] is past the limit ": refusal[[1 << 20]byte](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBadBytesChangeNothing(t *testing.T) {
	type late struct {
		N    int
		Fire bool
	}
	c := codecFor[late](t)
	bad := map[string][]byte{"field Fire": {9, 0, 0, 0, 0, 0, 0, 0, 2}, "got 1 bytes, want 9": {9}}
	if strconv.IntSize == 32 {
		bad["field N"] = []byte{9, 0, 0, 0, 1, 0, 0, 0, 0}
	}
	for want, src := range bad {
		value := late{N: 1}
		if err := c.Decode(src, &value); err == nil || !strings.Contains(err.Error(), want) || value.N != 1 {
			t.Errorf("got %v and %+v, want %q", err, value, want)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	c := codecFor[sample](t)
	buffer := make([]byte, 0, c.Size())
	if n := testing.AllocsPerRun(10, func() {
		value := newSample()
		_ = c.Decode(c.Append(buffer, &value), &value)
	}); n != 0 {
		t.Fatalf("%v allocations", n)
	}
}

func FuzzDecode(f *testing.F) {
	c, seed := codecFor[sample](f), newSample()
	f.Add(c.Append(nil, &seed))
	f.Fuzz(func(t *testing.T, src []byte) {
		var value sample
		if c.Decode(src, &value) != nil {
			return
		}
		again := c.Append(nil, &value)
		for _, field := range c.Fields() {
			if field.Format(src) != field.Format(again) {
				t.Fatalf("%s was %s, is %s", field.Path, field.Format(src), field.Format(again))
			}
		}
	})
}
