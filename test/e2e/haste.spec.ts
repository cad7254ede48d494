import type { Locator } from '@playwright/test';
import { expect, settle, test } from './app';
import { button, card, choose, expectFormula, formula, showTab, standings, term, variable } from './controls';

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

  await atOnce([button(page, 'Duplicate'), 'click'], [button(page, 'Remove z'), 'click']);
  await expectFormula(page, 'y ~ 1');
  await expect(standings(page)).toHaveCount(3);
});

test('quick ticks all count, and a dialog drops a refusal that is out of date', async ({ app, page }) => {
  await app.start('few.csv', DATA, 'y ~ 1', 'y ~ x', 'y ~ x + z');
  await showTab(page, 'Compare');
  await showTab(page, 'Search');
  await button(page, 'Force in').click();
  const tick = (name) => page.getByRole('checkbox', { name, exact: true });
  await atOnce([tick('x'), 'click'], [tick('z'), 'click']);
  await expect
    .poll(async () => (await app.call('query', 'searchChoices', { model: 3 })).terms)
    .toMatchObject([{ isForced: true }, { isForced: true }]);
  await page.keyboard.press('Escape');

  await showTab(page, 'Data');
  await choose(button(page, 'Column'), 'Stack columns…');
  await button(page, 'Stack').click();
  const refusal = page.getByRole('dialog').getByRole('alert');
  await expect(refusal).toBeVisible();
  await tick('x').check();
  await expect(refusal).toHaveCount(0);
  await tick('z').check();
  await button(page, 'Stack').click();
  await expect(page.getByRole('contentinfo')).toContainText('12 rows');
});

test('a quick second click deletes no other row to predict', async ({ app, page }) => {
  await app.start('few.csv', DATA, 'y ~ x');
  await app.call('command', 'enterPredictionCells', { text: '10\n20\n30' });
  await showTab(page, 'Predict');
  await atOnce([button(page, 'Delete row 1'), 'click'], [button(page, 'Delete row 2'), 'click']);
  await settle(page);
  await expect(page.getByRole('textbox', { name: 'x in row 2' })).toHaveValue('30');
});

test('typing goes on in the formula while the engine answers', async ({ app, page }) => {
  await app.start('few.csv', DATA, 'y ~ 1');
  await showTab(page, 'Model');
  await formula(page).fill('y ~ x');
  await formula(page).evaluate((field: HTMLTextAreaElement) => {
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    field.value += ' + z';
    field.dispatchEvent(new Event('input', { bubbles: true }));
  });
  await expect(term(page, 'x')).toBeVisible();
  await expectFormula(page, 'y ~ x + z');
  await formula(page).press('Enter');
  await expect(term(page, 'z')).toBeVisible();
});

test('the best model is sought for the model that was clicked a moment before', async ({ app, page }) => {
  const lines = Array.from({ length: 40 }, (_, x) => [2 * x + (x % 7), x, (x * 11) % 13].join());
  await app.start('more.csv', ['y,x,z', ...lines].join('\n'), 'y ~ x', 'z ~ x');
  await showTab(page, 'Model');
  await settle(page);
  const first = standings(page).filter({ hasText: 'M1' }).getByRole('button').first();
  await atOnce([first, 'click'], [button(page, 'Find the best model'), 'click']);
  await expect(card(page, 'Best model')).toContainText(/(found for|Nothing predicts) y\b/);
});

test('rows marked in a chart are let go when an undo renumbers them', async ({ app, page }) => {
  await app.start('few.csv', DATA, 'y ~ x');
  await app.call('command', 'deleteRows', { rows: [0] });
  await showTab(page, 'Model');
  const chart = page.getByRole('figure', { name: 'y against x' }).getByRole('application');
  await chart.press('Home');
  await chart.press('Space');
  await expect(card(page, 'Selected rows')).toBeVisible();
  await app.menu('Edit', 'Undo Delete rows');
  await expect(card(page, 'Selected rows')).toBeHidden();
});
