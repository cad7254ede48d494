import { expect, test } from 'vitest';
import { rowFormula } from '../../core/report/calculator/summaries';
import { cellText } from '../../core/table/cell-text';
import { columnNamed } from '../../core/table/table';
import { tableRows } from '../support/blocks';
import { after, projectOf, reopened } from '../support/projects';

/** Three blocks of two whole plots. A plot's two rows lie 1 either side of its mean. */
const MEANS = { A: [10, 20, 33], B: [16, 30, 41] };
const LINES = Object.entries(MEANS).flatMap(([variety, means]) =>
  means.flatMap((mean, block) =>
    [-1, 1].map((noise) => [mean + noise, block + 1, variety, noise / 2].join()),
  ),
);
const withPlots = (formula, ...more) =>
  after(projectOf(['y,block,variety,dose', ...LINES, ...more].join('\n')), [
    'defineColumn',
    { name: 'plot', formula },
  ]);

test('whole plots are named by combining two columns, and judge the varieties', () => {
  const project = after(withPlots('block:variety'), [
    'setFormula',
    { id: null, formula: 'y ~ factor(block) + variety + (1 | plot)' },
  ]);
  // The paired differences are 6, 10 and 8: their mean is 8, with a variance of 4 / 3 on 2 degrees of freedom.
  const { estimate, std_error, df } = tableRows(reopened(project), 'coefficients').at(-1);
  expect(estimate).toBeCloseTo(8, 6);
  expect(std_error).toBeCloseTo(Math.sqrt(4 / 3), 4);
  expect(df).toBeCloseTo(2, 3);
});

test('a combination has a gap where a part has, and follows its parts', () => {
  const project = after(
    withPlots('block:variety', '5,,A,0'),
    ['renameColumn', { column: 'variety', to: 'seed type' }],
    ['renameLevels', { column: 'seed type', renames: [{ from: 'A', to: 'C' }] }],
  );
  const plot = columnNamed(project.table, 'plot');
  expect([0, 6, 11, 12].map((row) => cellText(plot, row))).toEqual(['1:C', '1:B', '3:B', '']);
  expect(() => rowFormula(plot, project.table)).toThrow('Convert plot to values');
});

test.each(['block:dose', 'block:log(y)', 'block:variety + 1'])('%s is no combination', (formula) => {
  expect(() => withPlots(formula)).toThrow('To multiply, write *');
});
