import { readFileSync } from 'node:fs';
import { type App, expect, pdfText, test } from './app';
import {
  button,
  choose,
  expectFormula,
  expectRows,
  drop,
  exported,
  formula,
  select,
  showTab,
  standings,
  term,
  typeFormula,
  variable,
} from './controls';

const summary = (page) => page.getByRole('group', { name: 'Summary' });
const chart = (page, name) => page.getByRole('figure', { name }).locator('svg, canvas').last();

async function openExample({ page }: App, title: string, firstCell: string) {
  await page.getByRole('button', { name: title }).click();
  await expect(summary(page)).toBeVisible();
  await showTab(page, 'Data');
  await expect(page.getByRole('gridcell', { name: firstCell }).first()).toBeVisible();
  await showTab(page, 'Model');
}

/** The PDF must show each text, and the CSV hold each number to within `tolerance`. */
async function expectExports(app: App, texts: string[], numbers: number[], tolerance = 1e-9) {
  const paths = [await exported(app, 'PDF', 'report.pdf'), await exported(app, 'CSV', 'report.csv')];
  const printed = pdfText(paths[0]);
  for (const text of texts) expect(printed).toContain(text);
  const cells = readFileSync(paths[1], 'utf8')
    .split(/[,\r\n]/)
    .map(Number);
  expect(numbers.filter((number) => !cells.some((cell) => Math.abs(cell - number) < tolerance))).toEqual([]);
}

test('BIDMAINT: one factor, its reference level and two forms', async ({ app, page }) => {
  await expect(page.getByRole('button', { name: 'BIDMAINT' })).toContainText('Mendenhall and Sincich');
  await app.expectAccessible();
  await openExample(app, 'BIDMAINT', 'Kansas');
  await expect(summary(page).getByRole('definition')).toHaveText([
    /0\.205/,
    /0\.146/,
    '168.9',
    '3.482',
    '0.04515',
    '30',
  ]);
  await expectRows(page, 'Coefficients', [/Kansas\)\s+279\.6/, /Kentucky\s+80\.3/, /Texas\s+198\.2/]);
  await expect(chart(page, 'COST by STATE')).toBeVisible();
  await choose(term(page, 'STATE'), 'Texas');
  await expectRows(page, 'Coefficients', [/Texas\)\s+477\.8/, /Kansas\s+−198\.2/, /Kentucky\s+−117\.9/]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(term(page, 'STATE')).toContainText('ref. Kansas');
  for (const [from, to, response] of [
    ['As is', 'Log10', 'log10(COST)'],
    ['Log10', 'Square root', 'sqrt(COST)'],
    ['Square root', 'As is', 'COST'],
  ]) {
    await choose(button(page, from), to);
    await expectFormula(page, `${response} ~ STATE`);
  }
  await button(page, 'Try other forms').click();
  await expect(standings(page)).toHaveCount(3);
  // With one factor, a gamma model's fitted values are the same group means.
  await expect(standings(page).filter({ hasText: /M1 STATE|gamma: STATE/ })).toHaveText([/0\.205/, /0\.205/]);
  await expect(standings(page).last()).toContainText('log: STATE');
  await expect(chart(page, 'Log form: observed against predicted')).toBeVisible();
  await expectExports(app, ['279.6', '80.3', '198.2', '168.9', '3.482', '0.04515'], [279.6, 80.3, 198.2]);
});

test('DIESEL: two factors, crossed by clicking', async ({ app, page }) => {
  await openExample(app, 'DIESEL', 'F1');
  await choose(button(page, 'Actions for M1'), 'Delete');
  await expectFormula(page, 'PERFORM ~ FUEL + BRAND');
  await button(page, 'New').click();
  await expectFormula(page, 'PERFORM ~ 1');
  await select(page, 'FUEL', 'BRAND');
  await button(page, 'Cross').click();
  await expectFormula(page, 'PERFORM ~ FUEL * BRAND');
  await expect(summary(page).getByRole('definition')).toHaveText([
    '0.9715',
    '0.9477',
    '3.358',
    '40.84',
    '< 0.001',
    '12',
  ]);
  await expect(chart(page, 'PERFORM by FUEL and BRAND')).toBeVisible();
  await button(page, 'Try other forms').click();
  await expect(standings(page)).toHaveText([
    /0\.9715\s+Jackknife R² n\/a/,
    /0\.9715\s+Jackknife R² n\/a/,
    /log: .*0\.9714/s,
    /0\.3620\s+Jackknife R² −0\.525/,
  ]);
  await expect(page.getByText('Row 4 is the only row with FUEL F1 and BRAND B2')).toBeVisible();
  await expect(page.getByText('Left alone: FUEL (a factor) and BRAND (a factor)')).toBeVisible();
  // Cell means: F1 B1 is 206/3, and the last interaction is (61.5 − 47) − (36 − 206/3).
  await expectExports(app, ['0.9715', '0.9714', '40.84', '47.167'], [206 / 3, 14.5 - 36 + 206 / 3]);
});

test('Four forms: powers, logs and the comparison on one scale', async ({ app, page }) => {
  await openExample(app, 'Four forms', '10.87');
  await choose(button(page, 'Actions for M1'), 'Delete all the others');
  await expect(standings(page)).toHaveCount(1);
  await expectRows(page, 'Coefficients', [/Intercept\s+9\.76/, /x\s+1\.00/]);
  await expect(chart(page, 'y against x')).toBeVisible();
  await choose(button(page, 'Powers'), 'Quadratic');
  await expectFormula(page, 'y ~ x + I(x^2)');
  await button(page, 'Remove x²').click();
  await choose(button(page, 'Transform'), 'Log');
  await expectFormula(page, 'y ~ log(x)');
  await button(page, 'Try other forms').click();
  await expect(standings(page)).toHaveText([
    /0\.9907\s+Jackknife R² 0\.990/,
    /0\.9520\s+Jackknife R² 0\.950/,
    /gamma: log\(x\).*0\.9435/s,
    /0\.8862/,
    /0\.7900/,
  ]);
  await expect(chart(page, 'The forms of y against x')).toBeInViewport();
  await expectRows(page, 'Forms', [/Linear-linear/, /Log-log/, /Gamma/, /Log-linear/, /Linear-log/]);
  await expectExports(
    app,
    ['0.9907', '0.7900', '0.8862', '0.9520'],
    [0.990668, 0.78997, 0.886223, 0.951979],
    5e-7,
  );
});

test('five clicks from a file to seven forms, and bad input loses nothing', async ({ app, page }) => {
  const rows = [2, 5, 6, 14, 13, 30, 21, 29].map(
    (y, i) => `${y},${i + 1},${2 * i + 2},${i},${'ab'[i % 2]},north,7`,
  );
  await app.willOpen(app.write('sales.csv', ['y,x,twice,debt,g,site,same', ...rows].join('\n')));
  await button(page, 'Open a file…').click();
  await showTab(page, 'Model');
  await button(page, 'y').click();
  await button(page, 'Add x').click();
  await button(page, 'Try other forms').click();
  await expect(standings(page)).toHaveCount(7);
  await expect(standings(page).first()).toContainText('0.8474');
  await expect(page.getByText('AIC on y prefers the log-log form')).toBeVisible();
  await showTab(page, 'Model');

  const alert = (text) => expect(page.getByRole('alert').filter({ hasText: text })).toBeVisible();
  for (const [name, content, cause] of [
    ['empty.csv', '', /empty/],
    ['photo.csv', new Uint8Array(400).map((_, i) => (i * i) % 7), /not .*text|binary/],
  ]) {
    await drop(app, app.write(name, content));
    await alert(cause);
  }
  for (const [text, cause, marked] of [
    ['y ~ x + twise', 'Did you mean twice?', 'twise'],
    ['gamma(g ~ x)', 'The response g holds categories', 'g'],
    ['y ~ x + site', 'site has only one level', 'site'],
    ['same ~ x', 'The response same is constant', 'same'],
    ['y ~ log(x', 'never closed', '('],
  ]) {
    await typeFormula(page, text);
    await alert(cause);
    await expect(page.locator('mark')).toHaveText(marked);
    await expectFormula(page, text);
  }
  await formula(page).press('Escape');
  await expectFormula(page, 'y ~ x');
  await variable(page, 'site').dblclick();
  await alert('site has only one level');
  await expect(standings(page)).toHaveCount(7);

  await showTab(page, 'Summary');
  const results = page.getByRole('region', { name: 'Results' });
  for (const [text, notice] of [
    ['y ~ log(debt)', 'debt is zero or negative in row 1'],
    ['y ~ x + twice', 'twice is not estimable'],
    ['y ~ factor(x) + g + debt', 'no residual degrees of freedom'],
  ]) {
    await typeFormula(page, text);
    await expect(results).toContainText(notice);
    await expect(results).not.toContainText('NaN');
  }
  await typeFormula(page, 'debt ~ x^2');
  await button(page, 'Use x²').click();
  await expectFormula(page, 'debt ~ I(x^2)');
  await button(page, 'Try other forms').click();
  await expect(
    page.getByText('no forms with log(debt), because debt is zero or negative in row 1'),
  ).toBeVisible();
  await expect(page.getByRole('list', { name: 'Comparable R² on debt' }).getByRole('listitem')).toHaveCount(
    4,
  );
  await expect(page.getByRole('list', { name: 'Comparable R² on y' }).getByRole('listitem')).toHaveCount(6);
});
