package bot_test

import (
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/store"
)

// gameMark stands in a fuzzed custom_id for the id of a game or a round, which
// no mutation would ever hit.
const gameMark = "@"

// forger sends custom_ids that no message held to a bot with a real database.
type forger struct {
	bot    *bot.Bot
	faults strings.Builder
	next   int64
}

func newForger(tb testing.TB) *forger {
	tb.Helper()
	db, err := store.Open(tb.Context(), store.Options{Database: filepath.Join(tb.TempDir(), "pegmine.db")})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = db.Close() })
	f := &forger{next: 1 << 60}
	f.bot = bot.New(bot.Options{Store: db, Log: slog.New(slog.NewTextHandler(&f.faults, nil))})
	return f
}

// send returns the custom_ids of the answer.
func (f *forger) send(tb testing.TB, kind discordgo.InteractionType, data discordgo.InteractionData) (ids []string) {
	tb.Helper()
	f.next += 1000 << 22 // a second later
	response := f.bot.Handle(tb.Context(), bot.Interaction{UploadLimit: 10 << 20, Interaction: &discordgo.Interaction{
		ID: strconv.FormatInt(f.next, 10), Type: kind, Data: data, GuildID: "7", Locale: "en-GB", Message: &discordgo.Message{},
		Member: &discordgo.Member{User: &discordgo.User{ID: "1", Username: "ann"}, Permissions: discordgo.PermissionManageServer},
	}})
	for response.Then != nil {
		response = response.Then(tb.Context())
	}
	if response.Type == 0 || f.faults.Len() > 0 || strings.Contains(response.Data.Content, "⟦") {
		tb.Fatalf("%+v got %+v, and logged: %s", data, response.Data, &f.faults)
	}
	for _, row := range response.Data.Components {
		for _, c := range row.(discordgo.ActionsRow).Components {
			switch c := c.(type) {
			case discordgo.Button:
				ids = append(ids, c.CustomID)
			case discordgo.SelectMenu:
				ids = append(ids, c.CustomID+":"+c.Options[0].Value)
				if n := utf8.RuneCountInString(c.CustomID); n > 100 {
					tb.Fatalf("%+v made a custom_id of %d characters", data, n)
				}
			}
		}
	}
	return ids
}

func (f *forger) command(tb testing.TB, path string) []string {
	tb.Helper()
	name, sub, nested := strings.Cut(path, " ")
	data := discordgo.ApplicationCommandInteractionData{Name: name}
	if nested {
		data.Options = []*discordgo.ApplicationCommandInteractionDataOption{{Name: sub, Type: discordgo.ApplicationCommandOptionSubCommand}}
	}
	return f.send(tb, discordgo.InteractionApplicationCommand, data)
}

func (f *forger) press(tb testing.TB, id string) []string {
	tb.Helper()
	f.send(tb, discordgo.InteractionModalSubmit, discordgo.ModalSubmitInteractionData{CustomID: id})
	return f.send(tb, discordgo.InteractionMessageComponent, discordgo.MessageComponentInteractionData{CustomID: id})
}

var openings = []string{
	"codebreaker", "minesweeper", "coop", "challenge race", "daily", "stats", "leaderboard", "settings", "privacy", "admin season", "rules", "help", "history", "admin setup",
}

// open uses one of the commands, and returns its buttons and the id of the game that they belong to.
func (f *forger) open(tb testing.TB, opening uint8) (ids []string, game string) {
	tb.Helper()
	ids = f.command(tb, openings[int(opening)%len(openings)])
	if game = strconv.FormatInt(f.next, 36); len(ids) > 0 && strings.HasPrefix(ids[0], "p:") {
		game = strings.Split(ids[0], ":")[1]
	}
	return ids, game
}

// sample is a real custom_id, found by wandering from an opening.
type sample struct {
	opening uint8
	id      string
}

func samples(tb testing.TB, rng *rand.Rand) (all []sample) {
	tb.Helper()
	f, seen := newForger(tb), map[string]bool{}
	for turn := range uint8(4 * len(openings)) {
		ids, game := f.open(tb, turn)
		for range 6 {
			for _, id := range ids {
				id = strings.ReplaceAll(id, game, gameMark)
				// One of each route and verb.
				parts := append(strings.Split(id, ":"), "", "")
				if shape := parts[0] + " " + parts[2]; !seen[shape] {
					seen[shape], all = true, append(all, sample{turn, id})
				}
			}
			if len(ids) > 0 {
				// Controls come last.
				ids = f.press(tb, ids[len(ids)-1-rng.IntN(min(len(ids), 7))])
			}
		}
	}
	return all
}

func FuzzCustomID(f *testing.F) {
	for _, s := range samples(f, rand.New(rand.NewPCG(1, 2))) {
		f.Add(s.opening, s.id)
	}
	forger := newForger(f)
	f.Fuzz(func(t *testing.T, opening uint8, id string) {
		forger.faults.Reset()
		_, game := forger.open(t, opening)
		// A line break separates the presses of one sequence.
		for id := range strings.SplitSeq(strings.ReplaceAll(id, gameMark, game), "\n") {
			forger.press(t, id)
		}
	})
}

func TestDamagedCustomIDsAreAnswered(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	f, all := newForger(t), samples(t, rng)
	junk := []string{"", "0", "1", "-1", "99", "2147483647", "zzzzzzzzzzzzzzzzzzzz", "A1", "CV100", "x/y/1", "\x00", "\xff", gameMark}
	for _, s := range all {
		_, game := f.open(t, s.opening)
		for range 10 {
			parts := strings.Split(s.id, ":")
			spare := junk
			if rng.IntN(2) == 0 {
				spare = strings.Split(all[rng.IntN(len(all))].id, ":")
			}
			parts[rng.IntN(len(parts))] = spare[rng.IntN(len(spare))]
			f.press(t, strings.ReplaceAll(strings.Join(parts[:len(parts)-rng.IntN(2)], ":"), gameMark, game))
		}
	}
}
