import { defineConfig } from 'vitest/config';
import { compileOnImport } from './build/compile-on-import.mjs';

export default defineConfig({
  plugins: [compileOnImport()],
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: '100%' },
});
