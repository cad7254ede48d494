import { expect, test } from 'vitest';
import { inverseOf, solvedFor } from '../../core/project/aims/inverse';
import { profileOf } from '../../core/project/prediction/profile';
import { shownBlocks } from '../../core/report/shown';
import { tableBlocks } from '../../core/report/tables';
import { blocksToText } from '../../core/report/writers/text';
import { inverse } from '../reference/optimum.json';
import { after, projectOf, reopened } from '../support/projects';

const asking = (formula, wanted, data = inverse.data) =>
  after(
    projectOf(data, [formula]),
    ['moveProfiler', { column: 'w', value: 2 }],
    ['setInverse', { id: 1, column: 'x', wanted }],
  );
const said = (project) => blocksToText(shownBlocks(project, 'inverse')).replace(/\s+/g, ' ');
const near = (values) => values.map((value) => expect.closeTo(value, 5));
const ends = (stretches) => stretches.flatMap(({ from, to }) => [from, to]).filter(Number.isFinite);

test.each(inverse.cases)('$formula at $wanted agrees with R', ({ formula, wanted, ...want }) => {
  const project = asking(formula, wanted);
  const profile = profileOf(project, project.models[0]);
  const { solutions, mean, observation } = inverseOf(project, profile, solvedFor(profile, 'x'), wanted);
  expect(solutions).toEqual(near(want.solutions));
  expect(ends(mean)).toEqual(near(want.mean));
  expect(ends(observation)).toEqual(near(want.observation));
});

test('the table follows a rename, and is saved', () => {
  const [{ formula, wanted, solutions, mean, observation }] = inverse.cases;
  const project = reopened(
    after(
      asking(formula, wanted),
      ['renameColumn', { column: 'x', to: 'dose' }],
      ['renameColumn', { column: 'line', to: 'a b' }],
    ),
  );
  const [row] = tableBlocks(project, ['inverse']).find(({ type }) => type === 'table').rows;
  expect([row.estimate, row.lower, row.upper, row.new_lower, row.new_upper]).toEqual(
    near([...solutions, ...mean, ...observation]),
  );
});

test.each([
  ['hill ~ x + I(x^2)', 22, /is 22 at 2 places/],
  ['hill ~ x + I(x^2)', 40, /No value of x makes the fitted hill 40\./],
  ['noise ~ x', 2, /interval is unbounded.* or below and .* or above/],
  ['line ~ x + w', 40, /extrapolates: x is outside the fitted range/],
  ['log(size) ~ log(x)', 8, /fitted median size is 8/],
  ['log(size) ~ x', -1, /always above 0, so it cannot be -1/],
  ['logistic(yes ~ x)', 70, /always above 0 and below 1/],
  ['line ~ w', 12, /x is not a numeric predictor/],
  ['line ~ I(x > 5)', 12, /No value of x/],
  ['lasso(line ~ x + w, lambda = 0.1)', 12, /gives no interval/],
])('%s at %d is said in words', (formula, wanted, words) => {
  expect(said(asking(formula, wanted))).toMatch(words);
});
