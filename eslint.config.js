import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: [".tools", "dist", "fuzz", "npm/dist", "target", "test-results", "web/generated"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["npm/src/**", "web/glue/**", "web/offline/**"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
