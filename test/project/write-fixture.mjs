// Rewrites version-1.fitbench. Run it only while version 1 is unreleased: the file stands for those that users keep.
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { compileOnImport } from '../../build/compile-on-import.mjs';

const load = async (path, config) => (await runnerImport(join(import.meta.dirname, path), config)).module;
const { sampleProject } = await load('sample-project.ts', { plugins: [compileOnImport()] });
const { writeProjectFile } = await load('../../electron/engine/project-file.ts', {
  plugins: [compileOnImport()],
});
await writeProjectFile(join(import.meta.dirname, 'version-1.fitbench'), sampleProject());
