// Package permute reorders slices in place.
package permute

// Apply moves each values[i] to values[to[i]]. It marks its way in to, and leaves that as it was.
func Apply[T any, Index ~int32](values []T, to []Index) {
	for start, next := range to {
		if next < 0 || int(next) == start {
			continue
		}
		carried := values[start]
		for at := Index(start); to[at] >= 0; {
			next, to[at] = to[at], ^to[at]
			at = next
			carried, values[at] = values[at], carried
		}
	}
	for i, next := range to {
		to[i] = max(next, ^next)
	}
}
