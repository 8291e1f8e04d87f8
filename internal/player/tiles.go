package player

import (
	"regexp"
	"strconv"
	"strings"
)

var tileMarkup = regexp.MustCompile(`<:(\w)(\w):\d+>`)

// Untile writes each tile as the Unicode sign that means the same, so that one
// reader serves both. The tiles' own test ties each name to its picture.
func Untile(text string) string {
	return tileMarkup.ReplaceAllStringFunc(text, func(markup string) string { return untile(markup[2], markup[3]) })
}

func untile(family, member byte) string {
	switch family {
	case 'p', 'd', 's':
		if family == 's' && member == 'e' {
			return digitSigns[0]
		}
		return colourSigns[strings.IndexByte("e1234567890", member)]
	case 'w', 'x', 'y', 'z':
		n, _ := strconv.ParseInt(string(member), 36, 0)
		return strings.Repeat("●", int(n/5)) + strings.Repeat("○", int(n%5)) + "·"
	case 'c', 'u', 'h':
		return faceSigns[strings.IndexByte("012345678hfmxw", member)]
	case 'k', 'l':
		return string('🇦' + rune(member-'a'))
	}
	if member == '0' {
		return "▫"
	}
	return "` " + string(member) + "` "
}
