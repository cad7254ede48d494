import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { studentizedResiduals } from '../../core/estimators/least-squares/checks/influence';
import { indices } from '../../core/numeric/sums';
import { TABLE_IDS, tableBlocks } from '../../core/report/tables';
import { rowsOf } from '../support/blocks';
import { dataOf, small } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectOf } from '../support/projects';

const aims = {
  goals: [{ response: 'y', aim: 'max', weight: 1 }],
  leeways: [],
  pair: [],
  inverses: [{ response: 'y', column: 'x', wanted: 20 }],
};
const tableOf = (id, ...specs) =>
  rowsOf(tableBlocks(projectOf(small, specs, { aims }), [id], { means: 'g' }), id);

test('one model’s coding does not reach another', () => {
  const effect = { formula: 'y ~ g', factors: [{ column: 'g', coding: 'effect' }] };
  for (const specs of [['y ~ g'], ['y ~ g', effect], ['y ~ g']]) {
    const estimates = tableOf('coefficients', ...specs).map(({ estimate }) => estimate);
    expectDigits(estimates.slice(0, 3), [14.8, 3.95, 8.5333], 5);
  }
});

test.each(TABLE_IDS.filter((id) => !['holdout', 'new_data', 'predictions'].includes(id)))(
  'the table %s is the same when a column is named only to be taken away',
  (id) => {
    const numbers = (formula) =>
      tableOf(id, { formula, weights: 'z' }).map((row) =>
        Object.values(row).filter((cell) => typeof cell === 'number'),
      );
    expect(numbers('y ~ 0 + . - h - z')).toEqual(numbers('y ~ 0 + x + g'));
  },
);

test.each([12, 400_000])(
  'a wild value among %i rows has the studentized residual of a real refit',
  (count) => {
    // The others are 4 and 6 in turn, so their mean is 5 and their variance count/(count − 1).
    const y = [999_999_999_999, ...indices(count).map((i) => 4 + 2 * (i % 2))];
    const studentized = studentizedResiduals(fitModel({ formula: 'y ~ 1' }, dataOf({ y })));
    expectDigits(studentized[0], (y[0] - 5) / Math.sqrt((count + 1) / (count - 1)), 7);
  },
);
