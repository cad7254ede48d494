import boards from '../reference/glm-boards.json' with { type: 'json' };
import reference from '../reference/glm.json' with { type: 'json' };
import { expect, test } from './app';
import { button, showTab, standings } from './controls';

test('classify with a threshold, and compare yes/no models on left-out rows', async ({ app, page }) => {
  await app.start('answers.csv', reference.csv, 'answer ~ x + a', 'logistic(answer ~ x + a)');
  await showTab(page, 'Model');
  await showTab(page, 'Classification');
  const slider = page.getByRole('slider', { name: 'Threshold slider' });
  await slider.fill('0.36');
  await slider.press('ArrowLeft');
  await expect(page.locator('p', { hasText: 'at least 0.35 is right in' })).toContainText(
    `${(100 * boards.classification.accuracy).toFixed(1)}%`,
  );
  await app.expectAccessible();

  await button(page, 'Try other forms').click();
  await expect(standings(page)).toHaveCount(4);
  await expect(page.getByText(/has the highest comparable R²/)).toBeVisible();
  await showTab(page, 'Predictions');
  await expect(page.getByText(/On left-out rows, the AUC is .* stratified by answer/)).toBeVisible();
  await showTab(page, 'Leaderboard');
  await expect(page.getByRole('row', { name: /^M2/ })).toContainText(
    boards.yesNo[0].comparison.auc.toFixed(4),
  );
  await expect(page.getByText(/AIC and BIC do not compare/)).toBeVisible();
  await showTab(page, 'Search');
  await expect(page.getByText(/Stepwise by AIC keeps/)).toBeVisible();
  await expect(page.getByText('Best subsets')).toHaveCount(0);
});
