import { basename } from 'node:path';
import { z } from 'zod';
import { importSettingsSchema } from '../../core/import/settings';
import { chooseFileToOpen } from '../app/dialogs';
import type { ProjectWindow } from '../app/project-window';
import { action } from './action';

const use = z.enum(['validation', 'prediction']);
const TITLES = { validation: 'Choose new data to validate on', prediction: 'Choose rows to predict' };

async function choose(window: ProjectWindow, purpose: z.output<typeof use>, title: string): Promise<string> {
  const path = await chooseFileToOpen(window, { title });
  window.secondPaths.set(`${purpose} ${basename(path)}`, path);
  return path;
}

const opening =
  (purpose: z.output<typeof use>) =>
  async (window: ProjectWindow): Promise<void> =>
    window.engine.job('readSecondFile', {
      use: purpose,
      path: await choose(window, purpose, TITLES[purpose]),
    });

export const secondFileActions = {
  chooseNewData: action(z.object({}), opening('validation')),
  chooseRowsToPredict: action(z.object({}), opening('prediction')),
  rereadSecondFile: action(
    z.object({ use, name: z.string(), settings: importSettingsSchema }),
    async (window, { use, name, settings }) => {
      const path = window.secondPaths.get(`${use} ${name}`) ?? (await choose(window, use, `Find ${name}`));
      await window.engine.job('readSecondFile', { use, path, settings });
    },
  ),
};
