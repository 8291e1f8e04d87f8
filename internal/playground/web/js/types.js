// The shapes that cross the socket. The Go files of this package define the other end.

/**
 * @typedef {{id: string, username: string, name: string, manager: boolean, bot: boolean, simulated: boolean}} Person
 * @typedef {{key: string, server?: string, channel?: string}} Place
 * @typedef {{id: string, name: string, holders?: string[]}} Role
 * @typedef {{channels: {id: string, name: string, type: number}[], roles: Role[]}} Guild The server that the tab is in.
 * @typedef {{app: Person, people: Person[], places: Place[], locales: string[], showcase?: string, guild?: Guild}} World
 * @typedef {{player: string, place: string, locale: string, theme: string, width: string, delay: string}} Settings
 */

/**
 * @typedef {{name: string, shown: string, description: string}} Label
 * @typedef {{shown: string, value: string}} Choice
 * @typedef {Label & {type: number, required: boolean, autocomplete: boolean, choices: Choice[], channelTypes?: number[], min?: number, max?: number}} Option
 * @typedef {Label & {options: Option[]}} Command
 */

/**
 * @typedef {{name: string, id?: string}} Emoji
 * @typedef {{label: string, value: string, description?: string, emoji?: Emoji, default?: boolean}} SelectOption
 *
 * @typedef {object} Component A button, a select or a text input.
 * @property {number} type
 * @property {string} [custom_id]
 * @property {number} [style]
 * @property {string} [label]
 * @property {Emoji} [emoji]
 * @property {string} [url]
 * @property {boolean} [disabled]
 * @property {string} [placeholder]
 * @property {SelectOption[]} [options]
 * @property {number} [min_values]
 * @property {number} [max_values]
 * @property {string} [value]
 * @property {number} [min_length]
 * @property {number} [max_length]
 * @property {boolean} [required]
 */

/**
 * @typedef {{components: Component[]}} Row
 * @typedef {{title: string, components: Row[]}} Modal
 * @typedef {{name: string, value: string, inline?: boolean}} Field
 * @typedef {{name: string, description: string, data?: string, format?: string, width: number, height: number}} Attachment
 */

/**
 * @typedef {object} Embed
 * @property {string} [title]
 * @property {string} [description]
 * @property {string} [url]
 * @property {string} [timestamp]
 * @property {number} [color]
 * @property {{name: string}} [author]
 * @property {{text: string}} [footer]
 * @property {{url: string}} [image]
 * @property {{url: string}} [thumbnail]
 * @property {Field[]} [fields]
 */

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {number} version
 * @property {string} content
 * @property {Embed[] | null} embeds
 * @property {Row[] | null} components
 * @property {Attachment[] | null} attachments
 * @property {boolean} ephemeral
 * @property {boolean} loading
 * @property {{user_id: string, command?: string}} cause
 */

/**
 * @typedef {object} Request
 * @property {"run" | "suggest" | "press" | "pick" | "submit" | "dismiss" | "skip-hour" | "skip-day"} kind
 * @property {string} [command]
 * @property {Record<string, string>} [args]
 * @property {string} [focused]
 * @property {string} [message]
 * @property {number} [version]
 * @property {string} [customId]
 * @property {string[]} [values]
 */

/**
 * @typedef {{ticket: number, deferred?: boolean, message?: string, modal?: Modal, choices?: Choice[], error?: string, unsent?: boolean}} Outcome
 * @typedef {{now?: string, guild?: Guild, commands?: Command[], order?: string[], messages?: Message[], faults?: string[], outcome?: Outcome}} Update
 */

/**
 * @typedef {object} Chat What the parts of the page share.
 * @property {World} world
 * @property {Settings} settings
 * @property {Command[]} commands
 * @property {(request: Request) => Promise<Outcome>} send Resolves with the bot's first answer.
 * @property {(command: string) => void} compose Starts a command in the box.
 */

export {};
