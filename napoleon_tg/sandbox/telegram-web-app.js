// A stand-in for the script that Telegram gives to Mini Apps, with the parts that a card table needs.
// It reads the same launch address and exchanges the same events, with a phone's app or with the page around its frame.

(() => {
  /** @type {Window & { Telegram?: object, TelegramWebviewProxy?: { postEvent(name: string, data: string): void } }} */
  const host = window;
  const launch = new URLSearchParams(location.hash.slice(1));
  const initData = launch.get("tgWebAppData") ?? "";
  const listeners = new EventTarget();

  /** @param {string} eventType */
  function post(eventType, eventData = {}) {
    if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
    else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }

  /** @param {{ bg_color?: string }} theme */
  function schemeOf({ bg_color = "#ffffff" }) {
    return parseInt(bg_color.slice(3, 5), 16) < 120 ? "dark" : "light";
  }

  /** @param {string} version */
  function ordinal(version) {
    const [major, minor = 0] = version.split(".").map(Number);
    return major * 100 + minor;
  }

  const WebApp = {
    initData,
    initDataUnsafe: { user: JSON.parse(new URLSearchParams(initData).get("user") ?? "null") },
    colorScheme: schemeOf(JSON.parse(launch.get("tgWebAppThemeParams") ?? "{}")),
    isVersionAtLeast: (/** @type {string} */ version) =>
      ordinal(launch.get("tgWebAppVersion") ?? "6.0") >= ordinal(version),
    onEvent: listeners.addEventListener.bind(listeners),
    ready: () => post("web_app_ready"),
    expand: () => post("web_app_expand"),
    disableVerticalSwipes: () => post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }),
    setHeaderColor: (/** @type {string} */ color) => post("web_app_set_header_color", { color }),
    setBackgroundColor: (/** @type {string} */ color) => post("web_app_set_background_color", { color }),
    setBottomBarColor: (/** @type {string} */ color) => post("web_app_set_bottom_bar_color", { color }),
    BackButton: {
      show: () => post("web_app_setup_back_button", { is_visible: true }),
      hide: () => post("web_app_setup_back_button", { is_visible: false }),
    },
    HapticFeedback: {
      impactOccurred: (/** @type {string} */ impact_style) =>
        post("web_app_trigger_haptic_feedback", { type: "impact", impact_style }),
      notificationOccurred: (/** @type {string} */ notification_type) =>
        post("web_app_trigger_haptic_feedback", { type: "notification", notification_type }),
    },
  };

  /**
   * @param {string} eventType
   * @param {{ theme_params?: { bg_color?: string }, is_visible?: boolean }} [eventData]
   */
  function receiveEvent(eventType, eventData = {}) {
    if (eventData.theme_params) WebApp.colorScheme = schemeOf(eventData.theme_params);
    const name = {
      theme_changed: "themeChanged",
      back_button_pressed: "backButtonClicked",
      visibility_changed: eventData.is_visible ? "activated" : "deactivated",
    }[eventType];
    if (name) listeners.dispatchEvent(new Event(name));
  }

  addEventListener("message", (event) => {
    if (event.source !== parent || parent === window) return;
    const { eventType, eventData } = JSON.parse(event.data);
    receiveEvent(eventType, eventData);
  });
  host.Telegram = { WebApp, WebView: { receiveEvent } };
})();
