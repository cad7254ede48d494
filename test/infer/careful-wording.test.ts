import { expect, test } from 'vitest';
import { planModel } from '../../core/design/plan';
import { resultsFor } from '../../core/report/results';
import { formulaText } from '../../core/report/sections/search/adopt';
import { textOf } from '../support/blocks';
import { after, projectOf } from '../support/projects';
import { anovaBlocks, equationBlocks, modelNotices } from '../support/results';

/** Each cell has four rows about its mean. The means cross, so neither factor differs on average, and nor does z. */
const CELLS = { a: { p: 10, q: 20 }, b: { p: 20, q: 10 } };
const CROSSED = [
  'y,g,h,z,x',
  ...Object.entries(CELLS)
    .flatMap(([g, means]) =>
      Object.entries(means).flatMap(([h, mean]) =>
        [-1, 1, -1, 1].map((noise, k) => [mean + noise, g, h, k >> 1].join()),
      ),
    )
    .map((line, i) => `${line},${(i * 5) % 16}`),
].join('\n');

test('a term is not dismissed while its interaction counts', () => {
  const project = projectOf(CROSSED, ['y ~ g * h + z']);
  expect(textOf(anovaBlocks(project, project.models[0]))).toContain(
    'g × h clearly adds to the fit; z does not. g and h matter through an interaction',
  );
});

test.each([
  ['y ~ g + h', 'a is estimated as 15. There'],
  // log(15)
  ['poisson(y ~ g + h)', 'a is estimated as 2.708, on the scale of log(mean y). There'],
  // The mean of the logs of 9, 11, 19 and 21.
  ['log(y) ~ g + h', 'a is estimated as 2.646, on the scale of log(y). There'],
])('a combination of the means of %s names its scale', (formula, text) => {
  const project = after(
    projectOf(`${CROSSED}\n14,c,p,0,1\n14,c,q,0,2`, [formula]),
    ['changeInference', { factorColumn: 'g', comparison: 'contrasts' }],
    ['typeEquations', { id: 1, column: 'g', text: 'a = 1' }],
  );
  const [model] = project.models;
  const means = resultsFor(project, model).find(({ id }) => id === 'means');
  expect(textOf(means.blocks(project, { medium: 'window', model }))).toContain(text);
});

test('there is no equation for levels that exclude each other', () => {
  const project = projectOf(CROSSED, ['y ~ I(x > 4) + I(x > 10) + g + z']);
  const titles = equationBlocks(project, project.models[0]).flatMap(({ about, title }) =>
    about?.levels ? title : [],
  );
  // Three stretches of x, for each of two levels of g.
  expect(titles).toHaveLength(6);
  expect(titles.join()).not.toContain('x > 4 FALSE and x > 10 TRUE');
});

test('a formula in a sentence keeps a sum or a condition as one term', () => {
  const { table } = projectOf(CROSSED);
  const { formula } = planModel(
    { formula: 'y ~ I(x + z) + I(x * z) + I(x > 3 & g == "a") + I(x^2) + I(1/x)' },
    table,
  );
  expect(formulaText(formula)).toBe('y ~ I(x + z) + I(x * z) + I(x > 3 & g == "a") + x² + 1/x');
});

test('a found model without tests is not said to have p-values', () => {
  const project = projectOf(CROSSED, ['ridge(y ~ x + z)']);
  const model = { ...project.models[0], foundBy: 'Find the best model' };
  expect(textOf(modelNotices({ ...project, models: [model] }, model))).toContain(
    'its fit to them is optimistic',
  );
});
