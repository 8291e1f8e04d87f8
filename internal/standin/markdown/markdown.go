// Package markdown counts what a Discord client must draw for a text: emoji and markdown nodes.
package markdown

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// ClientNodes is how many nodes the oldest clients draw before they drop the rest of a text.
const ClientNodes = 198

// Size is what a text costs to draw.
type Size struct {
	// Nodes counts emoji, spans, links, code, mentions, timestamps, headings, quotes and list items.
	Nodes int
	// LineEmoji is the most emoji on any one line.
	LineEmoji int
	// Fused says that two regional indicators touch.
	Fused bool
	// BadTimestamp says that something begins as a timestamp but would show as raw text.
	BadTimestamp bool
}

// Measure returns the size of a text. Nothing inside code counts.
func Measure(text string) Size {
	s := scanner{text: text}
	s.scan(len(text))
	return s.Size
}

// Mentioned lists the ids of the users whom a text mentions outside code.
func Mentioned(text string) []string {
	s := scanner{text: text}
	s.scan(len(text))
	return s.mentioned
}

// Cut returns the part of a text that comes before its node number limit+1.
func Cut(text string, limit int) string {
	s := scanner{text: text}
	return text[:s.scan(limit)]
}

var (
	customEmoji = regexp.MustCompile(`^<a?:\w+:\d+>`)
	tag         = regexp.MustCompile(`^(<(@[!&]?\d+|#\d+|t:-?\d+(:[tTdDfFsSR])?|/[^:<>\n]+:\d+|https?://[^\s>]+)>|https?://[^\s<]+|@everyone|@here)`)
	maskedLink  = regexp.MustCompile(`^\[[^\]\n]+(\]\(<?https?://[^\s)]+\))`)
	lineMarker  = regexp.MustCompile(`^(#{1,3}|-#|>|>>>| *[-*]| *\d+\.) `)
	fences      = []string{"```", "``", "`"}
	spanMarks   = []string{"**", "__", "~~", "||", "*", "_"}
)

type scanner struct {
	Size
	text      string
	onLine    int
	mentioned []string
	// closers maps the offset of each open span's end mark to that mark's length.
	closers map[int]int
}

// scan stops at the end of the text or at the node after limit, and returns that offset.
func (s *scanner) scan(limit int) int {
	s.closers = map[int]int{}
	for at := 0; at < len(s.text); {
		width, node := s.next(at)
		if node {
			if s.Nodes == limit {
				return at
			}
			s.Nodes++
		}
		at += width
	}
	return len(s.text)
}

// next measures the token at an offset and says whether it starts a node.
func (s *scanner) next(at int) (width int, node bool) {
	rest := s.text[at:]
	if n := s.closers[at]; n > 0 {
		return n, false
	}
	if at == 0 || s.text[at-1] == '\n' {
		s.onLine = 0
		if n := len(lineMarker.FindString(rest)); n > 0 {
			return n, true
		}
	}
	if n := s.markup(at); n > 0 {
		return n, true
	}
	if len(rest) > 1 && rest[0] == '\\' && strings.IndexByte("\\*_~`|<>#-[]()@:.", rest[1]) >= 0 {
		return 2, false
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
	if !drawnAsEmoji(cluster) {
		return len(cluster), false
	}
	first, size := utf8.DecodeRuneInString(cluster)
	second, _ := utf8.DecodeRuneInString(cluster[size:])
	s.Fused = s.Fused || regional(first) && regional(second)
	s.emoji()
	return len(cluster), true
}

func (s *scanner) emoji() {
	s.onLine++
	s.LineEmoji = max(s.LineEmoji, s.onLine)
}

// markup returns how much to skip for a node that starts at an offset, or 0 if none does.
func (s *scanner) markup(at int) int {
	rest := s.text[at:]
	switch rest[0] {
	case '`':
		for _, fence := range fences {
			if inner, ok := strings.CutPrefix(rest, fence); ok && strings.Index(inner, fence) > 0 {
				return strings.Index(inner, fence) + 2*len(fence)
			}
		}
	case '<', 'h', '@':
		if n := len(customEmoji.FindString(rest)); n > 0 {
			s.emoji()
			return n
		}
		n := len(tag.FindString(rest))
		if n > 0 && strings.HasPrefix(rest, "<@") && rest[2] != '&' {
			s.mentioned = append(s.mentioned, strings.Trim(rest[:n], "<@!>"))
		}
		s.BadTimestamp = s.BadTimestamp || n == 0 && strings.HasPrefix(rest, "<t:")
		return n
	case '[':
		if m := maskedLink.FindStringSubmatchIndex(rest); m != nil {
			s.closers[at+m[2]] = m[3] - m[2]
			return 1
		}
	case '*', '_', '~', '|':
		return s.span(at)
	}
	return 0
}

func (s *scanner) span(at int) int {
	before, _ := utf8.DecodeLastRuneInString(s.text[:at])
	for _, mark := range spanMarks {
		inner, ok := strings.CutPrefix(s.text[at:], mark)
		if !ok || mark == "_" && (unicode.IsLetter(before) || unicode.IsDigit(before)) || mark == "*" && strings.HasPrefix(inner, " ") {
			continue
		}
		for end := at + len(mark); end < len(s.text); end++ {
			switch {
			case s.closers[end] > 0:
				end += s.closers[end] - 1
			case s.text[end] == '\\':
				end++
			case end > at+len(mark) && strings.HasPrefix(s.text[end:], mark):
				s.closers[end] = len(mark)
				return len(mark)
			}
		}
	}
	return 0
}

// emojiList holds Unicode's fully-qualified emoji up to Emoji 12.0, with one skin tone standing for all five.
//
//go:embed emoji12.txt
var emojiList string

var emojiSet = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for e := range strings.FieldsSeq(emojiList) {
		set[e] = true
	}
	return set
})

const lightSkin, darkSkin = 0x1F3FB, 0x1F3FF

func regional(r rune) bool { return r >= 0x1F1E6 && r <= 0x1F1FF }

// IsEmoji reports whether s is one fully-qualified emoji of Emoji 12 or older, or one regional indicator.
func IsEmoji(s string) bool {
	if r, size := utf8.DecodeRuneInString(s); regional(r) && size == len(s) {
		return true
	}
	return emojiSet()[strings.Map(func(r rune) rune {
		if r >= lightSkin && r <= darkSkin {
			return lightSkin
		}
		return r
	}, s)]
}

// drawnAsEmoji is wider than IsEmoji: in text, clients also draw newer and loosely qualified emoji.
func drawnAsEmoji(cluster string) bool {
	r, size := utf8.DecodeRuneInString(cluster)
	if r < utf8.RuneSelf {
		return strings.HasSuffix(cluster, "\u20E3")
	}
	first := cluster[:size]
	return r >= 0x1F000 && r <= 0x1FAFF || emojiSet()[first] || emojiSet()[first+"\uFE0F"]
}
