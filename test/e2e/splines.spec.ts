import { expect, test } from './app';
import { button, choose, expectFormula, showTab, term } from './controls';

/** Two rows at each age, 1 either side of a line that rises by 2 up to age 30 and then falls by 1. */
const LINES = Array.from({ length: 61 }, (_, age) =>
  [-1, 1].map((noise) => [age, 2 * age - 3 * Math.max(age - 30, 0) + noise].join()),
).flat();

test('a line is bent, its knot is dragged, and it becomes a curve', async ({ app, page }) => {
  const knot = page.getByRole('slider', { name: 'Knot 1 in age' });
  const typed = page.getByRole('textbox', { name: 'Knots in age' });
  await app.start('output.csv', ['age,output', ...LINES].join('\n'), 'output ~ age');
  await showTab(page, 'Model');
  await showTab(page, 'Residuals');
  await button(page, 'Bend the line in age').click();
  await expectFormula(page, 'output ~ age + hinge(age, 30)');
  await showTab(page, 'Summary');
  await expect(page.getByText(/slope of output in age is 2 below age = 30 .* and −1 above/)).toBeVisible();

  await knot.hover();
  const box = await knot.boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x - 100, box.y + 50, { steps: 5 });
  await page.mouse.up();
  await expect(typed).toHaveValue(/^[12]\d$/);
  await app.menu('Edit', 'Undo Change knots');
  await expect(typed).toHaveValue('30');
  await expect(knot).toHaveAttribute('aria-valuenow', '30');
  await knot.press('ArrowRight');
  await expectFormula(page, 'output ~ age + hinge(age, 31)');
  await expect(typed).toHaveValue('31');
  await expect(knot).toBeFocused();

  await typed.fill('99');
  await typed.press('Enter');
  await expect(page.getByText('age runs from 0 to 60').first()).toBeVisible();
  await typed.fill('15; 30');
  await typed.press('Enter');
  await expect(page.getByRole('row').filter({ hasText: 'from 15 to 30' })).toContainText('2');
  await app.expectAccessible();
  await choose(term(page, 'age'), 'Curve', 'Remove the knot at 15');
  await expectFormula(page, 'output ~ age + hinge(age, 30)');
  await choose(button(page, 'Curve'), 'Flexible');
  await expectFormula(page, 'output ~ ns(age, 4)');
  await expect(knot).toHaveCount(0);
});
