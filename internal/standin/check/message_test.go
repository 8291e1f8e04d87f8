package check_test

import (
	"fmt"
	"strings"
	"testing"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

const quiet = `"allowed_mentions":{"parse":[]},`

func whole(t *testing.T, body string) []check.Fault {
	return check.Message(decode[check.Body](t, body), 100)
}

// members judges a message that pings nobody and has the given members.
var members judge = func(t *testing.T, body string) []check.Fault { return whole(t, "{"+quiet+body+"}") }

func embed(members string) string { return `"embeds":[{` + members + `}]` }

func grid(format string, width int) func(int) string {
	return func(n int) string {
		cells := strings.Repeat(strings.Repeat("1️⃣", width)+"\n", n/width) + strings.Repeat("⬜", n%width)
		return fmt.Sprintf(format, quote(cells))
	}
}

func TestLengthsCountUTF16Units(t *testing.T) {
	suggest := func(name string) []check.Fault {
		return check.Suggestions(decode[check.Body](t, `{"choices":[{"name":`+quote(name)+`,"value":"a"}]}`), 0)
	}
	expect(t, rule{}, suggest(strings.Repeat("🚩", 50)))
	expect(t, rule{kind: check.Length, path: "choices.0.name"}, suggest(strings.Repeat("🚩", 50)+"a"))
}

func TestMessageLimits(t *testing.T) {
	const full = `{"description":%[1]s},`
	members.limits(t, []limit{
		{check.Length, "content", 2000, 2001, text(`"content":%s`)},
		{check.Count, "embeds", 10, 11, list(`"embeds":[%s]`, `{"title":"a"}`)},
		{check.Length, "embeds.0.title", 256, 257, text(embed(`"title":%s`))},
		{check.Length, "embeds.0.description", 4096, 4097, text(embed(`"description":%s`))},
		{check.Length, "embeds.0.author.name", 256, 257, text(embed(`"author":{"name":%s}`))},
		{check.Length, "embeds.0.footer.text", 2048, 2049, text(embed(`"footer":{"text":%s}`))},
		{check.Count, "embeds.0.fields", 25, 26, list(embed(`"fields":[%s]`), `{"name":"a","value":"b"}`)},
		{check.Length, "embeds.0.fields.0.name", 256, 257, text(embed(`"fields":[{"name":%s,"value":"b"}]`))},
		{check.Length, "embeds.0.fields.0.value", 1024, 1025, text(embed(`"fields":[{"name":"a","value":%s}]`))},
		{check.Length, "embeds", 2999, 3000, text(`"embeds":[` + full + full + `{"title":"a"}]`)},
		{check.Length, "embeds", 3000, 3001, text(`"embeds":[` + full + `{"description":%[1]s}]`)},
		{check.Range, "embeds.0.color", 0xFFFFFF, 0x1000000, number(embed(`"title":"a","color":%d`))},
		{check.Count, "attachments", 10, 11, list(`"attachments":[%s]`, `{"id":"#"}`)},
		{check.Length, "attachments.0.description", 1024, 1025, text(`"attachments":[{"id":"0","description":%s}]`)},
		{check.Nodes, "content", 190, 191, grid(`"content":%s`, 10)},
		{check.Nodes, "embeds.0.description", 190, 191, grid(embed(`"description":%s`), 10)},
		{check.Nodes, "embeds.0.fields.0.value", 190, 191, grid(embed(`"fields":[{"name":"a","value":%s}]`), 10)},
		{check.WideLine, "content", 10, 11, grid(`"content":%s`, 11)},
		{check.WideLine, "embeds.0.description", 10, 11, grid(embed(`"description":%s`), 11)},
	})
}

func TestMessageRules(t *testing.T) {
	members.rules(t, []rule{
		{body: embed(`"title":"  ` + strings.Repeat("a", 256) + `\n"`)},
		{body: embed(`"image":{"url":"attachment://a.png"}`)},
		{check.EmptyMessage, "embeds.0", embed(`"title":" ","color":5`)},
		{body: `"embeds":[],"components":[],"attachments":[]`},
		{check.Null, "embeds", `"embeds":null`},
		{check.Null, "components", `"components":null`},
		{check.Null, "attachments", `"attachments":null`},
		{body: `"flags":4164`},
		{check.Flags, "flags", `"flags":32768`},
		{check.Flags, "flags", `"flags":4,` + embed(`"title":"a"`)},
		{body: `"content":"🇩\u200b🇪 <t:1:R>"`},
		{check.FusedFlag, "content", `"content":"🇩🇪"`},
		{check.Timestamp, "content", `"content":"<t:1:r>"`},
		{check.Attachment, "attachments.0.filename", `"attachments":[{"id":"0","filename":"поле.png"}]`},
	})
}

func TestPings(t *testing.T) {
	say := func(content, allowed string) string {
		return fmt.Sprintf(`{"content":%q,"allowed_mentions":{%s}}`, content, allowed)
	}
	judge(whole).rules(t, []rule{
		{body: say("`<@1>` <@&2> @everyone @here", `"parse":[]`)},
		{check.RawMention, "content", say("<@1>", `"parse":[]`)},
		{check.RawMention, "content", say("<@1>", `"users":["2"]`)},
		{check.Mentions, "allowed_mentions", `{"content":"a"}`},
		{check.Mentions, "allowed_mentions", `{"content":"a","allowed_mentions":null}`},
		{check.Null, "allowed_mentions.parse", say("a", `"parse":null`)},
		{check.Mentions, "content", say("<@1>", `"parse":["users"]`)},
		{check.Mentions, "content", say("<@!1>", `"users":["1","2"]`)},
		{body: say("<@1>", `"users":["1"]`)},
		{check.Mentions, "content", say("<@&1>", `"parse":["roles"]`)},
		{check.Mentions, "content", say("<@&1>", `"roles":["1"]`)},
		{check.Mentions, "content", say("@everyone", `"parse":["everyone"]`)},
		{check.Mentions, "content", say("@here", `"parse":["everyone"]`)},
		{check.Mentions, "allowed_mentions", say("a", `"parse":["users"],"users":["1"]`)},
		{check.Mentions, "allowed_mentions", say("a", `"parse":["roles"],"roles":["1"]`)},
	})
	judge(whole).limits(t, []limit{
		{check.Count, "allowed_mentions.users", 100, 101, list(say("a", `"users":[%s]`), `"#"`)},
		{check.Count, "allowed_mentions.roles", 100, 101, list(say("a", `"roles":[%s]`), `"#"`)},
	})
}

func TestUploads(t *testing.T) {
	file := func(name string, size int) chat.Attachment {
		return chat.Attachment{Filename: name, Data: make([]byte, size)}
	}
	for _, c := range []struct {
		rule
		files []chat.Attachment
	}{
		{rule{body: "at the limit"}, []chat.Attachment{file("board-1.png", 100)}},
		{rule{check.FileSize, "files.0", "too large"}, []chat.Attachment{file("a.png", 101)}},
		{rule{check.Attachment, "files.0.filename", "a space"}, []chat.Attachment{file("a b.png", 1)}},
		{rule{check.Duplicate, "files.1", "files[0] twice"}, []chat.Attachment{file("a.png", 1), file("b.png", 1)}},
	} {
		expect(t, c.rule, check.Message(&check.Body{AllowedMentions: &check.AllowedMentions{}, Files: c.files}, 100))
	}
}

func TestDeferralTakesOnlyTheEphemeralFlag(t *testing.T) {
	judge(func(t *testing.T, body string) []check.Fault { return check.Deferral(decode[check.Body](t, body)) }).
		rules(t, []rule{{body: `{}`}, {body: `{"flags":64}`}, {check.Flags, "flags", `{"flags":4096}`}})
}
