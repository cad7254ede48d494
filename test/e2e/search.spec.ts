import { seededRandom } from '../../core/numeric/random';
import { expect, pdfText, test } from './app';
import { button, card, rowsOf, showTab, standings } from './controls';

function csv(count, row) {
  const random = seededRandom(11);
  const rows = Array.from({ length: count }, (_, i) => row(random, i));
  return [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
}

function house({ normal, uniform }, i) {
  const [area, age, rooms] = [Math.exp(4.5 + 0.6 * normal()), 1 + 60 * uniform(), 2 + (i % 5)];
  const district = ['north', 'centre', 'south'][i % 3];
  const price = Math.exp(
    1 + Math.log(area) - 0.02 * age + (district === 'centre' ? 0.4 : 0) + 0.12 * normal(),
  );
  return { price, area, age, rooms, district, noise: normal() };
}

async function openSearch(app, text, formula) {
  await app.start('data.csv', text, formula);
  await showTab(app.page, 'Compare');
  await showTab(app.page, 'Search');
}

const method = (page, name) => page.getByRole('radio', { name, exact: true }).click();

test('searches powers, forms and terms, and cross-validates the whole search', async ({ app, page }) => {
  await openSearch(app, csv(120, house), 'price ~ log(area) + age + district');

  await method(page, 'Box-Cox');
  await expect(card(page, 'Box-Cox')).toContainText('is 0, which is log(price)');
  await app.screenshot('search-box-cox');
  await button(page, 'Add to leaderboard').click();
  await expect(button(page, 'On the leaderboard')).toBeVisible();
  await expect(standings(page)).toHaveCount(2);

  await app.call('command', 'setFormula', { id: 1, formula: 'price ~ area + age' });
  await method(page, 'Form search');
  await expect(card(page, 'Form search')).toContainText('Of 100 forms tried, log(price) ~ log(area)');
  await rowsOf(page, 'Best forms').nth(1).getByRole('button').press('Enter');
  await expect(standings(page)).toHaveCount(3);
  await app.screenshot('search-forms');

  await method(page, 'Stepwise');
  await page.getByRole('combobox', { name: 'Candidates' }).selectOption({ label: 'All columns' });
  await page.getByLabel('Direction').selectOption({ label: 'Forward' });
  await page.getByLabel('Criterion').selectOption({ label: 'p-value' });
  await expect(rowsOf(page, 'Path')).toContainText([
    'Start with no terms',
    'area enters',
    'age enters',
    'district enters',
  ]);
  await button(page, 'Force in').click();
  await page.getByRole('checkbox', { name: 'rooms' }).check();
  await page.keyboard.press('Escape');
  await expect(card(page, 'Forward by p-value')).toContainText(
    'keeps 4 of 5 candidates: area, age, rooms and district',
  );
  await app.screenshot('search-stepwise');
  await app.expectAccessible();

  await method(page, 'Best subsets');
  await expect(rowsOf(page, 'The best subset of each size')).toHaveCount(5);
  await expect(rowsOf(page, 'The best subset of each size').nth(1)).toContainText('area + rooms');
  await app.screenshot('search-subsets');

  await method(page, 'Terms and form');
  await expect(page.getByRole('combobox', { name: 'Order' })).toBeVisible();
  await page.getByRole('checkbox', { name: 'Nested cross-validation' }).check();
  const nested = /With the search rerun inside every fold, R² is 0\.9\d+, against 0\.9\d+/;
  await expect(card(page, 'Will the search predict?')).toContainText(nested);
  await card(page, 'Will the search predict?').scrollIntoViewIfNeeded();
  await app.screenshot('search-nested');
  await card(page, 'Form search').getByRole('button', { name: 'Add to leaderboard' }).click();
  await expect(standings(page)).toHaveCount(4);

  await page.getByLabel('Start from').selectOption({ index: 3 });
  await showTab(page, 'Model');
  await expect(
    page.getByText(/Forward by p-value, then form search.*p-values and intervals are optimistic/),
  ).toBeVisible();
  await showTab(page, 'Validate');
  await showTab(page, 'Nested');
  await expect(page.getByText(nested)).toBeVisible();

  await app.call('command', 'changeReport', {
    sections: ['search', 'nested-validation'].map((id) => ({ id, included: true })),
  });
  const path = await app.willSave('search.pdf');
  await app.call('action', 'exportReport', { format: 'pdf' });
  expect(pdfText(path)).toMatch(/Model search[^]*district enters[^]*Best forms[^]*Nested R²/);
});

test('refuses a search that is too large, and cancels a long one', async ({ app, page }) => {
  const names = ['y', ...Array.from({ length: 80 }, (_, j) => `x${j}`)];
  await openSearch(
    app,
    csv(60, ({ normal }) => Object.fromEntries(names.map((name) => [name, normal()]))),
    'y ~ .',
  );
  await method(page, 'Best subsets');
  await expect(page.getByText('80 candidates make too many subsets')).toBeVisible();
  await app.screenshot('search-refused');
  await page.getByRole('button', { name: /^Limit to/ }).click();
  await page.getByRole('checkbox', { name: 'Nested cross-validation' }).check();
  await expect(page.getByRole('progressbar', { name: 'Rerunning the search in each fold' })).toBeVisible();
  const answer = await app.call('query', 'placeOfRow', { position: 7 });
  expect(answer).toBe(7);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(card(page, 'Will the search predict?')).toContainText('Stopped.');
  await method(page, 'Stepwise');
  await expect(page.getByText('the search is fitting noise')).toBeVisible();
});
