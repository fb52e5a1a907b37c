package netplay

import (
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/plugin"
)

// The handshake compares settings by these hashes.

func fingerprint(text string) uint64 {
	h := hash.Seed
	for _, b := range []byte(text) {
		h = h.Uint(uint64(b))
	}
	return uint64(h)
}

func inputFingerprint(fields []plain.Field) uint64 {
	h := hash.Seed
	for _, f := range fields {
		h = h.Uint(fingerprint(f.Path + " " + f.Kind.String()))
	}
	return uint64(h)
}

// physicsFingerprint covers the settings that can change a result.
func physicsFingerprint(c plugin.Config) uint64 {
	return uint64(hash.Seed.Vec(c.Gravity).Uint(uint64(c.TickRate)).Bool(c.NoSleep).Bool(c.Filter != nil).
		Vec(c.Bounds.Min).Vec(c.Bounds.Max).Bool(c.RemoveOutOfBounds))
}
