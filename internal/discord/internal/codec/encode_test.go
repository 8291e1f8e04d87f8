package codec

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type data = discordgo.InteractionResponseData

// meaning decodes JSON and drops the fields that say only what Discord would
// assume anyway. "required" stays, as Discord assumes true.
func meaning(t rapid.TB, raw []byte) any {
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatalf("%v in %s", err, raw)
	}
	var drop func(any)
	drop = func(value any) {
		switch v := value.(type) {
		case []any:
			for _, item := range v {
				drop(item)
			}
		case map[string]any:
			maps.DeleteFunc(v, func(key string, field any) bool {
				drop(field)
				return field == "" || field == false && key != "required"
			})
		}
	}
	drop(value)
	return value
}

func anyComponent(t *rapid.T) discordgo.MessageComponent {
	text := func() string {
		return rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "<@1> & \"\\\n\u2028", "a long \xff invalid byte"})).Draw(t, "text")
	}
	number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "number") }
	flag := func() bool { return rapid.Bool().Draw(t, "flag") }
	emoji := func() *discordgo.ComponentEmoji {
		return rapid.SampledFrom([]*discordgo.ComponentEmoji{nil, {Name: "1️⃣"}, {Name: "own", ID: "5", Animated: true}}).Draw(t, "emoji")
	}
	switch number(0, 2) {
	case 0:
		return discordgo.Button{Label: text(), Style: discordgo.ButtonStyle(number(0, 5)), Disabled: flag(), Emoji: emoji(), URL: text(), CustomID: text()}
	case 1:
		menu := discordgo.SelectMenu{CustomID: text(), Placeholder: text(), MaxValues: number(0, 3), Disabled: flag()}
		if flag() {
			menu.MinValues = new(number(0, 2))
		}
		for range number(1, 3) {
			menu.Options = append(menu.Options, discordgo.SelectMenuOption{Label: text(), Value: text(), Description: text(), Emoji: emoji(), Default: flag()})
		}
		return menu
	default:
		return discordgo.TextInput{
			CustomID: text(), Label: text(), Style: discordgo.TextInputStyle(number(1, 2)), Placeholder: text(),
			Value: text(), Required: flag(), MinLength: number(0, 3), MaxLength: number(0, 3),
		}
	}
}

func TestEncodingMeansTheSameAsDiscordgos(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := &data{
			Content: rapid.String().Draw(t, "content"), Flags: discordgo.MessageFlagsEphemeral,
			Embeds: []*discordgo.MessageEmbed{{
				Title: rapid.String().Draw(t, "title"), Color: 5, Image: &discordgo.MessageEmbedImage{URL: "attachment://a.png"},
				Fields: []*discordgo.MessageEmbedField{{Name: "a", Value: "b", Inline: true}},
			}},
			// What discordgo needs to be told, and ours always sends.
			AllowedMentions: &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
			Attachments:     &[]*discordgo.MessageAttachment{},
		}
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(rapid.Custom(anyComponent), 1, 5), 1, 5).Draw(t, "rows") {
			d.Components = append(d.Components, discordgo.ActionsRow{Components: row})
		}
		theirs, err := json.Marshal(discordgo.InteractionResponse{Type: 4, Data: d})
		if err != nil {
			t.Fatal(err)
		}
		ours, err := EncodeCallback(4, d, "")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(meaning(t, theirs), meaning(t, ours.Bytes)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func inRow(c discordgo.MessageComponent) []discordgo.MessageComponent {
	return []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{c}}}
}

func TestEachTypeSendsJustWhatItTakes(t *testing.T) {
	const rest = `"attachments":[],"allowed_mentions":{"parse":[]}`
	flagged := &data{Content: "hi", Flags: discordgo.MessageFlagsEphemeral | discordgo.MessageFlagsSuppressEmbeds | discordgo.MessageFlagsLoading}
	for _, c := range []struct {
		kind discordgo.InteractionResponseType
		data *data
		want string
	}{
		{1, nil, `{"type":1}`},
		{4, flagged, `{"type":4,"data":{"content":"hi","embeds":[],"components":[],` + rest + `,"flags":68}}`},
		{5, flagged, `{"type":5,"data":{"flags":64}}`},
		{5, nil, `{"type":5,"data":{}}`},
		{6, flagged, `{"type":6}`},
		{7, flagged, `{"type":7,"data":{"content":"hi","embeds":[],"components":[],` + rest + `,"flags":4}}`},
		{
			7, &data{Components: inRow(discordgo.Button{Label: "a", CustomID: "b", Emoji: &discordgo.ComponentEmoji{}})},
			`{"type":7,"data":{"content":"","embeds":[],"components":[{"type":1,"components":[{"type":2,"style":1,"custom_id":"b","label":"a"}]}],` + rest + `}}`,
		},
		{8, flagged, `{"type":8,"data":{"choices":[]}}`},
		{8, &data{Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "a", Value: 1}}}, `{"type":8,"data":{"choices":[{"name":"a","value":1}]}}`},
		{
			9, &data{CustomID: "m", Title: "T", Flags: 64, Components: inRow(discordgo.TextInput{CustomID: "c", Label: "L"})},
			`{"type":9,"data":{"custom_id":"m","title":"T","components":[{"type":1,"components":[{"type":4,"style":1,"custom_id":"c","label":"L","required":false}]}]}}`,
		},
	} {
		body, err := EncodeCallback(c.kind, c.data, "")
		if err != nil || string(body.Bytes) != c.want || body.ContentType != JSONType {
			t.Errorf("got  %s (%s, %v)\nwant %s", body.Bytes, body.ContentType, err, c.want)
		}
	}
}

func TestAFileIsListedWithItsAltTextAndCanBeSentTwice(t *testing.T) {
	d := &data{Files: []*discordgo.File{{Name: "board.png", ContentType: "image/png", Reader: bytes.NewReader([]byte("pixels"))}}}
	for range 2 {
		body, err := EncodeMessage(7, d, "A board")
		if err != nil {
			t.Fatal(err)
		}
		_, params, _ := mime.ParseMediaType(body.ContentType)
		parts := map[string]string{}
		for r := multipart.NewReader(bytes.NewReader(body.Bytes), params["boundary"]); ; {
			part, err := r.NextPart()
			if err != nil {
				break
			}
			content, _ := io.ReadAll(part)
			parts[part.FormName()] = string(content)
		}
		if parts["files[0]"] != "pixels" || !strings.Contains(parts["payload_json"], `"attachments":[{"id":"0","filename":"board.png","description":"A board"}]`) {
			t.Errorf("parts: %q", parts)
		}
	}
}

func TestWhatCannotBeEncodedIsNamed(t *testing.T) {
	for want, d := range map[string]*data{
		"row 1 is a discordgo.Button":     {Components: []discordgo.MessageComponent{discordgo.Button{}}},
		"row 1 holds a *discordgo.Button": {Components: inRow(&discordgo.Button{})},
		"one file, not 2":                 {Files: []*discordgo.File{{}, {}}},
		"no name or no reader":            {Files: []*discordgo.File{{Name: "a.png"}}},
	} {
		if _, err := EncodeCallback(4, d, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := EncodeCallback(3, nil, ""); err == nil {
		t.Error("type 3 was encoded")
	}
}

// BenchmarkPress decodes a press on a board and encodes the next board.
func BenchmarkPress(b *testing.B) {
	frame, answer := framed(press()), board()
	b.Run("lean", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := DecodeFrame(frame); err != nil {
				b.Fatal(err)
			}
			if _, err := EncodeCallback(7, answer, ""); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("discordgo", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var event discordgo.Event
			if err := json.Unmarshal(frame, &event); err != nil {
				b.Fatal(err)
			}
			if err := json.Unmarshal(event.RawData, new(discordgo.InteractionCreate)); err != nil {
				b.Fatal(err)
			}
			if _, err := json.Marshal(discordgo.InteractionResponse{Type: 7, Data: answer}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
