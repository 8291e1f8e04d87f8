package social

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/codebreaker"
	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/locales"
	"pegmine/render"
	"pegmine/store"
)

// tourist visits every screen in one language. The stand-in fails the test for
// any that Discord would refuse or could not draw.
type tourist struct {
	person
	words *locales.Catalogue
	seen  strings.Builder
}

func (v *tourist) see(r player.Reply) player.Reply {
	v.seen.WriteString(r.String() + "\n\n")
	return r
}

func (v *tourist) run(command string, options ...string) player.Reply {
	v.t.Helper()
	return v.see(v.Run(command, options...).Shows())
}

// press presses one button after another.
func (v *tourist) press(buttons ...string) (reply player.Reply) {
	v.t.Helper()
	for _, button := range buttons {
		reply = v.see(v.Press(button).Shows())
	}
	return reply
}

var variable = regexp.MustCompile(`\{\{\.\w+\}\}`)

// refused requires the refusal with this key, in the tourist's language.
func (v *tourist) refused(key locales.Key, r player.Reply) {
	v.t.Helper()
	v.see(r.Refused(v.fixedWords(key)...))
}

// noted requires a board that has the text with this key as a note.
func (v *tourist) noted(key locales.Key, r player.Reply) {
	v.t.Helper()
	v.see(r.Shows(append(v.fixedWords(key), "⚠️")...))
}

// fixedWords are the parts of a text between its variables.
func (v *tourist) fixedWords(key locales.Key) []string {
	const gap = "\x00"
	vars := locales.Vars{}
	for name := range strings.FieldsSeq("Channel Link Now Command Game Levels Option Min Max Want Got Example Piece Colours Row Rule Range Cell Cells Counts Number Flags") {
		vars[name] = gap
	}
	return strings.Split(v.words.Fill(key, vars), gap)
}

func TestEveryScreenInEveryLocale(t *testing.T) {
	t.Parallel()
	// The clock stands still, so the tokens of the first tourist must last until the last.
	w := startWith(t, rig.Options{StandIn: standin.Options{Remember: 50_000}, Adjust: func(o *app.Options) { o.Config.PrivacyPolicyURL = policy }})
	var all []string
	for _, l := range rig.Languages(t) {
		all = append(all, l.Locales...)
	}
	// Each tourist manages a server of their own, and has left yesterday's daily unfinished.
	users := map[string]person{}
	for i, locale := range all {
		user := standin.User{Username: "tourist", Nick: longestName, Locale: locale, Permissions: chat.Member | chat.ManageGuild}
		users[locale] = w.seat(user, standin.Place{GuildID: elsewhere.GuildID + chat.ID(i)<<22})
		users[locale].beginDaily(pegs)
	}
	w.member("early").beginDaily(mines)
	w.Discord.Clock().Set(opening.Add(12 * time.Hour))
	full := w.pack(longestName)

	var english strings.Builder
	for _, locale := range all {
		t.Run(locale, func(t *testing.T) {
			w.SeedFor(t)
			here := &world{w.Rig, t}
			v := &tourist{person: here.seat(users[locale].User(), users[locale].Place()), words: locales.For(locale)}
			for _, visit := range []func(){v.guide, v.codeBreaker, v.minesweeper, v.daily, v.challenges, v.coop, v.records, v.practice, v.admin, v.hosting, v.account} {
				visit()
			}
			v.fullLists(full)
			if locale == "en-GB" {
				english.WriteString(v.seen.String())
			}
		})
	}

	// Some screens take days to come, and all the tourists share one clock.
	for i, visit := range []func(*tourist){(*tourist).saturday, (*tourist).sunday, (*tourist).monday} {
		w.Discord.Clock().Set(opening.Add(time.Duration(3+i) * day))
		for _, locale := range all {
			v := &tourist{person: users[locale], words: locales.For(locale)}
			if visit(v); locale == "en-GB" {
				english.WriteString(v.seen.String())
			}
		}
	}
	requireEveryText(t, english.String())
}

// notToured are the starts of the keys of texts that the tour does not have to show.
var notToured = []string{
	// The stand-in checks these when the commands are registered.
	"cmd.", "option.", "about.",
	// Words that players type.
	"colour.", "word.",
	// Other sentences in a place that the tour does see, which depend on the position or on luck.
	"hint.pegs.", "hint.mines.", "review.mines.estimate", "unranked.walkover",
	// Plain notices that need a failure, a limit, an old game or a client that Discord does not have.
	"error.busy", "error.not-saved", "error.unsure", "error.broken", "refuse.fast", "refuse.export", "refuse.no-board", "refuse.long",
	"refuse.walkover", "refuse.role.managed", "refuse.tournament.many", "problem.", "setup.stopped", "match.invites-one", "chart.slow", "stats.latest",
	"refuse.channel.unsure", "history.damaged", "note.plainer", "refuse.occupied", "refuse.moves", "refuse.review",
}

// requireEveryText keeps the tour complete: a new screen has new texts.
func requireEveryText(t *testing.T, seen string) {
	t.Helper()
	data, err := os.ReadFile("../../../locales/en.json")
	var catalogue map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(data, &catalogue)
	}
	if err != nil {
		t.Fatal(err)
	}
	seen = regexp.MustCompile(`\S+\x{a0}\*\*`).ReplaceAllString(seen, "**") // the rules put an icon before a button's name
	for key, message := range catalogue {
		var forms struct{ One, Other string }
		if json.Unmarshal(message, &forms) != nil {
			_ = json.Unmarshal(message, &forms.Other) // what has no plural is a string
			forms.One = forms.Other
		}
		shown := func(form string) bool {
			parts := variable.Split(form, -1)
			for i, part := range parts {
				parts[i] = regexp.QuoteMeta(part)
			}
			return regexp.MustCompile(strings.Join(parts, ".+")).MatchString(seen)
		}
		if !slices.ContainsFunc(notToured, func(start string) bool { return strings.HasPrefix(key, start) }) && !shown(forms.Other) && !shown(forms.One) {
			t.Errorf("the tour never shows %s: visit its screen", key)
		}
	}
}

func (v *tourist) guide() {
	v.run("help")
	v.press("commands", "home", "rules")
	for _, game := range []string{pegs, mines} {
		for v.run("rules", "game", game); !v.Can("start"); {
			v.press("▶️")
		}
	}
	v.run("stats")
	v.run("leaderboard")
	v.refused("error.unknown", v.Act(standin.ForgePress(v.Message, "withdrawn")))
	v.refused("refuse.no-game", v.Run("dig", "cells", "A1"))
	v.refused("refuse.level", v.Run("stats", "game", pegs, "level", "marathon"))
	v.refused("refuse.range", v.Run(pegs, "pegs", "99"))
}

func (v *tourist) codeBreaker() {
	v.run(pegs)
	unplayed := v.Message
	v.noted("refuse.row.empty", v.Press("confirm"))
	v.press("menu", "quit", "resign")
	v.refused("refuse.gone", v.on(unplayed).Press("menu"))

	v.run(pegs, "level", "master-extreme")
	v.plantCode(1, 2, 3, 4, 5, 6, 7)
	v.press("type")
	v.refused("refuse.row.length", v.Submit("1"))
	v.refused("refuse.row.colour", v.Submit("1 2 3 4 5 6 ☃"))
	v.refused("refuse.row.ambiguous", v.Submit("1 2 3 4 5 6 "+v.ambiguous()))
	v.refused("refuse.row.counts", v.Submit("🔴3 🔵4"))
	v.Suggest("guess", "pegs", "1 2 3 4 5 6 ☃")
	v.see(v.Submit("7 6 5 4 3 2 1"))
	v.press("copy")
	v.see(v.Pick("1"))
	v.press("peg", "menu")
	v.run(pegs) // the board, while its clock is stopped
	v.see(v.crack(1, 0))

	v.run(pegs, "level", "easy")
	v.plantCode(3, 4, 5)
	v.miss(1)
	v.run(pegs, "level", "hard")
	v.press("resume", "menu", "hint where", "hint move")
	v.Run("guess", "pegs", "2 3 4")
	v.see(v.crack(2, 0))
	v.press("review")

	v.run(pegs, "level", "classic")
	v.plantCode(1, 4, 5, 6)
	for _, row := range []string{"1 1 2 3", "4 4 5 6", "1 4 5 6"} {
		v.run("guess", "pegs", row)
	}
	v.press("review")
	v.run(pegs, "level", "hard")
	v.plantCode(1, 2, 3, 4, 5)
	v.run("guess", "pegs", "1 1 1 1 2")
	v.run("guess", "pegs", "1 2 3 4 5")
	v.press("review")
	v.run(pegs, "level", "easy")
	v.press("menu", "quit", "resign")

	v.run(pegs, "rows", "1")
	v.plantCode(3, 4, 5)
	v.refused("refuse.row.last", v.Run("guess", "pegs", "1 _ _"))
	v.see(v.miss(1))

	v.run(pegs, "level", "easy")
	v.exec(`UPDATE games SET format = 0 WHERE id = $1`, v.gameID())
	v.run(pegs)
	v.exec(`UPDATE games SET format = 0 WHERE id = $1`, v.gameID())
	v.refused("error.damaged", v.Press("menu"))
	if logged := v.TakeErrors(); len(logged) != 1 {
		v.t.Errorf("want the damaged game logged, got %q", logged)
	}
}

// ambiguous is a letter that starts the names of several colours in the tourist's language.
func (v *tourist) ambiguous() string {
	v.t.Helper()
	level, _ := codebreaker.LevelByID("master-extreme")
	for letter := 'a'; letter <= 'z'; letter++ {
		_, err := codebreaker.ParseRow("1 2 3 4 5 6 "+string(letter), level, render.Style{Catalogue: v.words}.Vocabulary())
		if e, ok := errors.AsType[*engine.TypedError](err); ok && e.Problem == engine.Ambiguous {
			return string(letter)
		}
	}
	v.t.Fatal("no letter is ambiguous")
	return ""
}

func (v *tourist) minesweeper() {
	v.run(mines, "level", "marathon")
	v.press("move", "zoom 0", "move", "zoom 1", "move", "area")
	v.run(mines, "level", "beginner")
	v.refused("refuse.cell.early", v.Run("flag", "cells", "A1"))
	// The wall has gaps that logic finds: D4 is safe.
	v.plant("D1:D3 D5:D9 I8:I9")
	v.run("flag", "cells", "D1 E1")
	v.press("mode", "move", "back", "type")
	for key, cells := range map[locales.Key]string{
		"refuse.cells.none": "", "refuse.cells.unreadable": "☃", "refuse.cells.range": "Z99", "refuse.cells.ambiguous": "4c5",
		"refuse.cell.flagged": "D1", "refuse.cell.chord": "C1", "refuse.cell.done": "A1", "refuse.cells.many": strings.Repeat("A1:I9 ", 6),
		"refuse.cell.no-flag": "unflag H1", "refuse.cell.no-number": "chord H1",
	} {
		v.refused(key, v.Submit(cells))
	}
	v.noted("note.skipped.more", v.Run("flag", "cells", "A1 A2 A3 A4 A5 D2"))
	v.press("menu", "hint where", "hint move", "menu", "quit", "resume")
	v.run("settings")
	v.Pick("words")
	v.run(mines)
	v.see(v.Run("dig", "cells", "D5").Shows())
	v.press("review", "review replay")
	v.run("settings")
	v.Pick("picture")

	// A certain mine, a risky guess, a wrong chord and a needless guess.
	for _, game := range []struct{ mines, moves string }{
		{"D1:D9 E5", "D5"}, {"C1 A3 C3 I2:I8", "C1"}, {"D1:D3 D5:D9 I8:I9", "flag D2 D4 dig C3"}, {"D1:D3 D5:D9 I8:I9", "H1 D4"},
	} {
		v.run(mines, "level", "beginner")
		v.plant(game.mines)
		v.run("dig", "cells", game.moves)
		v.press("review")
	}

	// Behind this wall nothing is certain.
	v.run(mines, "level", "beginner")
	v.plant("D1:D9 E5")
	v.run("dig", "cells", "E5")
	v.press("review")
	v.run(mines)
	v.plant("D1:D9 E5")
	v.see(v.sweep(0))
}

func (v *tourist) daily() {
	v.run("daily", "game", pegs)
	v.press(fmt.Sprint("day ", store.DayOf(opening)), "menu", "quit", "resign", "share")
	v.run("daily", "game", pegs)
	v.press("day")
	v.run("daily", "game", pegs)
	v.press("day")
	v.see(v.crack(1, 0))
	v.press("share", "daily", "daily minesweeper")
	v.see(v.at(dm).Run("daily").Shows())
}

func (v *tourist) challenges() {
	guest := v.seat(standin.User{Username: "guest", Locale: v.User().Locale}, v.Place())
	outsider := v.seat(standin.User{Username: "outsider", Locale: v.User().Locale}, v.Place())
	v.refused("refuse.self", v.Run("challenge race", "player", v.id()))
	v.refused("refuse.bot", v.Run("challenge race", "player", standin.AppID.String()))
	race := v.run("challenge race", "game", pegs, "level", "master-extreme", "player", guest.id()).Message
	v.refused("refuse.uninvited", outsider.on(race).Press("join"))
	v.refused("refuse.decline", outsider.Press("decline"))
	v.refused("refuse.host", outsider.Press("close"))
	v.see(guest.on(race).Press("decline").Shows())
	v.refused("refuse.closed", guest.on(race).Press("join"))

	v.run("challenge code", "level", "easy")
	v.refused("refuse.code", v.Submit("1 1 1"))
	code := v.see(v.Submit("1 2 3").Shows()).Message
	v.refused("refuse.setter", v.Press("join"))
	v.refused("match.attempts.none", v.Act(player.Forge(code, "attempts")))
	guest.join(code)
	outsider.join(code)
	unfinished := outsider.Message
	v.refused("refuse.attempts", outsider.on(v.latest(code)).Press("attempts"))
	v.see(v.on(v.latest(code)).Press("attempts").Shows())
	v.see(guest.Press("menu", "quit"))
	guest.Press("resume")
	v.see(guest.miss(10))
	v.see(guest.Press("standings").Shows())
	winner := v.seat(standin.User{Username: "winner", Locale: v.User().Locale}, v.Place())
	winner.join(v.latest(code))
	winner.guess("1 2 3")
	code = v.run("challenge code").Message
	v.see(v.AwaitFollowUp(v.Press("close")))
	v.press("close 1")
	v.see(outsider.on(unfinished).Press("peg").Shows())
	over := v.latest(code)
	guest.on(over).Press("rematch")
	v.on(over).Press("rematch")
	v.Submit("3 2 1").Shows()
	v.refused("refuse.rematched", guest.Submit("1 2 4"))
	v.see(v.on(over).Press("rematch").Shows())
	v.run("challenge race", "game", mines, "level", "beginner")
	v.refused("refuse.alone.dm", guest.at(dm).Run("coop"))
	v.refused("refuse.alone.private", v.seat(standin.User{Username: "muted", Locale: v.User().Locale, Permissions: chat.SendMessages}, botless).Run("coop"))
	winner.Run(pegs)
	winner.playDaily(pegs)
	v.see(winner.guess("1 1 1"))

	guest.Run(pegs)
	v.refused("refuse.stranger", v.on(guest.Message).Press("menu"))
	guest.Run("privacy")
	guest.Press("hide")
	v.refused("refuse.hidden", v.Run("stats", "player", guest.id()))
	orphan := guest.race()
	guest.erase()
	v.see(v.on(orphan).Press("refresh").Shows())
}

func (v *tourist) coop() {
	v.run("coop", "game", pegs, "level", "easy")
	v.press("peg", "confirm", "peg", "quit", "resign")
	v.coopMines(walledIn)
	v.press("own")
}

func (v *tourist) records() {
	for range store.RunLength {
		v.win(2, 0)
	}
	v.lose()
	v.see(v.win(2, time.Second))
	v.run("stats", "game", pegs)
	v.press("awards")
	v.run("stats", "game", pegs, "level", "easy")
	v.run("stats", "level", "beginner")
	for _, by := range []string{"best", "mean", "wins"} {
		v.run("leaderboard", "game", pegs, "level", "easy", "by", by)
	}
	other := v.seat(standin.User{Username: "other", Locale: v.User().Locale}, v.Place())
	v.see(other.Run("leaderboard", "game", pegs, "level", "easy").Shows())
	v.run("leaderboard", "game", mines)
	v.see(v.at(dm).Run("leaderboard").Shows())
}

func (v *tourist) practice() {
	v.run("history")
	v.see(v.pickFirst().Shows())
	v.press("review", "practice 1")
	v.see(v.guess("1 1 1"))
	v.press("back")
	v.see(v.guess(v.BestRow().Suggestion.String()))
	if v.Can("menu") {
		v.press("menu", "quit", "resign")
	}
	v.run("history", "level", "marathon")
	v.press("archive", "archive codebreaker//0")
	v.see(v.pickFirst().Shows())
	v.press("answer")
}

func (v *tourist) hosting() {
	v.run("admin setup")
	v.refused("refuse.no-channel", v.Run("admin setup", "private-elsewhere", "true"))
	channel := v.Discord.PutChannel(chat.Channel{GuildID: v.Place().GuildID, Name: "puzzles"}).ID
	v.Discord.DenyBot(channel, chat.EmbedLinks)
	v.refused("problem.no-embed", v.Run("admin setup", "channel", channel.String()))
	v.Discord.DenyBot(channel, 0)
	role := v.Discord.PutRole(v.Place().GuildID, chat.Role{Name: "Champion"}).ID.String()
	v.refused("refuse.role.manager", v.Run("admin setup", "champion-role", role))
	owner := v.changed(func(u *standin.User) { u.Permissions |= chat.ManageRoles })
	v.see(owner.Run("admin setup", "channel", channel.String(), "private-elsewhere", "true", "champion-role", role).Shows())
	v.seen.WriteString(player.Describe(v.Discord.Posts(channel)[0]))
	v.refused("refuse.elsewhere", v.Run("coop"))
	owner.Press("unset channel", "unset champion-role")
	v.run("daily")
	v.press("bulletin")

	for _, option := range []string{"puzzles", "length", "start"} {
		v.refused("refuse.tournament."+locales.Key(option), v.Run("tournament", "name", "Cup", option, "9999999"))
	}
	for _, option := range []string{"length", "start"} {
		fmt.Fprint(&v.seen, v.Suggest("tournament", option, ""))
	}
	v.run("tournament", "name", longestName, "start", "2h")
	v.press("table", "cancel", "cancel 1")
	card := v.run("tournament", "name", longestName, "game", pegs, "level", "master-extreme", "puzzles", "2").Message
	v.press("compete", "menu", "quit", "resign")
	v.press("compete")
	v.see(v.crack(10, 0))
	v.refused("refuse.sealed", v.Press("review"))
	v.see(v.on(card).Press("compete").Shows())
	v.run("leaderboard", "by", "points")
}

func (v *tourist) admin() {
	v.refused("refuse.no-strikes", v.Run("admin undo", "entry", "nobody"))
	v.run("admin results", "player", v.id())
	v.see(v.pickFirst().Shows())
	v.run("leaderboard", "game", pegs, "period", "last-month")
	v.press("hall")
	results := v.Suggest("admin strike", "result", "", "player", v.id())
	v.refused("refuse.pick", v.Run("admin strike", "player", "nobody"))
	v.run("admin strike", "player", v.id(), "result", results[0].Value.Text)
	v.Suggest("admin undo", "entry", "")
	v.refused("refuse.manager", v.changed(func(u *standin.User) { u.Permissions = chat.Member }).Press("undo"))
	again, _ := player.Find(v.Message, "undo")
	v.press("undo")
	v.refused("refuse.not-struck", v.Act(standin.ForgePress(v.Message, again.CustomID)))
	v.run("admin season")
	v.see(v.AwaitFollowUp(v.Press("season")))
	v.press("hall")
	v.run("leaderboard")
}

func (v *tourist) account() {
	struck := v.run("admin strike", "player", v.id()).Message
	v.run("settings")
	v.press("set private", "languages")
	v.run("privacy")
	v.press("hide")
	v.see(v.Press("export"))
	v.press("forget", "erase")
	fmt.Fprint(&v.seen, v.Suggest("admin undo", "entry", ""))
	v.see(v.on(struck).Press("undo").Shows())
	v.refused("refuse.erased", v.on(struck).Press("undo"))
}

func (v *tourist) saturday() {
	idler := v.seat(standin.User{Username: "idler", Locale: v.User().Locale}, v.Place())
	idler.beginDaily(pegs)
	v.exec(`UPDATE games SET round_id = (SELECT MIN(id) FROM rounds WHERE kind = $1 AND day <> 0) WHERE id = $2`, pegs, idler.gameID())
	v.see(idler.miss(1))
	v.beginDaily(pegs)
	v.Press("menu")
	v.wait(2 * time.Second)
	v.Press("resume")
	v.see(v.crack(2, 0))
	v.run("admin results", "player", v.id())
	v.run("tournament", "name", longestName, "game", pegs, "level", "easy", "puzzles", "2")
	v.press("compete")
	v.crack(2, 0)
	v.press("compete")
	v.refused("refuse.still-counts", v.Act(standin.ForgePress(v.Message, "retry:minesweeper:"+dayArg(opening.Add(3*day)))))
}

func (v *tourist) sunday() {
	v.see(v.guess("1 1 1"))
	v.see(v.crack(1, 0))
	v.press("table")
	v.see(v.Pick("1").Shows())
	podium := func(m chat.Message) bool { return strings.Contains(m.Text(), "🥇") }
	for began := time.Now(); !slices.ContainsFunc(v.Discord.Posts(v.Place().ChannelID), podium); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			v.t.Fatal("no podium was posted")
		}
	}
	for _, post := range v.Discord.Posts(v.Place().ChannelID) {
		v.seen.WriteString(player.Describe(post))
	}
	v.beginDaily(mines)
	v.see(v.explode())
}

func (v *tourist) monday() {
	v.run("daily", "game", mines)
	v.press("bulletin")
	v.run("leaderboard", "by", "fame")
	v.run("history", "game", mines)
	v.press("archive")
	v.beginDaily(pegs)
	board := v.Message
	v.erase()
	v.refused("refuse.tried", v.Act(standin.ForgePress(board, "today:codebreaker")))
	newcomer := v.seat(standin.User{Username: "newcomer", Locale: v.User().Locale}, v.Place())
	newcomer.Run(pegs)
	v.run("admin results", "player", newcomer.id())
	v.see(newcomer.at(dm).win(2, 0))
}

// fullLists sees the longest lists. Shared messages keep their host's language,
// so it is changed where it is stored.
func (v *tourist) fullLists(full packed) {
	last := v.seat(full.crowd[24].User(), home).changed(func(u *standin.User) { u.Locale = v.User().Locale })
	v.exec(`UPDATE rounds SET locale = $1 WHERE id = $2`, v.words.Tag, subject(full.race))
	v.exec(`UPDATE games SET locale = $1 WHERE id = $2`, v.words.Tag, subject(full.coop))
	v.see(last.on(full.race).Press("refresh").Shows("`25`", v.words.Text("button.rematch")))
	v.refused("refuse.full", v.at(home).on(full.race).Press("join"))
	v.see(v.at(home).Run("leaderboard").Shows("`10`"))
	v.see(last.on(full.coop).Press("edge").Shows(v.words.Text("end.lost")))
	v.see(last.Run("daily", "game", pegs).Shows("`10`", "`25`"))
	v.see(last.Run("leaderboard").Shows("`10`", "25"))
}
