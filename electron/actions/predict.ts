import { clipboard } from 'electron';
import { z } from 'zod';
import { chooseFileToSave } from '../app/dialogs';
import { action } from './action';
import { EXPORTS } from './data';

const onModel = z.object({ model: z.int() });

export const predictActions = {
  copyPredictions: action(onModel, async (window, args) => {
    clipboard.writeText(await window.engine.job('copyPredictions', args));
    window.tell({ type: 'message', tone: 'info', text: 'Copied the rows with their predictions.' });
  }),
  savePredictions: action(onModel, async (window, { model }) => {
    const name = `${window.engine.state.project?.name ?? 'Data'} predictions.csv`;
    const path = await chooseFileToSave(window, { title: 'Save predictions', name, filters: EXPORTS });
    window.tell({
      type: 'message',
      tone: 'info',
      text: await window.engine.job('savePredictions', { model, path }),
    });
  }),
};
