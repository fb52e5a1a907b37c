module github.com/ballast/ballast/bench

go 1.25.0

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/jakecoffman/cp/v2 v2.4.0
	github.com/ballast/ballast v0.0.0
	github.com/solarlune/resolv v0.8.1
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/pmezard/go-difflib v1.0.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)

replace github.com/ballast/ballast => ..
