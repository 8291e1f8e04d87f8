package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"
)

// board is a message of the usual size: 100 emoji and 25 buttons.
func board() *discordgo.InteractionResponseData {
	data := &discordgo.InteractionResponseData{Content: strings.Repeat(strings.Repeat("🟦", 10)+"\n", 10)}
	for y := range 5 {
		var row discordgo.ActionsRow
		for x := range 5 {
			b := discordgo.Button{Style: discordgo.SecondaryButton, CustomID: fmt.Sprintf("m:1234567890:open:%d:%d", x, y)}
			if x%2 == 0 {
				b.Label = fmt.Sprintf("%c%d", 'A'+x, y+1)
			} else {
				b.Emoji = &discordgo.ComponentEmoji{Name: "🚩"}
			}
			row.Components = append(row.Components, b)
		}
		data.Components = append(data.Components, row)
	}
	return data
}

const ada = `{"id":"41","username":"ada","global_name":"Ада \"A\"","avatar":null,"discriminator":"0","public_flags":0}`

// payload wraps fields in those that every interaction in a server has.
func payload(fields string) string {
	return `{"version":1,` + fields + `,"token":"` + strings.Repeat("t0k", 70) + `","id":"1300000000000000000","application_id":"7",
"member":{"user":` + ada + `,"nick":null,"roles":["5"],"permissions":"2248473465835073","joined_at":"2024-01-01T00:00:00.000000+00:00","deaf":false},
"guild_id":"8","guild":{"id":"8","locale":"en-US","features":[]},"channel_id":"9","channel":{"id":"9","type":0,"name":"games"},
"locale":"uk","guild_locale":"en-US","app_permissions":"562949953601536","entitlements":[],"context":0,
"authorizing_integration_owners":{"0":"8"},"attachment_size_limit":20971520}`
}

func press() string {
	message := board()
	content, _ := json.Marshal(message.Content)
	components, _ := json.Marshal(message.Components)
	return payload(fmt.Sprintf(`"message":{"id":"77","flags":64,"type":20,"content":%s,"components":%s,"embeds":[],"attachments":[],
"author":{"id":"7","username":"Pegmine","bot":true},"timestamp":"2026-01-01T00:00:00.000000+00:00",
"interaction_metadata":{"id":"76","type":2,"user":%s}},
"data":{"id":2,"custom_id":"m:1234567890:open:1:1","component_type":2},"type":3`, content, components, ada))
}

var (
	command = payload(`"type":2,"data":{"id":"3","name":"stats","type":1,
"options":[{"type":1,"name":"of","options":[{"type":6,"name":"who","value":"42"},{"type":4,"name":"n","value":3},{"type":5,"name":"all","value":true}]}],
"resolved":{"users":{"42":{"id":"42","username":"bob","global_name":null,"bot":true}},"members":{"42":{"nick":"Bobby","permissions":"8"}},
"roles":{"5":{"id":"5","name":"Champion","permissions":"2048","managed":true}},"channels":{"9":{"id":"9","name":"games","type":5}}}}`)
	autocomplete = payload(`"type":4,"data":{"id":"3","name":"dig","type":1,"options":[{"type":4,"name":"n","value":"","focused":true}]}`)
	selection    = payload(`"type":3,"data":{"custom_id":"level","component_type":3,"values":["a","b"]}`)
	submission   = payload(`"type":5,"data":{"custom_id":"type","components":[{"type":1,"id":1,"components":[{"type":4,"id":2,"custom_id":"cells","value":"C4\nД5 \ud83d\udea9"}]}]}`)
	direct       = `{"id":"1","token":"secret","type":2,"user":` + ada + `,"data":{"id":"3","name":"help","type":1}}`
)

func framed(interaction string) []byte {
	return []byte(`{"t":"INTERACTION_CREATE","s":12,"op":0,"d":` + interaction + `}`)
}

// bothWays decodes an interaction as a request body and as a gateway frame,
// which must agree, and wipes the input to show that none of it is kept.
func bothWays(t *testing.T, text string) Interaction {
	t.Helper()
	body, frame := []byte(text), framed(text)
	in, err := DecodeInteraction(body)
	f, frameErr := DecodeFrame(frame)
	if err != nil || frameErr != nil {
		t.Fatal(err, frameErr)
	}
	clear(body)
	clear(frame)
	if diff := cmp.Diff(Frame{Seq: 12, Event: interactionEvent, Interaction: in}, f); diff != "" {
		t.Fatalf("the frame differs from the body:\n%s", diff)
	}
	return in
}

func TestDecodingAgreesWithDiscordgo(t *testing.T) {
	for name, text := range map[string]string{
		"press": press(), "command": command, "autocomplete": autocomplete, "select": selection, "modal": submission, "DM": direct,
	} {
		t.Run(name, func(t *testing.T) {
			var full discordgo.Interaction
			if err := json.Unmarshal([]byte(text), &full); err != nil {
				t.Fatal(err)
			}
			brief := func(u *discordgo.User) *discordgo.User {
				return &discordgo.User{ID: u.ID, Username: u.Username, GlobalName: u.GlobalName, Bot: u.Bot}
			}
			want := Interaction{UploadLimit: 10 << 20, Interaction: &discordgo.Interaction{
				ID: full.ID, AppID: full.AppID, Type: full.Type, Token: full.Token, Data: full.Data,
				GuildID: full.GuildID, ChannelID: full.ChannelID, Locale: full.Locale, AppPermissions: full.AppPermissions,
			}}
			if m := full.Member; m != nil {
				want.Member = &discordgo.Member{User: brief(m.User), Nick: m.Nick, Permissions: m.Permissions}
				want.UploadLimit = 20 << 20
			} else {
				want.User = brief(full.User)
			}
			if m := full.Message; m != nil {
				want.Message = &discordgo.Message{ID: m.ID, Flags: m.Flags}
			}
			if diff := cmp.Diff(want, bothWays(t, text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDamagedInteractionsCanStillBeAnswered(t *testing.T) {
	for name, fields := range map[string]string{
		"no data":           `"type":3`,
		"null data":         `"type":2,"data":null`,
		"data is a string":  `"type":3,"data":"x"`,
		"numeric custom_id": `"type":3,"data":{"custom_id":5}`,
		"null option":       `"type":2,"data":{"name":"a","options":[{"name":"b","options":[null]}]}`,
		"select in a label": `"type":5,"data":{"custom_id":"m","components":[{"type":18,"component":{"type":3}}]}`,
		"select in a modal": `"type":5,"data":{"custom_id":"m","components":[{"type":1,"components":[{"type":3}]}]}`,
		"unknown type":      `"type":99,"data":{"custom_id":"a"}`,
		"huge type":         `"type":999,"data":{"custom_id":"a"}`,
		"type is a string":  `"type":"3","data":{"custom_id":"a"}`,
		"message is a list": `"type":3,"message":[],"data":{"custom_id":"a"}`,
	} {
		t.Run(name, func(t *testing.T) {
			in := bothWays(t, payload(fields))
			if in.Data != nil || in.ID != "1300000000000000000" || len(in.Token) != 210 || in.Locale != "uk" || in.Member.User.ID != "41" || in.UploadLimit == 0 {
				t.Errorf("got %+v", in.Interaction)
			}
		})
	}
}

// Permissions have a decoder of their own, whose failure must not lose the fields after it.
func TestUnreadablePermissionsCanStillBeAnswered(t *testing.T) {
	for _, fields := range []string{`"app_permissions":"x"`, `"member":{"permissions":"x"}`} {
		in := bothWays(t, `{`+fields+`,"type":3,"data":{"custom_id":"a"},"id":"1","token":"secret"}`)
		if in.Data != nil || in.ID != "1" || in.Token != "secret" {
			t.Errorf("%s: got %+v", fields, in.Interaction)
		}
	}
}

func TestUnanswerableInteractions(t *testing.T) {
	for _, text := range []string{`null`, `[]`, `{}`, `{"id":"1","type":2}`, `{"token":"secret","type":2}`, `{"id":1,"token":"secret"}`} {
		if _, err := DecodeInteraction([]byte(text)); !errors.Is(err, ErrUnanswerable) {
			t.Errorf("%s as a body: %v", text, err)
		}
		// The sequence number still counts, or a resume would replay the frame.
		if f, err := DecodeFrame(framed(text)); !errors.Is(err, ErrUnanswerable) || f.Seq != 12 {
			t.Errorf("%s in a frame: %+v, %v", text, f, err)
		}
	}
	if _, err := DecodeFrame([]byte(`{"op":0,"d":{"token"secret"}}`)); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("broken JSON: %v", err)
	}
}

func TestOtherFrames(t *testing.T) {
	for text, want := range map[string]Frame{
		`{"op":11}`:                            {Op: 11},
		`{"t":null,"s":null,"op":9,"d":false}`: {Op: 9, Data: []byte("false")},
		`{"op":0,"s":1,"t":"OTHER","d":{"id":"1","token":"x"}}`: {Seq: 1, Event: "OTHER", Data: []byte(`{"id":"1","token":"x"}`)},
	} {
		got, err := DecodeFrame([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, text := range []string{selection, command, autocomplete, submission, direct, `{"type":1}`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if in, err := DecodeInteraction(body); err == nil && in.Type != discordgo.InteractionPing && (in.ID == "" || in.Token == "") {
			t.Errorf("accepted a body that cannot be answered: %+v", in.Interaction)
		}
		frame, _ := DecodeFrame(framed(string(body)))
		if in := frame.Interaction.Interaction; in != nil && (in.ID == "" || in.Token == "") {
			t.Errorf("accepted a frame that cannot be answered: %+v", in)
		}
	})
}
