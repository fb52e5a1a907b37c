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
	b.bound(firstKey, rigid.Distance, -rigid.Unbounded, b.Joint.Length)
}
