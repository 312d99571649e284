// What the server sends, from screens/app/view.py. These are types only, so no browser loads this file.
// A card is "10S" or "QH", a bid is "8H" or "9NT", and a seat is an index into `seats`.

/**
 * @typedef {object} View
 * @property {string} language
 * @property {boolean} four_colours
 * @property {{ id: string, title: string, your_turn: boolean }[]} tabs
 * @property {Table | null} table
 * @property {string} notice
 * @property {Button[]} offers
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {number} turn
 * @property {number} deal
 * @property {string} title
 * @property {string} heading
 * @property {"auction" | "call" | "exchange" | "tricks" | "finished" | "passed_out" | "over"} phase
 * @property {number} me
 * @property {number | null} on_turn
 * @property {boolean} acting
 * @property {boolean} paused
 * @property {boolean} wants_touch
 * @property {Seat[]} seats
 * @property {{ ends: number, seconds: number, last: boolean } | null} clock
 * @property {string} status
 * @property {string} role
 * @property {string} instruction
 * @property {string} advice
 * @property {string} to_go
 * @property {Word[]} auction
 * @property {Word | null} highest
 * @property {string | null} magic
 * @property {number} hand_size
 * @property {Trick | null} trick
 * @property {Trick[]} tricks
 * @property {Held[]} hand
 * @property {string[]} kitty
 * @property {string} kitty_label
 * @property {{ bids: string[], usual: number } | null} bidding
 * @property {{ barred: boolean, own: string, other: string } | null} calling
 * @property {number} exchange
 * @property {Button[]} buttons
 * @property {{ longest: number, line: { seat: number, text: string } | null } | null} talk
 * @property {{ headline: string, verdict: string, made: boolean, story: string[], points: number[] } | null} result
 * @property {{ seat: number, name: string, total: number, place: number, mine: boolean, dealt: boolean }[]} standings
 * @property {string[]} ending
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} computer
 * @property {boolean} away
 * @property {string | null} said
 * @property {"general" | "alone" | "secretary" | "defender" | null} role
 */

/** @typedef {{ do: string, label: string, on: boolean }} Button */
/** @typedef {{ seat: number, bid: string }} Word A bid, or "pass". */
/** @typedef {{ leader: number, cards: string[], winner: number | null }} Trick */
/** @typedef {{ card: string, do: string | null, why: string, queued: boolean }} Held */
/** @typedef {{ say: string, table: string | null, move: string | null }} Answer */

export {};
