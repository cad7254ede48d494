import { expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { exampleProject } from '../../core/project/examples/projects';
import { leaderboard } from '../../core/project/results';
import { verdictFor } from '../../core/project/validation/verdict';
import { reportOf } from '../../core/report/document';
import { leaderboardBlocks } from '../../core/report/sections/comparison/leaderboard';
import { sideBySideTable } from '../../core/report/sections/comparison/side-by-side';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { resultsQueries } from '../../core/views/results';
import { tableRows, textOf } from '../support/blocks';
import { series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, NOON, projectOf } from '../support/projects';
import reference from '../reference/validation.json';

const EIGHT = { x: series(8, (i) => i + 1), y: [2, 5, 6, 14, 13, 30, 21, 29] };
const FORMS = ['y ~ x', 'y ~ log(x)', 'log(y) ~ x', 'log(y) ~ log(x)'];
const verdictOf = (project) => verdictFor(project, leaderboard(project).boards[0]);
const said = (project) => textOf(verdictBlocks(project));

test('the better predictor of each pair, and whether the other is within a standard error, agree with R', () => {
  for (const { formulas, best, isClose } of reference.pairs) {
    const { judged, simpler, runnerUp } = verdictOf(projectOf(reference.csv, formulas));
    expect([judged[0].model.spec.formula, Boolean(simpler ?? runnerUp)], formulas.join()).toEqual([
      best,
      isClose,
    ]);
  }
});

test('a simpler model within a standard error is named', () => {
  const { formulas } = reference.pairs.find(
    (pair) => pair.isClose && pair.best === `${pair.formulas[0]} + g`,
  );
  expect(said(projectOf(reference.csv, formulas))).toMatch(
    /The simpler M1 \(.*\) is within one standard error/,
  );
});

test('when fair criteria disagree, the verdict gives both', () => {
  const text = said(projectOf(EIGHT, FORMS));
  expect(text).toContain('The criteria disagree: comparable R² (0.8474) prefers M1');
  expect(text).toMatch(/AIC on y \(41\.83\) and BIC on y \(.*\) prefer M4/);
});

test('between sizes it rests on prediction, though comparable R² rewards the extra terms', () => {
  const text = said(projectOf(EIGHT, ['y ~ poly(x, 5)', 'y ~ x']));
  expect(text).toMatch(/^Use M2 \([^)]+ ~ .+?\)\. /);
  expect(text).toContain('Comparable R² rewards extra terms');
});

test('a model without a jackknife is judged on the rows that all can predict, and does not lose by default', () => {
  const project = after(exampleProject('diesel'), ['setFormula', { id: null, formula: 'PERFORM ~ BRAND' }]);
  expect(said(project)).toMatch(
    /^Use M1 \([^)]+ ~ .+?\)\. .* on the 11 of 12 rows that every model can predict/,
  );
});

test('it claims nothing where the mean does as well, or the rows are too few', () => {
  const noise = { x: [1, 2, 3, 4, 5, 6], y: [5, 1, 6, 2, 7, 3] };
  expect(said(projectOf(noise, ['y ~ x', 'y ~ log(x)']))).toMatch(
    /^No model predicts y on left-out rows better than the mean/,
  );
  expect(said(projectOf({ x: [1, 2], y: [1, 3] }, ['y ~ x', 'y ~ 1']))).toMatch(/^Too few rows/);
  expect(said(projectOf(EIGHT, ['y ~ x', 'y ~ factor(x)']))).toContain(
    'M2 cannot predict enough left-out rows',
  );
  expect(said(projectOf(EIGHT, ['y ~ x']))).toContain('the only model of y');
});

test('models that predict alike are no disagreement', () => {
  const text = said(projectOf(EIGHT, ['y ~ x', 'y ~ scale(x)', 'y ~ I(3 * x + 1)']));
  expect(text).toMatch(/^Use M1 \([^)]+ ~ .+?\)\. /);
  expect(text).not.toMatch(/disagree|within one standard error/);
});

test('with grouped folds, a model that only recognises its groups loses', () => {
  const random = seededRandom(2);
  const units = series(12, () => ({
    x: random.normal(),
    own: random.normal(),
    tags: series(8, () => random.normal()),
  }));
  const rows = series(96, (i) => units[i % 12]);
  const data = {
    unit: series(96, (i) => i % 12),
    x: rows.map(({ x }) => x),
    ...Object.fromEntries(series(8, (k) => [`t${k}`, rows.map(({ tags }) => tags[k])])),
    y: rows.map(({ x, own }) => 3 * x + own + 0.1 * random.normal()),
  };
  const project = projectOf(data, ['y ~ x', 'y ~ . - unit']);
  expect(verdictOf(project).judged[0].model.id).toBe(2);
  const grouped = after(project, ['setFoldMethod', { method: 'grouped', column: 'unit' }]);
  expect(said(grouped)).toMatch(
    /^Use M1 \([^)]+ ~ .+?\)\. It is the best at predicting y for left-out groups of unit/,
  );
});

test('the report says so when its chosen model is not the verdict’s', () => {
  const project = projectOf(EIGHT, ['y ~ 1', 'y ~ x']);
  const { blocks } = reportOf(project);
  expect(textOf(blocks)).toContain(
    'The chosen model, which this report describes, is M1, and not the verdict’s M2.',
  );
  const [{ command, args }] = blocks.find(({ code }) => code === 'chosen-is-not-verdict').fixes;
  expect(textOf(reportOf(after(project, [command, args])).blocks)).not.toContain('not the verdict’s');
});

test('responses rank apart, rows lost to sharing are counted, and a broken model spoils nothing', () => {
  const project = projectOf({ ...EIGHT, z: [1, NaN, 2, 5, 3, NaN, 8, 1] }, [
    'y ~ x',
    'y ~ z',
    'z ~ x',
    'y ~ gone',
  ]);
  const blocks = leaderboardBlocks(project);
  expect(blocks.flatMap(({ title }) => title ?? [])).toEqual(['Leaderboard for y', 'Leaderboard for z']);
  expect(textOf(blocks)).toMatch(/costs 2 rows because of M2[^]*M4 cannot be fitted/);
});

test('RMSE and MAE are on y, and own R² on the model’s scale', () => {
  // The group means are 2 and 20, and the geometric means √3 and √300.
  const data = { g: ['a', 'a', 'b', 'b'], y: [1, 3, 10, 30] };
  const [plain, logged] = tableRows(
    projectOf(data, ['y ~ g', 'log(y) ~ g'], { backTransform: 'naive' }),
    'leaderboard',
  );
  expectDigits([plain.rmse_y, plain.mae_y, plain.r2], [Math.sqrt(202 / 4), 5.5, 1 - 202 / 526]);
  expectDigits([logged.mae_y, logged.r2], [5.5, Math.log(10) ** 2 / (Math.log(10) ** 2 + Math.log(3) ** 2)]);
  const [{ rows }] = sideBySideTable(projectOf(data, ['y ~ g', 'y ~ 1']));
  expectDigits(
    [rows[0].estimate_1, rows[0].estimate_2, rows[1].estimate_1, rows[1].std_error_1],
    [2, 11, 18, Math.sqrt(101)],
  );
  expect(rows[1]).not.toHaveProperty('estimate_2');
});

test('the worked view’s columns follow from each other, and end in the leaderboard’s figure', () => {
  const project = projectOf(EIGHT, ['log(y) ~ log(x)']);
  const rows = resultsQueries.result
    .run(project, { id: 'worked', part: 'blocks' })
    .find(({ id }) => id === 'worked_r2').rows;
  const sums = rows.pop();
  for (const { m, spread, predicted } of rows) expectDigits(predicted, Math.exp(m + spread ** 2 / 2));
  expectDigits(
    sums.squared,
    rows.reduce((sum, { y, predicted }) => sum + (y - predicted) ** 2, 0),
  );
  expectDigits(1 - sums.squared / 812, tableRows(project, 'leaderboard')[0].r2_comparable);
});

test('an opened hold-out scores the verdict’s model, and a sealed one says nothing', () => {
  // The first six rows give ŷ = 2x and ȳ = 7. The last two are missed by 1 and 3, and lie 8 and 6 from ȳ.
  const data = { x: EIGHT.x, y: [3, 2, 7, 8, 10, 12, 15, 13] };
  const rule = { method: 'last', share: 0.25 };
  const sealed = after(projectOf(data, ['y ~ x', 'y ~ 1']), [
    'sealHoldOut',
    { rule, responses: [], at: NOON },
  ]);
  expect(said(sealed)).not.toContain('held-out');
  expect(said(after(sealed, ['openHoldOut', { at: NOON }]))).toContain(
    'On the 2 held-out rows, M1 has an R² of 0.9000 and a typical error (RMSE) of 2.236. Those rows may have shaped the model',
  );
});

test('the report’s digits reach its sentences, and no other', () => {
  const project = after(projectOf(EIGHT, FORMS), ['changeReport', { digits: 2 }]);
  expect(textOf(reportOf(project).blocks)).toContain('comparable R² (0.85) prefers');
  expect(said(project)).toContain('comparable R² (0.8474) prefers');
});

test('of two spellings of one model, the verdict takes the chosen one', () => {
  for (const activeModel of [1, 2]) {
    const project = { ...projectOf(EIGHT, ['y ~ x', 'y ~ coded(x)']), activeModel };
    expect(verdictOf(project).judged[0].model.id).toBe(activeModel);
    expect(said(project)).not.toContain('not the verdict’s');
  }
});

test('where the search and the verdict name different models, both say so, and whether the gap matters', () => {
  const stages = [{ kind: 'best', scope: 'columns', ignoredColumns: [], backTransform: 'plain' }];
  for (const { formulas, best, isClose } of reference.pairs) {
    const finding = (chosenFormula) => {
      const project = projectOf(reference.csv, formulas);
      const search = { startFormula: 'y ~ 1', stages, chosenFormula };
      const models = project.models.map((model) =>
        model.spec.formula === chosenFormula ? { ...model, search } : model,
      );
      return said({ ...project, models });
    };
    const winner = formulas.indexOf(best);
    expect(finding(best)).not.toContain('Find the best model chose');
    const text = finding(formulas[1 - winner]);
    expect(text).toContain(`chose M${2 - winner}, but the leaderboard’s verdict is M${winner + 1}`);
    expect(text).toContain(`The gap is ${isClose ? 'within' : 'more than'} one standard error`);
  }
});

test('AIC is not said to prefer another model to one that has no AIC', () => {
  const text = said(projectOf(EIGHT, ['robust(y ~ x)', 'y ~ 1', 'y ~ I(1/x)']));
  expect(text).toMatch(/^Use M1/);
  expect(text).not.toContain('AIC');
});
