package hosting

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

func TestOnePostWhenTheDayTurns(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		w.host(home)
		ann, bob, shy := w.member("ann", home), w.member("bob", lobby), w.member("shy", home)
		shy.toggleHidden()
		shy.daily(1)
		w.member("abroad", botless).daily(1)
		bob.daily(7)
		ann.daily(1)
		w.member("@everyone", home).daily(8)
		w.member("dan", home).daily(9)
		w.wait(12*time.Hour - time.Millisecond)
		w.wantPosts(home, 1)
		w.wait(time.Millisecond)
		first := w.wantPosts(home, 2)
		w.holds(first, "2040-03-15", "Yesterday · 4 players", "🥇 ann · 10 points", "🥈 bob", "🥉", "everyone", "This week", "🥇 ann", "Code Breaker]", "Minesweeper]")
		w.lacks(first, "shy", "abroad", "dan", "<@", "👑", "🔥", "🔴", "🟢", "🔵", "🟡", "🟣", "🟠")
		if first.Pinged != 0 || len(first.Attachments) > 0 {
			t.Errorf("the post pings or shows something: %+v", first)
		}

		bob.daily(1)
		w.wait(day)
		w.holds(w.wantPosts(home, 3), "2040-03-16", "🔥", "2 days", "Yesterday · 1 player", "🥇 bob · 10 points", "This week", "🥇 bob", "🥈 ann")
		for _, old := range w.Posts(home.ChannelID) {
			ann.on(old).Press("today minesweeper").Private().Shows("Minesweeper", "Daily", "Mines left")
			ann.Run("daily", "game", "minesweeper").Shows("2040-03-16", "You are in the middle")
			if now := ann.latest(old); now.Version != old.Version {
				t.Errorf("a press changed the post to:\n%s", now.Text())
			}
		}
		w.wait(day)
		w.lacks(w.wantPosts(home, 4), "🔥", "Yesterday")
	})
}

func TestTheSameCardIsPostedOnRequest(t *testing.T) {
	w := start(t)
	w.host(home)
	ann := w.member("ann", home)
	ann.daily(1)
	guest := ann.at(botless)
	guest.Run("daily")
	w.wait(day)
	guest.Run("daily")
	card := guest.Press("Post here").Public().Last()
	if want := w.wantPosts(home, 2); card.Text() != want.Text() {
		t.Errorf("asked for:\n%s\nunprompted:\n%s", card.Text(), want.Text())
	}
	w.member("bob", botless).on(card).Press("Play Code Breaker").Private().Shows("Daily", "Row 1 of 15")
	ann.at(standin.Place{Kind: standin.BotDM}).Run("daily").Lacks("Post here")
}

func TestPostsStopAfterAQuietWeek(t *testing.T) {
	w := start(t)
	w.host(home)
	for range 10 {
		w.wait(day)
	}
	w.holds(w.wantPosts(home, 1+7), "2040-03-21")
	if n := w.count("outbox"); n != 0 {
		t.Errorf("a quiet server has %d tasks", n)
	}
	// Her daily counts here once she looks.
	ann := w.member("ann", botless)
	ann.daily(1)
	ann.at(lobby).Run("daily")
	w.wait(time.Hour)
	w.wantPosts(home, 8)
	w.wait(day)
	w.holds(w.wantPosts(home, 9), "2040-03-25", "ann")
}

func TestLostAccessStopsThePostsAndSetupSaysWhy(t *testing.T) {
	w := start(t)
	losses := []struct {
		why  string
		lose func(standin.Place)
	}{
		{"Send Messages", func(p standin.Place) { w.DenyBot(p.ChannelID, chat.SendMessages) }},
		{"Embed Links", func(p standin.Place) { w.DenyBot(p.ChannelID, chat.EmbedLinks) }},
		{"View Channel", func(p standin.Place) { w.DenyBot(p.ChannelID, chat.ViewChannel) }},
		{invitation, func(p standin.Place) { w.SetBotMember(p.GuildID, false) }},
		{"no longer exists", func(p standin.Place) { w.DeleteChannel(p.ChannelID) }},
	}
	var bosses []person
	for i, loss := range losses {
		id := home.GuildID + chat.ID(10*i)
		place := standin.Place{GuildID: id, ChannelID: id + 1}
		bosses = append(bosses, w.host(place).at(standin.Place{GuildID: id, ChannelID: id + 2}))
		loss.lose(place)
	}
	for range 3 {
		w.wait(day)
		for _, boss := range bosses {
			boss.Run(pegs, "level", "easy")
			boss.crack(2)
		}
	}
	// A missing channel is a 404, which is not counted.
	if got := w.Invalid(); got != (standin.Invalid{Forbidden: len(losses) - 1}) || w.count("outbox") != 0 {
		t.Errorf("refusals: %+v, with %d tasks left", got, w.count("outbox"))
	}
	for i, boss := range bosses {
		boss.setup().Shows("⚠️", losses[i].why, "This has stopped")
	}
	w.DenyBot(home.ChannelID, 0)
	bosses[0].setup("channel", home.ChannelID.String()).Lacks("⚠️")
	w.wait(day)
	w.holds(w.wantPosts(home, 3), "2040-03-18")
}

// block makes AutoMod refuse every message that holds the word.
func (w *world) block(word string) {
	w.Filter(func(m chat.Message) *rest.Error {
		if strings.Contains(m.Text(), word) {
			return rest.Blocked
		}
		return nil
	})
}

func TestAutoModCostsAPostItsNamesAndStopsNoOther(t *testing.T) {
	w := start(t)
	boss := w.host(home)
	w.member("rudeword", home).daily(1)
	w.block("rudeword")
	w.wait(day)
	w.holds(w.wantPosts(home, 2), "plainer", "2040-03-15", "🥇 Somebody · 10 points", "Code Breaker]")
	w.block("2040-03-16")
	w.wait(day)
	w.wantPosts(home, 2)
	boss.setup().Lacks("⚠️")
	w.wait(day)
	w.holds(w.wantPosts(home, 3), "2040-03-17", "rudeword")
}

func TestAutoModCostsATournamentOnlyItsNames(t *testing.T) {
	w := start(t)
	boss := w.manager(home)
	card := boss.organise("length", "1h", "puzzles", "1").Message
	w.member("rudeword", home).compete(card, 1)
	w.settle()
	w.block("")
	w.wait(pause)
	w.block("rudeword")
	w.wait(time.Hour)
	w.wait(pause)
	w.holds(boss.latest(card), "is over", "🥇 Somebody")
	w.holds(w.wantPosts(home, 1), "plainer", "🥇 Somebody · 10 points")
}

// slow holds the bot's next such request while during runs.
func (w *world) slow(method, path string, cause, during func()) {
	w.t.Helper()
	arrived, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	w.settle()
	w.FailREST(rest.Outage{Failure: rest.Slow, Calls: 1, Method: method, Path: path, Wait: func() { close(arrived); <-release }})
	cause()
	select {
	case <-arrived:
	case <-time.After(stuck):
		w.t.Fatalf("no %s of %s came", method, path)
	}
	during()
}

// court is a server with a champion's role, on the Sunday of a week that ann has won ahead of bob, cat and dan.
type court struct {
	*world
	role                     chat.Role
	boss, ann, bob, cat, dan person
}

func (w *world) court() court {
	c := court{world: w, ann: w.member("ann", home), bob: w.member("bob", home), cat: w.member("cat", home), dan: w.member("dan", home)}
	w.SetBotPermissions(home.GuildID, chat.Posting|chat.ManageRoles)
	c.role = w.PutRole(home.GuildID, chat.Role{Name: "Champion"})
	c.boss = w.host(home, "champion-role", c.role.ID.String())
	c.ann.daily(1)
	for i, p := range []person{c.bob, c.cat, c.dan} {
		p.daily(7 + i)
	}
	w.wait(4 * day)
	c.wantHolders()
	return c
}

func (c court) wantHolders(people ...person) {
	c.t.Helper()
	c.settle()
	var want []chat.ID
	for _, p := range people {
		want = append(want, p.User().ID)
	}
	if got := c.Holders(home.GuildID, c.role.ID); !slices.Equal(got, want) {
		c.t.Fatalf("%v hold the role, want %v", got, want)
	}
}

func TestMondayNamesTheChampionAndMovesTheRole(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		c := w.court()
		w.lacks(w.wantPosts(home, 2), "👑")
		w.wait(day)
		w.holds(w.wantPosts(home, 3), "2040-03-19", "Last week’s champion", "**ann** · 10 points")
		c.wantHolders(c.ann)
		if file := c.ann.export(); !strings.Contains(file, c.role.ID.String()) {
			t.Errorf("the export does not name the role:\n%s", file)
		}
		w.wait(day)
		w.lacks(w.wantPosts(home, 4), "👑")
		c.bob.daily(1)

		// Monday passes while the bot is down.
		w.restart(7 * day)
		c.wantHolders(c.bob)
		w.holds(w.wantPosts(home, 5), "2040-03-27", "Last week’s champion", "**bob**")

		old := c
		c.role = w.PutRole(home.GuildID, chat.Role{Name: "Laureate"})
		c.boss.setup("champion-role", c.role.ID.String())
		c.wantHolders(c.bob)
		old.wantHolders()
		w.wait(7 * day)
		c.wantHolders()
	})
}

func TestTheRoleFollowsStrikesHidingAndDeletion(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		c := w.court()
		w.wait(day)
		c.boss.Run("admin strike", "player", c.ann.id()).Shows()
		c.wantHolders(c.bob)
		c.bob.toggleHidden()
		c.wantHolders(c.cat)
		c.cat.erase()
		c.wantHolders(c.dan)
		c.boss.Press("undo").Shows()
		c.wantHolders(c.ann)
		c.boss.setup()
		c.boss.Press("Stop giving the role")
		c.wantHolders()
		if n := w.count("servers WHERE champion_id <> 0"); n != 0 {
			t.Error("a champion's id is still stored")
		}
	})
}

func TestAChampionWhoDeletesTheirDataMeanwhileDoesNotKeepTheRole(t *testing.T) {
	c := start(t).court()
	c.wait(day)
	c.slow("DELETE", "/roles/", c.ann.toggleHidden, c.bob.erase)
	c.wantHolders(c.cat)
}

func TestAChampionIsForgottenEvenIfTheRoleCannotBeTaken(t *testing.T) {
	t.Parallel()
	for _, stopped := range []bool{false, true} {
		for _, leave := range []func(person){func(p person) { p.erase() }, func(p person) { p.toggleHidden() }} {
			c := startOn(t, "").court()
			c.wait(day)
			c.wantHolders(c.ann)
			c.SetBotPermissions(home.GuildID, chat.Posting)
			if stopped {
				c.boss.Run("admin strike", "player", c.ann.id()).Shows()
				c.wantHolders(c.ann)
			}
			leave(c.ann)
			c.wantHolders(c.ann)
			if c.count("servers WHERE champion_id <> 0") != 0 {
				t.Errorf("a champion's id is still stored (the role had stopped: %t)", stopped)
			}
		}
	}
}

func TestARoleGivenJustBeforeAStopIsTakenBack(t *testing.T) {
	c := start(t).court()
	c.FailREST(rest.Outage{Failure: rest.Hang, Applied: true, Calls: 1, Method: "PUT", Path: "/roles/"})
	c.Clock().Advance(day)
	c.until("the role was given", func() bool { return len(c.Holders(home.GuildID, c.role.ID)) > 0 })
	c.rig.Restart()
	c.ann.toggleHidden()
	c.Clock().Advance(time.Minute)
	c.wantHolders(c.bob)
}

func TestSundaysPuzzleFinishedOnMondayMovesTheRole(t *testing.T) {
	c := start(t).court()
	c.bob.Run("daily", "game", pegs)
	c.bob.Press("day")
	c.wait(13 * time.Hour)
	c.wantHolders(c.ann)
	c.bob.Run("daily", "game", pegs)
	c.bob.Press("Finish yesterday’s")
	c.bob.crack(1)
	c.wantHolders(c.bob)
}

func TestARoleThatCannotBeGivenStopsAndSetupSaysWhy(t *testing.T) {
	c := start(t).court()
	c.wait(day)
	put := func(permissions chat.Permissions, position int) func() {
		return func() {
			c.PutRole(home.GuildID, chat.Role{ID: c.role.ID, Name: c.role.Name, Permissions: permissions, Position: position})
		}
	}
	for _, problem := range []struct {
		why   string
		cause func()
		// kept is who has the role afterwards, as the bot cannot take it back.
		kept []person
	}{
		{"grants permissions", put(chat.ManageGuild, 1), nil},
		{"my own role must be above it", put(0, standin.BotRolePosition+1), []person{c.ann}},
		{"Manage Roles", func() { c.SetBotPermissions(home.GuildID, chat.Posting) }, []person{c.ann}},
	} {
		problem.cause()
		c.ann.toggleHidden()
		c.wantHolders(problem.kept...)
		c.boss.setup().Shows(problem.why, "This has stopped")
		before := c.Invalid()
		c.ann.toggleHidden()
		c.wait(time.Hour)
		if c.Invalid() != before {
			t.Errorf("it was tried again: %+v, after %+v", c.Invalid(), before)
		}
		put(0, 1)()
		c.SetBotPermissions(home.GuildID, chat.Posting|chat.ManageRoles)
		c.boss.setup("champion-role", c.role.ID.String()).Lacks("⚠️")
		c.wantHolders(c.ann)
	}

	c.RemoveMember(home.GuildID, c.bob.User().ID)
	c.ann.toggleHidden()
	c.wantHolders()
	c.boss.setup().Lacks("⚠️")
	c.DeleteRole(home.GuildID, c.role.ID)
	c.ann.toggleHidden()
	c.settle()
	c.boss.setup().Shows("no longer exists")
	c.wait(day)
	c.wantPosts(home, 4)
}
