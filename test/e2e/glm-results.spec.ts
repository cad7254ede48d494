import reference from '../reference/glm.json' with { type: 'json' };
import { expect, pdfText, test } from './app';
import { button, expectFormula, exported, showTab, typeFormula } from './controls';

test('follows the notices from a line to logistic, and from Poisson to the negative binomial', async ({
  app,
  page,
}) => {
  await app.start('trial.csv', reference.csv, 'answer ~ x + a');
  await showTab(page, 'Model');
  await expect(page.getByText('a straight line is fitted to the probability that it is yes')).toBeVisible();
  await button(page, 'Use logistic').click();
  await expectFormula(page, 'logistic(answer ~ x + a)');
  await expect(page.getByRole('columnheader', { name: 'Odds ratio' })).toBeVisible();
  await showTab(page, 'Residuals');
  await expect(page.getByRole('figure', { name: 'Binned residuals' }).getByRole('application')).toBeVisible();
  await app.expectAccessible();

  await typeFormula(page, 'poisson(wide ~ x + a + offset(log(hours)))');
  await expect(page.getByText('Overdispersion: the counts have')).toBeVisible();
  await button(page, 'Use the negative binomial').first().click();
  await expectFormula(page, 'negbin(wide ~ x + a + offset(log(hours)))');
  await expect(page.getByText('no clear problem')).toBeVisible();
  await showTab(page, 'Report');
  const report = pdfText(await exported(app, 'PDF', 'counts.pdf'));
  for (const text of ['Rate ratio', 'Analysis of deviance', 'Negative binomial models have a log link'])
    expect(report).toContain(text);
});
