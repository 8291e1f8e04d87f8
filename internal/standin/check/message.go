package check

import (
	"regexp"
	"slices"
	"strings"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/markdown"
)

// Budgets that leave room below what clients were seen to draw.
const (
	MaxNodes     = 190
	MaxLineEmoji = 10
)

var (
	safeFilename = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*(\.[A-Za-z0-9]+)?$`)
	mention      = regexp.MustCompile(`<@([!&]?)(\d+)>|@everyone|@here`)
)

// Message checks a new message, an update or an edit. fileLimit is in bytes.
func Message(b *Body, fileLimit int) []Fault {
	var r report
	r.length("content", b.Content.Value, 0, 2000)
	r.drawn("content", b.Content.Value)
	r.embeds(b.Embeds.Value)
	r.rows(b.Rows.Value)
	r.files(b, fileLimit)
	r.mentions(b)
	r.rawMentions(b)
	r.notNull("embeds", b.Embeds.Null)
	r.notNull("components", b.Rows.Null)
	r.notNull("attachments", b.Attachments.Null)
	if extra := b.Flags.Value &^ (chat.FlagEphemeral | chat.FlagSuppressEmbeds | chat.FlagSilent); extra != 0 {
		r.add(Flags, "flags", "%d is not a flag of a classic message", extra)
	}
	if b.Flags.Value&chat.FlagSuppressEmbeds != 0 && len(b.Embeds.Value) > 0 {
		r.add(Flags, "flags", "would hide the message's own embeds")
	}
	return r
}

// rawMentions finds users who are mentioned but not pinged. A viewer whose client
// has not met such a user sees only their id.
func (r *report) rawMentions(b *Body) {
	find := func(p path, text, pinged string) {
		if !strings.Contains(text, "<@") {
			return
		}
		for _, id := range markdown.Mentioned(text) {
			if id != pinged {
				r.add(RawMention, p, "<@%s> pings nobody, so it may show as a raw id", id)
			}
		}
	}
	find("content", b.Content.Value, b.pinged().String())
	find("embeds", chat.Message{Embeds: b.Embeds.Value}.Text(), "")
}

// Nonce checks what only a post with the bot's token has.
func Nonce(b *Body) []Fault {
	var r report
	r.length("nonce", b.Nonce.Text, 0, 25)
	return r
}

// Deferral checks the data of callback type 5.
func Deferral(b *Body) []Fault {
	var r report
	if b.Flags.Value&^chat.FlagEphemeral != 0 {
		r.add(Flags, "flags", "a deferred message takes only the ephemeral flag")
	}
	return r
}

func (r *report) notNull(p path, null bool) {
	if null {
		r.add(Null, p, "null may be ignored; send []")
	}
}

// drawn checks what the API accepts but a client would cut, wrap or fuse.
func (r *report) drawn(p path, text string) {
	m := markdown.Measure(text)
	if m.Nodes > MaxNodes {
		r.add(Nodes, p, "has %d emoji and markdown nodes; the budget is %d", m.Nodes, MaxNodes)
	}
	if m.LineEmoji > MaxLineEmoji {
		r.add(WideLine, p, "has %d emoji on one line; the budget is %d", m.LineEmoji, MaxLineEmoji)
	}
	if m.Fused {
		r.add(FusedFlag, p, "neighbouring regional indicators would fuse into a flag")
	}
	if m.BadTimestamp {
		r.add(Timestamp, p, "a timestamp is <t:SECONDS> or <t:SECONDS:STYLE>, with a style out of tTdDfFsSR")
	}
}

func (r *report) embeds(embeds []chat.Embed) {
	r.count("embeds", len(embeds), 0, 10)
	total := 0
	part := func(p path, text string, least, most int) {
		text = strings.TrimSpace(text)
		total += units(text)
		r.length(p, text, least, most)
		r.drawn(p, text)
	}
	for i, e := range embeds {
		p, before := path("").at("embeds", i), total
		part(p.to("title"), e.Title, 0, 256)
		part(p.to("description"), e.Description, 0, 4096)
		part(p.to("author.name"), e.Author.Name, 0, 256)
		part(p.to("footer.text"), e.Footer.Text, 0, 2048)
		r.plain(p, e.Author.Name, e.Footer.Text)
		r.count(p.to("fields"), len(e.Fields), 0, 25)
		for j, f := range e.Fields {
			part(p.at("fields", j).to("name"), f.Name, 0, 256)
			part(p.at("fields", j).to("value"), f.Value, 0, 1024)
		}
		r.within(p.to("color"), &e.Color, 0, 0xFFFFFF)
		if total == before && e.Image.URL == "" && e.Thumbnail.URL == "" {
			r.add(EmptyMessage, p, "the embed shows nothing")
		}
	}
	if total > 6000 {
		r.add(Length, "embeds", "hold %d characters in all; the limit is 6000", total)
	}
}

func (r *report) files(b *Body, limit int) {
	r.count("attachments", len(b.Attachments.Value), 0, 10)
	name := func(p path, filename string) {
		if !safeFilename.MatchString(filename) {
			r.add(Attachment, p.to("filename"), "%q would be rewritten; keep to ASCII letters, digits, - and _", filename)
		}
	}
	for i, ref := range b.Attachments.Value {
		p := path("").at("attachments", i)
		r.length(p.to("description"), ref.Description, 0, 1024)
		if ref.Filename != "" {
			name(p, ref.Filename)
		}
	}
	parts := map[string]bool{}
	for i, file := range b.Files {
		p := path("").at("files", i)
		r.unique(p, parts, file.ID.String())
		name(p, file.Filename)
		if len(file.Data) > limit {
			r.add(FileSize, p, "has %d bytes; the limit is %d", len(file.Data), limit)
		}
	}
}

func (r *report) mentions(b *Body) {
	allowed := b.AllowedMentions
	if allowed == nil {
		r.add(Mentions, "allowed_mentions", "is missing, so mentions would ping")
		return
	}
	r.notNull("allowed_mentions.parse", allowed.Parse.Null)
	r.count("allowed_mentions.users", len(allowed.Users), 0, 100)
	r.count("allowed_mentions.roles", len(allowed.Roles), 0, 100)
	parses := func(kind string) bool { return slices.Contains(allowed.Parse.Value, kind) }
	if parses("users") && len(allowed.Users) > 0 || parses("roles") && len(allowed.Roles) > 0 {
		r.add(Mentions, "allowed_mentions", "a list of ids cannot be combined with its kind in parse")
	}
	for _, m := range mention.FindAllStringSubmatch(b.Content.Value, -1) {
		kind, ids := "users", []chat.ID(nil) // one user may be pinged by name, as Pinged records
		if len(allowed.Users) > 1 {
			ids = allowed.Users
		}
		if m[2] == "" {
			kind, ids = "everyone", nil
		} else if m[1] == "&" {
			kind, ids = "roles", allowed.Roles
		}
		if parses(kind) || slices.ContainsFunc(ids, func(id chat.ID) bool { return id.String() == m[2] }) {
			r.add(Mentions, "content", "%s would ping", m[0])
		}
	}
}
