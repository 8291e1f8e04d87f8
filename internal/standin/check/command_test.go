package check_test

import (
	"fmt"
	"strings"
	"testing"

	"pegmine/internal/standin/chat"
	"pegmine/internal/standin/check"
)

var commands judge = func(t *testing.T, body string) []check.Fault {
	return check.Commands(*decode[[]chat.Command](t, body))
}

// item is a command or an option, in which members override the defaults.
func item(kind int, members string) string {
	return fmt.Sprintf(`{"type":%d,"name":"a#","description":"d",%s}`, kind, members)
}

func command(members string) string { return "[" + item(1, members) + "]" }

func options(items ...string) string { return `"options":[` + strings.Join(items, ",") + `]` }

// named gives every item a plain name where list has not numbered it.
var named judge = func(t *testing.T, body string) []check.Fault {
	return commands(t, strings.ReplaceAll(body, "#", ""))
}

func TestCommandNames(t *testing.T) {
	for where, format := range map[string]string{
		"0.name":                            command(`"name":%s`),
		"0.name_localizations.vi":           command(`"name_localizations":{"vi":%s}`),
		"0.options.0.name":                  command(options(item(3, `"name":%s`))),
		"0.options.0.name_localizations.uk": command(options(item(3, `"name_localizations":{"uk":%s}`))),
	} {
		for _, name := range []string{"ναρκαλιευτής", "dò-mìn", "กู้ระเบิด", "सुरंग", "マインスイーパー", "扫雷", "지뢰찾기", "мʼяч", "a_1"} {
			named.rules(t, []rule{{body: fmt.Sprintf(format, quote(name))}})
		}
		for _, name := range []string{"", "Dig", "Сапер", "dò mìn", "do\u0300", "マイン・", "м'яч", "м’яч", "💣", "dig\n"} {
			named.rules(t, []rule{{check.CommandName, where, fmt.Sprintf(format, quote(name))}})
		}
		named.limits(t, []limit{{check.CommandName, where, 32, 33, text(format)}})
	}
}

func TestCommandLimits(t *testing.T) {
	option := func(members string) string { return command(options(item(3, members))) }
	long := quote(strings.Repeat("я", 100))
	// Three options of 2+1 characters and a command of 1+1 leave 7989 for the choices.
	sized := func(n int) string {
		choices := list(`"choices":[%s]`, `{"name":"n","name_localizations":{"uk":`+long+`,"fr":`+long+`},"value":`+long+`}`)
		last := text(`"choices":[{"name":` + long + `,"value":%s}]`)(n - 11 - 39*200 - 100)
		return command(options(item(3, `"name":"a1",`+choices(25)), item(3, `"name":"a2",`+choices(14)), item(3, `"name":"a3",`+last)))
	}
	named.limits(t, []limit{
		{check.Count, "", 100, 101, list("[%s]", item(1, `"nsfw":false`))},
		{check.Count, "", 15, 16, list("[%s]", `{"type":2,"name":"Any Name #"}`)},
		{check.Count, "", 15, 16, list("[%s]", `{"type":3,"name":"Any Name #"}`)},
		{check.Length, "0.name", 32, 33, text(`[{"type":2,"name":%s}]`)},
		{check.Length, "0.description", 100, 101, text(command(`"description":%s`))},
		{check.Length, "0.description", 1, 0, text(command(`"description":%s`))},
		{check.Length, "0.description_localizations.fr", 100, 101, text(command(`"description_localizations":{"fr":%s}`))},
		{check.Count, "0.options", 25, 26, list(`[{"type":1,"name":"a","description":"d","options":[%s]}]`, item(3, `"required":true`))},
		{check.Length, "0.options.0.description", 100, 101, text(option(`"description":%s`))},
		{check.Range, "0.options.0.min_length", 6000, 6001, number(option(`"min_length":%d`))},
		{check.Range, "0.options.0.max_length", 1, 0, number(option(`"max_length":%d`))},
		{check.Count, "0.options.0.choices", 25, 26, list(option(`"choices":[%s]`), `{"name":"A b","value":"#"}`)},
		{check.Length, "0.options.0.choices.0.name", 100, 101, text(option(`"choices":[{"name":%s,"value":"a"}]`))},
		{check.Length, "0.options.0.choices.0.value", 100, 101, text(option(`"choices":[{"name":"a","value":%s}]`))},
		{check.Length, "0", 8000, 8001, sized},
	})
}

func TestCommandRules(t *testing.T) {
	a, b := `"name":"a"`, `"name":"b"`
	const uk = `,"name_localizations":{"uk":"я"}`
	choice := func(kind int, value string) string {
		return command(options(item(kind, `"choices":[{"name":"a","value":`+value+`}]`)))
	}
	named.rules(t, []rule{
		{body: command(`"contexts":[0,1,2],"integration_types":[0,1],"name_localizations":{"es-419":"a","id":"a"}`)},
		{check.CommandLocale, "0.name_localizations.en", command(`"name_localizations":{"en":"a"}`)},
		{check.Count, "0.contexts", command(`"contexts":[]`)},
		{check.Range, "0.contexts", command(`"contexts":[3]`)},
		{check.Duplicate, "0.contexts", command(`"contexts":[1,1]`)},
		{check.Range, "0.integration_types", command(`"integration_types":[2]`)},
		{check.CommandShape, "0.type", command(`"type":9`)},
		{check.CommandShape, "0", command(`"type":2`)},
		{check.Duplicate, "1.name", "[" + item(1, a) + "," + item(1, a) + "]"},
		{check.Duplicate, "0.options.1.name", command(options(item(3, a), item(3, a)))},
		{check.Duplicate, "0.options.1.name_localizations.uk", command(options(item(3, a+uk), item(3, b+uk)))},
		{check.Duplicate, "0.options.0.name_localizations.fr", command(options(item(3, `"name_localizations":{"fr":"b"}`), item(3, b)))},
		{body: command(options(item(3, a+`,"required":true`), item(3, b)))},
		{check.CommandShape, "0.options.1.required", command(options(item(3, a), item(3, b+`,"required":true`)))},
		{body: command(options(item(2, options(item(1, options(item(3, a))))), item(1, b)))},
		{check.CommandShape, "0.options.1.type", command(options(item(1, a), item(3, b)))},
		{check.CommandShape, "0.options.0.options.0.type", command(options(item(1, options(item(1, a)))))},
		{check.CommandShape, "0.options.0.options.0.type", command(options(item(2, options(item(3, a)))))},
		{check.CommandShape, "0.options.0.options.0.type", command(options(item(3, options(item(3, a)))))},
		{check.CommandShape, "0.options.0.type", command(options(item(12, a)))},
		{body: command(options(item(4, `"autocomplete":true`)))},
		{check.CommandShape, "0.options.0.autocomplete", command(options(item(5, `"autocomplete":true`)))},
		{check.CommandShape, "0.options.0.autocomplete", command(options(item(3, `"autocomplete":true,"choices":[{"name":"a","value":"a"}]`)))},
		{body: choice(4, "7")},
		{body: choice(10, "7.5")},
		{check.CommandShape, "0.options.0.choices.0.value", choice(4, "7.5")},
		{check.CommandShape, "0.options.0.choices.0.value", choice(4, `"7"`)},
		{check.CommandShape, "0.options.0.choices.0.value", choice(3, "7")},
	})
}

func TestSuggestions(t *testing.T) {
	suggestions := judge(func(t *testing.T, body string) []check.Fault {
		return check.Suggestions(decode[check.Body](t, body), chat.IntegerOption)
	})
	suggestions.limits(t, []limit{{check.Count, "choices", 25, 26, list(`{"choices":[%s]}`, `{"name":"a","value":#}`)}})
	suggestions.rules(t, []rule{
		{body: `{"choices":[]}`},
		{check.Null, "choices", `{}`},
		{check.CommandShape, "choices.0.value", `{"choices":[{"name":"a","value":"1"}]}`},
	})
}
