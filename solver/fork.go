package solver

import "tlint/flow"

// orderCount is in how many orders the branches of a fork are tried: three in every order, and
// more with each pair both ways. An even order goes forward and an odd one backward, and each
// pair of them starts one branch further on.
const orderCount = 6

// pickBranch appends the moves from a fork, or from the end of one of its branches.
func pickBranch(position flow.ForkPosition, at move, moves []move) []move {
	if at.step.Kind == flow.NextBranch {
		return append(moves, move{stepAfterBranch(position, at.state.order%orderCount), at.state})
	}
	orders := uint8(2)
	if len(position.Starts) == 3 {
		orders = orderCount
	}
	for order := range orders {
		chosen := at.state
		chosen.order = at.state.order*orderCount + order
		moves = append(moves, move{position.Starts[firstBranch(position, order)], chosen})
	}
	return moves
}

func firstBranch(position flow.ForkPosition, order uint8) int {
	if order%2 == 1 {
		return len(position.Starts) - 1 - int(order/2)
	}
	return int(order / 2)
}

func stepAfterBranch(position flow.ForkPosition, order uint8) *flow.Step {
	count := len(position.Starts)
	following := (position.Branch + 1) % count
	if order%2 == 1 {
		following = (position.Branch + count - 1) % count
	}
	if following == firstBranch(position, order) {
		return position.Leave
	}
	return position.Starts[following]
}
