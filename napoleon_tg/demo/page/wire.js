// What the page and its server say to each other. These are types only, so no browser loads this file.

/** @typedef {"group" | "private"} Side */
/** @typedef {"en" | "it"} Language */

/**
 * Everything that one person sees, from snapshot.py. A person is named by their index in `people`.
 * @typedef {object} Snapshot
 * @property {string} party Changes when the demo is started afresh.
 * @property {number} person
 * @property {Person[]} people
 * @property {{ name: string, username: string, description: string }} bot
 * @property {Chat} group
 * @property {Chat} private
 * @property {boolean} canFill Whether this person can give the empty seats to computers.
 * @property {Step} step
 */

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {Language} language
 * @property {boolean} awaited Whether it is their move.
 * @property {number[]} received The ids of the bot's messages in their private chat.
 */

/**
 * @typedef {object} Chat
 * @property {Message[]} messages
 * @property {Record<string, string>} menu The commands on offer, with their descriptions.
 * @property {string} [title] Only in the group.
 * @property {boolean} [start] Only in the private chat: whether Telegram's Start button shows.
 */

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {number | "bot"} sender
 * @property {number} date Unix time, in seconds.
 * @property {string} text
 * @property {Entity[]} entities
 * @property {Button[][]} keyboard
 * @property {Photo} [photo]
 * @property {Attachment} [document]
 * @property {"addedBot"} [notice] A line from Telegram itself, shown in place of a bubble.
 */

/** @typedef {{ url: string, width: number, height: number }} Photo */
/** @typedef {{ url: string, name: string, size: number }} Attachment Its size is in bytes. */

/**
 * Telegram's MessageEntity, as far as the page reads it.
 * @typedef {{ offset: number, length: number } & ({ type: "text_link", url: string } | { type: Format })} Entity
 */

/**
 * @typedef {"bold" | "italic" | "underline" | "strikethrough" | "spoiler" | "code" | "pre" | "blockquote"
 *   | "expandable_blockquote" | "bot_command" | "mention" | "text_mention" | "custom_emoji" | "date_time"
 *   | "hashtag" | "cashtag" | "url" | "email" | "bank_card_number"} Format
 */

/** @typedef {{ text: string, style?: "primary" | "success" | "danger" }} ButtonFace */
/** @typedef {ButtonFace & { url: string }} LinkButton */
/** @typedef {ButtonFace & { callback_data: string }} CallbackButton */
/** @typedef {ButtonFace & { web_app: { url: string } }} AppButton */
/** @typedef {LinkButton | CallbackButton | AppButton} Button */

/**
 * The next thing for the visitor to tap, from guide.py.
 * @typedef {object} Step
 * @property {"new" | "open" | "join" | "pressStart" | "seating" | "fill" | "deal" | "move" | "switch" | "wait"
 *   | "watch" | "nextDeal" | "resume" | "rematch" | "gather" | "keepScore" | "enter" | "confirm" | "onlooker"} name
 * @property {Side} [chat]
 * @property {number} [message]
 * @property {string} [label] The button to point at, in that message.
 * @property {number} [person] The person to switch to.
 */

/**
 * What the page may ask for, from actions.py. It is posted to /act, with `person` added.
 * @typedef {{ do: "arrive", language: Language }
 *   | { do: "send", chat: Side, text: string }
 *   | { do: "tap", chat: Side, message: number, data: string }
 *   | { do: "open", url: string }
 *   | { do: "launch", message: number, dark: boolean }
 *   | { do: "start" }
 *   | { do: "fill" }
 *   | { do: "profile", name: string, language: Language }} Action
 */

/**
 * What to show in return, from actions.py.
 * @typedef {object} Outcome
 * @property {string} [text]
 * @property {boolean} [alert]
 * @property {Side} [show]
 * @property {number} [message] The message to scroll to, in the chat to show.
 * @property {string} [app] The address of a Mini App to open over the private chat.
 * @property {"unanswered" | "outside" | "refused"} [trouble] "refused" is the page's own word for an HTTP error.
 */

export {};
