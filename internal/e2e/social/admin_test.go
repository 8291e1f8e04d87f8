package social

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

// offered requires that autocomplete offers exactly these names, and returns their values.
func offered(t *testing.T, choices []chat.Choice, want ...string) (values []string) {
	t.Helper()
	var names []string
	for _, c := range choices {
		names, values = append(names, c.Name), append(values, c.Value.Text)
	}
	if !slices.Equal(names, want) {
		t.Fatalf("offered %q, want %q", names, want)
	}
	return values
}

func TestStrikeAPlayer(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		mod, cheat, bob := w.manager("mod"), w.member("cheat"), w.member("bob")
		cheat.win(2, time.Second)
		cheat.at(elsewhere).win(2, time.Second)
		cheat.playDaily(pegs)
		bob.win(4, time.Second)

		who := offered(t, mod.Suggest("admin strike", "player", "CHE"), "cheat")[0]
		mod.Run("admin strike", "player", who).Private().Shows("Taken off", "cheat", "`/admin undo`")
		struck := mod.Message
		cheat.win(2, 0).Lacks("in this server")
		cheat.best().Shows(lines("🥇 bob · 4 rows · 0:01", unlisted("cheat")))
		bob.Run("daily").Lacks("cheat")
		cheat.at(elsewhere).best().Shows("🥇 cheat")
		cheat.Run("stats").Shows("Played: 3 · Won: 3")

		w.Restart()
		mod.on(struck).Press("undo").Shows("Back on", "cheat")
		bob.best().Shows(lines("🥇 cheat · 2 rows · 0:00", "🥈 bob"))
		bob.Run("daily").Shows("🥇 cheat")
		offered(t, mod.Suggest("admin undo", "entry", ""))
	})
}

func TestStrikeOneResult(t *testing.T) {
	w := start(t)
	mod, ann := w.manager("mod"), w.member("ann")
	ann.win(5, time.Second)
	ann.win(2, time.Second)
	ann.lose()
	ann.at(elsewhere).win(3, time.Second)
	const suspect, honest = "Code Breaker · Easy · 2 rows · 0:01 · 2040-03-14", "Code Breaker · Easy · 5 rows · 0:01 · 2040-03-14"

	result := offered(t, mod.Suggest("admin strike", "result", "", "player", ann.id()), suspect, honest)[0]
	mod.Run("admin strike", "player", ann.id(), "result", "2 rows").Refused("Pick one from the list")
	mod.Run("admin strike", "player", ann.id(), "result", result).Shows("Taken off", lines("ann", suspect))
	ann.best().Shows("🥇 ann · 5 rows")
	ann.Pick("Most wins").Shows("🥇 ann · 1 win\n")
	ann.Run("stats").Shows("Best: 2 rows")

	entry := offered(t, mod.Suggest("admin undo", "entry", "ann"), "ann · "+suspect)[0]
	mod.at(elsewhere).Run("admin undo", "entry", entry).Refused("nothing to put back")
	mod.Run("admin undo", "entry", entry).Shows("Back on", suspect)
	ann.best().Shows("🥇 ann · 2 rows")
}

func TestNamingWhomToStrike(t *testing.T) {
	w := start(t)
	mod, ann, twin, other := w.manager("mod"), w.member("Ann Lee"), w.named("Twin"), w.named("twin")
	stranger := w.member("stranger").at(elsewhere)
	for _, p := range []person{ann, twin, other, stranger} {
		p.win(2, time.Second)
	}
	for _, text := range []string{ann.id(), "<@" + ann.id() + ">", "ann lee", "@Ann Lee"} {
		mod.Run("admin strike", "player", text).Shows("Taken off", "Ann Lee")
		mod.Run("admin undo", "entry", text).Shows("Back on", "Ann Lee")
	}
	for _, text := range []string{"Ann", "twin", "stranger", stranger.id(), "`@everyone"} {
		mod.Run("admin strike", "player", text).Refused("Pick one from the list")
	}
	// Somebody may copy the leader's name, so namesakes have to be told apart.
	offered(t, mod.Suggest("admin strike", "player", ""), "Ann Lee", "Twin · "+twin.id(), "twin · "+other.id())
	mod.Run("admin strike", "player", "twin · "+other.id()).Shows("Taken off")
	mod.best().Shows("Twin").Lacks("twin")

	other.erase()
	mod.Run("admin strike", "player", ann.id())
	ann.erase()
	mod.Press("undo").Shows("nothing comes back yet")
	mod.Run("admin strike", "player", ann.id()).Refused("Pick one from the list")
}

func TestANewSeason(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		mod, ann := w.manager("mod"), w.member("ann")
		ann.win(2, time.Second)
		ann.at(elsewhere).win(3, time.Second)
		w.wait(time.Second)
		question := mod.Run("admin season").Private().Shows("Start season 2?").Message
		ann.best().Shows("🥇 ann")
		mod.AwaitFollowUp(mod.Press("Start season 2").Shows("Season 2 has begun")).Shows("Season 1 is over", "Nobody has points")
		for _, period := range []string{"week", "month", "all"} {
			ann.best("period", period).Shows("Nobody is on this leaderboard")
		}
		ann.win(6, time.Second).Shows("#1 in this server").Lacks("personal best")

		mod.on(question).Press("Start season 2").Shows("Season 2 has begun")
		ann.best().Shows("🥇 ann · 6 rows", "Season 2")
		ann.at(elsewhere).best().Shows("🥇 ann · 3 rows").Lacks("Season")
		ann.Run("stats").Shows("Played: 3", "Best: 2 rows")
	})
}

func TestAdminChecksThePermissionEveryTime(t *testing.T) {
	w := start(t)
	mod, ann, bob := w.manager("mod"), w.member("ann"), w.member("bob")
	ann.win(2, time.Second)
	bob.win(3, time.Second)
	struck := mod.Run("admin strike", "player", "bob").Message
	season := mod.Run("admin season").Message
	const refusal = "Manage Server"

	demoted := mod.changed(func(u *standin.User) { u.Permissions = chat.Member })
	demoted.on(struck).Press("undo").Refused(refusal)
	demoted.on(season).Press("Start season 2").Refused(refusal)
	// A server can offer the command to anybody, so they send what a manager's client would.
	asManager := func(action standin.Action) standin.Action {
		return func(*standin.Client) (standin.Interaction, error) { return action(mod.Client) }
	}
	for _, p := range []person{demoted, mod.at(dm)} {
		for command, args := range map[string]standin.Args{"admin strike": {"player": "ann"}, "admin undo": {"entry": "bob"}, "admin season": nil} {
			p.Act(asManager(standin.Run(command, args))).Refused(refusal)
			for option := range args {
				offered(t, p.Act(asManager(standin.Autocomplete(command, option, nil))).Choices)
			}
		}
	}
	ann.best().Shows("🥇 ann").Lacks("bob", "Season")

	if slices.ContainsFunc(ann.Commands(), func(c chat.Command) bool { return strings.HasPrefix(c.Name, "admin") }) {
		t.Error("an ordinary member is offered /admin")
	}
	owner := mod.changed(func(u *standin.User) { u.Permissions = chat.Administrator })
	owner.on(struck).Press("undo").Shows("Back on")
}
