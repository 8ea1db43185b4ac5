package parser

import (
	"encoding/json"
	"path"

	"tlint/talend"
)

// Project reads a talend.project file.
func Project(source []byte) (talend.Project, *Error) {
	var project talend.Project
	err := read(source, func(r *reader) {
		for found := true; found; found = r.descendant(1) {
			switch string(r.name()) {
			case "Project":
				project.Name, project.Studio = r.text("technicalLabel"), studioRelease(r.raw("productVersion"))
			case "statAndLogsSettings":
				project.StatsAndLogs = r.readSettings()
			case "referencedProject":
				// The link reads "../NAME/talend.project#id".
				if link := r.text("href"); link != "" {
					project.References = append(project.References, path.Base(path.Dir(link)))
				}
			}
		}
	})
	return project, err
}

// ProjectSettings adds what one JSON file of a project's .settings folder says:
// project.settings or reference_projects.settings.
func ProjectSettings(source []byte, project *talend.Project) *Error {
	var settings struct {
		StatAndLogsSettings struct {
			Parameters struct {
				ElementParameter []struct{ Name, Value string }
			}
		}
		References []struct{ Project string } `json:"reference_projects"`
	}
	text, err := toUTF8(source)
	if err != nil || len(text) == 0 {
		return err
	}
	if json.Unmarshal(text, &settings) != nil {
		return diagnose(text, 0, "is not the JSON that Studio writes")
	}
	if saved := settings.StatAndLogsSettings.Parameters.ElementParameter; len(saved) > 0 {
		project.StatsAndLogs = nil
		for _, param := range saved {
			project.StatsAndLogs = append(project.StatsAndLogs, talend.Param{Name: param.Name, Value: param.Value})
		}
	}
	for _, reference := range settings.References {
		project.References = append(project.References, reference.Project)
	}
	return nil
}
