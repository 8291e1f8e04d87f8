package check_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

func TestLegalCallbacks(t *testing.T) {
	for _, c := range []struct {
		interaction chat.InteractionType
		onMessage   bool
		legal       []chat.CallbackType
	}{
		{chat.PingInteraction, false, []chat.CallbackType{1}},
		{chat.CommandInteraction, false, []chat.CallbackType{4, 5, 9}},
		{chat.ComponentInteraction, true, []chat.CallbackType{4, 5, 6, 7, 9}},
		{chat.AutocompleteInteraction, false, []chat.CallbackType{8}},
		{chat.ModalInteraction, false, []chat.CallbackType{4, 5}},
		{chat.ModalInteraction, true, []chat.CallbackType{4, 5, 6, 7}},
		{99, false, []chat.CallbackType{4, 5}},
	} {
		for callback := range chat.CallbackType(13) {
			if got := check.Legal(c.interaction, c.onMessage, callback); got != slices.Contains(c.legal, callback) {
				t.Errorf("Legal(%d, %v, %d) = %v", c.interaction, c.onMessage, callback, got)
			}
		}
	}
}

func TestDecodeRefusesWhatIsNotJSON(t *testing.T) {
	for _, body := range []string{"", "{", "{}{}", `{"content":5}`, `{"embeds":{}}`, "{\"content\":\"\xd1\"}"} {
		if check.Decode([]byte(body), new(check.Body)) == nil {
			t.Errorf("%q was accepted", body)
		}
	}
}

var (
	oldPicture = chat.Attachment{ID: 77, Filename: "old.png", ContentType: "image/png"}
	upload     = chat.Attachment{Filename: "new.png", ContentType: "image/png"}
)

func apply(t *testing.T, m chat.Message, body string, files ...chat.Attachment) (chat.Message, []check.Fault) {
	b := decode[check.Body](t, "{"+body+"}")
	b.Files = files
	return b.Apply(m, func() chat.ID { return 88 })
}

func TestApplyChangesOnlyWhatIsSent(t *testing.T) {
	old := chat.Message{ID: 1, Content: "a", Embeds: []chat.Embed{{Title: "b"}}, Attachments: []chat.Attachment{oldPicture}}
	replaced := chat.Attachment{ID: 88, Filename: "c.png", Description: "alt", ContentType: "image/png"}
	for _, c := range []struct {
		body  string
		files []chat.Attachment
		want  chat.Message
	}{
		{`"attachments":[{"id":"77"}]`, nil, old},
		{`"attachments":[],"content":null`, nil, chat.Message{ID: 1, Embeds: old.Embeds}},
		{`"attachments":[{"id":0,"filename":"c.png","description":"alt"}],"embeds":[]`, []chat.Attachment{upload},
			chat.Message{ID: 1, Content: "a", Embeds: []chat.Embed{}, Attachments: []chat.Attachment{replaced}}},
	} {
		got, faults := apply(t, old, c.body, c.files...)
		if diff := cmp.Diff(c.want, got); diff != "" || faults != nil {
			t.Errorf("%s: faults %v, -want +got:\n%s", c.body, faults, diff)
		}
	}
}

func TestApplyFaults(t *testing.T) {
	shown := func(url string) string { return embed(`"image":{"url":"`+url+`"}`) + `,"attachments":[{"id":"0"}]` }
	on := func(m chat.Message, files ...chat.Attachment) judge {
		return func(t *testing.T, body string) []check.Fault {
			_, faults := apply(t, m, body, files...)
			return faults
		}
	}
	on(chat.Message{}).rules(t, []rule{
		{body: row(aButton)},
		{check.EmptyMessage, "", `"content":" \n"`},
		{check.Attachment, "attachments.0.id", `"attachments":[{"id":"0"}]`},
	})
	on(chat.Message{}, upload).rules(t, []rule{
		{body: shown("attachment://new.png")},
		{body: shown("https://example.com/a.png")},
		{check.Attachment, "embeds.0", shown("attachment://other.png")},
		{check.Attachment, "attachments", `"content":"a"`},
		{check.Attachment, "attachments", `"content":"a","attachments":[]`},
		{check.Duplicate, "attachments.1.id", `"attachments":[{"id":"0"},{"id":"0"}]`},
	})
	on(chat.Message{}, chat.Attachment{Filename: "a.bmp", ContentType: "image/bmp"}).
		rules(t, []rule{{check.Attachment, "embeds.0", shown("attachment://a.bmp")}})
	on(chat.Message{}, chat.Attachment{Filename: "a.png", ContentType: "text/plain"}).
		rules(t, []rule{{check.Attachment, "embeds.0", shown("attachment://a.png")}})

	pictured := chat.Message{
		ID: 1, Attachments: []chat.Attachment{oldPicture},
		Embeds: []chat.Embed{{Image: chat.EmbedImage{URL: "attachment://old.png"}}},
	}
	on(pictured).rules(t, []rule{
		{check.Attachment, "attachments", `"content":"a"`},
		{check.Attachment, "embeds.0", `"attachments":[]`},
		{check.EmptyMessage, "", `"attachments":[],"embeds":[]`},
	})
	on(pictured, upload).rules(t, []rule{
		{check.Duplicate, "attachments.1.filename", `"attachments":[{"id":"77"},{"id":"0","filename":"old.png"}]`},
	})
}
