package rules

import (
	"tlint/internal/phrase"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "tangled-canvas",
	Group:   Convention,
	Level:   Warning,
	Summary: "Links cross, or the normal path runs up or left",
	Why: "The canvas is the only documentation that most jobs have. It can be read at a glance when rows run left to " +
		"right, subjobs follow each other downward, and no links cross.",
	Fix: "Move the components so that each subjob is one line, below the one that starts it, with lookups above it and " +
		"error branches to the side.",
	Quiet: "There are no more crossings and backward links together than the limit. Lookups, merges, rejects, a map's " +
		"several outputs, RunIf and error links may run in any direction, and so may a link that also goes down or right. " +
		"Dead links do not count. Links are taken as straight lines.",
	Scope:   Canvases,
	Options: []Option{{OptionMax, "The most crossings and backward links allowed, taken together."}},
	Check:   checkTangledCanvas,
})

func checkTangledCanvas(p *Pass) {
	tangles := p.Tangles()
	if len(tangles.Crossings)+len(tangles.Backward) <= p.Options.Max {
		return
	}
	var faults []string
	var related []Evidence
	ends := func(link *talend.Link) string { return quoted(link.Source) + " to " + quoted(link.Target) }
	if count := len(tangles.Crossings); count > 0 {
		faults = append(faults, phrase.Count(count, "crossing")+" of links")
		for _, pair := range tangles.Crossings[:min(count, maxNamed)] {
			related = append(related, Evidence{InItem(p.Item, pair[0].Position), ends(pair[0]) + " crosses " + ends(pair[1])})
		}
	}
	if count := len(tangles.Backward); count > 0 {
		faults = append(faults, phrase.Count(count, "link")+" running up or left")
		for _, link := range tangles.Backward[:min(count, maxNamed)] {
			related = append(related, Evidence{InItem(p.Item, link.Position), ends(link) + " runs up or left"})
		}
	}
	p.Report(Finding{
		Place:   p.AtJob(),
		Message: "The canvas has " + phrase.And(faults) + ", so it is hard to follow.",
		Fix:     "Lay rows out left to right and subjobs top to bottom, and move components so that their links clear each other.",
		Related: related,
	})
}
