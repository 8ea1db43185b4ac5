package lint

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"tlint/config"
	"tlint/estate"
	"tlint/gitfs"
	"tlint/internal/safefile"
)

// BaselineFileName is the baseline that a run uses without being told to.
const BaselineFileName = ".tlint-baseline.json"

// Workspace is where a run takes place. All its paths are absolute, with slashes.
type Workspace struct {
	Config     *config.Config
	WorkingDir string
	GitRoot    string // empty outside Git
	// anchor is the folder from which fingerprints name a project.
	anchor              string
	targets, references []target
	opened              []*os.File
}

// target is a path that the user named.
type target struct {
	path, typed string
	isDir       bool
	size        int64
}

// Locate checks that the paths exist, and finds the Git root and the configuration that go
// with them. If configFile is set, it is used instead of the nearest.
func Locate(paths []string, configFile string) (*Workspace, error) {
	workingDir, err := absolute(".")
	if err != nil {
		return nil, err
	}
	w := &Workspace{WorkingDir: workingDir}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, typed := range paths {
		named, err := newTarget(typed)
		if err != nil {
			return nil, err
		}
		w.targets = append(w.targets, named)
	}
	common := w.commonFolder()
	if root, inGit := gitfs.Root(filepath.FromSlash(common)); inGit {
		w.GitRoot = filepath.ToSlash(root)
	}
	configDir := w.nearestWith(config.FileName, common)
	home := cmp.Or(configDir, w.GitRoot, w.nearestWith(BaselineFileName, common), common)
	w.anchor = cmp.Or(w.GitRoot, home)
	if configFile == "" && configDir != "" {
		configFile = path.Join(configDir, config.FileName)
	}
	if configFile == "" {
		w.Config = config.Default(home)
		return w, nil
	}
	w.Config, err = readConfig(configFile)
	return w, err
}

func absolute(name string) (string, error) {
	full, err := filepath.Abs(name)
	return filepath.ToSlash(full), err
}

func newTarget(typed string) (target, error) {
	info, err := os.Stat(typed)
	if err != nil {
		return target{}, fmt.Errorf("cannot open %s: %w", typed, safefile.Cause(err))
	}
	full, err := absolute(typed)
	return target{path: full, typed: typed, isDir: info.IsDir(), size: info.Size()}, err
}

func readConfig(file string) (*config.Config, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration %s: %w", file, safefile.Cause(err))
	}
	full, err := absolute(file)
	if err != nil {
		return nil, err
	}
	return config.Parse(source, full)
}

func parentOf(dir string) string { return filepath.ToSlash(filepath.Dir(filepath.FromSlash(dir))) }

// commonFolder is the deepest folder that holds every target.
func (w *Workspace) commonFolder() string {
	common := w.targets[0].path
	if !w.targets[0].isDir {
		common = parentOf(common)
	}
	for _, named := range w.targets {
		for !estate.Within(named.path, common) && parentOf(common) != common {
			common = parentOf(common)
		}
	}
	return common
}

// nearestWith returns the nearest folder at or above dir that holds this file, stopping at the Git root.
func (w *Workspace) nearestWith(file, dir string) string {
	for ; ; dir = parentOf(dir) {
		if _, err := os.Lstat(path.Join(dir, file)); err == nil {
			return dir
		}
		if dir == w.GitRoot || parentOf(dir) == dir {
			return ""
		}
	}
}

// relativeTo gives a path from a folder, or unchanged where there is no way from one to the other.
func relativeTo(folder, name string) string {
	relative, err := filepath.Rel(filepath.FromSlash(folder), filepath.FromSlash(name))
	if err != nil {
		return name
	}
	return filepath.ToSlash(relative)
}

// Root is the folder that machine formats give paths from.
func (w *Workspace) Root() string { return cmp.Or(w.GitRoot, w.WorkingDir) }
