// How long other requests wait while long work runs.
import { test } from '../e2e/app';
import { survey } from './data.mjs';
import { entry, header, row, XS } from './measure.mjs';

const WORK = [
  ['cross-validation', ['query', 'result', { id: 'cross-validation' }]],
  ['Find the best model', ['query', 'bestSoFar', { model: 3, steps: 1000 }]],
  ['an export', ['action', 'exportReport', { format: 'csv' }]],
];
const REQUESTS = [
  ['A page of the grid', ['query', 'gridPage', { top: 0, bottom: 99, left: 0, right: 11 }]],
  ['The ANOVA pane', ['query', 'result', { id: 'anova' }]],
  ['An edit', ['command', 'typeCell', entry(0, 0, '')]],
];

/** Runs in the page. An edit makes a query stale, so that is then asked again, as its pane would. */
async function waitsDuring([work, [kind, name, args]]) {
  const MOST_REQUESTS = 20;
  const waits = [];
  let isOver = false;
  const carryOn = async () => {
    const { status } = await window.fitbench[work[0]](work[1], work[2], -1);
    if (status === 'cancelled' && !isOver) return carryOn();
    isOver = true;
  };
  const ended = carryOn();
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100 + 10 * waits.length));
  for (await pause(); !isOver && waits.length < MOST_REQUESTS; await pause()) {
    const asked = performance.now();
    const reply = await window.fitbench[kind](name, { ...args, text: String(2 + waits.length) }, -2);
    if (reply.status === 'failed') throw new Error(reply.problem.message);
    waits.push(performance.now() - asked);
  }
  isOver = true;
  window.fitbench.withdraw(-1);
  await ended;
  return waits.sort((a, b) => a - b);
}

test('other requests during long work', async ({ app, page }) => {
  await app.open(survey(2e5));
  await app.addModels(`logistic(I(y > 8) ~ ${XS} + f)`, `robust(y ~ ${XS})`, `y ~ ${XS}`);
  header('The wait, 200,000 rows', 'Requests', 'Median, ms', '95th percentile, ms', 'Longest, ms');
  let edits = 0;
  for (const [during, work] of WORK)
    for (const [label, request] of REQUESTS) {
      // The long work starts afresh, but the chosen model is fitted, as it is once it has been shown.
      await app.call('command', 'typeCell', entry(++edits, 1, '4'));
      await app.call('query', 'result', { id: 'model' });
      await app.willSave(`report-${edits}.csv`);
      const waits = await page.evaluate(waitsDuring, [work, request]);
      const at = (share) => Math.round(waits[Math.floor(share * (waits.length - 1))]);
      row(`${label}, during ${during}`, waits.length, ...[0.5, 0.95, 1].map(at));
    }
});
