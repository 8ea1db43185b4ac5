package flow

import "tlint/talend"

// Relay is what a parent makes of a child that exits non-zero.
type Relay struct {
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

// Relays follows a failure of the job up through its callers, nearest first. Each call is
// listed once for each way in which the failure can arrive at it.
func (j *Job) Relays(exitsJVM bool) (relays []Relay) {
	type arrival struct {
		job      *Job
		exit     Exit
		exitsJVM bool
	}
	pending := []arrival{{j, NonZero, exitsJVM}}
	seen := map[arrival]bool{pending[0]: true}
	for ; len(pending) > 0; pending = pending[1:] {
		from := pending[0]
		for call := range from.job.Callers() {
			relay := Relay{Call: call, Exit: from.exit}
			if from.exit != Zero {
				relay = call.relay(from.exitsJVM)
			}
			if from.exit == Depends && relay.Exit == NonZero {
				relay.Exit = Depends
			}
			relays = append(relays, relay)
			next := arrival{call.Node.Job, relay.Exit, relay.endsJVM()}
			if !seen[next] {
				seen[next], pending = true, append(pending, next)
			}
		}
	}
	return relays
}

func (r Relay) endsJVM() bool { return r.Killed || r.Failure != nil && r.Node.FailureEndsJVM() }

func (c *Call) relay(childExitsJVM bool) Relay {
	relay := Relay{Call: c, Exit: Depends}
	switch die := c.Node.DieOnError(); {
	case childExitsJVM && c.InProcess():
		relay.Killed, relay.Exit = true, NonZero
	case die == talend.On:
		relay.Failure = new(c.Node.Failure())
		relay.Exit = relay.Failure.Exit
	case die == talend.Off:
		if relay.Tested = c.Node.Tested(ChildResults...); !relay.Tested {
			relay.Exit = Zero
		}
	}
	return relay
}
