package step

import (
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
)

// In a heap the pairs with the flag SoftPair lie among the others in no order that a processor could predict.
// Most loops want only one kind, and the sweep runs in every round. So the two kinds are listed once.

// ListSoftPairs fills in SoftPairs, once the narrowphase has flagged them.
func (s *Step) ListSoftPairs() {
	soft, firm := buffer.Resize(s.SoftPairs, len(s.Soft)), buffer.Resize(s.firm, len(s.Soft))
	count := 0
	for i := range s.Soft {
		soft[count], firm[i-count] = int32(i), int32(i)
		count += branchless.Count(s.Pairs[i].Flags&SoftPair != 0)
	}
	s.SoftPairs, s.firm = soft[:count], firm[:len(s.Soft)-count]
}

// FirmPairs returns how many pairs are not in SoftPairs.
func (s *Step) FirmPairs() int { return len(s.Pairs) - len(s.SoftPairs) }

// FirmPair returns the index in Pairs of the nth of those. They keep their order.
func (s *Step) FirmPair(n int) int32 {
	if n < len(s.firm) {
		return s.firm[n]
	}
	return int32(n + len(s.SoftPairs)) // it was made later, or nothing is soft
}
