import { basename } from 'node:path';
import { z } from 'zod';
import { importSettingsSchema } from '../../core/import/settings';
import { chooseFileToOpen } from '../app/dialogs';
import type { ProjectWindow } from '../app/project-window';
import { action } from './action';

const use = z.enum(['validation', 'prediction']);
const TITLES = { validation: 'Choose new data to validate on', prediction: 'Choose rows to predict' };

/** By use and file name. Only a file that was chosen in this window is read again unasked. */
const chosenPaths = new WeakMap<ProjectWindow, Map<string, string>>();

async function choose(window: ProjectWindow, purpose: z.output<typeof use>, title: string): Promise<string> {
  const path = await chooseFileToOpen(window, { title });
  const known = chosenPaths.get(window) ?? new Map<string, string>();
  chosenPaths.set(window, known.set(`${purpose} ${basename(path)}`, path));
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
      const path =
        chosenPaths.get(window)?.get(`${use} ${name}`) ?? (await choose(window, use, `Find ${name}`));
      await window.engine.job('readSecondFile', { use, path, settings });
    },
  ),
};
