package lint

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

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
	opened              []io.Closer
	configNamed         bool
	comparison          Comparison
	repo                *gitfs.Repo
	// now is the disk, or under --staged the index. base is set only in a comparison.
	now, base view
}

// target is a path that the user named.
type target struct {
	path, typed string
	isDir       bool
}

// Locate checks that the paths exist, and finds the Git root and the configuration that go
// with them. If configFile is set, it is used instead of the nearest.
func Locate(paths []string, configFile string) (*Workspace, error) {
	return Comparison{}.Locate(paths, configFile)
}

// Locate is like the function Locate, for a run that makes this comparison. A path need
// exist on one side only, and under Staged the configuration is the index's.
func (c Comparison) Locate(paths []string, configFile string) (*Workspace, error) {
	workingDir, err := absolute(".")
	if err != nil {
		return nil, err
	}
	w := &Workspace{WorkingDir: workingDir, comparison: c, configNamed: configFile != ""}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if err = w.findTargets(paths); err == nil {
		err = w.findConfig(configFile)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) findTargets(paths []string) error {
	notOnDisk := make([]error, len(paths))
	w.targets = make([]target, len(paths))
	for i, typed := range paths {
		if w.targets[i], notOnDisk[i] = newTarget(typed); notOnDisk[i] != nil && (!w.comparison.isSet() || w.targets[i].path == "") {
			return notOnDisk[i]
		}
	}
	if root, inGit := gitfs.Root(filepath.FromSlash(w.commonFolder())); inGit {
		w.GitRoot = filepath.ToSlash(root)
	}
	if !w.comparison.isSet() {
		return nil
	}
	if err := w.openRevisions(); err != nil {
		return err
	}
	for i, named := range w.targets {
		if notOnDisk[i] == nil {
			continue
		}
		info, err := w.now.stat(named.path)
		if err != nil {
			info, err = w.base.stat(named.path)
		}
		if err != nil {
			return notOnDisk[i]
		}
		w.targets[i].isDir = info.IsDir()
	}
	return nil
}

func (w *Workspace) findConfig(file string) (err error) {
	common := w.commonFolder()
	configDir := w.nearestWith(w.now, config.FileName, common)
	home := cmp.Or(configDir, w.GitRoot, w.nearestWith(w.now, BaselineFileName, common), w.lintedFolder(common))
	w.anchor = cmp.Or(w.GitRoot, home)
	if file == "" && configDir == "" {
		w.Config = config.Default(home)
		return nil
	}
	if file, err = absolute(cmp.Or(file, path.Join(configDir, config.FileName))); err == nil {
		w.Config, err = readConfig(w.now.orDisk(file), file)
	}
	return err
}

// lintedFolder is what stands for the Git root outside Git. Named files have none, and take the
// folder from which a whole check would be run, so that their fingerprints agree with it.
func (w *Workspace) lintedFolder(common string) string {
	project := w.nearestWith(w.now, "talend.project", common)
	switch {
	case project == "" || slices.ContainsFunc(w.targets, func(named target) bool { return named.isDir }):
		return common
	case estate.Within(project, w.WorkingDir):
		return w.WorkingDir
	}
	return project
}

// newTarget gives the path even of a target that is not on disk.
func newTarget(typed string) (target, error) {
	full, err := absolute(typed)
	if err != nil {
		return target{}, err
	}
	info, err := os.Stat(typed)
	if err != nil {
		return target{path: full, typed: typed}, fmt.Errorf("cannot open %s: %w", typed, safefile.Cause(err))
	}
	return target{path: full, typed: typed, isDir: info.IsDir()}, nil
}

func readConfig(from view, file string) (*config.Config, error) {
	source, err := from.read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration %s: %w", file, safefile.Cause(err))
	}
	return config.Parse(source, file)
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
func (w *Workspace) nearestWith(in view, file, dir string) string {
	for ; ; dir = parentOf(dir) {
		if in.has(path.Join(dir, file)) {
			return dir
		}
		if dir == w.GitRoot || parentOf(dir) == dir {
			return ""
		}
	}
}

// Root is the folder that machine formats give paths from.
func (w *Workspace) Root() string { return cmp.Or(w.GitRoot, w.WorkingDir) }
