package prefetch_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/internal/base/prefetch"
)

func TestBadAddressesDoNoHarm(t *testing.T) {
	items := []int64{1, 2, 3}
	pointers := []*int64{&items[0], nil, &items[2]}
	indexes := []int32{math.MinInt32, -1, 2, math.MaxInt32}
	for n := range 4 {
		prefetch.Range(items[:n])
		prefetch.Pointees(pointers[:n])
		prefetch.Indexed(items[:n], indexes)
	}
	prefetch.Range[int64](nil)
	prefetch.Pointees[int64](nil)
	prefetch.Indexed[int64, int32](nil, nil)
	if !slices.Equal(items, []int64{1, 2, 3}) {
		t.Errorf("the items became %v", items)
	}
}

func TestWindowStopsAtTheEnd(t *testing.T) {
	for from, want := range [][]int{{1, 2}, {2, 3}, {3}, {}, {}} {
		if got := prefetch.Window([]int{1, 2, 3}, from, 2); !slices.Equal(got, want) {
			t.Errorf("from %d: got %v, want %v", from, got, want)
		}
	}
}
