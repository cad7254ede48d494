import { expect, test } from 'vitest';
import { parseExpression } from '../../core/formula/parse';
import { reachOf } from '../../core/infer/definitions';
import { rowsToMeasure } from '../../core/infer/row-stand-ins';
import { fitOf } from '../../core/project/results';
import { after, projectOf } from '../support/projects';

test('an equation of many rows is measured across each number’s range, but on the rows near a pole', () => {
  const lines = Array.from({ length: 25_000 }, (_, i) => `${i === 777 ? -900 : i % 100},${i % 7}`);
  const project = after(projectOf(['x,y', ...lines].join('\n')), [
    'setFormula',
    { id: null, formula: 'y ~ x' },
  ]);
  const fit = fitOf(project, project.models[0]);
  const square = parseExpression('(x - 50)^2');
  expect(rowsToMeasure(fit, square).rows.length).toBeLessThan(1_000);
  expect(reachOf(square, rowsToMeasure(fit, square))).toBe(950 ** 2);
  expect(rowsToMeasure(fit, parseExpression('1 / (x - 0.5)')).rows).toHaveLength(25_000);
});
