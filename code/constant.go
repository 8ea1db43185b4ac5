package code

import "strconv"

// always reports whether the condition has the wanted value whatever its variables hold.
func (ts tokens) always(want bool, depth int) bool {
	ts = ts.unwrapped()
	if _, _, ternary := ts.cut("?"); ternary || depth > maxDepth {
		return false
	}
	for _, operator := range [...]string{"||", "&&"} {
		if left, right, found := ts.cut(operator); found {
			if oneDecides := want == (operator == "||"); oneDecides {
				return left.always(want, depth+1) || right.always(want, depth+1)
			}
			return left.always(want, depth+1) && right.always(want, depth+1)
		}
	}
	for _, operator := range [...]string{"==", "!="} {
		if left, right, found := ts.cut(operator); found {
			a, knownA := left.integer()
			b, knownB := right.integer()
			return knownA && knownB && (a == b) == (want == (operator == "=="))
		}
	}
	if ts.is(0, "!") && ts.after(1) == len(ts) {
		return ts[1:].always(!want, depth+1)
	}
	return len(ts) == 1 && ts[0].text == strconv.FormatBool(want)
}

// integer is the value of an integer literal, perhaps negative or in parentheses.
func (ts tokens) integer() (int64, bool) {
	ts = ts.unwrapped()
	sign := int64(1)
	if ts.is(0, "-") {
		sign, ts = -1, ts[1:]
	}
	if len(ts) != 1 || ts[0].kind != number {
		return 0, false
	}
	n, err := strconv.ParseInt(ts[0].text, 0, 64)
	return sign * n, err == nil
}
