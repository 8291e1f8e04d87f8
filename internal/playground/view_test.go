package playground

import (
	"strings"
	"testing"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/markdown"
)

func TestTextPastTheNodeCapIsDropped(t *testing.T) {
	t.Parallel()
	long, drawn := strings.Repeat("🙂", 300), strings.Repeat("🙂", markdown.ClientNodes)
	m := chat.Message{Content: long, Embeds: []chat.Embed{{Description: long, Fields: []chat.EmbedField{{Value: long}}}}}
	if got := ViewMessage(m).Text(); got != drawn+"\n"+drawn+"\n"+drawn {
		t.Errorf("the page is sent %d emoji, want three times %d", strings.Count(got, "🙂"), markdown.ClientNodes)
	}
	if m.Embeds[0].Description != long || m.Embeds[0].Fields[0].Value != long {
		t.Error("the stand-in's own copy was cut")
	}
}
