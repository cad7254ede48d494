import type { Locator } from '@playwright/test';
import { expect, test } from './app';
import { button, expectFormula, showTab, standings, variable } from './controls';

const DATA = 'y,x,z\n1,2,5\n3,3,1\n4,7,2\n8,8,9\n9,12,4\n13,13,7\n';

/** Fires the events in one task of the page, so that no answer from the engine can come between them. */
async function atOnce(...steps: [Locator, 'click' | 'dblclick'][]) {
  const events = [];
  for (const [target, type] of steps) events.push({ element: await target.elementHandle(), type });
  await steps[0][0].page().evaluate((events) => {
    for (const { element, type } of events) element.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  }, events);
}

test('steps taken before the engine has answered build on each other', async ({ app, page }) => {
  await app.start('few.csv', DATA);
  await showTab(page, 'Model');
  await atOnce([button(page, 'y'), 'click'], [button(page, 'y'), 'click'], [variable(page, 'x'), 'dblclick']);
  await expectFormula(page, 'y ~ x');
  await expect(standings(page)).toHaveCount(1);

  await atOnce([button(page, 'New'), 'click'], [variable(page, 'z'), 'dblclick']);
  await expectFormula(page, 'y ~ z');
  await expect(standings(page)).toHaveCount(2);
});
