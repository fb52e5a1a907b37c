package undo

import (
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
)

// Set is a set of small numbers that costs as much as it holds.
type Set struct {
	List []int32
	has  []bool
}

// Add puts i in the set.
func (s *Set) Add(i int32) {
	for len(s.has) <= int(i) {
		s.has = append(s.has, false)
	}
	if !s.has[i] {
		s.has[i], s.List = true, append(s.List, i)
	}
}

// AddAll is Add for many numbers, with no call for each.
func (s *Set) AddAll(numbers []int32) {
	if len(numbers) == 0 {
		return
	}
	for most := int(slices.Max(numbers)); len(s.has) <= most; {
		s.has = append(s.has, false)
	}
	count, has := len(s.List), s.has
	list := slices.Grow(s.List, len(numbers))[:count+len(numbers)]
	for _, i := range numbers {
		list[count] = i
		count += branchless.Count(!has[i])
		has[i] = true
	}
	s.List = list[:count]
}

// Has reports whether i is in the set.
func (s *Set) Has(i int32) bool { return int(i) < len(s.has) && s.has[i] }

// Clear empties the set.
func (s *Set) Clear() {
	for _, i := range s.List {
		s.has[i] = false
	}
	s.List = s.List[:0]
}

// Pop takes out the number that was added last.
func (s *Set) Pop() int32 {
	i := s.List[len(s.List)-1]
	s.has[i], s.List = false, s.List[:len(s.List)-1]
	return i
}
