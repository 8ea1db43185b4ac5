package gitfs

import (
	"errors"
	"fmt"
	"strings"
)

const shallowCure = "this is a shallow clone: check out with fetch-depth: 0 (GitHub), GIT_DEPTH: 0 (GitLab) " +
	"or fetchDepth: 0 (Azure), or run git fetch --unshallow"

// Commit returns the id of the commit that ref names.
func (r *Repo) Commit(ref string) (string, error) {
	if err := checkRef(ref); err != nil {
		return "", err
	}
	commit, err := r.git("rev-parse", "--verify", "--quiet", ref+"^{commit}")
	switch {
	case !foundNothing(err):
		return commit, err
	case ref == "HEAD":
		return "", errors.New("the current branch has no commit yet: commit first, or use --staged")
	case r.isShallow():
		return "", fmt.Errorf("unknown revision %q; %s", ref, shallowCure)
	default:
		return "", fmt.Errorf("unknown revision %q: check its spelling (a remote branch is origin/NAME), or run git fetch", ref)
	}
}

// MergeBase returns the latest commit that both ref and HEAD descend from.
func (r *Repo) MergeBase(ref string) (commit string, err error) {
	if err := checkRef(ref); err != nil {
		return "", err
	}
	commit, err = r.git("merge-base", ref, "HEAD")
	if err == nil {
		return commit, nil
	}
	for _, side := range []string{ref, "HEAD"} {
		if _, err := r.Commit(side); err != nil {
			return "", err
		}
	}
	switch {
	case !foundNothing(err):
		return "", err
	case r.isShallow():
		return "", fmt.Errorf("no merge base of %q and HEAD; %s", ref, shallowCure)
	default:
		return "", fmt.Errorf("%q and HEAD have no common history: name the branch that this one started from", ref)
	}
}

// checkRef refuses what git would take for an option or an exclusion.
func checkRef(ref string) error {
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") {
		return fmt.Errorf("%q is not a revision: name a branch, tag or commit", ref)
	}
	return nil
}

func (r *Repo) isShallow() bool {
	answer, _ := r.git("rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// partialCloneCure is the advice to append when an object is missing; empty in a full clone.
func (r *Repo) partialCloneCure() string {
	if _, err := r.git("config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`); err != nil {
		return ""
	}
	return "; this is a partial clone and tlint never fetches: clone without --filter"
}
