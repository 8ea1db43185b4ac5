package flow

import "tlint/talend"

// ParentOutcome is what a parent makes of a child that exits non-zero.
type ParentOutcome struct {
	*Call
	// Failure is set when the tRunJob throws, as it does with Die on child error on.
	Failure *Failure
	// Tested is set when it does not throw, but the parent reads the child's return code.
	Tested bool
	// Killed is set when the child exits the JVM that it shares with the parent.
	Killed bool
	// Exit is how the parent ends, given what became of the failure on its way up.
	Exit Exit
}

// jobEnd is the way in which a job ends after a failure.
type jobEnd struct {
	job      *Job
	exit     Exit
	exitsJVM bool
}

// ParentOutcomes follows a failure of the job up through its callers, nearest first. Each call is
// listed once for each way in which the failure can arrive at it.
func (j *Job) ParentOutcomes(exitsJVM bool) (outcomes []ParentOutcome) {
	followUpward([]jobEnd{{j, NonZero, exitsJVM}}, func(outcome ParentOutcome) bool {
		outcomes = append(outcomes, outcome)
		return true
	})
	return outcomes
}

// followUpward gives visit what each caller makes of these ends, and goes on from those that it accepts.
func followUpward(queue []jobEnd, visit func(ParentOutcome) (goesOn bool)) {
	seen := map[jobEnd]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		child := queue[0]
		if seen[child] {
			continue
		}
		seen[child] = true
		for call := range child.job.Callers() {
			if outcome := call.outcomeAfter(child); visit(outcome) {
				queue = append(queue, outcome.end())
			}
		}
	}
}

func (p ParentOutcome) end() jobEnd {
	return jobEnd{p.Node.Job, p.Exit, p.Killed || p.Failure != nil && p.Failure.EndsJVM()}
}

func (c *Call) outcomeAfter(child jobEnd) ParentOutcome {
	outcome := ParentOutcome{Call: c, Exit: Depends}
	switch die := c.Node.DieOnError(); {
	case child.exit == Zero:
		outcome.Exit = Zero
	case child.exitsJVM && c.InProcess():
		outcome.Killed = true
		outcome.Exit = NonZero
	case die == talend.On:
		outcome.Failure = new(c.Node.Failure())
		outcome.Exit = outcome.Failure.Exit()
	case die == talend.Off && c.Node.Tested(ChildResults...):
		outcome.Tested = true
	case die == talend.Off:
		outcome.Exit = Zero
	}
	if child.exit == Depends && outcome.Exit == NonZero {
		outcome.Exit = Depends
	}
	return outcome
}
