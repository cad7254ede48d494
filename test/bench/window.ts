// One project, from its file to its report.
import { test } from '../e2e/app';
import { button, formula, select, showTab } from '../e2e/controls';
import { survey } from './data.mjs';
import { header, median, row, XS } from './measure.mjs';
import { stopwatch } from './watch';

const results = new Map();

async function journey({ app, page }, count) {
  const note = (label, time) => {
    const byCount = results.get(label) ?? results.set(label, new Map()).get(label);
    byCount.set(count, [...(byCount.get(count) ?? []), time]);
  };
  const timed = await stopwatch(app);
  const step = async (label, act) => {
    const time = await timed(act);
    note(label, time);
    return time;
  };
  const type = async (label, text) => {
    await formula(page).fill(text);
    return step(label, () => formula(page).press('Enter'));
  };
  const show = (name) => step(`Show ${name}`, () => showTab(page, name));
  await app.willOpen(survey(count));
  await step('Open the file, 24 columns', () => button(page, 'Open a file…').click());
  await page.locator('[row-index="2"] [col-id="1"]').click();
  for (const digit of '789') {
    await page.keyboard.type(digit);
    await step('Edit a cell', () => page.keyboard.press('Enter'));
  }
  for (let k = 0; k < 3; k++)
    await step('Undo the edit', () => page.getByRole('button', { name: 'Undo' }).click());
  await showTab(page, 'Model');
  await page.getByRole('textbox', { name: /formula/i }).fill('y ~ x1');
  await step('The first model', () => page.keyboard.press('Enter'));
  for (const name of ['x2', 'x3', 'x4']) await type('Change a one-predictor model', `y ~ ${name}`);
  for (const name of ['x5', 'x6', 'f', 'x7', 'x8']) {
    await select(page, name);
    await step('Add a term', () => button(page, 'Add').click());
  }
  for (const name of ['x1', 'x2', 'x3']) await type('Change a 20-predictor model', `y ~ ${XS} - ${name}`);
  await button(page, 'Duplicate').click();
  await type('Change to a logistic model', `logistic(I(y > 8) ~ ${XS})`);
  for (const [size, termsFor] of [
    [20, (name) => `${XS} - ${name}`],
    [5, (name) => `${name} + x6 + x7 + x8 + x9`],
  ])
    for (const name of ['x1', 'x2', 'x3']) {
      const label = `Change a ${size}-predictor logistic model`;
      const time = await type(label, `logistic(I(y > 8) ~ ${termsFor(name)})`);
      note(`${label}, its own results`, { ...time, ms: time.own });
    }
  await app.call('command', 'deleteModels', { ids: [2] });
  await step('Try other forms', () => button(page, 'Try other forms').click());
  await showTab(page, 'Leaderboard');
  await showTab(page, 'Model');
  for (const name of [
    'Equation',
    'ANOVA',
    'Effects',
    'Residuals',
    'Design',
    'Compare',
    'Validate',
    'Predict',
    'Report',
  ])
    await show(name);
  for (const [label, name] of [
    ['PDF', 'report.pdf'],
    ['Word', 'report.docx'],
  ]) {
    await app.willSave(name);
    await button(page, 'Export report').click();
    await step(`Export ${label}`, async () => {
      await page.getByRole('menuitem', { name: label }).click();
      await page.getByRole('status').filter({ hasText: name }).waitFor({ timeout: 300_000 });
    });
  }
  await app.willSave('project.fitbench');
  await step('Save', async () => {
    await app.menu('File', 'Save');
    await page
      .getByText(/^Saved|No unsaved/)
      .first()
      .waitFor();
  });
  if (count < 1e6) return;
  await showTab(page, 'Model');
  await showTab(page, 'Summary');
  await formula(page).fill(`y ~ (${XS})^2 + x1:(${XS})^2`);
  await formula(page).press('Enter');
  await button(page, 'Cancel').waitFor();
  await step('Cancel a long fit', () => button(page, 'Cancel').click());
}

const COUNTS = [1e4, 1e6];
for (const count of COUNTS) test(`${count} rows`, ({ app, page }) => journey({ app, page }, count));

test.afterAll(() => {
  const sizes = COUNTS.map((count) => `${count.toLocaleString('en')} rows`);
  const heads = sizes.flatMap((size) => [`${size}: first result, ms`, 'Last change, ms']);
  header('In the window', ...heads, 'Longest page task, ms');
  for (const [label, byCount] of results) {
    const times = COUNTS.flatMap((count) =>
      ['first', 'ms'].map(
        (key) => Math.round(median((byCount.get(count) ?? []).map((time) => time[key]))) || '',
      ),
    );
    row(
      label,
      ...times,
      Math.max(...[...byCount.values()].flat().map(({ longest }) => longest)) || 'under 50',
    );
  }
});
