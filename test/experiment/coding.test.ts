import { expect, test } from 'vitest';
import { coefficients } from '../../core/infer/estimates';
import { seededRandom } from '../../core/numeric/random';
import { fitOf } from '../../core/project/results';
import { builtModel } from '../../core/views/built-model';
import { queries } from '../../core/views/queries';
import { after, projectOf, reopened } from '../support/projects';
import { numbers, planned } from './support';

const formulaOf = (project) => project.models.at(-1).spec.formula;
const estimatesOf = (project) =>
  coefficients(fitOf(project, project.models.at(-1))).map(({ estimate }) => Number(estimate.toFixed(8)));
const noticeOf = (project, code) =>
  builtModel(project, project.models.at(-1)).notices.find((notice) => notice.code === code);
const fixed = (project, code) => after(project, Object.values(noticeOf(project, code).fixes[0]).slice(1));
const template = (name, ...columns) => ['applyTemplate', { id: 1, template: name, columns }];

/** In coded units, 50 + 4a − 2b − 3a² + ab. */
function surface({ A, B }) {
  const [a, b] = [A, B].map((value) => (value - 15) / 5);
  return 50 + 4 * a - 2 * b - 3 * a * a + a * b;
}
const composite = planned('composite', numbers(2), { centrePoints: 3, seed: 1 }, surface);
const imported = (runs, ...specs) =>
  projectOf(
    Object.fromEntries(
      Object.keys(runs[0]).map((name) => [
        name,
        runs.map((run) => (name === 'y' ? surface(run) : run[name])),
      ]),
    ),
    specs,
  );

test('a low and a high put ±1 where they say, and follow a transform', () => {
  const project = projectOf({ x: [1, 2, 4, 8], y: [3, 5, 9, 17] }, ['y ~ coded(x, 2, 4)']);
  expect(estimatesOf(project)).toEqual([7, 2]);
  const target = { id: 1, columns: ['x'] };
  const logged = after(project, ['setTransform', { ...target, transform: 'log' }]);
  expect(formulaOf(logged)).toBe('y ~ coded(log(x), log(2), log(4))');
  expect(queries.codingEnds.run(logged, target)).toEqual([{ column: 'x', low: 2, high: 4 }]);
  expect(formulaOf(after(logged, ['setTransform', { ...target, transform: 'reciprocal' }]))).toBe(
    'y ~ coded(1/x, 1/4, 1/2)',
  );
  expect(formulaOf(after(project, ['setDegree', { ...target, degree: 2 }]))).toBe(
    'y ~ coded(x, 2, 4) + I(coded(x, 2, 4)^2)',
  );
  const plain = after(project, ['setScaling', { ...target, scaling: 'coded' }]);
  expect(estimatesOf(plain)).toEqual([10, 7]);
  expect(formulaOf(after(plain, ['setEnds', { ...target, ends: [{ column: 'x', low: -1, high: 3 }] }]))).toBe(
    'y ~ coded(x, -1, 3)',
  );
});

test('a filled number takes a low and a high', () => {
  const project = projectOf({ x: [1, NaN, 4, 8], y: [3, 5, 9, 17] }, ['y ~ fill(x)']);
  const ends = [{ column: 'x', low: 2, high: 4 }];
  expect(formulaOf(after(project, ['setEnds', { id: 1, columns: ['x'], ends }]))).toBe(
    'y ~ coded(fill(x), 2, 4)',
  );
});

test.each([
  ['coded(x, 4, 2)', 'must be below its high'],
  ['coded(x, 2)', 'coded(x, low, high)'],
  ['coded(x, high = 2, low = 4)', 'coded(x, low, high)'],
  ['coded(x, 1, y)', 'finite numbers'],
  ['center(x, 1, 2)', 'takes 1 argument'],
])('%s is refused', (term, cause) => {
  const project = projectOf({ x: [1, 2, 4], y: [3, 5, 9] });
  expect(() => after(project, ['setFormula', { id: null, formula: `y ~ ${term}` }])).toThrow(cause);
});

test('a planned surface gets its model, with ends that are saved and follow a rename', () => {
  const renamed = reopened(after(composite.project, ['renameColumn', { column: 'A', to: 'Heat' }]));
  const project = after(renamed, ['analyseExperiment']);
  expect(formulaOf(project)).toContain('I(coded(Heat, 10, 20)^2)');
  expect(estimatesOf(project)).toEqual([50, 4, -2, -3, 0, 1]);
  expect(queries.experimentStep.run(project, {})).toBeNull();
});

test('an imported central composite is coded at its factorial points, whichever run is lost', () => {
  for (let lost = 0; lost <= composite.runs.length; lost++) {
    const project = after(
      imported(composite.runs.toSpliced(lost, 1), 'y ~ 1'),
      template('second-order', 'A', 'B'),
    );
    expect(estimatesOf(project)).toEqual([50, 4, -2, -3, 0, 1]);
  }
});

test('uncoded products, and a coding at the axial points, are offered the design’s coding', () => {
  for (const formula of ['y ~ A * B', 'y ~ coded(A) * coded(B)'])
    expect(formulaOf(fixed(imported(composite.runs, formula), 'uncoded-factors'))).toBe(
      'y ~ coded(A, 10, 20) * coded(B, 10, 20)',
    );
});

test('data that follows no design stays uncoded', () => {
  const random = seededRandom(3);
  const draw = (levels) => Array.from({ length: 200 }, () => 1 + random.index(levels));
  const project = after(
    projectOf({ a: draw(2), b: draw(3), y: draw(50) }, ['y ~ 1']),
    template('factorial', 'a', 'b'),
  );
  expect(formulaOf(project)).toBe('y ~ a * b');
});

test('a numbered block stays out of a template’s products, and offers to be a factor', () => {
  const { runs } = planned('two-level', numbers(2), { replicates: 3, blocks: 3 });
  const start = imported(
    runs.map((run) => ({ ...run, Block: Number(run.Block) })),
    'y ~ 1',
  );
  const project = after(start, template('factorial', 'Block', 'A', 'B'));
  expect(formulaOf(fixed(project, 'numbered-levels'))).toBe('y ~ factor(Block) + coded(A) * coded(B)');
});

test.each([
  ['two-level', numbers(3), { blocks: 2 }, 'y ~ Block + (coded(A) + coded(B) + coded(C))^2'],
  ['two-level', numbers(3), { corners: 4 }, 'y ~ coded(A) + coded(B) + coded(C)'],
  ['general', numbers(2, [1, 2, 5]), {}, 'y ~ factor(A) + factor(B)'],
  ['general', numbers(2, [1, 2, 5]), { replicates: 2, blocks: 2 }, 'y ~ Block + factor(A) * factor(B)'],
])('the next step fits what was planned: %#', (kind, factors, more, formula) => {
  expect(() => after(planned(kind, factors, more).project, ['analyseExperiment'])).toThrow(
    'Enter the measurements',
  );
  const { project } = planned(kind, factors, more, (_, row) => Math.sin(row));
  expect(formulaOf(after(project, ['analyseExperiment']))).toBe(formula);
});
