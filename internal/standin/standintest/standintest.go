// Package standintest starts a stand-in that lives as long as a test.
package standintest

import (
	"cmp"
	"os"
	"testing"
	"time"

	"pegmine/internal/standin"
)

// OpenAPIVariable names the environment variable that holds the path of Discord's openapi.json.
const OpenAPIVariable = "PEGMINE_TEST_OPENAPI"

// Start starts a stand-in, and fails the test at its end for every fault that nobody took.
// Two defaults suit tests on a busy machine: the answer window is 30 s, and Identifies are not spaced out.
func Start(tb testing.TB, opts standin.Options) *standin.Server {
	tb.Helper()
	opts.AnswerWindow = cmp.Or(opts.AnswerWindow, 30*time.Second)
	opts.Gateway.IdentifyWindow = cmp.Or(opts.Gateway.IdentifyWindow, -1)
	if opts.OpenAPI = cmp.Or(opts.OpenAPI, os.Getenv(OpenAPIVariable)); opts.OpenAPI == "" && !opts.Lean {
		tb.Logf("%s is not set: skipping the check of bodies against Discord's OpenAPI file", OpenAPIVariable)
	}
	s, err := standin.Start(opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		s.Close()
		for _, fault := range s.Faults() {
			tb.Errorf("the stand-in found a fault: %v", fault)
		}
	})
	return s
}
