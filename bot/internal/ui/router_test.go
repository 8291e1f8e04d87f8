package ui

import "testing"

func TestTwoHandlersWithOneNameStopTheStart(t *testing.T) {
	for name, feature := range map[string]Feature{
		"route":   {Routes: map[Route]Handler{"menu": nil}},
		"command": {Commands: []Command{{Name: "menu"}}},
	} {
		t.Run(name, func(t *testing.T) {
			NewRouter([]Feature{feature})
			defer func() {
				if cause := recover(); cause != "two handlers are named menu" {
					t.Errorf("got %v", cause)
				}
			}()
			NewRouter([]Feature{feature, feature})
		})
	}
}
