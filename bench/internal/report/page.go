package report

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// Fill returns a page with each section between its markers, which are the
// lines <!-- begin NAME --> and <!-- end NAME -->.
func Fill(page string, sections []Section) (string, error) {
	for _, s := range sections {
		begin, end := "<!-- begin "+s.Name+" -->", "<!-- end "+s.Name+" -->"
		before, rest, _ := strings.Cut(page, begin)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return "", fmt.Errorf("the page lacks %s followed by %s", begin, end)
		}
		page = before + begin + "\n\n" + s.Text + "\n" + end + after
	}
	return page, nil
}

// Machine says when and on what the run was made.
func Machine() Section {
	text := fmt.Sprintf("Mean times, measured on %s with %d cores of %s, %s/%s, %s",
		time.Now().UTC().Format(time.DateOnly), runtime.NumCPU(), processor(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	if version, err := exec.Command("node", "--version").Output(); err == nil {
		text += " and Node " + strings.TrimSpace(string(version))
	}
	return Section{"machine", text + ".\n"}
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "an unnamed processor"
}
