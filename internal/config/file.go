package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// maxTokens bounds the parser's recursion. A file that sets everything has under 100.
const maxTokens = 1000

func readFile(path string) (layer, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config file %s: %w; give --config or %s a readable file like config.example.yaml", shownPath(path), err, fileVariable)
	}
	return parseFile(path, text)
}

// fileReader walks the syntax tree instead of decoding it, so that a value keeps
// its spelling and its line, and nothing is ever expanded.
type fileReader struct {
	name   string
	values layer
	lines  map[string]int // where each key was set
}

func parseFile(name, text string) (layer, error) {
	r := fileReader{name: name, values: layer{}, lines: map[string]int{}}
	tokens := lexer.Tokenize(tidy(text))
	if err := r.screen(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, r.syntaxError(err, tokens)
	}
	for _, doc := range file.Docs {
		if err := r.section("", doc.Body); err != nil {
			return nil, err
		}
	}
	return r.values, nil
}

// tidy mends the tabs of editors and the no-break spaces of web pages, and blanks
// comments and Markdown's fences. Lines keep their numbers.
func tidy(text string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		rest := strings.TrimLeftFunc(line, blank)
		if rest != "" && rest[0] != '#' && !strings.HasPrefix(rest, "```") {
			for _, r := range line[:len(line)-len(rest)] {
				b.WriteString(indents[r])
			}
			b.WriteString(strings.Replace(trim(rest), ":\u00a0", ": ", 1))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

var indents = map[rune]string{' ': " ", '\u00a0': " ", '\t': "  ", '\u3000': "  "}

func (r *fileReader) at(line int) string { return fmt.Sprintf("%s line %d:", r.name, line) }

func (r *fileReader) errorAt(t *token.Token, format string, args ...any) error {
	return fmt.Errorf("%s %s", r.at(t.Position.Line), fmt.Sprintf(format, args...))
}

// screen refuses, before parsing, the parts of YAML that can make a small file costly.
func (r *fileReader) screen(tokens token.Tokens) error {
	for i, t := range tokens {
		switch {
		case i == maxTokens:
			return r.errorAt(t, "the file is nested too deeply or has too many entries: it needs only sections and keys, as in config.example.yaml")
		case t.Type == token.AnchorType, t.Type == token.AliasType, t.Type == token.TagType:
			return r.errorAt(t, "YAML anchors, aliases and tags are not supported: write the value out, in quotes if it starts with &, * or !")
		}
	}
	return nil
}

// syntaxError uses its own words, because the parser's quote the file.
func (r *fileReader) syntaxError(err error, tokens token.Tokens) error {
	at := tokens[len(tokens)-1]
	if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
		at = e.GetToken()
	}
	if at.Type == token.InvalidType && strings.ContainsAny(at.Origin, `"'`) {
		return r.errorAt(at, `a quoted value cannot be read: close its quotes, and use single ones if it holds a \`)
	}
	return r.errorAt(at, `this is not valid YAML: write "key: value" with a space after the colon, indent a section's keys alike, and quote a value that holds ": " or starts with a symbol`)
}

// section reads the keys under path, which is empty at the top of the file.
func (r *fileReader) section(path string, node ast.Node) error {
	switch node := node.(type) {
	case nil, *ast.NullNode, *ast.DirectiveNode:
		return nil
	case *ast.MappingNode:
		for _, pair := range node.Values {
			if err := r.pair(path, pair); err != nil {
				return err
			}
		}
		return nil
	}
	if key, ok := firstKeyUnder(path); ok {
		section, leaf, _ := strings.Cut(key, ".")
		return r.errorAt(node.GetToken(), `%s is a section: put its keys on indented lines under it, such as "%s: value" with a space after the colon`, section, leaf)
	}
	return r.errorAt(node.GetToken(), `this is not a setting: write "key: value" with a colon and a space, as in config.example.yaml`)
}

func (r *fileReader) pair(section string, pair *ast.MappingValueNode) error {
	at := pair.Key.GetToken()
	name := trim(at.Value)
	if strings.Contains(strings.TrimSpace(at.Origin), "\n") && pair.Key.Type() == ast.StringType {
		return r.errorAt(at, `this is not a setting: write "key: value" with a colon and a space`)
	}
	if key, ok := find(section + name); ok {
		return r.value(key, at, pair.Value)
	}
	if _, ok := firstKeyUnder(name); ok && section == "" {
		return r.section(name, pair.Value)
	}
	cure := "config.example.yaml lists the keys"
	if key, ok := nearest(section, name); ok {
		cure = "did you mean " + key + "?"
		if parent, leaf, nested := strings.Cut(key, "."); nested && fold(parent) != fold(section) {
			cure += fmt.Sprintf(` Write "%s:" indented under "%s:"`, leaf, parent)
		} else if !nested && section != "" {
			cure += " Write it without indenting"
		}
	}
	return r.errorAt(at, "unknown key %s: %s", shown(name, "on this line"), cure)
}

func (r *fileReader) value(key string, at *token.Token, node ast.Node) error {
	var text string
	switch node := node.(type) {
	case *ast.NullNode:
	case *ast.LiteralNode:
		text = node.Value.Value
	case ast.ScalarNode:
		t := node.GetToken()
		// YAML would join a mistyped next line to this value.
		if strings.Contains(strings.TrimSpace(t.Origin), "\n") {
			return r.errorAt(at, "%s runs on into the next line: close its quotes, or check that line's indent and the space after its colon", key)
		}
		text = t.Value
	default:
		return r.errorAt(at, "%s takes one value, with nothing nested under it: put the value after the colon, in quotes if it has brackets", key)
	}
	if text = unquote(text); text == "" {
		return nil
	}
	if line, twice := r.lines[key]; twice {
		return r.errorAt(at, "%s was already set on line %d: remove one of them", key, line)
	}
	r.lines[key] = at.Position.Line
	r.values[key] = entry{text: text, where: r.at(at.Position.Line) + " " + key}
	return nil
}
