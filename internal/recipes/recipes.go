// Package recipes reads the house rules that docs/house-rules.md offers, so that tests and
// benchmarks run the very text that users copy.
package recipes

import (
	"os"
	"path/filepath"
	"strings"

	"tlint/internal/shared"
)

// TOML returns the page's recipes as one configuration.
func TOML() (string, error) {
	page, err := os.ReadFile(filepath.Join(shared.Checkout(), "docs", "house-rules.md"))
	_, section, _ := strings.Cut(string(page), "## Recipes")
	section, _, _ = strings.Cut(section, "\n## ")
	return strings.Join(Blocks(section), "\n"), err
}

// Blocks returns the TOML examples of a Markdown page.
func Blocks(markdown string) (blocks []string) {
	for _, rest := range strings.Split(markdown, "```toml")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	return blocks
}
