// Paths are from the repository's root, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Text from the engine or the user is never parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // A module's state must not be hidden by a local of the same name.
  { files: ["src/client/web/page/**"], rules: { "no-shadow": "error" } },
  {
    files: ["src/wasm/*.js", "src/site/files/offline.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.worker, wasm_bindgen: "readonly", RELEASE: "readonly" },
    },
  },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
