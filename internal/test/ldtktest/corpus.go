// Package ldtktest gives tests LDtk projects: small ones built from text, and a corpus of real ones.
package ldtktest

import (
	"io/fs"
	"os"
	"path"
	"testing"
)

// Corpus returns the folder of real projects named by BALLAST_LDTK_CORPUS. Without one the test is skipped.
func Corpus(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("BALLAST_LDTK_CORPUS")
	if dir == "" {
		t.Skip("BALLAST_LDTK_CORPUS does not name a folder of LDtk projects")
	}
	return dir
}

// EachProject runs a subtest for every project of the corpus. name is relative to dir.
func EachProject(t *testing.T, test func(t *testing.T, dir, name string)) {
	t.Helper()
	dir := Corpus(t)
	found := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".ldtk" {
			found++
			t.Run(name, func(t *testing.T) { test(t, dir, name) })
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d projects in %s: %v", found, dir, err)
	}
}
