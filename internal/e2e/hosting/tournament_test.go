package hosting

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pegmine/engine"
	"pegmine/engine/minesweeper"
	"pegmine/internal/player"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/render"
)

// pause is the least time between two edits of a card, and longer than the podium waits.
const pause = 10 * time.Second

// organise holds a tournament of easy codes, unless the options say otherwise.
func (p person) organise(options ...string) player.Reply {
	p.w.t.Helper()
	return p.Run("tournament", append([]string{"name", "Spring Cup", "game", pegs, "level", "easy"}, options...)...)
}

// enter presses a card's Play, whose answer may follow an update of the card.
func (p person) enter(card chat.Message) player.Reply {
	p.w.t.Helper()
	return p.pressCard(card, "compete")
}

func (p person) pressCard(card chat.Message, name string) player.Reply {
	p.w.t.Helper()
	reply := p.on(card).Press(name)
	if reply.Message.ID == card.ID {
		reply = p.AwaitFollowUp(reply)
	}
	return reply.Private()
}

func (p person) compete(card chat.Message, rows int) player.Reply {
	p.w.t.Helper()
	p.enter(card)
	return p.crack(rows)
}

func (p person) hall() player.Reply {
	p.w.t.Helper()
	return p.Act(standin.ForgePress(p.Run("privacy").Message, "hall:0::0")).Shows()
}

func TestAnImpossibleTournamentIsRefusedWithWhatWouldWork(t *testing.T) {
	w := start(t)
	boss := w.manager(home)
	boss.setup("time-zone", "Tokyo")
	for want, cases := range map[string][][2]string{
		"from 1 to 10":              {{"puzzles", "0"}, {"puzzles", "11"}, {"puzzles", "-1"}},
		"from 15 minutes to 7 days": {{"length", "14m"}, {"length", "7d1m"}, {"length", "a while"}, {"length", "999999 weeks"}},
		"now 2040-03-14 21:00 JST":  {{"start", "2040-03-14 20:59"}, {"start", "31d"}, {"start", "friday"}, {"start", "25:00"}},
		"Its levels are":            {{"level", "beginner"}},
	} {
		for _, c := range cases {
			boss.organise(c[0], c[1]).Refused(want)
		}
	}
	if n := w.count("rounds") + w.count("outbox"); n != 0 {
		t.Errorf("the refusals left %d rows", n)
	}
	for option, want := range map[string]string{"start": "2040-03-15 18:00 JST", "length": "2 hours"} {
		typed := map[string]string{"start": "6PM", "length": "120"}[option]
		if choices := boss.Suggest("tournament", option, typed); len(choices) != 1 || !strings.HasPrefix(choices[0].Name, want) {
			t.Errorf("%q suggests %+v", typed, choices)
		}
		// This is a length, but folds to more than a suggestion may hold.
		boss.Suggest("tournament", option, strings.Repeat("⑩m", 50))
		for _, choice := range boss.Suggest("tournament", option, "") {
			card := boss.organise(option, choice.Name).Shows().Message
			boss.pressCard(card, "table")
			boss.Press("cancel", "Cancel tournament")
		}
	}

	// The refusal's own example works, and so do the limits.
	boss.organise("start", "2040-03-15 18:00").Shows(countdown(opening.Add(21 * time.Hour)))
	boss.organise("start", "30d", "length", "7d", "puzzles", "10").Shows("7 days", "10 puzzles")
	boss.organise("length", "15m", "puzzles", "1", "name", "First to end").Shows("1 puzzle")
	boss.organise("name", "**@everyone** <@1>").Shows().Lacks("**@everyone**", "<@1>")
	boss.organise("name", "\u200b").Shows("**Tournament**")
	boss.organise().Refused("(5)")
	boss.Run("tournament").Public().Shows("First to end")
}

func TestATournamentRunsItself(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		boss, ann, bob, late := w.manager(home), w.member("ann", home), w.member("bob", home), w.member("late", home)
		card := boss.organise("start", "1h", "length", "2h", "puzzles", "2").Public().
			Shows("Spring Cup", "Easy", "2 puzzles", "Starts: "+countdown(opening.Add(time.Hour)), "2 hours").Message
		ann.enter(card).Shows("Starts:").Lacks("Play]")
		w.wait(time.Hour)
		w.holds(boss.latest(card), "Ends: "+countdown(opening.Add(3*time.Hour)))

		board := ann.enter(card).Shows("Spring Cup 1/2").Message
		first := ann.peek().Secret
		ann.miss().Shows("Spring Cup 1/2")
		if again := ann.enter(card).Message; player.Subject(again) != player.Subject(board) {
			t.Error("Play did not bring back the running puzzle")
		}
		ann.Press("menu").Lacks("Hint]")
		ann.Press("resume")
		ann.crack(1).Shows("10 points", "Puzzle 1 of 2")
		ann.Press("Next puzzle").Private().Shows("Spring Cup 2/2")
		second, code := ann.peek().Secret, ann.peek().Code()
		ann.crack(1).Shows("Puzzle 2 of 2", "20 points").Lacks("Next puzzle")
		ann.enter(card).Shows("You have played all the puzzles")

		w.restart(0)
		w.wait(time.Hour)
		for _, want := range [][]byte{first, second} {
			bob.enter(card)
			if got := bob.peek().Secret; !bytes.Equal(got, want) || bytes.Equal(first, second) {
				t.Errorf("bob has the code %v, and ann had %v and %v", got, first, second)
			}
			bob.crack(6)
		}
		w.wait(time.Hour - time.Millisecond)
		w.holds(boss.latest(card), "Ends:", "🥇 ann · 20 points", "🥈 bob", "2 players")
		late.enter(card)
		ann.hall().Lacks("Spring Cup")
		w.wantPosts(home, 0)

		w.wait(pause)
		w.holds(boss.latest(card), "is over", "🥇 ann", "🥈 bob", "My place]")
		w.lacks(boss.latest(card), "Play]", "Cancel tournament")
		podium := w.wantPosts(home, 1)
		w.holds(podium, "Spring Cup", "🏆", "ann", "🥇 ann · 20 points", "🥈 bob", "history")
		late.on(podium).Press("table").Shows("Resume]")
		late.Pick("Puzzle 1 of 2").Shows("Row 1 of 10", "earns no points").Lacks("🔓")
		late.on(podium).Press("table")
		late.Press("Resume").Shows("Row 1 of 10")
		late.crack(1).Shows("0 points", "only in your statistics")
		late.on(podium).Press("table").Lacks("Resume]")
		late.Pick("Puzzle 2 of 2").Private().Shows("Spring Cup", "Puzzle 2 of 2", render.Style{}.Row(code))
		late.on(podium).Press("table").Private().Shows("is over", "2 players")
		w.member("later", home).enter(card).Shows("is over").Lacks("Play]")
		ann.hall().Shows("Tournaments", "**Spring Cup** · ann · ⭐\u00a020")
		w.wait(day)
		w.wantPosts(home, 1)
		if n := w.count("outbox"); n != 0 {
			t.Errorf("%d tasks outlive the tournament", n)
		}
		if n := len(w.member("passer", home).History()); n != 2 {
			t.Errorf("the channel has %d messages, want the card and the podium", n)
		}
	})
}

func TestTheCardIsEditedAtABoundedRateAndAnybodyFindsTheirPlace(t *testing.T) {
	w := start(t)
	boss := w.manager(home)
	card := boss.organise("puzzles", "1").Message
	var last person
	for i := range 25 {
		last = w.member(fmt.Sprintf("p%02d", i+1), home)
		last.compete(card, 1)
		w.wait(time.Second)
	}
	w.wait(pause)
	now := boss.latest(card)
	if edits := now.Version - card.Version; edits != 3 {
		t.Errorf("25 results in 25 seconds made %d edits, want 3", edits)
	}
	w.holds(now, "🥇 p01", "p10", "25 players")
	w.lacks(now, "p11")

	last.pressCard(now, "table").Shows("p21", "`25` p25").Lacks("p20")
	page := last.Message.ID
	last.Press("Previous").Shows("p11", "p20", "👤").Lacks("p21")
	if last.Press("Previous").Shows("🥇 p01"); last.Message.ID != page || last.Can("Previous") {
		t.Error("paging left the private copy, or goes on before the first page")
	}
	boss.pressCard(now, "table").Shows("🥇 p01", "Play]")
	if boss.latest(card).Version != now.Version {
		t.Error("looking at the table edited the card")
	}
}

func TestATournamentCanBeCalledOff(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		boss, ann := w.manager(home), w.member("ann", home)
		card := boss.organise().Message
		ann.compete(card, 2)
		w.lacks(card, "Cancel", "Refresh")
		ann.pressCard(card, "table").Lacks("Cancel", "Post here")
		table := boss.pressCard(card, "table").Message
		for _, name := range []string{"cancel", "arena"} {
			button, _ := player.Find(table, name)
			ann.Act(standin.ForgePress(card, button.CustomID)).Refused("Manage Server")
		}
		boss.Press("cancel").Private().Shows("cannot be undone")
		confirm, _ := player.Find(boss.Message, "Cancel tournament")
		ann.Act(standin.ForgePress(card, confirm.CustomID)).Refused("Manage Server")
		stranger := w.manager(botless)
		stranger.Act(standin.ForgePress(stranger.setup().Message, confirm.CustomID)).Refused()
		boss.PressAt(0, 0).Shows("Ends:")
		ann.enter(card)

		boss.Press("cancel", "Cancel tournament").Shows("was cancel")
		w.settle()
		w.holds(boss.latest(card), "was cancel")
		w.lacks(boss.latest(card), "ann", "]")
		ann.crack(2).Shows("0 points", "was cancel", "only in your statistics").Lacks("is #")
		ann.Press("review").Shows("Review")
		ann.enter(card).Shows("was cancel")
		w.wait(day)
		w.wantPosts(home, 0)
		ann.hall().Lacks("Spring Cup")
	})
}

func TestWhereTheBotCannotPostTheCardCatchesUpOnAPress(t *testing.T) {
	w := start(t)
	boss, ann, bob := w.manager(botless), w.member("ann", botless), w.member("bob", botless)
	card := boss.organise("puzzles", "1").Public().Message
	ann.compete(card, 1)
	w.wait(pause)
	w.lacks(boss.latest(card), "ann")
	bob.enter(card)
	w.holds(boss.latest(card), "🥇 ann")
	bob.crack(6)
	w.wait(pause)
	boss.pressCard(card, "table")
	w.holds(boss.latest(card), "🥈 bob")
	w.wait(2 * time.Hour)
	bob.pressCard(card, "table").Shows("is over")
	w.holds(boss.latest(card), "is over", "🥇 ann")
	ann.hall().Shows("**Spring Cup** · ann")
	if got := w.Invalid(); got != (standin.Invalid{Forbidden: 2}) {
		t.Errorf("want one refused edit and one refused podium, got %+v", got)
	}
}

func TestADeletedCardCanBeBroughtBack(t *testing.T) {
	w := start(t)
	boss, ann := w.manager(home), w.member("ann", home)
	card := boss.organise().Message
	ann.compete(card, 1)
	w.must(boss.Delete(card))
	w.wait(pause)
	boss = boss.at(lobby)
	card = boss.Run("tournament").Public().Shows("🥇 ann").Message
	w.wait(2 * time.Hour)
	w.holds(boss.latest(card), "is over")
	w.holds(w.wantPosts(lobby, 1), "🥇 ann")
}

func TestALiveCardMovesOnlyWithinItsChannel(t *testing.T) {
	w := start(t)
	boss, ann := w.manager(home), w.member("ann", home)
	boss.Run("tournament", "game", pegs).Shows("**Tournament**")
	old := boss.organise("length", "2h").Message
	boss.pressCard(old, "table")
	card := boss.Press("Post here").Public().Shows("Spring Cup").Message
	w.until("the card moved", func() bool { return w.count(`tournaments WHERE message_id = $1`, int64(card.ID)) == 1 })
	away := boss.at(lobby)
	away.Run("leaderboard", "by", "points")
	away.Press("Spring Cup")
	away.Press("Post here").Public().Shows("Spring Cup")
	away.Run("tournament").Public().Shows("**Tournament**")
	ann.compete(card, 1)
	w.wait(3 * time.Hour)
	w.holds(boss.latest(card), "is over")
	w.wantPosts(home, 1)
	w.wantPosts(lobby, 0)
}

func TestTheHiddenTheStruckAndTheDeletedLeaveTheTable(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		boss := w.manager(home)
		card := boss.organise("puzzles", "2").Message
		coming := boss.organise("start", "30m", "name", "Summer Cup").Message
		shy, cheat, gone, fair := w.member("shy", home), w.member("cheat", home), w.member("gone", home), w.member("fair", home)
		for _, p := range []person{shy, cheat, gone} {
			p.compete(card, 1)
		}
		fair.compete(card, 6)
		w.wait(pause)
		w.holds(boss.latest(card), "shy", "cheat", "gone")
		boss.Run("admin strike", "player", cheat.id()).Shows()
		w.wait(pause)
		w.lacks(boss.latest(card), "cheat")
		shy.toggleHidden()
		w.wait(pause)
		w.lacks(boss.latest(card), "shy")
		gone.erase()
		w.wait(pause)
		w.lacks(boss.latest(card), "gone")
		// Deleting gives no second try at the first puzzle, and lifts no strike.
		gone.compete(card, 7).Shows("Puzzle 2 of 2")
		gone.erase()
		if again := gone.enter(card); player.GameOf(again.Last()) != 0 {
			t.Errorf("a third puzzle of two:\n%s", again)
		}
		cheat.erase()
		cheat.compete(card, 1).Shows("Puzzle 2 of 2", "only in your statistics")

		w.wait(30 * time.Minute)
		w.holds(boss.latest(coming), "Ends:")
		w.wait(2 * time.Hour)
		podium := w.wantPosts(home, 1)
		w.holds(podium, "🥇 fair", "1 player")
		w.lacks(podium, "shy", "cheat", "gone")
		shy.toggleHidden()
		fair.hall().Shows("**Spring Cup** · shy · ⭐\u00a010").Lacks("Summer Cup")
	})
}

// loseTournament returns all that a loser and a manager can get out of a running tournament whose
// secret is given, and the loser's review after it.
func loseTournament(t *testing.T, game, level string, secret []byte) (seen []chat.Message, opened string) {
	w := startOn(t, "")
	boss, loser := w.manager(home), w.member("loser", home)
	card := boss.organise("game", game, "level", level, "puzzles", "1").Message
	_, err := w.db.ExecContext(t.Context(), `UPDATE rounds SET secret = $1`, secret)
	w.must(err)
	reply := loser.enter(card)
	id := strings.Split(reply.Last().Rows[0].Components[0].CustomID, ":")[1]
	if game == mines {
		w.holds(card, "No-guess")
		reply = loser.Run("dig", "cells", "K1")
	}
	for player.Status(reply.Last()) == engine.Running {
		reply = loser.miss()
	}
	end := reply.Ends(engine.Lost).Shows("🔒").Last()
	seen = append(seen, end)
	look := func(r player.Reply) { seen = append(seen, r.Last()) }
	for _, route := range []string{"review", "practice"} {
		look(loser.Act(standin.ForgePress(end, route+":"+id)).Refused("when the tournament is over"))
	}
	look(boss.Act(standin.ForgePress(card, "review:"+id)).Refused())
	for _, forged := range []string{"share:" + id, "hint:" + id + ":move", "menu:" + id, "resume:" + id, "back:" + id} {
		look(loser.Act(standin.ForgePress(end, forged)))
	}
	look(loser.Act(standin.ForgePress(end, "solution:"+strconv.FormatInt(int64(player.Subject(card)), 36)+":1")).Refused("when the tournament is over"))
	look(loser.Run("history"))
	look(loser.Pick(id))
	look(boss.Run("admin results", "player", loser.id()))
	loser.Run("privacy")
	look(loser.Press("export"))
	w.wait(pause)
	seen = append(seen, boss.latest(card))

	w.wait(time.Hour)
	review := loser.Act(standin.ForgePress(end, "review:"+id)).Shows("Review")
	loser.Run("history")
	board := loser.Pick(id).Lacks("🔒")
	return seen, fmt.Sprint(review, board, board.Last().Attachments)
}

// layout lays mines on a medium field.
func layout(t *testing.T, cells string) []byte {
	level, err := minesweeper.LevelByID("medium")
	if err != nil {
		t.Fatal(err)
	}
	entries, err := minesweeper.ParseCells(cells, level, false, minesweeper.Words{})
	if err != nil {
		t.Fatal(err)
	}
	var all []minesweeper.Cell
	for _, e := range entries {
		all = slices.AppendSeq(all, e.Area.Cells())
	}
	return minesweeper.LayAt(level, all...)
}

func TestNothingBeforeTheEndDiffersWithTheSecret(t *testing.T) {
	t.Parallel()
	// Neither code has a 1, and the minefields are the same as far as the wall of mines in column K.
	// They mirror each other behind it, as an export does give a board's 3BV.
	for _, c := range []struct {
		game, level string
		secrets     [2][]byte
	}{
		{pegs, "easy", [2][]byte{{2, 3, 4}, {5, 4, 3}}},
		{mines, "medium", [2][]byte{layout(t, "K1:K10 M1:M10 O1:O5"), layout(t, "K1:K10 M1:M10 O6:O10")}},
	} {
		a, openedA := loseTournament(t, c.game, c.level, c.secrets[0])
		b, openedB := loseTournament(t, c.game, c.level, c.secrets[1])
		for i := range a {
			if !reflect.DeepEqual(a[i], b[i]) {
				t.Errorf("these or their files differ:\n%s\n\n%s", player.Describe(a[i]), player.Describe(b[i]))
			}
		}
		if openedA == openedB {
			t.Errorf("the end of the tournament shows nothing of the secret:\n%s", openedA)
		}
	}
}
