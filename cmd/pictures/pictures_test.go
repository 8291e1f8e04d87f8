package main

import (
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestEveryPictureInTheDocsCanBeTakenAgain(t *testing.T) {
	folder := t.TempDir()
	takeAll(t, folder)
	committed, err := filepath.Glob("../../docs/images/*.png")
	if err != nil || len(committed) == 0 {
		t.Fatalf("the docs have the pictures %q (%v)", committed, err)
	}
	for _, path := range committed {
		if got, want := width(t, filepath.Join(folder, filepath.Base(path))), width(t, path); got != want {
			t.Errorf("%s is %d pixels wide, and a new one %d", path, want, got)
		}
	}
}

func width(t *testing.T, path string) int {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture.Bounds().Dx()
}
