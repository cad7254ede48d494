import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'tutorial.ts',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  outputDir: '../../test-results',
});
