// Package browser puts the playground and a real Chromium in front of the real bot.
package browser

import (
	"net/url"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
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
func startSite(tb testing.TB, chromium *pagetest.Browser, o rig.Options) *site {
	tb.Helper()
	r := rig.Start(tb, o)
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

// opener opens a tab as one of the page's players, on a test's own bot.
type opener func(name string, screen pagetest.Screen) *visitor

func TestTheRealBot(t *testing.T) {
	chromium := pagetest.Start(t)
	for name, test := range map[string]func(*testing.T, opener){
		"Code Breaker by clicking": codeBreakerByClicking, "Minesweeper by clicking": minesweeperByClicking,
		"a large board to its loss": largeBoard, "both games by keyboard": byKeyboard,
		"two tabs in a co-op": coop, "two tabs in a race": race,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := startSite(t, chromium, rig.Options{Tiles: true})
			test(t, func(name string, screen pagetest.Screen) *visitor {
				return newVisitor(t, site.Open("player="+name, screen))
			})
		})
	}
}

func codeBreakerByClicking(t *testing.T, open opener) {
	ann := open("ann", pagetest.Phone)
	ann.tab.Press(".example:first-child", "/codebreaker")
	ann.breakCode()
	if n := len(ann.tab.Texts(".message")); n != 1 {
		t.Errorf("the game took %d messages", n)
	}
	ann.Press("review")
	ann.want(newest+".only-you", "Only you can see this")
	ann.want(newest, "Review")
}

func minesweeperByClicking(_ *testing.T, open opener) {
	ann := open("ann", pagetest.Phone)
	ann.command("/minesweeper no-guess:true")
	ann.sweep()
	ann.Press("again")
	ann.want(newest, "Mines left: 10")
}

// largeBoard opens cells blindly, on a board with too many mines for that to win.
func largeBoard(t *testing.T, open opener) {
	ann := open("ann", pagetest.Desktop)
	ann.command("/minesweeper columns:20 rows:16 mines:150")
	picture := func() string {
		sources := pagetest.Eval[[]string](ann.tab, `(s) => Promise.all(Array.from(document.querySelectorAll(s), async (image) => {
			await image.decode();
			return image.src;
		}))`, newest+".picture img[alt*='A1–T16']")
		if len(sources) != 1 {
			t.Fatalf("the message has %d pictures of the board", len(sources))
		}
		return sources[0]
	}
	for before, verb := picture(), "first"; player.Status(ann.Message) == engine.Running; verb = "open" {
		ann.Press(verb)
		after := picture()
		if after == before {
			t.Fatalf("a move left the picture as it was:\n%s", player.Describe(ann.Message))
		}
		before = after
	}
	ann.want(title, "Game over")
}

func byKeyboard(_ *testing.T, open opener) {
	ann := open("ann", pagetest.Desktop)
	ann.keyboard = true
	ann.command("/codebreaker")
	// No code of this level repeats a colour, so this row does not end the game.
	ann.Press("type")
	ann.tab.Keys("1 1 1" + kb.Enter)
	ann.tab.Until(`(s) => document.activeElement.matches(s)`, "[data-id^='type:']")
	ann.breakCode()

	ann.command("/minesweeper no-guess:true")
	ann.sweep()
}

func coop(t *testing.T, open opener) {
	const body = newest + ".body"
	ann, ben := open("ann", pagetest.Desktop), open("ben", pagetest.Phone)
	ann.command("/coop game:codebreaker level:easy")
	// Ann's row cannot be the code, so Ben always has a turn.
	ann.PlayRow(player.Buttons, codebreaker.Row{1, 1, 1})
	for mover, last := ben, ann; ; mover, last = last, mover {
		mover.tab.WaitText(body, last.tab.Text(body))
		if player.Status(mover.look().Message) != engine.Running {
			break
		}
		row := mover.BestRow().Suggestion
		turns := player.ReadPegboard(mover.PlayRow(player.Buttons, row).Message).Turns
		if !slices.Equal(turns[len(turns)-1].Guess, row) {
			t.Fatalf("the last row is not %v:\n%s", row, player.Describe(mover.Message))
		}
	}
	for _, p := range []*visitor{ann, ben} {
		p.want(title, "Solved!")
		p.want(body, "Ann · ")
		p.want(body, "Ben · ")
	}
}

func race(t *testing.T, open opener) {
	const invitation = ".message:first-child "
	ann, ben := open("ann", pagetest.Desktop), open("ben", pagetest.Phone)
	ann.command("/challenge race game:codebreaker level:easy player:@ben")
	ben.tab.WaitText(".mention", "@Ben")
	// Ben starts first and ends last, so his time is the longer.
	for _, p := range []*visitor{ben, ann} {
		p.look().Press("join")
		// The board follows the answer, which updates the invitation.
		p.tab.WaitText(newest+".only-you", "Only you")
	}
	ann.breakCode()
	if turns := player.ReadPegboard(ben.look().Message).Turns; len(turns) != 0 || len(ben.tab.Texts(".private")) != 1 {
		t.Fatalf("Ben sees Ann's board:\n%s", ben.tab.Text(".message"))
	}
	ben.breakCode()
	a, b := player.ReadPegboard(ann.look().Message).Lines, player.ReadPegboard(ben.look().Message).Lines
	if !slices.Equal(a, b) {
		t.Errorf("Ann's game was %q, and Ben's %q", a, b)
	}
	ann.tab.WaitText(invitation, "Ann wins!")
	ann.want(invitation, "🥈 Ben")
}
