package rules_test

import (
	"testing"

	"tlint/rules"
)

func TestRankPutsCostBeforeLevel(t *testing.T) {
	for _, test := range []struct {
		ofRule, own rules.Cost
		level       rules.Level
		want        int
	}{
		{rules.CostsRow, rules.CostsTable, rules.Error, 100},
		{rules.CostsTable, 0, rules.Note, 90},
		{rules.CostsBatch, 0, rules.Error, 85},
		{rules.CostsFile, 0, rules.Warning, 65},
		{rules.CostsRun, 0, rules.Error, 55},
		{rules.CostsTable, rules.CostsRow, rules.Error, 40},
		{0, 0, rules.Error, 25},
		{0, 0, rules.Note, 15},
	} {
		finding := rules.Finding{Rule: &rules.Rule{Cost: test.ofRule}, Cost: test.own, Level: test.level}
		if got := finding.Rank(); got != test.want {
			t.Errorf("%+v has rank %d", test, got)
		}
	}
}
