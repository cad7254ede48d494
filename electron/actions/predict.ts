import { clipboard } from 'electron';
import { basename } from 'node:path';
import { z } from 'zod';
import { chooseDataFileToSave, chooseFileToSave, settleTyping } from '../app/dialogs';
import { action } from './action';

const onModel = z.object({ model: z.int() });

export const predictActions = {
  copyPredictions: action(onModel, async (window, args) => {
    clipboard.writeText(await window.engine.job('copyPredictions', args));
    window.say('Copied the rows with their predictions.');
  }),
  saveCalculator: action(onModel.partial(), async (window, { model }) => {
    await settleTyping(window);
    const name = `${(await window.engine.job('reportName', {})).slice(0, 80)} calculator.xlsx`;
    const filters = [{ name: 'Excel workbooks', extensions: ['xlsx'] }];
    const path = await chooseFileToSave(window, { title: 'Save Calculator', name, filters });
    await window.engine.job('saveCalculator', { model, path });
    window.say(`Saved ${basename(path)}.`);
  }),
  savePredictions: action(onModel, async (window, { model }) => {
    const path = await chooseDataFileToSave(window, 'Save predictions', 'predictions');
    window.say(await window.engine.job('savePredictions', { model, path }));
  }),
};
