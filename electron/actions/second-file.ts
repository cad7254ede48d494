import { z } from 'zod';
import { chooseFileToOpen } from '../app/dialogs';
import { action } from './action';

export const secondFileActions = {
  chooseNewData: action(z.object({}), async (window) => {
    const path = await chooseFileToOpen(window, { title: 'Choose new data to validate on' });
    await window.engine.job('readNewData', { path });
  }),
  chooseRowsToPredict: action(z.object({}), async (window) => {
    const path = await chooseFileToOpen(window, { title: 'Choose rows to predict' });
    await window.engine.job('readRowsToPredict', { path });
  }),
};
