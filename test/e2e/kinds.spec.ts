import { type App, expect, pdfText, test } from './app';
import {
  button,
  choose,
  expectFormula,
  expectRows,
  exported,
  pickOption,
  rowsOf,
  select,
  showTab,
  standings,
} from './controls';

const kindMenu = (page) => page.getByRole('button', { name: /^Kind: / });
const kindItem = (page, name) => page.getByRole('menuitemradio', { name });

async function chooseKind(page, name: string) {
  await kindMenu(page).click();
  await kindItem(page, name).click();
}

/** Opens an example's data as a file, so that the journey starts with no model. */
async function openAsFile(app: App, title: string) {
  const { page } = app;
  await expect(page.getByRole('button', { name: title })).toContainText('Simulated');
  await page.getByRole('button', { name: title }).click();
  await expect(kindMenu(page)).toBeVisible();
  const path = await app.willSave(`${title}.csv`);
  await app.call('action', 'exportData');
  await app.willOpen(path);
  await app.menu('File', 'Open…');
  await expect(page.getByRole('grid')).toBeVisible();
  await showTab(page, 'Model');
}

test('Renewals: a yes/no response from file to PDF', async ({ app, page }) => {
  await openAsFile(app, 'Renewals');
  await button(page, 'Renewed').click();
  await expectFormula(page, 'logistic(Renewed ~ 1)');
  await expect(button(page, 'As is')).toHaveCount(0);
  await button(page, 'Add Months').click();
  await button(page, 'Duplicate').click();
  await select(page, 'Complaints', 'Plan');
  await button(page, 'Add').click();
  await expectFormula(page, 'logistic(Renewed ~ Months + Complaints + Plan)');
  await expect(standings(page)).toHaveText([/M2.*logistic/s, /M1.*logistic/s]);
  await app.screenshot('kinds-logistic');
  // R: exp(coef(glm(Renewed ~ Months + Complaints + Plan, binomial, data))), and its reciprocals.
  await expect(rowsOf(page, 'Coefficients').nth(2)).toContainText('0.5012');
  await pickOption(page, 'Event', 'No');
  await expect(rowsOf(page, 'Coefficients').nth(2)).toContainText('1.995');
  await pickOption(page, 'Event', 'Yes');
  await app.expectAccessible();

  await kindMenu(page).click();
  await expect(kindItem(page, 'Probit')).toBeVisible();
  await page.getByRole('menuitem', { name: 'Not for this response' }).click();
  await app.screenshot('kinds-menu');
  await kindItem(page, 'Gamma').click();
  await expect(
    page.getByText('Renewed holds categories, but this kind of model needs numbers'),
  ).toBeVisible();

  await showTab(page, 'Compare');
  await expect(page.getByRole('columnheader', { name: 'AUC' }).first()).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Back-transformation' })).toHaveCount(0);
  await showTab(page, 'Predict');
  await app.copy('Months\tComplaints\tPlan\n24\t1\tPlus\n');
  await button(page, 'Paste').click();
  await expect(page.getByText('The predicted probability of Renewed = Yes is 0.6037')).toBeVisible();
  await page.getByRole('slider', { name: 'Months' }).press('End');
  await app.screenshot('kinds-predict');
  const text = pdfText(await exported(app, 'PDF', 'renewals.pdf'));
  for (const part of ['Odds ratio', 'ROC', 'Renewed is Yes']) expect(text).toContain(part);
});

test('Breakdowns: counts with an exposure from file to PDF', async ({ app, page }) => {
  await openAsFile(app, 'Breakdowns');
  await button(page, 'Breakdowns').click();
  await choose(button(page, 'Add a term'), 'All the other variables');
  await chooseKind(page, 'Poisson');
  await pickOption(page, 'Exposure', 'Years');
  await expectFormula(page, 'poisson(Breakdowns ~ Load + Site + offset(log(Years)))');
  await app.screenshot('kinds-poisson');
  await button(page, 'Duplicate').click();
  await chooseKind(page, 'Negative binomial');
  await expectFormula(page, 'negbin(Breakdowns ~ Load + Site + offset(log(Years)))');

  await showTab(page, 'Predict');
  await app.copy('Load\tSite\tYears\n70\tCoast\t1\n70\tCoast\t10\n');
  await button(page, 'Paste').click();
  // R: predict(MASS::glm.nb(Breakdowns ~ Load + Site + offset(log(Years)), data), rows, type = "response")
  await expectRows(page, 'Rows to predict', [/1\.270/, /12\.696/, /New/]);
  await app.screenshot('kinds-predict-counts');
  const text = pdfText(await exported(app, 'PDF', 'breakdowns.pdf'));
  for (const part of ['Rate ratio', 'own Years']) expect(text).toContain(part);
});

test('a count out of its trials becomes a share', async ({ app, page }) => {
  await app.start('lots.csv', 'dose,dead,tested\n1,2,20\n2,5,18\n3,9,20\n4,15,19\n5,19,20\n', 'dead ~ dose');
  await showTab(page, 'Model');
  await choose(kindMenu(page), 'Logistic', 'tested');
  await expectFormula(page, 'logistic(I(dead/tested) ~ dose)');
  await expect(page.getByRole('combobox', { name: 'Trials' })).toContainText('tested');
  await expect(page.getByRole('combobox', { name: 'Weights' })).toHaveCount(0);
  await app.screenshot('kinds-trials');
});
