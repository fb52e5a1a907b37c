// Package branchless is for loops whose tests the processor could not predict.
// Such a loop writes every item to the end of its results, and keeps it by adding Count to their number.
package branchless

// Count returns 1 for true and 0 for false. Go compiles this form, and not an increment under an if, with no branch.
func Count(test bool) int {
	if test {
		return 1
	}
	return 0
}

// Pick returns yes if test holds, and otherwise no.
func Pick[T ~uint8 | ~uint16 | ~uint32 | ~int32](test bool, yes, no T) T {
	return no + (yes-no)*T(Count(test))
}
