// Package browser puts the playground and a real Chromium in front of the real bot.
package browser

import (
	"net/url"
	"testing"

	"pegmine/internal/e2e/rig"
	"pegmine/internal/playground"
	"pegmine/internal/playground/pagetest"
)

// newest selects the last message in a tab, or begins a selector for a part of it.
const newest = ".message:last-child "

// site is a bot and its playground.
type site struct {
	*rig.Rig
	tb       testing.TB
	chromium *pagetest.Browser
	page     *playground.Server
}

// startSite starts a bot and its playground, for as long as the test lasts.
func startSite(tb testing.TB, chromium *pagetest.Browser) *site {
	tb.Helper()
	r := rig.Start(tb, rig.Options{})
	page, err := playground.Start(r.Discord, 0)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(page.Close)
	return &site{Rig: r, tb: tb, chromium: chromium, page: page}
}

// Open opens a tab with the settings of a query, such as "player=ben&theme=light".
func (s *site) Open(query string, screen pagetest.Screen) *pagetest.Tab {
	s.tb.Helper()
	return s.chromium.Open(s.tb, s.page.URL()+"?"+query, screen)
}

// Script seats one of the page's players in its first server, to play without a tab.
func (s *site) Script(visitor string) *rig.Player {
	s.tb.Helper()
	client, err := s.page.Seat(url.Values{"player": {visitor}, "place": {"club"}, "locale": {"en-US"}})
	if err != nil {
		s.tb.Fatal(err)
	}
	return s.Seat(client.User(), client.Place())
}
