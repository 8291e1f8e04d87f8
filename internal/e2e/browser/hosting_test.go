package browser

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/internal/demo"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/playground"
	"pegmine/internal/playground/pagetest"
)

// snap saves the whole tab in both themes, if there is a gallery.
func (p *visitor) snap(name string) {
	p.t.Helper()
	if *gallery == "" {
		return
	}
	for _, theme := range []string{"light", "dark"} {
		pagetest.Eval[string](p.tab, `(theme) => document.documentElement.dataset.theme = theme`, theme)
		if err := os.WriteFile(filepath.Join(*gallery, name+"-"+theme+".png"), p.tab.Screenshot("body"), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}

// sidebar presses something in a phone's drawer.
func (p *visitor) sidebar(selector, text string) {
	p.t.Helper()
	p.tab.Click("#open-sidebar", "")
	p.tab.Press(selector, text)
	p.tab.Click("#close-sidebar", "")
}

// route selects the buttons of a route, in any message.
func route(name string) string { return ".button[data-id^='" + name + ":']" }

func TestATournamentAndADayInTwoTabs(t *testing.T) {
	site := startSite(t, pagetest.Start(t), rig.Options{Tiles: true})
	// At noon, the hour that is skipped does not turn the day.
	site.Discord.Clock().Set(time.Date(2031, time.March, 14, 12, 0, 0, 0, time.UTC))
	mia, ben := newVisitor(t, site.Open("player=mia", pagetest.Phone)), newVisitor(t, site.Open("player=ben", pagetest.Phone))
	mia.command("/admin setup channel:#games champion-role:@Champion")
	mia.want(".private .mention", "#games")
	mia.want(".private .mention", "@Champion")
	mia.snap("setup")

	mia.command("/tournament name:Friday Cup game:codebreaker level:easy puzzles:2")
	card := "[data-id='" + pagetest.Eval[string](mia.tab, `(s) => document.querySelector(s).dataset.id`, newest) + "'] "
	ben.tab.WaitText(card+"h5", "Friday Cup")
	ben.snap("card-new")
	for _, p := range []*visitor{mia, ben} {
		p.tab.Press(card+route("compete"), "")
		p.snap("puzzle")
		p.look().Solve(player.Buttons).Ends(engine.Won)
	}
	ben.snap("puzzle-won")
	mia.Press("compete")
	mia.Solve(player.Buttons).Ends(engine.Won)
	mia.snap("puzzle-last")

	site.Discord.Clock().Advance(time.Minute) // past the pause between two edits
	ben.tab.WaitText(card, "2 players")
	ben.want(card, "Mia")
	ben.tab.Click(card+".byline", "") // brings the card into view
	ben.snap("card-live")
	ben.tab.Press(card+route("table"), "")
	ben.want(newest, "Ben is #")
	ben.snap("my-place")

	mia.sidebar("#skip-hour", "")
	for _, p := range []*visitor{mia, ben} {
		p.tab.WaitText(".message:last-child:not(.private)", " wins!")
		p.want(newest, "🥈")
		if offered := p.tab.Texts(card + route("compete")); len(offered) > 0 {
			t.Errorf("the card of an ended tournament offers %q", offered)
		}
	}
	mia.snap("podium")

	ben.tab.Press(route("today"), "Play Code Breaker")
	ben.look()
	ben.Solve(player.Buttons).Ends(engine.Won)
	ben.snap("daily-won")
	ben.sidebar("#skip-day", "")
	mia.tab.WaitText(newest, "Yesterday")
	mia.want(newest, "Ben")
	mia.snap("post")
}

func TestTheShowcaseIsFull(t *testing.T) {
	r := rig.Start(t, rig.Options{Tiles: true})
	r.Stop()
	page, err := playground.Start(r.Discord, 0, demo.Users()...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	r.Discord.Clock().Set(time.Date(2031, time.March, 13, 18, 0, 0, 0, time.UTC))
	if err := demo.PlayHistory(t.Context(), r.Database, r.Discord.Clock().Now(), 1); err != nil {
		t.Fatal(err)
	}
	r.Restart()

	ann := newVisitor(t, pagetest.Start(t).Open(t, page.URL(), pagetest.Phone))
	ann.snap("welcome")
	ann.tab.Press("#showcase", "")
	ann.tab.WaitText(newest, "Simulated")
	ann.tab.WaitText("#holders", "@ChampionSimulated")
	ann.snap("showcase")
	ann.command("/leaderboard")
	for _, u := range demo.Users() {
		ann.want(newest, u.GlobalName)
	}
	ann.snap("leaderboard")
	ann.tab.Click(newest+".select", "")
	ann.snap("leaderboard-select")
	ann.tab.Press(".picker [aria-selected='true']", "")
	ann.tab.Press(route("hall"), "")
	ann.want(newest, "Night Owls Open")
	ann.snap("hall")
	ann.command("/daily")
	ann.snap("daily")
	ann.sidebar("label", "#arena")
	ann.tab.WaitText(newest, " wins!")
	ann.snap("showcase-podium")
	ann.tab.Click("#open-sidebar", "")
	ann.snap("sidebar")
}
