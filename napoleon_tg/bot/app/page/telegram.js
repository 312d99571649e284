// What the page asks of the Telegram app around it. Each call is made only in the versions that have it.

/**
 * @typedef {object} WebApp
 * @property {string} initData
 * @property {{ user?: { language_code?: string } }} initDataUnsafe
 * @property {"light" | "dark"} colorScheme
 * @property {(version: string) => boolean} isVersionAtLeast
 * @property {(event: string, listener: () => void) => void} onEvent
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {() => void} disableVerticalSwipes
 * @property {(colour: string) => void} setHeaderColor
 * @property {(colour: string) => void} setBackgroundColor
 * @property {(colour: string) => void} setBottomBarColor
 * @property {{ show(): void, hide(): void }} BackButton
 * @property {{ impactOccurred(style: string): void, notificationOccurred(type: string): void }} HapticFeedback
 */

/** It is missing if telegram.org could not be reached. The launch data is then read from the address. */
const app = /** @type {{ Telegram?: { WebApp: WebApp } }} */ (window).Telegram?.WebApp;
/** @param {string} version */
const since = (version) => (app?.isVersionAtLeast(version) ? app : undefined);

export const launchData = app?.initData ?? new URLSearchParams(location.hash.slice(1)).get("tgWebAppData") ?? "";
export const firstLanguage = app?.initDataUnsafe.user?.language_code ?? navigator.language;

export function settleIn() {
  followTheme();
  app?.onEvent("themeChanged", followTheme);
  app?.expand();
  since("7.7")?.disableVerticalSwipes();
  app?.ready();
}

function followTheme() {
  const root = document.documentElement;
  root.dataset.theme = app?.colorScheme ?? "light";
  /** @param {string} name */
  const colour = (name) => getComputedStyle(root).getPropertyValue(name).trim();
  since("6.9")?.setHeaderColor(colour("--room"));
  since("6.1")?.setBackgroundColor(colour("--room"));
  since("7.10")?.setBottomBarColor(colour("--paper"));
}

/** @param {(inSight: boolean) => void} listener */
export function onSight(listener) {
  app?.onEvent("activated", () => listener(true));
  app?.onEvent("deactivated", () => listener(false));
  document.addEventListener("visibilitychange", () => listener(!document.hidden));
  addEventListener("pagehide", () => listener(false));
  addEventListener("pageshow", () => listener(!document.hidden));
}

/** @param {() => void} listener */
export const onBack = (listener) => app?.onEvent("backButtonClicked", listener);

/** @param {boolean} shown Android's own Back reaches the page only while this button is shown. */
export const showBack = (shown) => since("6.1")?.BackButton[shown ? "show" : "hide"]();

export const buzzForTurn = () => since("6.1")?.HapticFeedback.impactOccurred("medium");

export const buzzForHurry = () => since("6.1")?.HapticFeedback.notificationOccurred("warning");
