package worker

import (
	"os"
	"os/exec"
	"path/filepath"
)

// NewLauncherAt returns a launcher of the native workers of a commit, which it builds from git.
func NewLauncherAt(commit string) (*Launcher, error) {
	dir, err := os.MkdirTemp("", "ballast-bench")
	if err != nil {
		return nil, err
	}
	l := &Launcher{program: filepath.Join(dir, "worker.exe"), tempDir: dir}
	archive := filepath.Join(dir, "commit.tar")
	for _, cmd := range []*exec.Cmd{
		exec.Command("git", "-C", "..", "archive", "-o", archive, "--end-of-options", commit),
		exec.Command("tar", "-x", "-f", archive, "-C", dir),
		exec.Command("go", "-C", filepath.Join(dir, "bench"), "build", "-o", l.program, "."),
	} {
		if _, err := output(cmd); err != nil {
			l.Close()
			return nil, err
		}
	}
	return l, nil
}
