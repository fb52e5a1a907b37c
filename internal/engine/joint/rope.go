package joint

import (
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// rope only pulls. With d from A's anchor to B's:
//
//	|d| ≤ Length
func (b *builder) rope() {
	if b.Joint.Length < exact.MinSize {
		b.pin()
		return
	}
	b.add(firstKey, rigid.Constraint{Coordinate: rigid.Distance, Low: -rigid.Unbounded, High: b.Joint.Length})
}
