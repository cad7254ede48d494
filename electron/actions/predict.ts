import { clipboard } from 'electron';
import { z } from 'zod';
import { chooseDataFileToSave } from '../app/dialogs';
import { action } from './action';

const onModel = z.object({ model: z.int() });

export const predictActions = {
  copyPredictions: action(onModel, async (window, args) => {
    clipboard.writeText(await window.engine.job('copyPredictions', args));
    window.say('Copied the rows with their predictions.');
  }),
  savePredictions: action(onModel, async (window, { model }) => {
    const path = await chooseDataFileToSave(window, 'Save predictions', 'predictions');
    window.say(await window.engine.job('savePredictions', { model, path }));
  }),
};
