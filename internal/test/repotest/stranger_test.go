package repotest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
)

const (
	enabled = "BALLAST_STRANGER"
	version = "v0.0.1"
)

// publish commits the working tree to a scratch repository, and returns the
// environment of a stranger for whom that is Ballast's home. The stranger has
// an empty module cache and no network: other modules come from this machine's cache.
func publish(t *testing.T, root string) []string {
	t.Helper()
	repository := filepath.ToSlash(t.TempDir())
	isolated := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	repotest.Run(t, repository, isolated, "git", "init", "--bare")
	git := []string{"--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}
	for _, command := range [][]string{{"add", "."}, {"commit", "--message", "Release"}, {"tag", version}} {
		repotest.Run(t, root, isolated, "git", slices.Concat(git, command)...)
	}
	repotest.Run(t, root, nil, "go", "mod", "download")
	cache, _ := repotest.Run(t, root, nil, "go", "env", "GOMODCACHE")
	return append(isolated,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+repotest.Module,
		"GOPROXY=file://"+filepath.ToSlash(strings.TrimSpace(cache))+"/cache/download", "GONOPROXY="+repotest.Module, "GOSUMDB=off",
		"GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw", "GOWORK=off",
	)
}

// unoptimised shortens a build that nothing else shares.
const unoptimised = "-gcflags=github.com/...=-N -l -dwarf=false"

func TestAStrangerCanUseIt(t *testing.T) {
	repotest.OnlyWith(t, enabled)
	root := repotest.Root(t)
	stranger := publish(t, root)

	t.Run("README", func(t *testing.T) {
		blocks := goBlocks(files(t, root, ".md")["README.md"])
		first := slices.IndexFunc(blocks, regexp.MustCompile(`(?m)^package main$`).MatchString)
		if first < 0 {
			t.Fatal("README.md has no whole program")
		}
		game := t.TempDir()
		if err := os.WriteFile(filepath.Join(game, "main.go"), []byte(blocks[first]), 0o600); err != nil {
			t.Fatal(err)
		}
		repotest.Run(t, game, stranger, "go", "mod", "init", "game")
		repotest.Run(t, game, stranger, "go", "get", repotest.Module+"@latest")
		output, _ := repotest.Run(t, game, stranger, "go", "run", unoptimised, "-mod=mod", ".")
		if t.Log(output); output == "" {
			t.Error("the program printed nothing")
		}
	})

	t.Run("demo", func(t *testing.T) {
		bin, empty := t.TempDir(), t.TempDir()
		repotest.Run(t, empty, append(slices.Clip(stranger), "GOBIN="+bin), "go", "install", unoptimised, repotest.Module+"/demo@latest")
		output, _ := repotest.Run(t, empty, []string{"DISPLAY="}, filepath.Join(bin, "demo"), "-headless", "-ticks", "60")
		if !regexp.MustCompile(`(^|\n)tick 60 checksum [0-9a-f]{16}\n$`).MatchString(output) {
			t.Errorf("the last line is not the checksum of tick 60:\n%s", output)
		}
	})
}

func TestEverythingCrossCompiles(t *testing.T) {
	repotest.OnlyWith(t, enabled)
	for system, arch := range map[string]string{"windows": "amd64", "darwin": "arm64", "js": "wasm"} {
		t.Run(system, func(t *testing.T) {
			build := []string{"build", "./..."}
			if system == "windows" { // other tests have compiled most of the rest
				build = slices.Insert(build, 1, "-gcflags=all=-N -l -dwarf=false")
			}
			repotest.Run(t, repotest.Root(t), []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}, "go", build...)
		})
	}
}
