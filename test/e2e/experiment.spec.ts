import { expect, pdfText, test } from './app';
import {
  button,
  card,
  choose,
  expectFormula,
  exported,
  pickOption,
  showTab,
  standings,
  term,
} from './controls';

const FACTORS = [
  ['Temp', 150, 200],
  ['Time', 10, 30],
  ['Stir', 200, 400],
  ['Feed', 2, 4],
] as const;

/** In standard order. Its effects are all below 0.7. */
const NOISE = [0.4, -0.7, 0.2, 0.9, -0.3, 0.1, -0.8, 0.5, 0.6, -0.2, -0.9, 0.3, 0.7, -0.5, 0, -0.4];

function measured(standardOrder: number) {
  const run = standardOrder - 1;
  const [a, b, c] = [1, 2, 4].map((bit) => (run & bit ? 1 : -1));
  return [70 + 7 * a + 4 * b - 3 * a * b + NOISE[run], 90 - 2 * a + 3 * c + NOISE[15 - run]].map((value) =>
    value.toFixed(1),
  );
}

test('an experiment is planned, measured, screened, optimized and reported', async ({ app, page }) => {
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const design = page.getByRole('region', { name: 'The design' });
  await button(page, 'New experiment…').click();
  await button(page, 'Add a factor').click();
  for (const [k, [name, low, high]] of FACTORS.entries()) {
    await field(`Name of factor ${k + 1}`).fill(name);
    await field(`Low of factor ${k + 1}`).fill(String(low));
    await field(`High of factor ${k + 1}`).fill(String(high));
  }
  await field('Seed').fill('7');
  await field('Responses').fill('Yield, Purity');
  await field('Low of factor 1').fill('250');
  await expect(design).toContainText('The low of Temp, 250, is above its high, 200.');
  await field('Low of factor 1').fill('150');
  await pickOption(page, 'Runs', '8 runs: 1/2 fraction, resolution IV');
  await expect(design.getByRole('row', { name: /^Temp × Time/ })).toContainText('Stir × Feed');
  await app.expectAccessible();
  await pickOption(page, 'Runs', '16 runs: full factorial');
  await button(page, 'Make the table').click();

  await expect(button(page, 'Analyse the experiment')).toBeDisabled();
  const cell = (row: number, column: number) =>
    page.locator(`.ag-row[row-index="${row}"] [col-id="${column}"]`);
  await expect(cell(15, 0)).toHaveText('16');
  const order = await Promise.all(NOISE.map(async (_, row) => Number(await cell(row, 1).innerText())));
  await cell(0, 6).click();
  await app.copy(order.map((run) => measured(run).join('\t')).join('\n'));
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByText('Every run has its Yield and Purity.')).toBeVisible();
  await button(page, 'Analyse the experiment').click();

  await expect(
    page.getByText(/3 of the 15 effects on Yield stand out: Temp .* Time .* Temp × Time/),
  ).toBeVisible();
  const bar = (name: string) =>
    page.getByRole('toolbar', { name: /^Pareto/ }).getByRole('button', { name, exact: true });
  await expect(bar('Temp')).toBeVisible();
  await showTab(page, 'Summary');
  await expect(page.getByRole('table', { name: 'Coefficients' })).toContainText('Lenth’s t');
  await expect(page.getByRole('table', { name: 'Coefficients' })).not.toContainText('n/a');
  await app.screenshot('experiment-summary');
  await showTab(page, 'Screen');
  await button(page, 'Keep only those that stand out').click();
  await expectFormula(page, 'Yield ~ coded(Temp) * coded(Time)');
  await bar('Time').click();
  await expectFormula(page, 'Yield ~ coded(Temp)');
  await expect(bar('Temp × Time')).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expectFormula(page, 'Yield ~ coded(Temp) * coded(Time)');
  await expect(bar('Temp × Time')).toBeFocused();
  await app.expectAccessible();

  await choose(term(page, 'coded(Temp)'), 'Code', 'Set low and high…');
  await field('High of Temp').fill('250');
  await button(page.getByRole('dialog'), 'Code').click();
  await expectFormula(page, 'Yield ~ coded(Temp, 150, 250) * coded(Time)');
  await app.menu('Edit', 'Undo Change coding');
  await expectFormula(page, 'Yield ~ coded(Temp) * coded(Time)');

  await standings(page).filter({ hasText: 'Purity' }).getByText('M2').click();
  await expect(page.getByText(/effects on Purity stand out: Stir .* Temp/)).toBeVisible();
  await button(page, 'Keep only those that stand out').click();
  await expect(bar('Feed')).toHaveAttribute('aria-pressed', 'false');
  await showTab(page, 'Predict');
  await button(page, 'Optimize').click();
  await expect(card(page, 'Optimize')).toContainText('The best settings are');

  const path = await exported(app, 'PDF', 'experiment.pdf');
  expect(pdfText(path)).toMatch(/Pareto chart of the effects[^]*The best settings are/);

  await app.menu('File', 'New Experiment…');
  await expect(field('Name of factor 4')).toHaveValue('Feed');
  await expect(field('High of factor 1')).toHaveValue('200');
  await expect(field('Responses')).toHaveValue('Yield, Purity');
});
