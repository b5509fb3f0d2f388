import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["target", "ui/dist"] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { rules: { "no-irregular-whitespace": ["error", { skipTemplates: true }] } },
  {
    files: ["ui/**/*.{ts,svelte}"],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["tests/**", "scripts/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
