import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'window*.ts',
  timeout: 900_000,
  workers: 1,
  reporter: 'dot',
  outputDir: '../../test-results',
});
