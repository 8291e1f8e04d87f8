package notation

import (
	"slices"
	"strings"

	"pegmine/engine/codebreaker/internal/solver"
	"pegmine/engine/internal/typed"
)

// Vocabulary is how one language writes the colours, from the first on.
type Vocabulary struct {
	Names          [][]string
	Marks          []string
	Fold           func(string) string
	English, Joins []string
}

// rank orders the spellings that fit a word equally well. The lowest wins.
type rank int

const (
	ownLanguage rank = iota
	otherSpelling
	english
)

type spelling struct {
	text   string
	colour byte
	rank   rank
	mark   bool
}

// lexicon is a vocabulary in one normal form.
type lexicon struct {
	normal    func(string) string
	spellings []spelling
	joins     []string
}

func inEnglish(v Vocabulary) (only Vocabulary) {
	for _, name := range v.English {
		only.Names = append(only.Names, []string{name})
	}
	return only
}

func newLexicon(v Vocabulary, normal func(string) string) lexicon {
	x := lexicon{normal: normal}
	add := func(text string, colour int, r rank, mark bool) {
		words := strings.FieldsFunc(normal(text), func(r rune) bool { return !typed.Letter(r) })
		if len(words) == 0 || colour > int(tenth) {
			return
		}
		x.spellings = append(x.spellings, spelling{strings.Join(words, " "), byte(colour), r, mark})
		if len(words) > 1 {
			x.spellings = append(x.spellings, spelling{strings.Join(words, ""), byte(colour), r, mark})
		}
	}
	for _, word := range v.Joins {
		if word = normal(word); word != "" {
			x.joins = append(x.joins, word)
		}
	}
	for i, mark := range v.Marks {
		add(mark, i+1, ownLanguage, true)
	}
	for i, names := range v.Names {
		for n, name := range names {
			r := otherSpelling
			if n == 0 {
				r = ownLanguage
			} else if n == len(names)-1 {
				r = english
			}
			add(name, i+1, r, false)
		}
	}
	return x
}

// best lists the colours of the best-ranked spellings that fit.
func (x lexicon) best(fits func(spelling) bool) []byte {
	var colours []byte
	top := english
	for _, s := range x.spellings {
		if s.rank > top || !fits(s) {
			continue
		}
		if s.rank < top {
			top, colours = s.rank, nil
		}
		colours = append(colours, s.colour)
	}
	slices.Sort(colours)
	return slices.Compact(colours)
}

// exact lists the colours that a word is the name or the mark of.
func (x lexicon) exact(word string) []byte {
	word = x.normal(word)
	return x.best(func(s spelling) bool { return s.text == word })
}

// begun lists the colours, of the first so many, with a name that starts with a word.
func (x lexicon) begun(word string, colours byte) []byte {
	word = x.normal(word)
	return x.best(func(s spelling) bool {
		return word != "" && !s.mark && s.colour <= colours && strings.HasPrefix(s.text, word)
	})
}

// named reports whether a word is a whole name, of a rank or a better one.
func (x lexicon) named(word string, worst rank) bool {
	word = x.normal(word)
	return slices.ContainsFunc(x.spellings, func(s spelling) bool { return s.text == word && !s.mark && s.rank <= worst })
}

// initial lists the colours, of the first so many, that have a letter for their
// mark, or else at the start of the name that is shown.
func (x lexicon) initial(letter string, colours byte) []byte {
	letter = x.normal(letter)
	if marked := x.best(func(s spelling) bool { return s.mark && s.colour <= colours && s.text == letter }); len(marked) > 0 {
		return marked
	}
	return x.best(func(s spelling) bool {
		return letter != "" && !s.mark && s.rank == ownLanguage && s.colour <= colours && strings.HasPrefix(s.text, letter)
	})
}

// split reads a word as names and marks, of the first so many colours, run together.
func (x lexicon) split(word string, colours byte) readings {
	word = x.normal(word)
	if word == "" {
		return nil
	}
	upTo := make([]readings, len(word)+1)
	upTo[0] = readings{""}
	for at := range word {
		if upTo[at] == nil {
			continue
		}
		for _, join := range x.joins {
			if end := at + len(join); strings.HasPrefix(word[at:], join) && spaceless(join) {
				upTo[end] = upTo[end].with(upTo[at], readings{""})
			}
		}
		for _, s := range x.spellings {
			if s.colour > colours || !strings.HasPrefix(word[at:], s.text) {
				continue
			}
			if slices.Contains(x.best(func(o spelling) bool { return o.text == s.text }), s.colour) {
				end := at + len(s.text)
				upTo[end] = upTo[end].with(upTo[at], readings{one(s.colour)})
			}
		}
	}
	return upTo[len(word)]
}

// readings are the ways in which some text can be read, shortest first. Each has
// one byte for each peg.
type readings []string

func one(peg byte) string { return string([]byte{peg}) }

// longestRow is the most holes that any level has.
const longestRow = solver.MaxPegs

// with adds each head followed by each tail. Two readings of a length are enough
// to show doubt, and of those too long for any row only the shortest is of use,
// so the list stays short whatever is typed.
func (r readings) with(heads, tails readings) readings {
	for _, head := range heads {
		for _, tail := range tails {
			if row := head + tail; !slices.Contains(r, row) && len(r.ofLength(len(row))) < 2 {
				r = append(r, row)
			}
		}
	}
	slices.SortStableFunc(r, func(a, b string) int { return len(a) - len(b) })
	for len(r) > 1 && len(r[len(r)-1]) > longestRow {
		r = r[:len(r)-1]
	}
	return r
}

func (r readings) ofLength(n int) readings {
	return slices.DeleteFunc(slices.Clone(r), func(row string) bool { return len(row) != n })
}
