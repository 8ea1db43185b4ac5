package diff

import (
	"cmp"
	"slices"
	"strings"

	"tlint/talend"
)

// componentSettings returns the settings to compare. Where one version lacks a box whose default
// is known, the default stands in.
func (d *designPair) componentSettings(before, after *talend.Component) (old, now talend.Params) {
	settings := func(component *talend.Component) talend.Params {
		params, spec := slices.DeleteFunc(slices.Clone(component.Params), isNoise), d.catalogue.Spec(component)
		for _, box := range []talend.Param{defaultBox(spec.DieParam, spec.DieDefault), defaultBox("AUTO_COMMIT", spec.AutoCommitDefault)} {
			if box.Value != "" && params.Find(box.Name) == nil {
				params = append(params, box)
			}
		}
		return params
	}
	return settings(before), settings(after)
}

func defaultBox(name string, state talend.Flag) talend.Param {
	values := [...]string{talend.On: "true", talend.Off: "false"}
	return talend.Param{Name: name, Value: values[state], Field: talend.Checkbox}
}

// isNoise picks what is no part of the design, or is compared elsewhere.
func isNoise(param talend.Param) bool {
	switch param.Name {
	case "COMMENT", "PROCESS", talend.ChildParam, "PROCESS:PROCESS_TYPE_VERSION", "REPOSITORY_CONNECTION_ID", "DEFAULT_CONTEXT",
		"LINK_STYLE", "ACTIVATE", "UNIQUE_NAME":
		return true
	case "PROCESS_TYPE_VERSION":
		return param.Value == "Latest"
	case "LABEL":
		return param.Value == "__UNIQUE_NAME__"
	}
	return param.Renamed || strings.HasSuffix(param.Name, ".__version")
}

// jobSettings leaves out the sections that the job has switched off or takes from the project.
func jobSettings(design *talend.Design) talend.Params {
	settings := design.Settings
	ownLoad := settings.Ticked("IMPLICIT_TCONTEXTLOAD") && !settings.Ticked("IMPLICITCONTEXT_USE_PROJECT_SETTINGS")
	projectLogs := settings.Ticked("STATANDLOG_USE_PROJECT_SETTINGS")
	return slices.DeleteFunc(slices.Clone(settings), func(param talend.Param) bool {
		isLogFlag := strings.HasPrefix(param.Name, "ON_") || strings.HasPrefix(param.Name, "CATCH_")
		return isNoise(param) || !ownLoad && strings.HasSuffix(param.Name, "_IMPLICIT_CONTEXT") || projectLogs && isLogFlag
	})
}

// keySettings lists the main settings of a new component.
func (d *designPair) keySettings(params talend.Params, spec *talend.Spec) (details []Detail) {
	for _, param := range params {
		switch value, isPlain := plainValue(&param); {
		case !isKeySetting(&param, spec):
		case isPlain && param.Field == talend.Checkbox:
			details = append(details, changed(labelOf(param.Name), "", value)...)
		default:
			details = append(details, d.settings(nil, talend.Params{param})...)
		}
	}
	return details
}

// isKeySetting picks what a reviewer needs to know of a new component.
func isKeySetting(param *talend.Param, spec *talend.Spec) bool {
	switch param.Name {
	case "TABLE", "TABLE_ACTION", "DATA_ACTION", "AUTO_COMMIT", "CONTEXTPARAMS", "VARIABLES", "CONDITIONS":
		return param.Value != "NONE"
	}
	return param.Name == spec.DieParam || param.Field == talend.ComponentList || param.Field == talend.Query || isJavaBlock(param)
}

// settings compares two lists of settings.
func (d *designPair) settings(before, after talend.Params) (details []Detail) {
	var gone []string
	for _, both := range match(pointers(before), pointers(after), func(param *talend.Param) string { return param.Name }) {
		label := labelOf(both.latest().Name)
		switch {
		case both.after == nil:
			if !isUnset(both.before) && both.before.Field != talend.Prose {
				gone = append(gone, label)
			}
		case both.before != nil:
			details = append(details, d.setting(label, both.before, both.after)...)
		case !isUnset(both.after):
			details = append(details, d.setting(label, &talend.Param{Name: both.after.Name, Field: both.after.Field}, both.after)...)
		}
	}
	return append(details, listed("No longer set", gone)...)
}

// isUnset reports whether a setting says no more than its absence does. Studio encrypts even an
// empty password, so ciphertext says nothing.
func isUnset(param *talend.Param) bool {
	value := strings.TrimSpace(param.Value)
	if param.Table != nil {
		return !slices.ContainsFunc(param.Rows(), func(row talend.Cells) bool { return len(setCells(row)) > 0 })
	}
	return isBlank(value) || param.Field == talend.Password && talend.IsCiphertext(value)
}

func isBlank(value string) bool { return value == "" || value == `""` || value == "false" }

func (d *designPair) setting(label string, before, after *talend.Param) []Detail {
	isPassword := before.Field == talend.Password || after.Field == talend.Password
	switch {
	case before.Table != nil || after.Table != nil:
		return d.table(label, before, after)
	case sameValue(before.Value, after.Value, isPassword), isBlank(before.Value) && isBlank(after.Value):
		return nil
	case after.Field == talend.Prose:
		return proseDetails(label, before.Value, after.Value)
	case isPassword || isSensitive(after.Name) && after.Field != talend.Checkbox && !after.Closed:
		return d.secret(label, before.Value, after.Value)
	case after.Field == talend.Query || after.Name == "QUERY":
		return d.query(label, before.Value, after.Value)
	case isJavaBlock(after):
		return compareCode(label, before.Value, after.Value, d.masker.Statements)
	}
	old, oldIsPlain := plainValue(before)
	now, nowIsPlain := plainValue(after)
	switch {
	case !oldIsPlain && !nowIsPlain, !nowIsPlain && before.Value == "":
		return d.expression(label, before.Value, after.Value)
	case !oldIsPlain:
		old = d.oneLine(before.Value)
	case !nowIsPlain:
		now = d.oneLine(after.Value)
	}
	return changed(label, old, cmp.Or(now, empty))
}

// isJavaBlock picks the settings that hold whole statements. Studio uses the same editor for shell commands.
func isJavaBlock(param *talend.Param) bool {
	return param.Name == "IMPORT" || param.Field == talend.Statements && strings.Contains(param.Name, "CODE")
}
