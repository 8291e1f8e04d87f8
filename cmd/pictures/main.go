// Command pictures takes the screenshots for the docs. Scripts play real games,
// so no two runs give the same boards. It needs Chromium and the Noto fonts:
//
//	go run ./cmd/pictures
package main

import (
	"flag"
	"testing"
)

// main borrows the test runner, as the rig and the browser report through it.
func main() {
	folder := flag.String("to", "docs/images", "the `folder` to write to")
	everything := func(string, string) (bool, error) { return true, nil }
	testing.Main(everything, []testing.InternalTest{{Name: "pictures", F: func(t *testing.T) {
		defer func() {
			if t.Skipped() {
				t.Error("no pictures were taken")
			}
		}()
		takeAll(t, *folder)
	}}}, nil, nil)
}
