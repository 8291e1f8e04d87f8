package render

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"
)

// Duration writes a time as m:ss, or as h:mm:ss from an hour on.
func Duration(d time.Duration) string {
	s := int(d / time.Second)
	if s < 3600 {
		return fmt.Sprintf("%d:%02d", s/60, s%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

// Plain removes from a user's text whatever could break a line or turn the text
// around it backwards, and is empty if nothing of it could be seen. The result suits
// places that take no markdown.
func Plain(text string) string {
	if !strings.ContainsFunc(text, visible) {
		return ""
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || blank(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text))
}

// blank reports the letters and signs that are drawn as nothing, such as Hangul's fillers.
func blank(r rune) bool {
	const emptyBraille = '\u2800'
	return r == emptyBraille || unicode.IsLetter(r) && unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

func visible(r rune) bool {
	return !blank(r) && !unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.M)
}

// emojiInName keeps a page of names within what a client draws.
const emojiInName = 2

// Name makes a user's name safe in markdown. Emoji past the first two are left
// out, and letter emoji become plain letters.
func Name(name string) string {
	var b strings.Builder
	emoji := 0
	for clusters := uniseg.NewGraphemes(Plain(name)); clusters.Next(); {
		if strings.ContainsFunc(clusters.Str(), pictorial) {
			if emoji++; emoji > emojiInName {
				continue
			}
		}
		for _, r := range clusters.Str() {
			if unicode.Is(unicode.Regional_Indicator, r) {
				r += 'A' - '🇦'
			}
			if strings.ContainsRune("\\*_~`|><#-[]()@:.", r) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
	}
	if strings.ContainsFunc(name, rightToLeft) {
		b.WriteRune('\u200e') // or a figure after the name would be drawn before it
	}
	return b.String()
}

func rightToLeft(r rune) bool {
	p, _ := bidi.LookupRune(r)
	return unicode.IsLetter(r) && (p.Class() == bidi.R || p.Class() == bidi.AL)
}

// pictorial errs on the side of calling a symbol an emoji.
func pictorial(r rune) bool {
	return r >= 0x1F000 && r < 0x1FB00 || r == 0xFE0F || r == 0x20E3 ||
		r > unicode.MaxASCII && unicode.In(r, unicode.So, unicode.Sm)
}

// Quote shows what a user typed as inline code, where nothing is markdown.
func Quote(text string) string {
	return "`" + strings.ReplaceAll(Plain(text), "`", "ˋ") + zeroWidth + "`"
}
