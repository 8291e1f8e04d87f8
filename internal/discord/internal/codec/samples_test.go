package codec

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// board is a message of the usual size: 100 emoji and 25 buttons.
func board() *discordgo.InteractionResponseData {
	data := &discordgo.InteractionResponseData{Content: strings.Repeat(strings.Repeat("🟦", 10)+"\n", 10)}
	for y := range 5 {
		var row discordgo.ActionsRow
		for x := range 5 {
			b := discordgo.Button{Style: discordgo.SecondaryButton, CustomID: fmt.Sprintf("m:1234567890:open:%d:%d", x, y)}
			if x%2 == 0 {
				b.Label = fmt.Sprintf("%c%d", 'A'+x, y+1)
			} else {
				b.Emoji = &discordgo.ComponentEmoji{Name: "🚩"}
			}
			row.Components = append(row.Components, b)
		}
		data.Components = append(data.Components, row)
	}
	return data
}

const ada = `{"id":"41","username":"ada","global_name":"Ада \"A\"","avatar":null,"discriminator":"0","public_flags":0}`

// payload wraps fields in those that every interaction in a server has.
func payload(fields string) string {
	return `{"version":1,` + fields + `,"token":"` + strings.Repeat("t0k", 70) + `","id":"1300000000000000000","application_id":"7",
"member":{"user":` + ada + `,"nick":null,"roles":["5"],"permissions":"2248473465835073","joined_at":"2024-01-01T00:00:00.000000+00:00","deaf":false},
"guild_id":"8","guild":{"id":"8","locale":"en-US","features":[]},"channel_id":"9","channel":{"id":"9","type":0,"name":"games"},
"locale":"uk","guild_locale":"en-US","app_permissions":"562949953601536","entitlements":[],"context":0,
"authorizing_integration_owners":{"0":"8"},"attachment_size_limit":20971520}`
}

func press() string {
	message := board()
	content, _ := json.Marshal(message.Content)
	components, _ := json.Marshal(message.Components)
	return payload(fmt.Sprintf(`"message":{"id":"77","flags":64,"type":20,"content":%s,"components":%s,"embeds":[],"attachments":[],
"author":{"id":"7","username":"Pegmine","bot":true},"timestamp":"2026-01-01T00:00:00.000000+00:00",
"interaction_metadata":{"id":"76","type":2,"user":%s}},
"data":{"id":2,"custom_id":"m:1234567890:open:1:1","component_type":2},"type":3`, content, components, ada))
}

var (
	command = payload(`"type":2,"data":{"id":"3","name":"stats","type":1,
"options":[{"type":1,"name":"of","options":[{"type":6,"name":"who","value":"42"},{"type":4,"name":"n","value":3},{"type":5,"name":"all","value":true}]}],
"resolved":{"users":{"42":{"id":"42","username":"bob","global_name":null,"bot":true}},"members":{"42":{"nick":"Bobby","permissions":"8"}}}}`)
	autocomplete = payload(`"type":4,"data":{"id":"3","name":"dig","type":1,"options":[{"type":4,"name":"n","value":"","focused":true}]}`)
	selection    = payload(`"type":3,"data":{"custom_id":"level","component_type":3,"values":["a","b"]}`)
	submission   = payload(`"type":5,"data":{"custom_id":"type","components":[{"type":1,"id":1,"components":[{"type":4,"id":2,"custom_id":"cells","value":"C4\nД5 \ud83d\udea9"}]}]}`)
	direct       = `{"id":"1","token":"secret","type":2,"user":` + ada + `,"data":{"id":"3","name":"help","type":1}}`
)

func framed(interaction string) []byte {
	return []byte(`{"t":"INTERACTION_CREATE","s":12,"op":0,"d":` + interaction + `}`)
}
