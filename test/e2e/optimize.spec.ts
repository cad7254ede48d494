import { expect, pdfText, test } from './app';
import { button, card, expectRows, exported, pickOption, showTab } from './controls';

test('goes from the two-response example to a PDF with the best settings', async ({ app, page }) => {
  await page.getByRole('button', { name: /^Reactor/ }).click();
  await showTab(page, 'Predict');
  const field = (name) => page.getByLabel(name, { exact: true });
  async function enter(name, text) {
    await field(name).fill(text);
    await field(name).press('Enter');
  }
  const optimize = card(page, 'Optimize');
  await expect(page.getByRole('group', { name: 'Prediction at these settings' })).toHaveCount(2);
  await button(page, 'Optimize').click();
  await pickOption(page, 'Impurity goal', 'Minimize');
  await enter('Yield low limit', '83');
  await enter('Impurity high limit', '4');
  await expect(optimize).toContainText('No setting meets every goal');
  await app.screenshot('optimize-miss');
  await enter('Yield high limit', '80');
  await expect(optimize).toContainText('The limits of Yield are in the wrong order');
  await enter('Yield low limit', '75');
  await enter('Yield high limit', '85');
  await enter('Impurity low limit', '3');
  await enter('Impurity high limit', '6');
  await expect(optimize).toContainText('The best settings are');
  await app.screenshot('optimize');
  await app.expectAccessible();
  await pickOption(page, 'How Time is set', 'Lock at');
  await expectRows(page, 'Best settings', [/Temp/, /Time\s+60\s+Locked/, /Catalyst/]);
  await button(page, 'Undo Lock or bound a factor').click();
  await expectRows(page, 'Best settings', [/Temp/, /Time.*34\.8 to/, /Catalyst/]);
  await button(page, 'Show in the profiler').click();
  await expect(field('Time setting')).not.toHaveValue('60');
  await app.screenshot('optimize-profiler');

  await button(page, 'Inverse prediction').click();
  await enter('Wanted Yield', '80');
  await expect(card(page, 'Inverse prediction')).toContainText('The fitted Yield is 80 at 2 places');
  await app.screenshot('optimize-inverse');

  await showTab(page, 'Report');
  const path = await exported(app, 'PDF', 'reactor.pdf');
  expect(pdfText(path)).toMatch(
    /Inverse prediction[^]*The best settings are[^]*confirming run[^]*Overlaid contours/,
  );
});
