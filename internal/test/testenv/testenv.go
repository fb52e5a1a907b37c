// Package testenv finds the programs that some tests need.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Tool returns the path of a program. If it is missing the test is skipped,
// unless BALLAST_REQUIRE_TOOLS is set, as it is in CI: then the test fails.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
	case os.Getenv("BALLAST_REQUIRE_TOOLS") != "":
		t.Fatalf("%s is required: %v", name, err)
	default:
		t.Skipf("%s is not installed", name)
	}
	return path
}
