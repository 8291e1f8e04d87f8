package main

import (
	"strings"
	"testing"
)

func TestFailuresComeAtOnceAndSkipsLast(t *testing.T) {
	const events = `
{"Action":"output","Package":"a","Test":"Skips","Output":"    a_test.go:1: skipping the browser\n"}
{"Action":"output","Package":"a","Test":"Passes","Output":"chatter\n"}
{"Action":"pass","Package":"a","Test":"Passes"}
{"Action":"output","Package":"b","Test":"Hangs","Output":"panic: timed out\n"}
{"Action":"output","Package":"b","Test":"Fails","Output":"wrong clue\n"}
{"Action":"fail","Package":"b","Test":"Fails"}
{"Action":"pass","Package":"a","Elapsed":2}
{"Action":"fail","Package":"b"}`
	const want = "wrong clue\nok  \ta\t2.0s\npanic: timed out\nNote: skipping the browser\n"
	var got strings.Builder
	if err := report(strings.NewReader(events), &got); err != nil || got.String() != want {
		t.Errorf("got %q (%v), want %q", &got, err, want)
	}
}
