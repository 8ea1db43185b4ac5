package estate

import (
	"path"
	"strings"

	"tlint/parser"
	"tlint/talend"
)

// filePair is an item's two files, relative to its source; either can be empty.
type filePair struct {
	item, properties string
}

func (f filePair) name() string {
	if f.item != "" {
		return f.item
	}
	return stemOf(f.properties) + itemExtension
}

// kindByFolder is the kind of design that Studio keeps in each top folder of a project.
var kindByFolder = map[string]talend.Kind{
	"process": talend.Job, "joblets": talend.Joblet, "routes": talend.Route, "routelets": talend.Route,
	"process_mr": talend.BigDataJob, "process_storm": talend.BigDataJob, "joblets_spark": talend.BigDataJob,
	"joblets_spark_streaming": talend.BigDataJob, "tests": talend.TestCase,
}

// classify decides what a pair of files is: by its .properties, or failing that by its .item.
func (p *Project) classify(files filePair) *Item {
	item := &Item{Path: p.source.absolute(files.name()), Project: p, files: files}
	if files.properties == "" || !item.readProperties() {
		item.guessProperties()
	}
	switch {
	case item.Kind == talend.NotDesign:
	case files.item != "":
		item.attachContent()
	case item.damage == nil:
		item.damage = &Damage{p.source.absolute(files.properties), &parser.Error{
			Cause: "has lost its .item file", Cure: "Restore the .item from Git history, or delete the .properties too.", Line: 1,
		}}
	}
	return item
}

func (i *Item) attachContent() {
	if i.content == nil {
		i.content = i.Project.cache.content(i.Project.source, i.files.item)
	}
}

func (i *Item) readProperties() bool {
	source := i.Project.source
	file := i.Project.cache.content(source, i.files.properties)
	file.once.Do(func() {
		file.err = source.withContent(i.files.properties, func(content []byte) (err *parser.Error) {
			file.properties, err = parser.Properties(content)
			return err
		})
	})
	if file.err != nil {
		i.damage = &Damage{source.absolute(i.files.properties), file.err}
		return false
	}
	i.Properties = file.properties
	return true
}

func (i *Item) guessProperties() {
	i.Label = stemOf(path.Base(i.Path))
	versioned := false
	if at := strings.LastIndexByte(i.Label, '_'); at > 0 {
		if i.Version, versioned = talend.ParseVersion(i.Label[at+1:]); versioned {
			i.Label = i.Label[:at]
		}
	}
	top, _, _ := strings.Cut(i.inProject(), "/")
	expected := kindByFolder[top]
	if i.files.item == "" {
		// Plain Java properties files share the extension.
		if versioned {
			i.Kind = expected
		}
		return
	}
	i.attachContent()
	i.parse(nil)
	switch design, err := i.content.design, i.content.err; {
	case err == nil && (design.Kind != talend.Job || expected == talend.NotDesign):
		i.Kind = design.Kind
	case err == nil:
		i.Kind = expected // only the folder tells a route from a job
	case strings.HasPrefix(i.Label, ".") || i.Label == "": // a placeholder, or a macOS "._" file
	case expected != talend.NotDesign:
		i.Kind = expected
	case err.InDesign || i.Project.loose && !err.NotMarkup:
		i.Kind = talend.Job
	}
}
