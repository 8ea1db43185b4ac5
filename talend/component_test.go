package talend

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

// with makes a component from NAME=value words.
func with(settings string) *Component {
	component := &Component{}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		param := Param{Name: name, Value: value}
		if strings.HasPrefix(value, "tDB") {
			param.Field = ComponentList
		}
		component.Params = append(component.Params, param)
	}
	return component
}

func TestChildren(t *testing.T) {
	const version = " PROCESS:PROCESS_TYPE_VERSION="
	for settings, want := range map[string][]Reference{
		"PROCESS=load":   nil,
		ChildParam + "=": {{}},
		ChildParam + "=_a PROCESS=load" + version + "Latest": {{Key: "_a", Label: "load"}},
		ChildParam + "=LIB:_a" + version + "0.2":             {{Project: "LIB", Key: "_a", Version: "0.2"}},
		ChildParam + "=_a;LIB:_b; PROCESS=one;two":           {{Key: "_a", Label: "one"}, {Project: "LIB", Key: "_b", Label: "two"}},
		ChildParam + "=_a;_b PROCESS=one":                    {{Key: "_a", Label: "one"}, {Key: "_b"}},
	} {
		if got := with(settings).Children(); !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, want %+v", settings, got, want)
		}
	}
}

func TestJoblet(t *testing.T) {
	instance := with("PROCESS_TYPE_VERSION=0.3")
	instance.Type = "LIB:log"
	if got := instance.Joblet(); got != (Reference{Project: "LIB", Key: "log", Version: "0.3", Label: "log"}) {
		t.Errorf("got %+v", got)
	}
}

func TestConnection(t *testing.T) {
	for settings, want := range map[string]string{
		"CONNECTION=tDB_1": "CONNECTION",
		"USE_EXISTING_CONNECTION=true CONNECTION=tDB_1":                           "CONNECTION",
		"USE_EXISTING_CONNECTION=true CONNECTION=":                                "CONNECTION",
		"USE_EXISTING_CONNECTION=false CONNECTION=tDB_1":                          "",
		"USE_EXISTING_CONNECTION=context.shared CONNECTION=tDB_1":                 "",
		"USE_CONNECTION=false CONNECTION=tDB_1":                                   "",
		"USE_EXISTING_CONNECTION=true CONNECTION_MSSQL= CONNECTION_MYSQL=tDB_1":   "CONNECTION_MYSQL",
		"USE_EXISTING_CONNECTION=true CONNECTION_TYPE=ORACLE_SID OTHER_LIST=tDB_": "",
	} {
		got := ""
		if param := with(settings).Connection(); param != nil {
			got = param.Name
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestFlag(t *testing.T) {
	params := with("A=true B=false C=context.c").Params
	got := []Flag{params.Flag("A", Off), params.Flag("B", On), params.Flag("C", On), params.Flag("D", On)}
	if want := []Flag{On, Off, Unknown, On}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRows(t *testing.T) {
	cells := Cells{{Column: "K", Value: "a"}, {Column: "V", Value: "1"}, {Column: "K", Value: "b"}}
	if got := (&Param{Table: &cells}).Rows(); !reflect.DeepEqual(got, []Cells{cells[:2], cells[2:]}) {
		t.Errorf("got %+v", got)
	}
	if got := (Params{}).Find("absent").Rows(); got != nil {
		t.Errorf("an absent table has %+v", got)
	}
}

func TestVersionsAreTwoIntegers(t *testing.T) {
	older, _ := ParseVersion("2.9")
	newer, _ := ParseVersion("2.10.1")
	if older.Compare(newer) >= 0 || newer.String() != "2.10" {
		t.Errorf("%v does not precede %v", older, newer)
	}
	for _, text := range []string{"", "2", "Latest", "a.b"} {
		if _, parsed := ParseVersion(text); parsed {
			t.Errorf("%q is a version", text)
		}
	}
}
