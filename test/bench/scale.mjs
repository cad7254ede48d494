// Ten times the rows should take about ten times as long, in little more memory than the columns need.
import { survey } from './data.mjs';
import { FACTORS, fitbench, FORMS, header, row, XS } from './measure.mjs';

const BYTES_PER_ROW = 22 * 8 + 2 * 4;
const [idle, million, tenMillion] = [100, 1e6, 1e7].map(survey);

header(
  'Work, opening included',
  '1,000,000 rows, ms',
  '10,000,000 rows, ms',
  'Ratio',
  'Peak memory above idle ÷ the columns’ bytes',
);
for (const [label, ...work] of [
  ['Fit 20 predictors', [`y ~ ${XS}`], 'summary,coefficients', []],
  ['Fit factors and interactions', [FACTORS], 'summary,coefficients', []],
  ['Four forms with the jackknife', FORMS, 'comparison,jackknife', []],
  ['10-fold cross-validation', [`y ~ ${XS}`], 'crossvalidation', []],
]) {
  const [small, large] = [fitbench(million, ...work), fitbench(tenMillion, ...work)];
  const [a, b] = [small, large].map(({ read, compute }) => read + compute);
  const extra = (large.memory - fitbench(idle, ['y ~ x1'], 'summary').memory) * 2 ** 20;
  row(label, a, b, (b / a).toFixed(1), (extra / 1e7 / BYTES_PER_ROW).toFixed(2));
}
