package talend

import (
	"strings"
	"testing"
)

func TestIsSecretName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "PASS PASSWORD db_password dbPassword DBPASSWORD password2 ftp_pwd pwd_oracle DWH_Password_Prod apiKey API_KEY APIKey " +
			"aws_secret_access_key clientSecret bearerToken connection.userPassword.password sftp_passphrase AWSSecret DBPass APIkey",
		false: "bypass passenger compass_heading pass_count password_file tokenUrl secret_name key primary_key tokenizer " +
			"connection.userPassword.userId 123 _",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsSecretName(name) != want {
				t.Errorf("IsSecretName(%q) is not %v", name, want)
			}
		}
	}
}

func TestIsCiphertext(t *testing.T) {
	for value, want := range map[string]bool{
		"enc:system.encryption.key.v1:AAAA": true, `"enc:system.encryption.key.v2:AAAA"`: true,
		"AAAAAAAAAAA=": true, "AAAAAAAAAAAAAAAAAAAAAA==": true, "AAAAAAAAAAA=Encrypt": true,
		"": false, `""`: false, "password": false, `"hunter2"`: false, "context.pw": false, "Encrypt": false, "AAAAAAAAAAAA": false,
	} {
		if IsCiphertext(value) != want {
			t.Errorf("IsCiphertext(%q) is not %v", value, want)
		}
	}
}
