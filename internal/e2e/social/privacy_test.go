package social

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pegmine/internal/app"
	"pegmine/internal/e2e/rig"
	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/testdb"
)

func (p person) erase() {
	p.t.Helper()
	p.Run("privacy")
	p.Press("forget")
	p.Press("erase").Shows()
}

func (p person) export() chat.Attachment {
	p.t.Helper()
	p.Run("privacy")
	reply := p.Press("export").Private()
	if len(reply.Last().Attachments) != 1 {
		p.t.Fatalf("no file in:\n%s", reply)
	}
	return reply.Last().Attachments[0]
}

// traces lists the tables in which any value holds any of the texts.
func (w *world) traces(texts ...string) (tables []string) {
	w.t.Helper()
	for _, table := range testdb.Tables(w.t, w.Database) {
		if dump := w.dump(table); slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(dump, text) }) {
			tables = append(tables, table)
		}
	}
	return tables
}

func (w *world) dump(table string) string {
	w.t.Helper()
	rows, err := w.DB().QueryContext(w.t.Context(), "SELECT * FROM "+table)
	if err != nil {
		w.t.Fatal(err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	var dump strings.Builder
	for err == nil && rows.Next() {
		values, into := make([][]byte, len(columns)), make([]any, len(columns))
		for i := range into {
			into[i] = &values[i]
		}
		err = rows.Scan(into...)
		fmt.Fprintf(&dump, "%s\n", values)
	}
	if err != nil || rows.Err() != nil {
		w.t.Fatal(err, rows.Err())
	}
	return dump.String()
}

// life is a player who has had every role in every mode, and what they share with a friend.
type life struct {
	zelda, friend person
	// The friend has yet to finish each of these.
	hosted, invited, coded, coopHosted, coopJoined chat.Message
	// secrets are those of the minefields that are still being played.
	secrets [][]byte
}

func (w *world) live() (l life) {
	zelda := w.seat(standin.User{Username: "zelda", Nick: "Zeldaria"}, home)
	friend := w.member("friend")
	l.zelda, l.friend = zelda, friend
	running := func(p person) { l.secrets = append(l.secrets, p.Peek().Secret) }

	zelda.choose("Pegs: digits")
	zelda.win(2, time.Second)
	zelda.at(elsewhere).win(3, time.Second)
	zelda.at(dm).lose()
	zelda.dig("level", "expert")
	running(zelda)
	zelda.playDaily(pegs)
	zelda.beginDaily(mines)
	running(zelda)
	w.manager("mod").at(elsewhere).Run("admin strike", "player", zelda.id()).Shows()

	l.hosted = zelda.race("game", mines, "level", "hard")
	friend.join(l.hosted)
	running(friend)
	l.invited = friend.race("game", pegs, "player", zelda.id())
	zelda.join(l.invited)
	zelda.solve(time.Second)
	l.coded = zelda.setCode("1 2 3")
	friend.join(l.coded)
	zelda.join(friend.setCode("3 2 1"))

	friend.on(zelda.Run("coop", "game", pegs).Message).miss(1)
	zelda.solve(time.Second)
	zelda.Run("coop", "game", mines, "level", "expert")
	l.coopHosted = zelda.typed("dig", "cells", "A1").Message
	running(zelda)
	friend.on(l.coopHosted).Press("edge")
	zelda.on(friend.Run("coop", "game", pegs).Message).miss(1)
	l.coopJoined = zelda.Press("🔴").Shows("Zeldaria").Message
	return l
}

const policy = "https://example.com/privacy"

func TestThePrivacyPage(t *testing.T) {
	t.Parallel()
	w := startWith(t, rig.Options{Adjust: func(o *app.Options) { o.Config.PrivacyPolicyURL = policy }})
	ann := w.member("ann")
	page := ann.Run("privacy").Private().Shows("user ID", "your name", "your games", "your settings").Message
	if link, _ := page.Button("Privacy policy"); link.URL != policy {
		t.Errorf("the policy is at %q", link.URL)
	}
	for _, command := range []string{"stats", "leaderboard", "settings", "history", "help", "rules"} {
		ann.Run(command).Shows()
	}
	ann.at(dm).Run("daily").Shows() // in a server, this makes the daily count there
	if tables := w.traces(ann.id()); !json.Valid(ann.export().Data) || tables != nil {
		t.Errorf("somebody who only looked has a faulty export, or is stored in %v", tables)
	}
}

func TestExportHoldsEveryModeAndNoRunningSecret(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		l := w.live()
		file := l.zelda.export()
		var sections map[string]json.RawMessage
		if err := json.Unmarshal(file.Data, &sections); err != nil || file.Filename != "pegmine.json" {
			t.Fatalf("%s: %v", file.Filename, err)
		}
		// values lists one field of a section's records, without repeats.
		values := func(section, field string) string {
			var records []map[string]json.RawMessage
			if err := json.Unmarshal(sections[section], &records); err != nil {
				t.Fatalf("%s: %v", section, err)
			}
			seen := map[string]bool{}
			for _, record := range records {
				seen[strings.Trim(string(record[field]), `"`)] = true
			}
			return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
		}
		for _, c := range [][3]string{
			{"settings", "pegs", "digits"},
			{"names", "name", "Zeldaria zelda"},
			{"running_games", "mode", "code coop daily solo"},
			{"running_games", "secret", ""},
			{"finished_games", "mode", "coop daily race solo"},
			{"coop_seats", "moves", "1 2"},
			{"races_hosted", "level", "hard"},
			{"codes_set", "secret", base64.StdEncoding.EncodeToString([]byte{1, 2, 3})},
			{"invitations", "mode", "race"},
			{"invitations", "secret", ""},
			{"results", "class", "coop ranked shared"},
			{"daily_entries", "points", "0 10"},
			{"points", "period", "all month week"},
			{"achievements", "achievement", "codebreaker-win"},
			{"struck_from", "guild_id", elsewhere.GuildID.String()},
		} {
			if got := values(c[0], c[1]); got != c[2] {
				t.Errorf("%s of %s: %q, want %q", c[1], c[0], got, c[2])
			}
		}
		absent := []string{l.friend.id(), "friend"}
		for _, secret := range l.secrets {
			absent = append(absent, base64.StdEncoding.EncodeToString(secret))
		}
		for _, text := range absent {
			if bytes.Contains(file.Data, []byte(text)) {
				t.Errorf("the export holds %s", text)
			}
		}
	})
}

func TestALargeExport(t *testing.T) {
	t.Parallel()
	w := startWith(t, rig.Options{StandIn: standin.Options{AttachmentLimit: 1500}})
	ann := w.member("ann")
	ann.win(2, time.Second)
	file := ann.export()
	packed, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(packed, "pegmine.json"); err != nil || !json.Valid(data) || file.Filename != "pegmine.zip" {
		t.Errorf("%s: %v\n%s", file.Filename, err, data)
	}
	ann.choose("Minesweeper: emoji only")
	for range 4 {
		ann.dig("level", "marathon")
		ann.explode()
	}
	ann.Run("privacy")
	ann.Press("export").Refused("too large")
}

func TestHiding(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.win(3, time.Second)
		ann.at(elsewhere).win(3, time.Second)
		ann.playDaily(pegs)
		bob.win(4, time.Second)
		seen := bob.Run("stats", "player", ann.id()).Message

		ann.Run("privacy").Shows("You appear on leaderboards")
		page := ann.Press("Hide me").Shows("You are hidden").Message
		ann.win(2, time.Second).Shows("personal best").Lacks("in this server")
		ann.Run("stats").Shows("Best: 2 rows")
		ann.best().Shows("🥇 bob", "1 player", unlisted("ann")).Lacks("🥈")
		bob.Run("leaderboard", "by", "points").Shows("Nobody has points")
		bob.at(elsewhere).best().Lacks("ann")
		bob.Run("daily").Lacks("ann")
		bob.Run("stats", "player", ann.id()).Refused("private")
		bob.on(seen).Pick("Easy").Refused("private")
		bob.Press("awards").Refused("private")
		offered(t, w.manager("mod").Suggest("admin strike", "player", ""), "bob")

		ann.on(page).Press("Show me").Shows("You appear on leaderboards")
		bob.best().Shows("🥇 ann · 2 rows")
		bob.Run("daily").Shows("🥇 ann")
		bob.Run("leaderboard").Shows("🥇 ann · 10 points")
	})
}

func TestDeletingLeavesNoTrace(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		l := w.live()
		zelda, friend := l.zelda, l.friend
		zelda.Run("challenge code", "level", "easy")
		zelda.Submit("a typo").Refused()
		board := zelda.Run(mines).Message
		search := func() []string { return w.traces(zelda.id(), "zelda", "Zeldaria") }

		zelda.Run("privacy")
		zelda.Press("forget").Shows("cannot be undone")
		zelda.Press("privacy").Shows("Your data")
		// A table that is added later fails this until the player above has used it.
		personal := slices.DeleteFunc(testdb.Tables(t, w.Database), func(name string) bool {
			// Only a champion is in servers, which the tests of the role cover.
			return slices.Contains([]string{"interactions", "seasons", "erasures", "unnamed_wins", "servers", "outbox", "tournaments", "marks", "mark_key", "upgrade"}, name)
		})
		if tables := search(); !slices.Equal(tables, personal) {
			t.Fatalf("before deleting, the player is in %v, want %v", tables, personal)
		}
		zelda.Press("forget")
		zelda.Press("erase").Shows("has been deleted")
		if tables := search(); tables != nil {
			t.Errorf("the player is still in %v", tables)
		}

		zelda.on(board).Press("edge").Refused("no longer stored")
		zelda.Run("stats").Shows("No finished games yet")
		friend.Run("leaderboard", "game", pegs).Lacks("Zeldaria")
		friend.Run("leaderboard", "by", "points").Shows("Nobody has points")
		for _, challenge := range []chat.Message{l.hosted, l.coded} {
			friend.join(challenge)
			friend.solve(time.Second).Shows("Solved!")
			friend.on(challenge).Press("refresh").Shows("Somebody challenges").Lacks("Zeldaria", zelda.id())
		}
		friend.on(l.invited).Press("refresh").Shows("**Somebody** wins!").Lacks("Zeldaria", zelda.id(), "Rematch")
		for _, shared := range []chat.Message{l.coopHosted, l.coopJoined} {
			friend.on(shared).solve(time.Second).Shows("Solved!", "👤 friend").Lacks("Zeldaria")
		}
		if tables := search(); tables != nil {
			t.Errorf("the friend's games brought the player back into %v", tables)
		}
	})
}
