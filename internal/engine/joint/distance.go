package joint

import (
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/rigid"
)

// distance is a rod between the anchors. With d from A's to B's:
//
//	|d| = Length
//
// A rod too short to have a direction keeps d = 0 instead.
func (b *builder) distance() {
	if b.Joint.Length < exact.MinSize {
		b.pin()
		return
	}
	b.hold(firstKey, rigid.Distance, b.Joint.Length)
}
