package standin_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	pngfile "image/png"
	"strings"
	"testing"

	"pegmine/internal/standin"
	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

const emojiPath = "/applications/1100000000000000001/emojis"

func square(side int) []byte {
	var file bytes.Buffer
	must(0, pngfile.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

func (b *bot) upload(name, format string, file []byte) response {
	return b.request("POST", emojiPath, fmt.Sprintf(`{"name":%q,"image":"data:image/%s;base64,%s"}`, name, format, base64.StdEncoding.EncodeToString(file)))
}

func TestEmojiUploadsFollowTheRules(t *testing.T) {
	b, good := newBot(t, standin.Options{}), square(128)
	equal(t, at(b.request("GET", emojiPath, "").body, "items"), "[]")
	created := b.upload("p1", "png", good).is(201, 0)
	equal(t, at(b.request("GET", emojiPath, "").body, "items"), "["+strings.TrimSpace(created.body)+"]")
	kept, _ := b.Emoji(b.Emojis()[0].ID)
	equal(t, kept.Image, good)

	equal(t, strings.Contains(b.upload("p1", "png", good).is(400, 50035).body, "APPLICATION_EMOJI_NAME_ALREADY_TAKEN"), true)
	b.found()
	for _, name := range []string{"p", "a-b", "żó", strings.Repeat("a", 33)} {
		b.upload(name, "png", good).is(400, 50035)
		b.found(check.EmojiName)
	}
	b.upload("p2", "gif", good).is(400, 50035)
	b.upload("p2", "png", []byte(png)).is(400, 50035)
	b.upload("p2", "png", square(64)).is(400, 50035)
	b.upload("p2", "png", append(square(128), make([]byte, 256<<10)...)).is(400, 0)
	b.found(check.EmojiImage, check.EmojiImage, check.EmojiImage, check.EmojiSize)

	for n := 1; n < 2000; n++ {
		b.upload(fmt.Sprint("n", n), "png", good).is(201, 0)
	}
	b.upload("p2", "png", good).is(400, 30008)
}

func TestTheEmojiRoutesCanBeMissing(t *testing.T) {
	b := newBot(t, standin.Options{NoEmojiRoutes: true})
	b.request("GET", emojiPath, "").is(404, 0)
	b.upload("p1", "png", square(128)).is(404, 0)
}

func TestCustomEmojiMustBeUploadedAndDrawable(t *testing.T) {
	b := newBot(t, standin.Options{})
	b.upload("p1", "png", square(128)).is(201, 0)
	id := b.Emojis()[0].ID.String()
	component := func(members string) string {
		return `"components":[{"type":1,"components":[{"custom_id":"a",` + members + `}]}]`
	}
	send := func(members, name, id string) response {
		members = strings.NewReplacer("TEXT", `"<:`+name+`:`+id+`>"`, "OBJECT", `{"name":"`+name+`","id":"`+id+`"}`).Replace(members)
		return b.answer(must(b.ann.Send(play)), chat.NewMessage, "{"+quiet+","+members+"}")
	}
	for _, drawn := range []string{
		`"content":TEXT`, `"embeds":[{"description":TEXT}]`, `"embeds":[{"fields":[{"name":"a","value":TEXT}]}]`,
		component(`"type":2,"style":1,"emoji":OBJECT`), component(`"type":3,"options":[{"label":"a","value":"a","emoji":OBJECT}]`),
	} {
		send(drawn, "p1", "7").is(400, 50035)
		send(drawn, "p2", id).is(400, 50035)
		b.found(check.Emoji, check.Emoji)
		b.RefuseEmoji(1)
		send(`"content":"plain"`, "", "").is(204, 0)
		equal(t, strings.Contains(send(drawn, "p1", id).is(400, 50035).body, "INVALID_EMOJI"), true)
		send(drawn, "p1", id).is(204, 0)
		b.found()
	}
	for _, raw := range []string{
		`"embeds":[{"footer":{"text":TEXT}}]`, component(`"type":2,"style":1,"label":TEXT`),
		component(`"type":3,"options":[{"label":TEXT,"value":"a"}]`),
	} {
		send(raw, "p1", id).is(400, 50035)
		b.found(check.RawEmoji)
	}
}
