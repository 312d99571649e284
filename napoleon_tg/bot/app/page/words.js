// The page's own words. They come from the bot's catalogues, through screens/app/page_words.py.

/** @type {Record<string, string>} */
let words = {};
let spoken = "";

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Rejects if the words cannot be fetched.
 * @param {string} language
 */
export async function speak(language) {
  if (language === spoken) return;
  const response = await fetch(`words/${encodeURIComponent(language)}.json`);
  if (!response.ok) throw new Error(`The words did not come: ${response.status}`);
  words = await response.json();
  document.documentElement.lang = spoken = language;
  for (const node of document.querySelectorAll("[data-words]"))
    node.textContent = say(node.getAttribute("data-words") ?? "");
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", say(node.getAttribute("data-label") ?? ""));
  }
}

/** @param {number} count */
export const sayTricks = (count) => say(count === 1 ? "one_trick" : "tricks", { count });

/** @param {string} card */
export function sayCard(card) {
  const rank = card.slice(0, -1);
  return say("card", { rank: say(rank) || rank, suit: say(card.slice(-1)) });
}

/** @param {string} bid Or "pass". */
export function sayBid(bid) {
  return bid === "pass" ? say("pass") : `${parseInt(bid)} ${say(bid.replace(/\d+/, ""))}`;
}
