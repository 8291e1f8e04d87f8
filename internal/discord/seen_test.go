package discord

import (
	"strconv"
	"testing"
)

func TestSeenRemembersRecentIDsInBoundedMemory(t *testing.T) {
	var s seen
	for i := range 5 * seenGeneration {
		if !s.add(strconv.Itoa(i)) {
			t.Fatalf("%d was taken for a repeat", i)
		}
		if oldest := max(i-seenGeneration, 0); s.add(strconv.Itoa(oldest)) {
			t.Fatalf("%d was forgotten by %d", oldest, i)
		}
	}
	if n := len(s.recent) + len(s.older); n > 2*seenGeneration {
		t.Errorf("%d ids are kept", n)
	}
}
