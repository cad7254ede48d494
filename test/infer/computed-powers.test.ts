import { describe, expect, test } from 'vitest';
import { standardized } from '../../core/estimators/least-squares/standardized';
import { ladderFormulas } from '../../core/infer/ladder';
import { fitOf } from '../../core/project/results';
import { after, projectOf } from '../support/projects';

const CSV = [
  'age,y',
  ...Array.from({ length: 30 }, (_, i) => `${20 + i},${(i - 9) ** 2 / 10 + ((i * 7) % 5)}`),
].join('\n');

function fitted(formula, square = 'age^2') {
  const project = after(
    projectOf(CSV),
    ['defineColumn', { name: 'agesq', formula: square }],
    ['setFormula', { id: null, formula }],
  );
  return fitOf(project, project.models[0]);
}

describe.each(['age^2', 'age * age', 'age^2 / 100'])('a column computed as %s', (square) => {
  test('is standardized as the square of the standardized number', () => {
    const [, ...expected] = standardized(fitted('y ~ age + I(age^2)'), 0.95).estimates;
    const [, ...found] = standardized(fitted('y ~ age + agesq', square), 0.95).estimates;
    expected.forEach(({ estimate }, k) => expect(found[k].estimate).toBeCloseTo(estimate, 10));
  });

  test('is no variable of its own in a ladder', () => {
    expect(ladderFormulas(fitted('y ~ agesq + age', square))).toEqual(['y ~ age', 'y ~ age + I(age^2)']);
  });
});
