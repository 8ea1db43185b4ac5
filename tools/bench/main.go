// Command bench times every way into tlint, and etree merely reading the same jobs.
//
//	go run ./tools/bench                 on estates that it generates
//	go run ./tools/bench ESTATE...       on your own, which it copies and never changes
//	go run ./tools/bench --growth ESTATE on inputs of one and of ten times the size
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run() error {
	runs := pflag.Int("runs", 9, "how often to run each command; the median is shown")
	growth := pflag.Bool("growth", false, "compare inputs of one and of ten times the size")
	task := pflag.String("task", "", "run one step in a process of its own")
	_ = pflag.CommandLine.MarkHidden("task") // the flag is declared just above
	pflag.Parse()
	if *task != "" {
		return runTask(*task, pflag.Args())
	}
	scratch, err := os.MkdirTemp("", "tlint-bench")
	if err != nil {
		return err
	}
	defer discard(scratch)
	b := &bench{scratch: scratch, tlint: filepath.Join(scratch, "tlint.exe"), runs: max(*runs, 1)}
	if err := b.writeRecipes(); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", b.tlint, "tlint/cmd/tlint")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building tlint (run this from its checkout): %w\n%s", err, output)
	}
	if *growth {
		return b.growth(pflag.Args())
	}
	return b.interfaces(pflag.Args())
}

func discard(path string) {
	if err := os.RemoveAll(path); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
}
