// Paths are from the repository's root, where `npm run lint` starts eslint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/report/html/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/language/**/*.cjs", "solutions/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
];
