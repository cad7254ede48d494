import { seededRandom } from '../../core/numeric/random';
import { expect, test } from './app';
import { button, card, drop, showTab } from './controls';

/** price is multiplicative in area, with a hump in age. id and junk tell nothing. */
function houses(rows: number) {
  const random = seededRandom(7);
  const lines = Array.from({ length: rows }, (_, i) => {
    const [area, age] = [Math.exp(4.5 + 0.6 * random.normal()), 80 * random.uniform()];
    const town = ['Ash', 'Elm', 'Oak'][i % 3];
    const price = area ** 0.8 * Math.exp(Math.sin(age / 15) / 2 + (i % 3) / 5 + random.normal() / 10);
    return [i + 1, price.toFixed(1), area.toFixed(1), age.toFixed(1), town, random.normal().toFixed(3)];
  });
  return ['id,price,area,age,town,junk', ...lines].join('\n');
}

test('a dropped file becomes a validated best model in three clicks', async ({ app, page }) => {
  await app.resize(1440, 900);
  const cards = page.getByRole('region', { name: 'Leaderboard' }).getByRole('listitem');
  const result = card(page, 'Best model');
  await drop(app, app.write('houses.csv', houses(150)));
  await showTab(page, 'Model');
  await page.getByRole('button', { name: 'Find the best model' }).click();
  await page.getByRole('menuitem', { name: 'for price' }).click();
  await expect(result).toContainText(/On new rows, expect an R² of about 0\.9/, { timeout: 60_000 });
  await expect(result).toContainText(/What made the difference: .*age/);
  await expect(result).toContainText('id (an id)');
  await expect(cards).toHaveCount((await result.getByRole('row').count()) - 1);
  await app.expectAccessible();

  await button(page, 'Undo Find the best model').click();
  await expect(cards).toHaveCount(1);
  await expect(page.getByText('Let Fitbench find the model')).toBeVisible();

  // Stop is pressed as soon as there is something to keep, however quick the machine.
  await page.evaluate(() =>
    new MutationObserver(() => {
      if (document.body.textContent.includes('Best so far'))
        document.querySelector<HTMLElement>('[title="Keep the best so far"]')?.click();
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await button(card(page, 'Leaderboard'), 'Find the best model').click();
  await expect(result).toContainText('The search was stopped after');
  await expect(cards.first()).toContainText('area');
});
