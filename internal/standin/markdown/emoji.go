package markdown

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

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
