package chat_test

import (
	"testing"

	"pegmine/internal/standin/chat"
)

func TestLocalizationsFallBackAsDiscordsDo(t *testing.T) {
	texts := chat.Localizations{"en-GB": "colour", "es-ES": "color", "uk": "колір"}
	for locale, want := range map[string]string{"uk": "колір", "en-US": "colour", "es-419": "color", "ru": "default"} {
		if got := texts.In(locale, "default"); got != want {
			t.Errorf("%s shows %q, want %q", locale, got, want)
		}
	}
}
