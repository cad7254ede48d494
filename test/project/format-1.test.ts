import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProjectFile } from '../../electron/engine/project-file';
import { sampleProject } from './sample-project';

// Fitbench 0.1.0 wrote these files. They stand for those that users keep, so they are never written again.
const opened = (name) => readProjectFile(join(import.meta.dirname, name));

test('a project with every setting of format 1 opens whole', async () => {
  expect(await opened('version-1.fitbench')).toEqual(sampleProject());
});

test('the decimal mark that was chosen for the source becomes the project’s', async () => {
  expect((await opened('version-1.fitbench')).data.spelling).toEqual({ decimal: 'comma' });
});
