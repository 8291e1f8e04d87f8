package check_test

import (
	"strings"
	"testing"

	"pegmine/internal/standin/check"
)

const (
	first   = "components.0.components.0"
	aButton = `{"type":2,"style":1,"label":"a","custom_id":"#"}`
	aSelect = `{"type":3,"custom_id":"s","options":[{"label":"a","value":"a"}]}`
)

func row(components string) string {
	return `"components":[{"type":1,"components":[` + components + `]}]`
}

// A later key overrides an earlier one, so these take only what differs from a good component.
func button(members string) string {
	return row(strings.TrimSuffix(aButton, "}") + "," + members + "}")
}

func menu(members string) string { return row(`{"type":3,"custom_id":"s",` + members + "}") }

func entry(members string) string {
	return menu(`"options":[{"label":"a","value":"a",` + members + `}]`)
}

func TestComponentLimits(t *testing.T) {
	const option = `{"label":"a","value":"#"}`
	options := list(`"options":[%s]`, option)(25)
	link := func(n int) string {
		return row(`{"type":2,"style":5,"label":"a","url":"https://` + strings.Repeat("a", n-len("https://")) + `"}`)
	}
	members.limits(t, []limit{
		{check.Count, "components", 5, 6, list(`"components":[%s]`, `{"type":1,"components":[`+aButton+`]}`)},
		{check.Count, "components.0.components", 5, 6, list(row("%s"), aButton)},
		{check.Count, "components.0.components", 1, 0, list(row("%s"), aButton)},
		{check.Length, first + ".custom_id", 100, 101, text(button(`"custom_id":%s`))},
		{check.Length, first + ".custom_id", 1, 0, text(button(`"custom_id":%s`))},
		{check.Length, first + ".label", 80, 81, text(button(`"label":%s`))},
		{check.Range, first + ".style", 1, 0, number(button(`"style":%d`))},
		{check.Range, first + ".style", 4, 6, number(button(`"style":%d`))},
		{check.Length, first + ".url", 512, 513, link},
		{check.Count, first + ".options", 25, 26, list(menu(`"options":[%s]`), option)},
		{check.Count, first + ".options", 1, 0, list(menu(`"options":[%s]`), option)},
		{check.Length, first + ".placeholder", 150, 151, text(menu(options + `,"placeholder":%s`))},
		{check.Range, first + ".min_values", 0, -1, number(menu(options + `,"min_values":%d`))},
		{check.Range, first + ".min_values", 25, 26, number(menu(options + `,"max_values":25,"min_values":%d`))},
		{check.Range, first + ".max_values", 25, 26, number(menu(options + `,"max_values":%d`))},
		{check.Range, first + ".max_values", 1, 0, number(menu(options + `,"max_values":%d`))},
		{check.Length, first + ".options.0.label", 100, 101, text(entry(`"label":%s`))},
		{check.Length, first + ".options.0.label", 1, 0, text(entry(`"label":%s`))},
		{check.Length, first + ".options.0.value", 100, 101, text(entry(`"value":%s`))},
		{check.Length, first + ".options.0.value", 1, 0, text(entry(`"value":%s`))},
		{check.Length, first + ".options.0.description", 100, 101, text(entry(`"description":%s`))},
	})
}

func TestComponentRules(t *testing.T) {
	const second = "components.0.components.1"
	members.rules(t, []rule{
		{check.Duplicate, second + ".custom_id", row(aButton + `,{"type":2,"style":2,"label":"b","custom_id":"#","disabled":true}`)},
		{check.Duplicate, "components.1.components.0.custom_id",
			list(`"components":[%s]`, `{"type":1,"components":[`+aSelect+`]}`)(2)},
		{check.Component, second, row(aButton + "," + aSelect)},
		{check.Component, "components.0.type", `"components":[` + aButton + `]`},
		{check.Component, first + ".type", row(`{"type":4,"custom_id":"a"}`)},
		{check.Component, first, button(`"style":5,"url":"https://example.com"`)},
		{check.Component, first + ".label", button(`"label":" "`)},
		{check.Component, first + ".label", row(`{"type":2,"style":1,"custom_id":"a","Label":"wrong case"}`)},
		{body: button(`"label":"\u200b"`)},
		{body: button(`"label":"","emoji":{"name":"💣"}`)},
		{check.Emoji, first + ".emoji.name", button(`"emoji":{}`)},
		{check.Emoji, first + ".emoji.name", button(`"emoji":{"name":"black_nib"}`)},
		{check.Emoji, first + ".options.0.emoji.name", entry(`"emoji":{"name":"✓"}`)},
	})
}

// Discord publishes no such rules. A select that breaks them could not be used as its author meant.
func TestSelectPrecautions(t *testing.T) {
	two := list(`"options":[%s]`, `{"label":"a","value":"#"}`)(2)
	members.rules(t, []rule{
		{body: menu(two + `,"min_values":2,"max_values":2`)},
		{check.Component, first, menu(two + `,"max_values":3`)},
		{check.Component, first, menu(two + `,"min_values":2`)},
		{check.Duplicate, first + ".options.1.value", list(menu(`"options":[%s]`), `{"label":"#","value":"a"}`)(2)},
	})
}

func TestModal(t *testing.T) {
	const anInput = `{"type":4,"style":1,"label":"a","custom_id":"#"}`
	input := func(members string) string { return row(strings.TrimSuffix(anInput, "}") + "," + members + "}") }
	rows := list(`"components":[%s]`, `{"type":1,"components":[`+anInput+`]}`)
	modal := judge(func(t *testing.T, body string) []check.Fault {
		return check.Modal(decode[check.Body](t, `{"custom_id":"m","title":"t",`+body+`}`))
	})
	modal.limits(t, []limit{
		{check.Length, "title", 45, 46, text(rows(1) + `,"title":%s`)},
		{check.Length, "title", 1, 0, text(rows(1) + `,"title":%s`)},
		{check.Length, "custom_id", 100, 101, text(rows(1) + `,"custom_id":%s`)},
		{check.Length, "custom_id", 1, 0, text(rows(1) + `,"custom_id":%s`)},
		{check.Count, "components", 5, 6, rows},
		{check.Count, "components", 1, 0, rows},
		{check.Count, "components.0.components", 1, 2, list(row("%s"), anInput)},
		{check.Length, first + ".custom_id", 100, 101, text(input(`"custom_id":%s`))},
		{check.Length, first + ".label", 45, 46, text(input(`"label":%s`))},
		{check.Length, first + ".label", 1, 0, text(input(`"label":%s`))},
		{check.Length, first + ".placeholder", 100, 101, text(input(`"placeholder":%s`))},
		{check.Length, first + ".value", 4000, 4001, text(input(`"value":%s`))},
		{check.Range, first + ".style", 1, 0, number(input(`"style":%d`))},
		{check.Range, first + ".style", 2, 3, number(input(`"style":%d`))},
		{check.Range, first + ".min_length", 4000, 4001, number(input(`"min_length":%d`))},
		{check.Range, first + ".max_length", 4000, 4001, number(input(`"max_length":%d`))},
		{check.Range, first + ".max_length", 1, 0, number(input(`"max_length":%d`))},
	})
	modal.rules(t, []rule{
		{check.Component, first + ".disabled", input(`"disabled":true`)},
		{check.Component, first + ".type", row(aButton)},
		{check.Duplicate, "components.1.components.0.custom_id", strings.Replace(rows(2), `"1"`, `"0"`, 1)},
	})
}
