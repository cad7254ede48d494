import { expect, test } from 'vitest';
import { TABLE_IDS, tableBlocks } from '../../core/report/tables';
import { expectDigits } from '../fit/support';
import { projectWith, rowsOf, small } from './models';

const tableOf = (id, ...specs) =>
  rowsOf(tableBlocks(projectWith(small, ...specs)[0], [id], { means: 'g' }), id);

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
