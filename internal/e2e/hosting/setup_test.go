package hosting

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/rest"
)

func TestSetupShowsAndChangesEachSetting(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		boss := w.manager(home)
		channel, role := "<#"+home.ChannelID.String()+">", w.PutRole(home.GuildID, chat.Role{Name: "Champion"}).ID.String()
		boss.setup().Shows("UTC · 12:00", countdown(opening.Add(12*time.Hour)), "No channel is set", "public in any channel", "None is set")
		boss.setup("time-zone", "los angeles").Shows("Los Angeles · 05:00", countdown(opening.Add(19*time.Hour)))
		boss.setup("private-elsewhere", "true").Refused("once one is set")
		w.wantPosts(home, 0)

		boss.setup("channel", home.ChannelID.String(), "private-elsewhere", "true").Shows(channel+" · English", "except in "+channel, "Stopping the posts ends this too")
		w.holds(w.wantPosts(home, 1), "every day", "Code Breaker]", "Minesweeper]")
		boss.setup("language", "deutsch").Shows(channel + " · Deutsch")
		boss.setup("champion-role", role).Shows("<@&"+role+">", "Manage Roles", invitation)
		w.SetBotPermissions(home.GuildID, chat.Posting|chat.ManageRoles)
		w.restart(0)
		boss.setup().Shows("Los Angeles", "Deutsch", "except in", role).Lacks("⚠️")
		w.manager(botless).setup().Shows("UTC", "No channel is set")

		w.wait(day)
		w.lacks(w.wantPosts(home, 2), "Daily")
		boss.setup("private-elsewhere", "false").Shows("public in any channel")
		boss.setup("private-elsewhere", "true")
		boss.Press("Stop giving the role").Shows("None is set", channel)
		boss.Press("Stop the posts").Shows("No channel is set", "public in any channel", "Los Angeles", "Deutsch")
		w.wait(day)
		w.wantPosts(home, 2)
		if n := w.count("outbox"); n != 0 {
			t.Errorf("%d tasks are left with nothing set", n)
		}
	})
}

func TestSetupSuggestsZonesAndLanguages(t *testing.T) {
	boss := start(t).manager(home)
	for _, c := range []struct{ option, typed, first string }{
		{"time-zone", "", "UTC"},
		{"time-zone", "los a", "Los Angeles · 05:00"},
		{"time-zone", "KATHM", "Kathmandu · 17:45"},
		{"time-zone", "utc+3", "UTC+03 · 15:00"},
		{"time-zone", "US/Eastern", "US/Eastern · 08:00"},
		{"language", "fran", "Français"},
		{"language", "ja", "日本語"},
	} {
		choices := boss.Suggest("admin setup", c.option, c.typed)
		if len(choices) == 0 || !strings.HasPrefix(choices[0].Name, c.first) {
			t.Fatalf("%q suggests %+v, want %q first", c.typed, choices, c.first)
		}
		// A phone may send a suggestion's name in place of its value.
		boss.setup(c.option, choices[0].Name).Shows()
	}
	if choices := boss.Suggest("admin setup", "time-zone", "Narnia"); len(choices) > 0 {
		t.Errorf("Narnia suggests %+v", choices)
	}
}

func TestARefusedSetupChangesNothing(t *testing.T) {
	w := start(t)
	boss := w.manager(home)
	role := func(r chat.Role) string { return w.PutRole(home.GuildID, r).ID.String() }
	plain := role(chat.Role{Name: "Champion"})
	boss.setup("time-zone", "Narnia").Refused("Narnia", "time-zone")
	for _, c := range [][3]string{
		{"language", "Elvish", "Elvish"},
		{"champion-role", role(chat.Role{Name: "Moderator", Permissions: chat.ManageGuild}), "grants permissions"},
		{"champion-role", role(chat.Role{Name: "Booster", Managed: true}), "cannot be given by hand"},
		{"champion-role", home.GuildID.String(), "cannot be given by hand"},
	} {
		boss.setup("time-zone", "Tokyo", "channel", home.ChannelID.String(), c[0], c[1]).Refused(c[2])
	}
	deputy := person{w.seat(standin.User{Username: "deputy", Permissions: chat.Member | chat.ManageGuild}, home), w}
	deputy.setup("champion-role", plain).Refused("Manage Roles")
	boss.setup().Shows("UTC", "No channel is set", "None is set")
	w.wantPosts(home, 0)

	boss.setup("champion-role", plain, "channel", home.ChannelID.String())
	deputy.setup()
	deputy.Press("Stop giving the role").Refused("Manage Roles")
	demoted := deputy.User()
	demoted.Permissions = chat.Member
	for _, button := range []string{"Stop giving the role", "Stop the posts"} {
		person{w.seat(demoted, home), w}.on(deputy.Message).Press(button).Refused("Manage Server")
	}
	boss.setup().Shows(plain, home.ChannelID.String())
}

func TestARefusedChannelNamesWhatIsMissing(t *testing.T) {
	w := start(t)
	boss := w.manager(home)
	try := []string{"channel", home.ChannelID.String(), "time-zone", "Tokyo"}
	for denied, want := range map[chat.Permissions]string{
		chat.ViewChannel: "the View Channel permission", chat.SendMessages: "the Send Messages permission", chat.EmbedLinks: "the Embed Links permission",
	} {
		w.DenyBot(home.ChannelID, denied)
		boss.setup(try...).Refused(want, "<#"+home.ChannelID.String()+">")
	}
	w.DenyBot(home.ChannelID, 0)
	w.FailREST(rest.Outage{Failure: rest.AutoMod, Calls: 1, Path: "/channels/"})
	boss.setup(try...).Refused("AutoMod")
	w.FailREST(rest.Outage{Failure: rest.Rubbish, Status: http.StatusConflict, Calls: 1, Path: "/channels/"})
	boss.setup(try...).Refused("nothing has changed", "try again")
	w.wantPosts(home, 0)
	boss.setup().Shows("UTC", "No channel is set")

	w.manager(botless).setup("channel", botless.ChannelID.String()).Refused("not a member", invitation, "guild_id="+botless.GuildID.String(), "scope=bot")
}

func TestGamesOutsideTheChannelArePrivate(t *testing.T) {
	w := start(t)
	boss := w.host(home, "private-elsewhere", "true")
	ann, there := w.member("ann", lobby), "<#"+home.ChannelID.String()+">"
	ann.Run(pegs, "level", "easy").Private()
	ann.miss().Private()
	ann.Press("menu").Lacks("Play in public")
	ann.Press("resume")
	ann.crack(1).Private()
	ann.Press("again").Private()
	ann.Run(mines, "private", "false").Private()
	ann.Run("coop", "game", pegs).Refused(there)
	ann.daily(1)
	ann.Press("share").Refused(there)
	offer := ann.Run("daily").Lacks("Post here").Message
	ann.Act(standin.ForgePress(offer, "bulletin")).Refused(there)
	if seen := w.member("bob", lobby).History(); len(seen) > 0 {
		t.Errorf("the other channel saw:\n%s", seen[0].Text())
	}

	ann.at(home).Run(pegs).Public()
	ann.at(standin.Place{GuildID: home.GuildID, ChannelID: lobby.ChannelID + 1, ThreadOf: lobby.ChannelID}).Run(pegs).Private()
	ann.at(standin.Place{GuildID: home.GuildID, ChannelID: lobby.ChannelID + 2, ThreadOf: home.ChannelID}).Run("coop", "game", pegs).Public()
	w.member("cat", botless).Run(pegs).Public()
	boss.setup("private-elsewhere", "false")
	ann.Run(pegs).Public()
}

func TestADeletedChannelConfinesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		boss := w.host(home, "private-elsewhere", "true").at(lobby)
		w.DeleteChannel(home.ChannelID)
		w.wait(day)
		boss.Run("coop", "game", pegs).Public().Shows("Co-op")
		boss.setup().Shows("no longer exists", "public in any channel")
	})
}

func TestASeasonsPodiumIsInTheServersLanguage(t *testing.T) {
	boss := start(t).manager(home)
	boss.setup("language", "deutsch")
	boss.Run("admin season").Shows("in this channel")
	boss.AwaitFollowUp(boss.Press("season").Shows("has begun")).Public().Shows("Saison 1", "Ruhmeshalle").Lacks("has begun")
}

func TestAChangeOfZoneCostsNoTryStreakOrPoint(t *testing.T) {
	t.Parallel()
	for _, hidden := range []bool{false, true} {
		w := startOn(t, "")
		boss, ann := w.host(home), w.member("ann", home)
		if hidden {
			ann.toggleHidden()
		}
		ann.daily(1)
		w.wait(day)
		// It is already the 16th there, and ann has yet to play the 15th.
		boss.setup("time-zone", "Kiritimati").Shows(countdown(opening.Add(day + 12*time.Hour)))
		ann.Run("daily", "game", pegs).Shows("2040-03-15")
		ann.daily(1).Shows("2 days")
		w.wait(12 * time.Hour)
		ann.daily(1).Shows("3 days")
		// It is still the 15th there.
		boss.setup("time-zone", "Pago Pago")
		ann.Run("daily", "game", pegs).Shows("2040-03-16", "You have played").Lacks("Play]")
		w.wait(35*time.Hour - time.Second)
		w.holds(w.wantPosts(home, 3), "2040-03-16")
		if hidden {
			ann.toggleHidden()
		}
		w.wait(time.Second)
		w.holds(w.wantPosts(home, 4), "2040-03-17", "ann", "30 points")
	}
}

func TestAZoneChosenAfterTheChannelMissesNoPost(t *testing.T) {
	w := start(t)
	w.wait(13 * time.Hour)
	w.host(home).setup("time-zone", "Los Angeles").Shows(countdown(opening.Add(19 * time.Hour)))
	w.wait(6 * time.Hour)
	w.holds(w.wantPosts(home, 2), "2040-03-15")
}
