// ESLint sees only files below its working folder, so package.json runs it from the top of the repository.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  // The drawn table must run in old phones' web views: Safari 15.0 and Chrome 90.
  { files: ["napoleon_tg/bot/app/page/*.js"], languageOptions: { ecmaVersion: 2020 } },
];
