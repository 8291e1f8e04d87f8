package standin_test

import (
	"fmt"
	"testing"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
)

func TestEachPlaceHasItsPayload(t *testing.T) {
	permissions := func(p chat.Permissions) string { return fmt.Sprintf(`"%d"`, p) }
	const least = chat.AttachFiles | chat.EmbedLinks | chat.MentionEveryone
	member := permissions(chat.Member)
	fields := []string{
		"context", "member.user.id", "user.id", "guild_id", "guild_locale", "member.nick", "member.permissions",
		"authorizing_integration_owners", "app_permissions",
	}
	for kind, want := range map[standin.PlaceKind][]string{
		standin.Guild:        {"0", `"7"`, "", `"5"`, `"fr"`, `"Annie"`, member, `{"0":"5"}`, permissions(chat.Posting)},
		standin.ForeignGuild: {"0", `"7"`, "", `"5"`, `"fr"`, `"Annie"`, member, `{"1":"7"}`, permissions(least)},
		standin.BotDM:        {"1", "", `"7"`, "", "", "", "", `{"0":"0"}`, permissions(least | chat.ExternalEmoji)},
		standin.GroupDM:      {"2", "", `"7"`, "", "", "", "", `{"1":"7"}`, permissions(least)},
	} {
		b := newBot(t, standin.Options{})
		heard := b.listen()
		place := standin.Place{Kind: kind, GuildID: 5, GuildLocale: "fr"}
		ann := b.Client(standin.User{ID: 7, Nick: "Annie", Locale: "uk"}, place)
		act := func(action standin.Action, kind chat.CallbackType, data string) (standin.Reply, string) {
			reply := b.exchange(ann, action, kind, data)
			payload := <-heard
			for i, field := range fields {
				equal(t, field+"="+at(payload, field), field+"="+want[i])
			}
			equal(t, at(payload, "locale"), `"uk"`)
			return reply, payload
		}
		game, _ := act(play, chat.NewMessage, controls)
		opened, pressed := act(press(game.Message, "Go"), chat.OpenModal, form)
		equal(t, at(pressed, "data"), `{"custom_id":"go","component_type":2}`)
		_, typed := act(standin.Submit(opened.Modal, "c4"), chat.Update, hello)
		equal(t, at(typed, "message.id"), fmt.Sprintf(`"%d"`, game.Message.ID))
		equal(t, at(typed, "data.components"), `[{"type":1,"components":[{"type":4,"custom_id":"cells","value":"c4"}]}]`)
		_, picked := act(standin.Pick(game.Message, game.Message.Rows[1].Components[0], "b"), chat.DeferUpdate, "")
		equal(t, at(picked, "data.values"), `["b"]`)
		equal(t, texts(ann), []string{"hello"})

		if bob := b.Client(standin.User{ID: 8}, place); kind == standin.BotDM {
			equal(t, texts(bob), nil)
		} else {
			must(bob.Send(press(game.Message, "Go")))
			equal(t, at(<-heard, "authorizing_integration_owners"), want[7])
		}
	}
}

func TestOptionsArriveTyped(t *testing.T) {
	b := newBot(t, standin.Options{})
	heard := b.listen()
	admin := b.Client(standin.User{ID: 7, Username: "root", Permissions: chat.Administrator}, standin.Place{})
	send := func(action standin.Action, path string) string {
		must(admin.Send(action))
		return at(<-heard, path)
	}
	equal(t, send(standin.Run("play", standin.Args{"level": "easy", "size": "3", "private": "true"}), "data.options"),
		`[{"name":"level","type":3,"value":"easy"},{"name":"size","type":4,"value":3},{"name":"private","type":5,"value":true}]`)
	equal(t, send(standin.Autocomplete("play", "size", nil), "data.options"), `[{"name":"size","type":4,"value":"","focused":true}]`)
	equal(t, send(standin.Run("admin erase", standin.Args{"what": "all"}), "data.options"),
		`[{"name":"erase","type":1,"options":[{"name":"what","type":3,"value":"all"}]}]`)
	resolved := send(standin.Run("play", standin.Args{"rival": "7"}), "data.resolved")
	equal(t, []string{at(resolved, "users.7.username"), at(resolved, "members.7.nick"), at(resolved, "members.7.user")}, []string{`"root"`, "null", ""})
	equal(t, send(standin.Raw(standin.Interaction{Type: 99, Data: []byte("[1]")}), "data"), "[1]")
	equal(t, send(standin.ForgePress(chat.Message{ID: 1}, "made up"), "data.custom_id"), `"made up"`)
}

func TestUsersCannotDoWhatTheClientForbids(t *testing.T) {
	b := newBot(t, standin.Options{})
	bob := b.Client(standin.User{Permissions: chat.Member | chat.ManageGuild}, standin.Place{})
	game := b.exchange(b.ann, play, chat.NewMessage, controls).Message
	modal := b.exchange(bob, play, chat.OpenModal, form).Modal
	menu := game.Rows[1].Components[0]
	hidden, elsewhere := game, game
	hidden.Ephemeral, elsewhere.ChannelID = true, 1
	with := func(name, value string) standin.Action { return standin.Run("play", standin.Args{name: value}) }
	for name, action := range map[string]standin.Action{
		"unknown command":    standin.Run("dance", nil),
		"localized name":     standin.Run("грати", nil),
		"no subcommand":      standin.Run("admin", nil),
		"unknown subcommand": standin.Run("admin sing", nil),
		"missing option":     standin.Run("admin erase", nil),
		"unknown option":     with("colour", "red"),
		"not a choice":       with("level", "hard"),
		"out of range":       with("size", "10"),
		"fraction":           with("size", "1.5"),
		"too long":           with("cell", "abcd"),
		"not a boolean":      with("private", "perhaps"),
		"unknown user":       with("rival", "404"),
		"no autocomplete":    standin.Autocomplete("play", "cell", nil),
		"disabled button":    press(game, "Off"),
		"link button":        press(game, "Site"),
		"private message":    press(hidden, "Go"),
		"another channel":    press(elsewhere, "Go"),
		"unknown value":      standin.Pick(game, menu, "z"),
		"too many values":    standin.Pick(game, menu, "a", "b"),
		"empty input":        standin.Submit(modal, ""),
		"long input":         standin.Submit(modal, "abcd"),
		"extra input":        standin.Submit(modal, "a", "b"),
		"data is not JSON":   standin.Raw(standin.Interaction{Data: []byte("{")}),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := bob.Send(action)
			is(t, err, standin.ErrImpossible)
		})
	}
	is(t, bob.Delete(hidden), standin.ErrImpossible)
}

func TestCommandsAreOfferedByInstallContextAndPermission(t *testing.T) {
	b := newBot(t, standin.Options{})
	equal(t, len(b.ann.Commands()), 1)
	for kind, want := range map[standin.PlaceKind]int{standin.Guild: 2, standin.ForeignGuild: 1, standin.BotDM: 1, standin.GroupDM: 1} {
		equal(t, len(b.Client(standin.User{Permissions: chat.Administrator}, standin.Place{Kind: kind}).Commands()), want)
	}
}

func TestRepliesAreHiddenWhereExternalAppsAreBarred(t *testing.T) {
	b := newBot(t, standin.Options{})
	barred := standin.User{Permissions: chat.Member &^ chat.UseExternalApps}
	for kind, hidden := range map[standin.PlaceKind]bool{standin.Guild: false, standin.ForeignGuild: true} {
		reply := b.exchange(b.Client(barred, standin.Place{Kind: kind}), play, chat.NewMessage, hello)
		equal(t, reply.Message.Ephemeral, hidden)
	}
}

func TestWatchSignalsOnlyWhatTheUserSees(t *testing.T) {
	b := newBot(t, standin.Options{History: 2})
	bob := b.Client(standin.User{}, standin.Place{})
	changed, stop := bob.Watch()
	b.exchange(b.ann, play, chat.NewMessage, secret)
	equal(t, len(changed), 0)
	b.exchange(b.ann, play, chat.NewMessage, controls)
	<-changed
	stop()
	b.exchange(b.ann, play, chat.NewMessage, hello)
	equal(t, len(changed), 0)
	equal(t, texts(b.ann), []string{"game", "hello"})
}

func TestPressCarriesItsMessageIntact(t *testing.T) {
	b := newBot(t, standin.Options{})
	heard := b.listen()
	game := b.exchange(b.ann, play, chat.NewMessage, controls).Message
	<-heard
	must(b.ann.Send(press(game, "Go")))
	equal(t, at(<-heard, "message.components"), `[{"id":1,"type":1,"components":[`+
		`{"id":2,"type":2,"custom_id":"go","style":1,"label":"Go"},`+
		`{"id":3,"type":2,"custom_id":"off","style":1,"label":"Off","disabled":true},`+
		`{"id":4,"type":2,"style":5,"label":"Site","url":"https://example.com"}]},`+
		`{"id":5,"type":1,"components":[`+
		`{"id":6,"type":3,"custom_id":"menu","options":[{"label":"A","value":"a"},{"label":"B","value":"b"}]}]}]`)
}
