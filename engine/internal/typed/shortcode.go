package typed

import "strings"

// shortcodes are what Discord's desktop client copies in place of the emoji that
// the games read.
var shortcodes = map[string]string{
	"red_circle": "🔴", "red_square": "🟥", "heart": "❤", "red_heart": "❤",
	"yellow_circle": "🟡", "yellow_square": "🟨", "yellow_heart": "💛",
	"blue_circle": "🔵", "large_blue_circle": "🔵", "blue_square": "🟦", "blue_heart": "💙",
	"orange_circle": "🟠", "orange_square": "🟧", "orange_heart": "🧡",
	"purple_circle": "🟣", "purple_square": "🟪", "purple_heart": "💜",
	"green_circle": "🟢", "green_square": "🟩", "green_heart": "💚",
	"brown_circle": "🟤", "brown_square": "🟫", "brown_heart": "🤎",
	"black_circle": "⚫", "black_large_square": "⬛", "black_heart": "🖤",
	"white_circle": "⚪", "white_large_square": "⬜", "white_heart": "🤍",
	"cherry_blossom": "🌸", "pink_heart": "🩷",
	"basketball": "🏀", "8ball": "🎱", "baseball": "⚾", "pencil2": "✏",

	"zero": "0\u20e3", "one": "1\u20e3", "two": "2\u20e3", "three": "3\u20e3", "four": "4\u20e3",
	"five": "5\u20e3", "six": "6\u20e3", "seven": "7\u20e3", "eight": "8\u20e3", "nine": "9\u20e3",
	"keycap_ten": "🔟",

	"heavy_minus_sign": "➖", "radio_button": "🔘", "small_red_triangle_down": "🔻", "question": "?",
	"black_small_square": "▪", "white_small_square": "▫",
	"white_check_mark": "✅", "small_orange_diamond": "🔸",
	"triangular_flag_on_post": "🚩", "triangular_flag": "🚩", "pick": "⛏",
}

// shortcode returns the emoji that text begins by naming, and the bytes that
// name it, or none.
func shortcode(text string) (emoji string, size int) {
	if text[0] != ':' {
		return "", 0
	}
	name, _, closed := strings.Cut(text[1:], ":")
	if emoji = shortcodes[name]; emoji == "" || !closed {
		return "", 0
	}
	return emoji, len(name) + len("::")
}
