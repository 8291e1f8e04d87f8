package codebreaker_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"pegmine/engine"
	cb "pegmine/engine/codebreaker"
)

func fold(s string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(s)))
}

const englishNames = "red,yellow,blue,orange,purple,green,brown,black,white,pink"

func vocabulary(names, marks string) cb.Vocabulary {
	v := cb.Vocabulary{Marks: strings.Fields(marks), Fold: fold, Joins: []string{"and", "と"}}
	english := strings.Split(englishNames, ",")
	v.English = english
	for i, name := range strings.Split(names, ",") {
		v.Names = append(v.Names, append(strings.Split(name, "/"), english[i]))
	}
	return v
}

var languages = map[string]cb.Vocabulary{
	"en": vocabulary(englishNames, "R Y B O P G Br K W Pk"),
	"fr": vocabulary("rouge,jaune,bleu,orange,violet/mauve,vert,marron,noir,blanc,rose", "Ro Ja Bl Or Vi Ve Ma No Bc Rs"),
	"cs": vocabulary("červená,žlutá,modrá,oranžová,fialová,zelená,hnědá,černá,bílá,růžová", "Č Ž M O F Z H C B R"),
	"el": vocabulary("κόκκινο,κίτρινο,μπλε,πορτοκαλί,μωβ,πράσινο,καφέ,μαύρο,λευκό,ροζ", "Κό Κί Μπ Πο Μω Πρ Κα Μα Λε Ρο"),
	"vi": vocabulary("đỏ,vàng,xanh dương,cam,tím,xanh lá,nâu,đen,trắng,hồng", "Đ V XD C T XL N Đe Tr H"),
	"ja": vocabulary("赤,黄/黄色/イエロー,青/ブルー,橙,紫,緑/グリーン,茶,黒,白,桃", "赤 黄 青 橙 紫 緑 茶 黒 白 桃"),
	"th": vocabulary("แดง,เหลือง,น้ำเงิน,ส้ม,ม่วง,เขียว,น้ำตาล,ดำ,ขาว,ชมพู", "ด ล ง ส ม ข ต ำ ว ช"),
}

func TestRowsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		language string
		colours  int
		want     string
		texts    []string
	}{
		{"en", 6, "1234", []string{
			"1 2 3 4", "1234", "1,2,3,4", "12 34", "1-2-3-4", "1 - 2 - 3 - 4", "red – yellow – blue – orange", "[1, 2, 3, 4]", "1\n2\r\n3\t4", "1. 2. 3. 4.", "1·2·3·4",
			"１２３４。", "١٢٣٤", "۱، ۲، ۳، ۴", "१ २ ३ ४।", "๑๒๓๔", "𝟙𝟚𝟛𝟜", "\ufeff1\u200b2\u00a03\u30004\u200e",
			"red yellow blue orange", "RED, Yellow, blue, orange.", "red-yellow-blue-orange", "redyellowblueorange",
			"re yel bl or", "r y b o", "RYBO", "Rybo.", "ＲＹＢＯ", "RY BO", "red 2 🔵 o", "red yel\u00adlow b o",
			"🔴🟡🔵🟠", "🔴 🟡 🔵 🟠", "🟥🟨🟦🟧", "❤️💛💙🧡", "1️⃣2️⃣3️⃣4️⃣", "1 🟡🔵🟠", "🔴 y 🔵 o",
			":red_circle::yellow_circle::large_blue_circle::orange_circle:", ":one: :two: :three: :four:",
			"🔴Ro 🟡Ja 🔵Bl 🟠Or", "3 :red_circle:R :yellow_circle:Y :blue_circle:B :orange_circle:O  :black_small_square:2 :white_small_square:1",
		}},
		{"en", 6, "1_3_", []string{"1 _ 3 _", "1_3_", "1 - 3 —", "1?3?", "🔴➖🔵🔻", "red _ blue ?", `1\_3\_`, "R_B_", "🔴:heavy_minus_sign:🔵➖"}},
		{"en", 6, "1234", []string{
			"red and yellow and blue and orange", "1, 2, 3, and 4", "red > yellow -> blue → orange", "1,2,,3,4", "🔴🟡🔵🟠 · 1 2 3 4", "🔴🟡 · 1 2 … … 3 4",
		}},
		{"en", 6, "2123", []string{"2, red, 2, blue"}},
		{"en", 6, "12_4", []string{"1,2,,4", "1, 2, , 4", "red,yellow,,orange"}},
		{"en", 10, "1023", []string{"1023"}},
		{"en", 10, "0234", []string{"10234"}},
		{"fr", 6, "1234", []string{"RJBO", "rj bo", "rouge jb 4", "RYBO"}},
		{"ja", 6, "1234", []string{"赤と黄と青と橙"}},
		{"en", 6, "12__", []string{"12__", "1 2 --"}},
		{"en", 6, "41_2", []string{"OR_Y"}},
		{"en", 6, "412", []string{"ORY", "or r y"}},
		{"en", 10, "0120", []string{"10 1 2 10", "101210", "0 1 2 0", "0120", "🔟1️⃣2️⃣🔟", "🌸🔴🟡🩷", ":keycap_ten: 1 2 :cherry_blossom:", "pi r y pink"}},
		{"en", 10, "1023", []string{"1 0 2 3", "1️⃣0️⃣2️⃣3️⃣"}},
		{"en", 7, "3124", []string{"BRYO"}},
		{"en", 7, "724", []string{"BRYO", "br y o"}},
		{"fr", 10, "1234", []string{"RoJaBlOr", "ro ja bl or", "rouge jaune bleu orange", "red yellow blue orange"}},
		{"fr", 10, "9586", []string{"bla mauve black green"}},
		{"fr", 7, "3333", []string{"b b b b"}},
		{"cs", 6, "1226", []string{"ČŽŽZ", "č ž ž z", "cervena zluta ŽLUTÁ zelena", "c\u030cervena\u0301 zl žl ze"}},
		{"el", 6, "1234", []string{"κόκκινο κίτρινο μπλε πορτοκαλί", "ΚΟΚΚΙΝΟ ΚΙΤΡΙΝΟ ΜΠΛΕ ΠΟΡΤΟΚΑΛΙ", "ΚοΚιΜπΠο"}},
		{"vi", 6, "1364", []string{"đỏ xanh dương xanh lá cam", "Đỏ, xanh duong, xanh-la, cam", "đ xanh d xanh l c", "đỏxanhdươngxanhlácam"}},
		{"ja", 6, "1234", []string{"赤黄青橙", "赤、黄色、青、橙。", "赤黄色青橙", "赤イエローブルー橙", "赤・ｲｴﾛｰ・ﾌﾞﾙｰ・橙", "１ー２ー３ー４"}},
		{"th", 7, "1237", []string{"แดงเหลืองน้ำเงินน้ำตาล", "แดง เหลือง น้ำเงิน น้ำตาล"}},
	} {
		l := custom(t, len(c.want), c.colours, 10, len(c.want))
		for _, text := range c.texts {
			if got, err := cb.ParseRow(text, l, languages[c.language]); err != nil || !slices.Equal(got, row(c.want)) {
				t.Errorf("%s %q: %v, %#v", c.language, text, got, err)
			}
		}
	}
}

func TestRowRefusals(t *testing.T) {
	type refusal = engine.TypedError
	for _, c := range []struct {
		language      string
		pegs, colours int
		text          string
		want          refusal
		read          string
	}{
		{"en", 4, 6, "", refusal{Problem: engine.NothingTyped}, ""},
		{"en", 4, 6, " \u200b, .", refusal{Problem: engine.NothingTyped}, ""},
		{"en", 4, 6, "1234" + strings.Repeat(" ", engine.MaxTyped-3), refusal{Problem: engine.TooLong}, ""},
		{"en", 4, 6, "red yel", refusal{Problem: engine.WrongLength, Count: 2}, "12"},
		{"en", 4, 6, "red yellow or", refusal{Problem: engine.WrongLength, Count: 3}, "124"},
		{"en", 4, 6, "1 1 2 3 4", refusal{Problem: engine.WrongLength, Count: 5}, "11234"},
		{"en", 4, 6, "🔴🟡🔵🟠green", refusal{Problem: engine.WrongLength, Count: 5}, "12346"},
		{"en", 4, 6, "🔴green 🟡🔵🟠", refusal{Problem: engine.WrongLength, Count: 5}, "16234"},
		{"en", 4, 6, "03 🔴🟡🔵", refusal{Problem: engine.WrongLength, Count: 3}, "123"},
		{"en", 4, 6, "3 🔴🟡🔵  ▪️", refusal{Problem: engine.WrongLength, Count: 3}, "123"},
		{"en", 4, 6, "1 _ 2 _ 3 _ 4", refusal{Problem: engine.WrongLength, Count: 7}, "1_2_3_4"},
		{"en", 4, 10, "10 2 3", refusal{Problem: engine.WrongLength, Count: 3}, "023"},
		{"en", 4, 6, "2 red 2 blue", refusal{Problem: engine.Ambiguous, Piece: "2 red 2 blue", Readings: []string{"2 1 2 3", "1 1 3 3"}}, ""},
		{"en", 4, 6, "2r2b", refusal{Problem: engine.Ambiguous, Piece: "2r2b", Readings: []string{"2 1 2 3", "1 1 3 3"}}, ""},
		{"en", 4, 6, "🔴3 and 🔵1", refusal{Problem: engine.Ambiguous, Piece: "🔴3 and 🔵1", Readings: []string{"1 3 3 1", "1 1 1 3"}}, ""},
		{"en", 4, 6, "3 red blue", refusal{Problem: engine.Ambiguous, Piece: "3 red blue", Readings: []string{"3 1 3", "1 1 1 3"}}, ""},
		{"en", 4, 6, "or gr", refusal{Problem: engine.WrongLength, Count: 2}, "46"},
		{"en", 4, 6, "🔴🟡 · 1 2 … …", refusal{Problem: engine.WrongLength, Count: 2}, "12"},
		{"en", 4, 6, "🔴🟡🔵🟠 · 1 2 3 5", refusal{Problem: engine.WrongLength, Count: 8}, "12341235"},
		{"fr", 4, 6, "rjb", refusal{Problem: engine.WrongLength, Count: 3}, "123"},
		{"fr", 4, 6, "rjvb", refusal{Problem: engine.Ambiguous, Piece: "v", Colours: []int{5, 6}}, ""},
		{"en", 4, 6, "1 2 3 ７", refusal{Problem: engine.OutOfRange, Piece: "７"}, ""},
		{"en", 4, 6, "10 2 3", refusal{Problem: engine.OutOfRange, Piece: "10"}, ""},
		{"en", 4, 6, "1 2 3 Whi", refusal{Problem: engine.OutOfRange, Piece: "Whi"}, ""},
		{"en", 4, 6, "RYBW", refusal{Problem: engine.OutOfRange, Piece: "RYBW"}, ""},
		{"en", 4, 6, "123:black_circle:", refusal{Problem: engine.OutOfRange, Piece: ":black_circle:"}, ""},
		{"en", 4, 8, "r y Bl o", refusal{Problem: engine.Ambiguous, Piece: "Bl", Colours: []int{3, 8}}, ""},
		{"en", 4, 7, "BRBRY", refusal{Problem: engine.Ambiguous, Piece: "BRBRY", Colours: []int{3, 7}}, ""},
		{"vi", 4, 6, "xanh 1 2 3", refusal{Problem: engine.Ambiguous, Piece: "xanh", Colours: []int{3, 6}}, ""},
		{"en", 4, 6, "red teal 3 4", refusal{Problem: engine.Unreadable, Piece: "teal"}, ""},
		{"en", 4, 6, "1 2 3 -4", refusal{Problem: engine.Unreadable, Piece: "-4"}, ""},
		{"en", 4, 6, "1 <@12> 3", refusal{Problem: engine.Unreadable, Piece: "<@12>"}, ""},
		{"en", 4, 6, "1 \xff", refusal{Problem: engine.Unreadable, Piece: "\ufffd"}, ""},
		{"en", 4, 6, strings.Repeat("ю", 500), refusal{Problem: engine.Unreadable, Piece: strings.Repeat("ю", 20) + "…"}, ""},
	} {
		read, err := cb.ParseRow(c.text, custom(t, c.pegs, c.colours, 10, c.pegs), languages[c.language])
		got, _ := errors.AsType[*engine.TypedError](err)
		if diff := cmp.Diff(&c.want, got); diff != "" || !slices.Equal(read, row(c.read)) {
			t.Errorf("%.40q: read %v\n%s", c.text, read, diff)
		}
	}
}

func TestPegEmoji(t *testing.T) {
	var got string
	for peg := range cb.Peg(11) {
		got += peg.Emoji()
	}
	if got != "🔘🔴🟡🔵🟠🟣🟢🟤⚫⚪🌸" || row("12_0").String() != "1 2 _ 10" {
		t.Error(got, row("12_0"))
	}
}

func TestEveryWayOfWritingARowReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyLevel(t, anySize)
		want := anyRow(t, l)
		if got, err := cb.ParseRow(want.String(), l, cb.Vocabulary{}); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v read as %v, %v", want, got, err)
		}
		for language, v := range languages {
			var names, marks, emoji, marked, keycaps []string
			for _, peg := range want {
				name, mark, drawnMark, keycap := "_", "_", "", "➖"
				if peg != cb.Empty {
					name, mark, drawnMark = v.Names[peg-1][0], v.Marks[peg-1], v.Marks[peg-1]
					keycap = strings.Replace(fmt.Sprint(peg, "\ufe0f\u20e3"), "10\ufe0f\u20e3", "🔟", 1)
				}
				names, marks, keycaps = append(names, name), append(marks, mark), append(keycaps, keycap)
				emoji, marked = append(emoji, peg.Emoji()), append(marked, peg.Emoji()+drawnMark)
			}
			texts := []string{strings.Join(names, " "), strings.ToUpper(strings.Join(names, ",")), strings.Join(marks, " ")}
			for _, pegs := range []string{strings.Join(emoji, ""), strings.Join(marked, " "), strings.Join(keycaps, "")} {
				label := rapid.SampledFrom([]string{"", "` 3` ", "`10` ", " 3 ", "1 ", "03 ", "10 ", "20 "}).Draw(t, "label")
				clue := rapid.SampledFrom([]string{"", "▪️▪️▫️", "▫️", "✅🔸🔸", "▪️2 ▫️1", "✅2 🔸1", "✓2 ~1", "~1", "·"}).Draw(t, "clue")
				texts = append(texts, label+pegs+"  "+clue)
			}
			for _, text := range texts {
				if got, err := cb.ParseRow(text, l, v); err != nil || !slices.Equal(got, want) {
					t.Fatalf("%s %q read as %v, %#v", language, text, got, err)
				}
			}
		}
	})
}

func FuzzParseRow(f *testing.F) {
	for _, text := range []string{"1 2 _ 10", "BRBRY", "` 3` 🔴R 🟡Y ➖ 🟠O  ▪️2 ▫️1", ":one::two:", "xanh dương-đỏ", "赤黄色青ー", "ČŽ ž?", "น้ำเงิน", "rjbo", "2 red and 2 b", "1,,3", "🔴 · 1 …"} {
		f.Add(text, uint8(2), uint8(8))
	}
	f.Fuzz(func(t *testing.T, text string, pegs, colours uint8) {
		l := custom(t, 2+int(pegs%6), 2+int(colours%9), 10, 2+int(pegs%6))
		for _, v := range languages {
			got, err := cb.ParseRow(text, l, v)
			if len(got) > 0 && int(slices.Max(got)) > l.Colours {
				t.Fatalf("read %v", got)
			}
			if err == nil {
				if again, err := cb.ParseRow(got.String(), l, v); err != nil || len(got) != l.Pegs || !slices.Equal(again, got) {
					t.Fatalf("read %v, then %v, %v", got, again, err)
				}
				continue
			}
			e, ok := errors.AsType[*engine.TypedError](err)
			if !ok || e.Count != len(got) || !utf8.ValidString(e.Piece) || utf8.RuneCountInString(e.Piece) > 21 ||
				(e.Problem == engine.Ambiguous) != (len(e.Colours) > 1 || len(e.Readings) == 2) {
				t.Fatalf("read %v, %#v", got, err)
			}
		}
	})
}

func BenchmarkParseRow(b *testing.B) {
	l := level(b, "master-extreme")
	for name, text := range map[string]string{
		"numbers": "1 2 3 4 5 6 10",
		"names":   "red yellow blue orange purple green pink",
		"worst":   strings.Repeat("br", engine.MaxTyped/2),
		"words":   strings.Repeat("r ", engine.MaxTyped/2),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, _ := cb.ParseRow(text, l, languages["en"]); len(got) < l.Pegs {
					b.Fatal(got)
				}
			}
		})
	}
}
