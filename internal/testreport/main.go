// Command testreport reads `go test -json`. It prints each failure when it happens, and at
// the end what was skipped, which go test tells only among thousands of other lines.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if err := report(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

var skipped = regexp.MustCompile(`^ +\w+\.go:\d+: (.*skipping .*)`)

type test struct{ Package, Test string }

func report(in io.Reader, out io.Writer) error {
	held, notes := map[test]string{}, map[string]bool{}
	for events := json.NewDecoder(in); events.More(); {
		var e struct {
			test
			Action, Output string
			Elapsed        float64
		}
		if err := events.Decode(&e); err != nil {
			return fmt.Errorf("read the output of go test: %w", err)
		}
		switch e.Action {
		case "build-output":
			fmt.Fprint(out, e.Output)
		case "output":
			if note := skipped.FindStringSubmatch(e.Output); note != nil {
				notes[note[1]] = true
			} else if !strings.HasPrefix(e.Output, "=== ") {
				held[e.test] += e.Output
			}
		case "fail":
			// A package that crashes or times out leaves tests that never end.
			for t, output := range held {
				if t == e.test || e.Test == "" && t.Package == e.Package {
					fmt.Fprint(out, output)
					delete(held, t)
				}
			}
		case "pass", "skip":
			if e.Action == "pass" && e.Test == "" {
				fmt.Fprintf(out, "ok  \t%s\t%.1fs\n", e.Package, e.Elapsed)
			}
			delete(held, e.test)
		}
	}
	for _, note := range slices.Sorted(maps.Keys(notes)) {
		fmt.Fprintln(out, "Note:", note)
	}
	return nil
}
