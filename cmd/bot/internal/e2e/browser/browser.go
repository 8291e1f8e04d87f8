// Package browser plays the real bot in Chromium, through the playground. Its
// players know only what the page shows, and act with the mouse.
package browser

import (
	"testing"

	"pegmine/cmd/bot/internal/rig"
	"pegmine/internal/playground"
	"pegmine/internal/playground/pagetest"
)

// Selectors for the parts of the last message in the channel.
const (
	Newest  = ".message:last-child "
	Content = Newest + ".content"
	Buttons = Newest + ".button"
	Card    = Newest + ".embed"
)

// Site is a bot and its playground.
type Site struct {
	*rig.Rig
	tb       testing.TB
	chromium *pagetest.Browser
	page     *playground.Server
}

// Start starts a bot and its playground, for as long as the test lasts.
func Start(tb testing.TB, chromium *pagetest.Browser, o rig.Options) *Site {
	tb.Helper()
	r := rig.Start(tb, o)
	page, err := playground.Start(r.Discord, 0)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(page.Close)
	return &Site{Rig: r, tb: tb, chromium: chromium, page: page}
}

// Player is a tab whose game is the newest message.
type Player struct {
	*pagetest.Tab
	tb testing.TB
}

// Open opens a tab with the settings of a query, such as "player=ben&theme=light".
func (s *Site) Open(query string, screen pagetest.Screen) Player {
	s.tb.Helper()
	return Player{s.chromium.Open(s.tb, s.page.URL()+"?"+query, screen), s.tb}
}

// Over reports whether the game has ended.
func (p Player) Over() bool {
	p.tb.Helper()
	return p.Text(Buttons+"[data-id^='review:']") != ""
}
