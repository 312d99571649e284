// The page's own words. What is in the chats comes from the bot.

import { findAll } from "./dom.js";

/** @import { Language } from "./wire.js" */

/** @typedef {Exclude<keyof typeof WORDS.en, "steps">} Phrase */
/** @typedef {Record<string, string | number | undefined>} Values What to put in a template's braces. */

const WORDS = {
  en: {
    tagline: "A card game for your Telegram group: an auction, tricks, and a secret partner.",
    footnote: "This is the real bot, talking to a stand-in for Telegram on your computer. Nothing is kept.",
    playAs: "Play as",
    profile: "Name and language",
    name: "Name",
    language: "Telegram's language",
    profileNote: "The bot notices at this person's next tap. A group chooses its own language in /settings.",
    cancel: "Cancel",
    save: "Save",
    close: "Close",
    groupSide: "Group chat",
    privateSide: "Private chat",
    groupStatus: "{count} members",
    privateStatus: "bot · with {name}",
    about: "What can this bot do?",
    empty: "No messages here yet…",
    addedBot: "{name} added {bot}",
    start: "Start",
    commands: "Commands",
    message: "Message or /command",
    send: "Send",
    picture: "Picture",
    newest: "Go to the newest message",
    alert: "Message from the bot",
    awaited: "to move",
    unread: "{count} unread",
    fillButton: "Fill the seats with computers",
    unanswered: "The bot did not answer. Try again.",
    outside: "This link leads out of the demo.",
    refused: "That could not be sent.",
    offline: "The demo has stopped. Run *napoleon-tg demo* again, and open the address that it prints.",
    inApp: "{name} is at the drawn table. Close it to play on in the chat.",
    steps: {
      new: "Send */new* in the group chat to open a table.",
      open: "Tap *{label}* in the group chat. Five taps, and you have cards in hand.",
      join: "Tap *{label}* to give {name} a seat.",
      pressStart: "Tap *Start* in the private chat. In Telegram, a bot may not write first.",
      seating: "{name} is taking a seat…",
      fill: "It takes four. Join as someone else too, or:",
      deal: "Tap *{label}* to deal the cards. If six or more join, there are two tables.",
      move: "*{name} is to move.* Use the buttons in the private chat, or tap *🃏 App* for a drawn table.",
      switch: "The table is waiting for *{other}*. Tap that name to take their phone.",
      wait: "The others are playing. Once a trick is led, you can tap your card early.",
      watch: "{name} is only watching this match. Pick a player to see their cards.",
      nextDeal: "The next round is dealt in a moment. The cards come to the private chat.",
      resume: "Tap *{label}* to play on.",
      rematch: "That was a match! Tap *{label}*, or try */score*, */history* and */settings*.",
      gather: "It takes four. Name the others, as in */tally Nonna, Gino, Pina*, or join from the phone of *{other}*.",
      emptySeat: "Someone has left. Give their seat to a guest with */tally Zia*, or join from another phone.",
      keepScore: "Tap *{label}*. You deal and play, and the bot keeps the score.",
      enter: "Enter a round in the group chat: its General 🎩, its Secretary 🤝 or *Alone*, and *Made* or *Failed*.",
      confirm: "That round ends the match. Tap *{label}* if it is right.",
      onlooker: "{name} has no seat at this table. Pick one of its players.",
    },
  },
  it: {
    tagline: "Un gioco di carte per il tuo gruppo Telegram: un'asta, le prese e un socio segreto.",
    footnote: "Questo è il vero bot, collegato a un finto Telegram sul tuo computer. Non viene salvato nulla.",
    playAs: "Gioca come",
    profile: "Nome e lingua",
    name: "Nome",
    language: "Lingua di Telegram",
    profileNote: "Il bot se ne accorge al prossimo tocco di questa persona. Il gruppo sceglie la lingua in /settings.",
    cancel: "Annulla",
    save: "Salva",
    close: "Chiudi",
    groupSide: "Chat di gruppo",
    privateSide: "Chat privata",
    groupStatus: "{count} membri",
    privateStatus: "bot · con {name}",
    about: "Cosa può fare questo bot?",
    empty: "Ancora nessun messaggio…",
    addedBot: "{name} ha aggiunto {bot}",
    start: "Avvia",
    commands: "Comandi",
    message: "Messaggio o /comando",
    send: "Invia",
    picture: "Immagine",
    newest: "Vai all'ultimo messaggio",
    alert: "Messaggio del bot",
    awaited: "di turno",
    unread: "{count} da leggere",
    fillButton: "Riempi i posti con i computer",
    unanswered: "Il bot non ha risposto. Riprova.",
    outside: "Questo link porta fuori dalla demo.",
    refused: "Invio non riuscito.",
    offline: "La demo si è fermata. Esegui di nuovo *napoleon-tg demo* e apri l'indirizzo che mostra.",
    inApp: "{name} è al tavolo disegnato. Chiudilo per continuare nella chat.",
    steps: {
      new: "Scrivi */new* nella chat di gruppo per aprire un tavolo.",
      open: "Tocca *{label}* nella chat di gruppo. Cinque tocchi e hai le carte in mano.",
      join: "Tocca *{label}* per dare un posto a {name}.",
      pressStart: "Tocca *Avvia* nella chat privata. Su Telegram un bot non può scrivere per primo.",
      seating: "{name} si sta sedendo…",
      fill: "Servono quattro giocatori. Fai sedere altri, o:",
      deal: "Tocca *{label}* per dare le carte. Con sei o più giocatori, i tavoli sono due.",
      move: "*È il turno di {name}.* Usa i pulsanti nella chat privata, o tocca *🃏 App* per il tavolo disegnato.",
      switch: "Il tavolo aspetta *{other}*. Tocca il suo nome per prendere il suo telefono.",
      wait: "Stanno giocando gli altri. A presa iniziata, puoi già toccare la tua carta.",
      watch: "{name} sta solo guardando. Scegli un giocatore per vedere le sue carte.",
      nextDeal: "Tra un attimo inizia il prossimo round. Le carte arrivano nella chat privata.",
      resume: "Tocca *{label}* per continuare.",
      rematch: "Partita finita! Tocca *{label}*, oppure prova */score*, */history* e */settings*.",
      gather: "Si gioca in quattro. Scrivi */segna Nonna, Gino, Pina*, o siediti dal telefono di *{other}*.",
      emptySeat: "Un posto è vuoto. Dallo a un ospite con */segna Zia*, o siediti da un altro telefono.",
      keepScore: "Tocca *{label}*. Voi date le carte e giocate, il bot segna i punti.",
      enter: "Segna un round nella chat di gruppo: il Generale 🎩, il suo socio 🤝 se c'è, e com'è finita.",
      confirm: "Questo round chiude la partita. Tocca *{label}* se è giusto.",
      onlooker: "{name} non ha un posto a questo tavolo. Scegli uno dei suoi giocatori.",
    },
  },
};

export const browserLanguage = navigator.language.startsWith("it") ? "it" : "en";

export const words = () => WORDS[/** @type {Language} */ (document.documentElement.lang)];

/**
 * @param {string} template
 * @param {Values} [values]
 */
export function say(template, values = {}) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/** @param {Language} language */
export function speak(language) {
  document.documentElement.lang = language;
  for (const node of findAll(document, "[data-words]")) {
    node.textContent = words()[/** @type {Phrase} */ (node.dataset.words)];
  }
  for (const node of findAll(document, "[data-label]")) {
    node.setAttribute("aria-label", words()[/** @type {Phrase} */ (node.dataset.label)]);
  }
}
