package trial

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"pegmine/bot"
	"pegmine/internal/tile"
)

func drawAll(t *testing.T) (*stage, []screen) {
	t.Helper()
	s, err := newStage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.close() })
	ids := map[string]string{}
	for _, each := range slices.Concat(tile.Games()...) {
		ids[string(each.Name)] = strconv.Itoa(1300000000000000000 + len(ids))
	}
	s.opening()
	s.bot.UseTiles(ids)
	s.script()
	screens, err := s.take()
	if err != nil {
		t.Fatal(err)
	}
	return s, screens
}

func customIDs(m *discordgo.InteractionResponseData) (ids []string) {
	for _, row := range m.Components {
		for _, c := range row.(discordgo.ActionsRow).Components {
			switch c := c.(type) {
			case discordgo.Button:
				ids = append(ids, c.CustomID)
			case discordgo.SelectMenu:
				ids = append(ids, c.CustomID)
			default:
				panic("harmless must learn of this kind of control")
			}
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

func TestTheScreens(t *testing.T) {
	s, screens := drawAll(t)

	t.Run("every command has one", func(t *testing.T) {
		for path := range options(bot.Commands()) {
			if !slices.ContainsFunc(screens, func(s screen) bool { return s.command == path && !s.isNotice() }) {
				t.Errorf("/%s has no screen: add it to a scene", path)
			}
		}
	})

	t.Run("none is a refusal by mistake", func(t *testing.T) {
		for _, s := range screens {
			if s.isNotice() != (s.name == "a refusal") {
				t.Errorf("%s is %s", s, s.encoded())
			}
		}
	})

	t.Run("each with tiles has a twin without", func(t *testing.T) {
		var tiled int
		for i, s := range screens {
			if has := strings.Contains(string(s.encoded()), "1300000000000000"); has != (s.look == inTiles) {
				t.Errorf("%s has tiles: %t", s, has)
			}
			if s.look == inTiles {
				tiled++
				if twin := screens[i+1]; twin.name != s.name || twin.look != inUnicode || len(twin.Data.Components) != len(s.Data.Components) {
					t.Errorf("%s is followed by %s", s, twin)
				}
			}
		}
		if tiled < 20 {
			t.Errorf("only %d screens have tiles", tiled)
		}
	})

	t.Run("the pictures are there", func(t *testing.T) {
		if first := screens[0].Data; len(first.Files) == 0 || len(first.Embeds) == 0 {
			t.Error("the first screen does not take every permission")
		}
		for _, name := range []string{"Minesweeper, review", "Minesweeper, replay", "stats, chart", "daily, with yesterday's", "the answer to the control export"} {
			if !slices.ContainsFunc(screens, func(s screen) bool { return s.name == name && len(s.Data.Files) == 1 }) {
				t.Errorf("no screen %q has a file", name)
			}
		}
	})

	t.Run("they take three minutes at most", func(t *testing.T) {
		if seconds := len(screens) * int(postInterval.Seconds()); seconds > 180 {
			t.Errorf("they take %d s", seconds)
		}
	})

	t.Run("an invitation loses its ping", func(t *testing.T) {
		i := slices.IndexFunc(screens, func(s screen) bool { return s.Data.AllowedMentions != nil })
		if i < 0 || harmless(*screens[i].Data).AllowedMentions != nil {
			t.Errorf("screen %d was to ping until it was made harmless", i)
		}
	})

	t.Run("their controls are unknown to a bot", func(t *testing.T) {
		s.as(ann)
		unknown := s.use(control{customID: "no-such-route"}).last.Data.Content
		tried := map[string]bool{}
		for _, screen := range screens {
			before, after := customIDs(screen.Data), customIDs(harmless(*screen.Data))
			if !slices.EqualFunc(before, after, func(a, b string) bool { return len(a) == len(b) }) || len(slices.Compact(slices.Sorted(slices.Values(after)))) != len(after) {
				t.Fatalf("%s: %q became %q", screen, before, after)
			}
			for _, id := range after {
				if !tried[id] && s.use(control{customID: id}).last.Data.Content != unknown {
					t.Fatalf("%s: %q is answered with %s", screen, id, s.last.encoded())
				}
				tried[id] = true
			}
		}
		if unknown == "" || s.err != nil {
			t.Errorf("an unknown control got %q, %v", unknown, s.err)
		}
	})
}

func TestAChannelIsReadHoweverItWasCopied(t *testing.T) {
	for text, want := range map[string]Channel{
		"123": "123", "<#123>": "123",
		"https://discord.com/channels/7/123": "123", "https://ptb.discord.com/channels/7/123/456": "123", "discordapp.com/channels/7/123/": "123",
		"": "", "0": "", "#general": "", "<@123>": "", "123/../4": "", "99999999999999999999": "",
		"https://discord.com/channels/@me/123": "", "https://discord.com/channels/7": "",
	} {
		var got Channel
		if err := got.UnmarshalText([]byte(" " + text + "\n")); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
}
