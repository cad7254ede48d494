// From the user's last click or key to the last change on screen, on real Electron.
import { test } from '../e2e/app';
import { button, formula, select, showTab } from '../e2e/controls';
import { survey } from './data.mjs';
import { header, median, row, XS } from './measure.mjs';

/** Runs in the page. A change counts once the frame that shows it has been painted. */
function watch() {
  const seen = (window.seen = { input: 0, painted: 0, results: 0, longest: 0 });
  for (const type of ['pointerdown', 'pointerup', 'keydown'])
    addEventListener(type, (event) => (seen.input = event.timeStamp), true);
  const stamp = (key) => requestAnimationFrame(() => setTimeout(() => (seen[key] = performance.now())));
  const onPaint = (changes) => {
    stamp('painted');
    if (changes.some(({ target }) => target.parentElement?.closest('[aria-label="Results"]')))
      stamp('results');
  };
  new MutationObserver(onPaint).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) seen.longest = Math.max(seen.longest, duration);
  }).observe({ type: 'longtask' });
}

const isSettled = () =>
  window.seen.painted > window.seen.input &&
  performance.now() - window.seen.painted > 700 &&
  !document.querySelector('[aria-busy="true"], progress');

const results = new Map();

async function journey({ app, page }, count) {
  const note = (label, time) => {
    const byCount = results.get(label) ?? results.set(label, new Map()).get(label);
    byCount.set(count, [...(byCount.get(count) ?? []), time]);
  };
  const step = async (label, act, isDone = isSettled) => {
    await page.evaluate(() => Object.assign(window.seen, { input: performance.now(), longest: 0 }));
    await act();
    await page.waitForFunction(isDone, null, { timeout: 300_000, polling: 100 });
    const { input, painted, longest } = await page.evaluate(() => window.seen);
    note(label, { ms: painted - input, longest });
  };
  const type = async (label, text) => {
    await formula(page).fill(text);
    await step(label, () => formula(page).press('Enter'));
  };
  const show = (name) => step(`Show ${name}`, () => showTab(page, name));
  await app.resize(1440, 900);
  await page.evaluate(watch);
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
      await type(label, `logistic(I(y > 8) ~ ${termsFor(name)})`);
      const { input, results: shown, longest } = await page.evaluate(() => window.seen);
      note(`${label}, its own results`, { ms: shown - input, longest });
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

/** Runs in the page: the waits for pages of the grid, asked for until the work has ended. */
async function waitsDuring([kind, name, args]) {
  let isOver = false;
  void window.fitbench[kind](name, args, -1).then(() => (isOver = true));
  const waits = [];
  for (let top = 0; !isOver; top += 100) {
    const asked = performance.now();
    await window.fitbench.query('gridPage', { top, bottom: top + 99, left: 0, right: 11 }, -2);
    waits.push(performance.now() - asked);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return waits.sort((a, b) => a - b);
}

test('the grid during long work', async ({ app, page }) => {
  await app.open(survey(2e5));
  await app.addModels(`logistic(I(y > 8) ~ ${XS} + f)`, `robust(y ~ ${XS})`, `y ~ ${XS}`);
  await app.willSave('report.csv');
  header('A page of the grid, 200,000 rows', 'Pages', 'Median, ms', '95th percentile, ms', 'Longest, ms');
  for (const [label, work] of [
    ['During cross-validation', ['query', 'result', { id: 'cross-validation' }]],
    ['During Find the best model', ['query', 'bestSoFar', { model: 3, steps: 1000 }]],
    ['During an export', ['action', 'exportReport', { format: 'csv' }]],
  ]) {
    const waits = await page.evaluate(waitsDuring, work);
    row(
      label,
      waits.length,
      ...[0.5, 0.95, 1].map((p) => Math.round(waits[Math.floor(p * (waits.length - 1))])),
    );
  }
});

test.afterAll(() => {
  header('In the window', '10,000 rows, ms', '1,000,000 rows, ms', 'Longest page task, ms');
  for (const [label, byCount] of results) {
    const times = COUNTS.map((count) =>
      byCount.has(count) ? Math.round(median(byCount.get(count).map(({ ms }) => ms))) : '',
    );
    row(
      label,
      ...times,
      Math.max(...[...byCount.values()].flat().map(({ longest }) => longest)) || 'under 50',
    );
  }
});
