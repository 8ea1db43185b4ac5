package report

import "testing"

func TestAzure(t *testing.T) {
	wantGolden(t, "azure.txt", render(t, "azure", sampleResult(t), Options{}))
}

func TestAzureEscapes(t *testing.T) {
	result := crowdedResult(t, 0, 0, 1)
	result.Findings[0].Path, result.Findings[0].Message = "/repo/a;type=x]50%.item", "a%0Ab"
	output := render(t, "azure", result, Options{})
	wantCount(t, output, ";sourcepath=a%3Btype=x%5D50%AZP25.item;", 1)
	wantCount(t, output, ": a%AZP250Ab Fix:", 1)
}

func TestAzureGivesWarningsRoomBeforeNotes(t *testing.T) {
	output := render(t, "azure", crowdedResult(t, 5, 8, 11), Options{})
	wantCount(t, output, "type=error;", 10)
	wantCount(t, output, "type=warning;", 10)
	wantCount(t, output, "Left out, and listed here: 4 findings.", 1)
	wantCount(t, output, ": note[", 3)
	wantCount(t, output, ": warning[", 0)
}
