// From the user's last click or key to the changes on screen, on real Electron.
import type { App } from '../e2e/app';

/** Runs in the page. A change counts once the frame that shows it has been painted. */
function watch() {
  const RESULT = '.tab-screen :is(.blocks :is(table, strong, .katex), .chart [role="img"])';
  const seen = (window.seen = { input: 0, painted: 0, results: 0, first: 0, longest: 0 });
  for (const type of ['pointerdown', 'pointerup', 'keydown'])
    addEventListener(type, (event) => Object.assign(seen, { input: event.timeStamp, first: 0 }), true);
  const hasResult = ({ target, addedNodes }) =>
    target.parentElement?.closest(RESULT) ||
    [...addedNodes].some((node) => node.querySelector?.(`${RESULT}:not(:empty)`));
  const onChange = (changes) => {
    const isOwn = changes.some(({ target }) => target.parentElement?.closest('[aria-label="Results"]'));
    const isFirst = !seen.first && changes.some(hasResult);
    const stamp = () => {
      seen.painted = performance.now();
      if (isOwn) seen.results = seen.painted;
      if (isFirst) seen.first ||= seen.painted;
    };
    requestAnimationFrame(() => setTimeout(stamp));
  };
  new MutationObserver(onChange).observe(document.body, {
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
  !document.querySelector('[aria-busy="true"], progress, .judging') &&
  !document.querySelector('[aria-label="Leaderboard"]')?.textContent.includes('R² …');

/** Its steps give the time to the first result and to the last change, that of the Results card, and the longest task. */
export async function stopwatch(app: App) {
  const { page } = app;
  await app.resize(1440, 900);
  await page.evaluate(watch);
  return async (act: () => Promise<unknown>) => {
    await page.evaluate(() => Object.assign(window.seen, { input: performance.now(), first: 0, longest: 0 }));
    await act();
    await page.waitForFunction(isSettled, null, { timeout: 300_000, polling: 100 });
    const { input, first, painted, results, longest } = await page.evaluate(() => window.seen);
    return { first: first ? first - input : undefined, ms: painted - input, own: results - input, longest };
  };
}
