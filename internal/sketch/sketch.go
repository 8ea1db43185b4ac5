package sketch

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// Files renders a sketch in memory.
func Files(text string) (fstest.MapFS, error) {
	s, err := parse(text)
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for _, p := range s.projects {
		for name, data := range p.files() {
			files[path.Join(p.folder, name)] = &fstest.MapFile{Data: data, Mode: 0o644}
		}
	}
	for _, d := range s.designs {
		stem := d.stem()
		if files[stem+".item"] != nil {
			return nil, fmt.Errorf("sketch: %s.item is defined twice", stem)
		}
		s.resolve(d)
		layOut(d)
		files[stem+".item"] = &fstest.MapFile{Data: d.item(), Mode: 0o644}
		files[stem+".properties"] = &fstest.MapFile{Data: d.properties(), Mode: 0o644}
	}
	return files, nil
}

// Render writes a sketch under dir, replacing files of the same name.
func Render(dir, text string) error {
	files, err := Files(text)
	if err != nil {
		return err
	}
	for name, file := range files {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, file.Data, file.Mode); err != nil {
			return err
		}
	}
	return nil
}

// Must is [Files] for a test, which it ends on an error.
func Must(t testing.TB, text string) fstest.MapFS {
	t.Helper()
	files, err := Files(text)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Write is [Render] for a test, which it ends on an error.
func Write(t testing.TB, dir, text string) {
	t.Helper()
	if err := Render(dir, text); err != nil {
		t.Fatal(err)
	}
}
