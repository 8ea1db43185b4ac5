package label_test

import (
	"strings"
	"testing"

	"tlint/internal/label"
	"tlint/talend"
)

// labelOf reads the label of a component with these names and values, in a job whose password is "tigerlily".
func labelOf(text string, settings ...string) label.Label {
	component := &talend.Component{Name: "tDBOutput_1", Params: talend.Params{{Name: "LABEL", Value: text}}}
	for i := 0; i < len(settings); i += 2 {
		component.Params = append(component.Params, talend.Param{Name: settings[i], Value: settings[i+1]})
	}
	design := &talend.Design{Components: []*talend.Component{component}, Settings: talend.Params{{Name: "PASS", Value: `"tigerlily"`}}}
	return label.NewReader(design).Component(component)
}

func TestOrdinaryLabelsAreShown(t *testing.T) {
	for _, text := range []string{
		"S3File", "top100.csv", "csv2table", "Top10Customers", "EC2toS3Bucket", "sales2024v2", "Sales2024Q1", "dim_customer_2",
		"Get Access Token", "Read access_token from JSON", "Étape 1: charger", "rows > 0?", "a < b", "status=active", `C:\in\orders.csv`, "in/orders (daily)",
		"LoadCustomerDimensionFromStaging", "orders__c", "顧客",
	} {
		if got := labelOf(text); got != (label.Label{Text: text}) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestALabelThatMayHoldASecretIsWithheld(t *testing.T) {
	for _, text := range []string{
		"as tigerlily", "tiger<b>lily</b>", strings.Repeat("long ", 11) + "tigerlily", "password: tiger", "<b>pwd</b>=tiger", "login me tiger",
		"tiger is the password", "password for admin: hunter2", "me:tiger", "me/tiger@host", "ftp://host/a", "key=tiger", "Passw0rd", "Summer2024!", "x7Kq9mPz",
		"ABCDEFGHIJKLMNOP7QRST", "0a1b2c3d4e5f", "enc:system.encryption.key.v1:AAAA", "AAAAAAAAAAA=", "__TABLE__ Passw0rd",
	} {
		if got := labelOf(text); got != (label.Label{Withheld: true}) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestMarkupAndPlaceholders(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "tDBOutput_1",
		"__UNIQUE_NAME__":                     "tDBOutput_1",
		"<b>tDBOutput_1</b>":                  "tDBOutput_1",
		"__UNIQUE_NAME__<br>__QUERY__":        "tDBOutput_1",
		"<b>Load</b><BR/>R&amp;D\n rows":      "tDBOutput_1 (Load R&D rows)",
		"__UNIQUE_NAME__<br><b>__TABLE__</b>": "tDBOutput_1 (orders)",
		"__table.tableName__":                 "tDBOutput_1 (orders)",
		"__PROCESS__":                         "tDBOutput_1 (load_orders)",
		"Run __QUERY__":                       "tDBOutput_1 (Run …)",
		"pwd tiger":                           "tDBOutput_1 (label withheld: it may hold a secret)",
		strings.Repeat("é", 61):               "tDBOutput_1 (" + strings.Repeat("é", 59) + "…)",
	} {
		if got := labelOf(text, "TABLE", `"orders"`, "PROCESS", "load_orders", "QUERY", `"select 1"`).Beside("tDBOutput_1"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheTableOfALabel(t *testing.T) {
	for setting, want := range map[string]string{
		`"sales.orders"`:             "t (sales.orders)",
		`"\"Order Lines\""`:          "t (Order Lines)",
		`"password_history"`:         "t (password_history)",
		`context.schema + ".orders"`: "t ({context.schema}.orders)",
		`""`:                         "t",
		`decrypt("a" + "tiger" + b)`: "t",
		`"me:tiger@host"`:            "t",
		`"x7Kq9mPz"`:                 "t (label withheld: it may hold a secret)",
	} {
		if got := labelOf("__TABLE__", "TABLE", setting).Beside("t"); got != want {
			t.Errorf("%s gives %q, want %q", setting, got, want)
		}
	}
}
