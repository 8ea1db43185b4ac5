package rules

// UnusedSuppression is the rule unused-suppression.
var UnusedSuppression = register(&Rule{
	ID:      "unused-suppression",
	Group:   Waiver,
	Level:   Warning,
	Summary: "A waiver has expired, or matches nothing",
	Why:     "A waiver that has outlived its finding will silently hide the next real one.",
	Fix:     "Delete the waiver. If it has expired and still holds, move its date.",
	Quiet:   "Its rule did not run, or something that the rule needs was unknown.",
})
