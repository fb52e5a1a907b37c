// Package fused has the mistakes that the searches must find.
package fused

import (
	"math"

	"github.com/ballast/ballast/geom"
)

func Guarded(a, b, c float64) float64 { return float64(a*b) + math.Sqrt(c) }

func Plain(a, b, c float64) float64 { return a*b + c }

func ThroughACall(a, b float64, v geom.Vec2) geom.Vec2 { return geom.V(a*b, 0).Sub(v) }

func Single(a, b, c float32) float32 { return c - a*b }

func Unportable(a float64) float64 { return math.Pow(a, 1.5) }
