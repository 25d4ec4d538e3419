import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      // Text from a file must never be read as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["src/**"],
    ignores: ["src/web/page/types.js"],
    rules: {
      // The forms that src/web/bundle.rs does not join.
      "no-restricted-syntax": [
        "error",
        "ExportDefaultDeclaration, ExportAllDeclaration, ExportNamedDeclaration[declaration=null]",
        "ExportNamedDeclaration > VariableDeclaration:matches([kind!='const'], [declarations.1])",
        "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
        "ImportDeclaration[specifiers.length=0], ImportNamespaceSpecifier, ImportExpression",
      ],
    },
  },
  { files: ["src/**", "tests/**", "benches/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];
