package discord

import "hash/maphash"

// seenGeneration ids last 3 s at 4,500 interactions a second, and a forgotten id is then
// too old to answer. At a higher rate the database still refuses to play one twice.
const seenGeneration = 14_000

var seenSeed = maphash.MakeSeed()

// seen remembers at least the last seenGeneration ids and at most twice as
// many. It keeps hashes, which the garbage collector need not look through.
type seen struct {
	recent, older map[uint64]struct{}
}

// add reports whether id is new.
func (s *seen) add(id string) bool {
	key := maphash.String(seenSeed, id)
	_, recent := s.recent[key]
	if _, older := s.older[key]; recent || older {
		return false
	}
	if len(s.recent) >= seenGeneration {
		s.recent, s.older = s.older, s.recent
		clear(s.recent)
	}
	if s.recent == nil {
		s.recent = map[uint64]struct{}{}
	}
	s.recent[key] = struct{}{}
	return true
}
