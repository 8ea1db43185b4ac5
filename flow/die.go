package flow

import (
	"slices"
	"strconv"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// DefaultDieCode is the code of a tDie whose author chose none.
const DefaultDieCode = 4

// DieCode returns a tDie's exit code, if it is a plain number.
func (n *Node) DieCode() (exitCode int, known bool) {
	param := n.Params.Find("CODE")
	if param == nil {
		return DefaultDieCode, true
	}
	exitCode, err := strconv.Atoi(strings.TrimSpace(param.Value))
	return exitCode, err == nil
}

// DieCodeIsZero reports whether a tDie's code reads as success. Unix keeps only its low byte.
func (n *Node) DieCodeIsZero() bool {
	exitCode, known := n.DieCode()
	return known && exitCode%256 == 0
}

// ExitsJVM reports whether the component ends the whole process: a tDie so set, or System.exit.
func (n *Node) ExitsJVM() bool {
	if n.Role == talend.RoleDie {
		return n.Params.Ticked("EXIT_JVM")
	}
	return slices.ContainsFunc(n.Scripts, func(script Script) bool {
		return slices.ContainsFunc(script.Endings, func(ending code.Ending) bool { return ending.Kind != code.Throw })
	})
}

// CodeErased reports whether a tDie's code gives way to 1. Talend erases it before each root,
// before tPostjob, and before an error link fires.
func (n *Node) CodeErased() talend.Flag {
	job, inPostjob := n.Job, n.Subjob.Under(talend.RolePostjob)
	switch {
	case n.ExitsJVM():
		return talend.Off
	case len(n.ErrorLinks()) > 0, len(job.Postjobs) > 0 && !inPostjob, n.Subjob.Under(talend.RolePrejob) && len(job.Roots) > 0:
		return talend.On
	case !inPostjob && len(job.Roots) > 1, job.Item.Kind == talend.Joblet:
		return talend.Unknown // the order of roots is not defined
	}
	return talend.Off
}

// DieExit returns how the job ends once this tDie has run.
func (n *Node) DieExit() Exit {
	_, known := n.DieCode()
	switch erased := n.CodeErased(); {
	case known && !n.DieCodeIsZero(), erased == talend.On, n.Subjob.conditions&onChildFailure != 0 && !known:
		return NonZero
	case known && erased == talend.Off:
		return Zero
	}
	return Depends
}
