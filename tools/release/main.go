// Release builds tlint's static archives and their checksums. Run it from the checkout's root:
//
//	go run ./tools/release [--targets linux/amd64,...] [--output DIR] VERSION
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/spf13/pflag"
)

var allTargets = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := pflag.NewFlagSet("release", pflag.ContinueOnError)
	targets := flags.StringSlice("targets", allTargets, "the systems to build for")
	output := flags.String("output", "dist", "the folder to write to")
	if err := flags.Parse(args); err != nil {
		return err
	}
	version := strings.TrimPrefix(flags.Arg(0), "v")
	if flags.NArg() != 1 || !semanticVersion.MatchString(version) {
		return errors.New("give one version, such as 1.2.0 or v1.2.0-rc.1")
	}
	for _, target := range *targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("unknown target %q: choose from %s", target, strings.Join(allTargets, ", "))
		}
	}
	if err := os.MkdirAll(*output, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, target := range *targets {
		name, archive, err := buildArchive(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		path := filepath.Join(*output, name)
		if err := os.WriteFile(path, archive, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintln(stdout, path)
	}
	return os.WriteFile(filepath.Join(*output, "checksums.txt"), checksums, 0o644)
}

func buildArchive(version, target string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	program, extension, pack := "tlint", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "tlint.exe", ".zip", packZip
	}
	binary, err := compile(version, system, processor)
	if err != nil {
		return "", nil, err
	}
	members, err := documents()
	if err != nil {
		return "", nil, err
	}
	members[program] = member(binary, 0o755)
	archive, err = pack(members)
	return fmt.Sprintf("tlint_%s_%s_%s%s", version, system, processor, extension), archive, err
}

func compile(version, system, processor string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "tlint-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary := filepath.Join(scratch, "tlint")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", binary,
		"-ldflags", "-s -w -X tlint/internal/version.release="+version, "./cmd/tlint")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	return os.ReadFile(binary)
}

// documents returns those of the files shipped beside the program that the checkout has.
func documents() (fstest.MapFS, error) {
	members := fstest.MapFS{}
	for _, name := range []string{"LICENSE", "README.md"} {
		content, err := os.ReadFile(name)
		if err == nil {
			members[name] = member(content, 0o644)
		} else if !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
	}
	return members, nil
}
