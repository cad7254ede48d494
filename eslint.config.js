import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const SOURCE = ['core/**', 'electron/**', 'renderer/**', 'build/**'];
const IMPURE = [
  'window',
  'document',
  'process',
  'Buffer',
  'performance',
  'crypto',
  'fetch',
  'setTimeout',
  'console',
];

export default defineConfig(
  globalIgnores(['out', 'dist', '.runtime', 'test-results', 'playwright-report', '**/*.as.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // Sets and Maps are replaced whole, never changed in place.
      'svelte/prefer-svelte-reactivity': 'off',
      // A component whose children take an argument needs the snippet even where that goes unused.
      'svelte/no-useless-children-snippet': 'off',
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  {
    files: SOURCE.flatMap((folder) => [`${folder}/*.ts`, `${folder}/*.svelte`]),
    rules: {
      'max-lines': ['error', 350],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['core/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', ...IMPURE.map((name) => ({ name, message: 'core is pure.' }))],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Use a seeded generator.' },
        { object: 'Date', property: 'now', message: 'core has no clock.' },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: 'core has no clock.' },
      ],
    },
  },
);
