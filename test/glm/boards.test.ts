import { expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { calibrationBins, classify, rocCurve, shareInterval } from '../../core/model/outcome-curves';
import { AUC } from '../../core/model/outcomes';
import { ownOutcomes } from '../../core/model/scores';
import { fitOf, leaderboard } from '../../core/project/results';
import { foldsOf } from '../../core/project/validation/folds';
import { sealedColumns } from '../../core/project/validation/held-out-rows';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { tableBlocks } from '../../core/report/tables';
import { earlyStandings, standingsOf } from '../../core/views/standings';
import reference from '../reference/glm-boards.json';
import { csv } from '../reference/glm.json';
import { tableRows, textOf } from '../support/blocks';
import { series } from '../support/data';
import { after, NOON, projectOf } from '../support/projects';

const BY_SITE = ['setFoldMethod', { method: 'given', column: 'site' }];
const near = (figures) =>
  Object.fromEntries(
    Object.entries<number>(figures).map(([key, value]) => [
      key,
      value === null ? NaN : expect.closeTo(value, 6),
    ]),
  );
const expectTable = (project, id, models) =>
  expect(tableRows(project, id), id).toMatchObject(models.map((model) => near(model[id])));
const said = (project, id) => textOf(tableBlocks(project, [id]));
const forms = (spec) =>
  after(projectOf(csv, [spec]), ['tryOtherForms', { id: 1 }]).models.map((model) => model.spec.formula);

test('a logistic model, a probit with ties and a line get R’s AUC and log loss, whichever is the event', () => {
  const switched = { formula: 'probit(answer ~ a)', factors: [{ column: 'answer', reference: 'yes' }] };
  const project = projectOf(csv, ['logistic(answer ~ x + a)', switched, 'answer ~ x + a']);
  expect(leaderboard(project).boards).toHaveLength(1);
  expectTable(project, 'comparison', reference.yesNo);
  expectTable(after(project, BY_SITE), 'crossvalidation', reference.yesNo);
  const seal = { rule: { method: 'last', share: 1 / 3 }, responses: [], at: NOON };
  expectTable(
    after(project, ['sealHoldOut', seal], ['openHoldOut', { at: NOON }]),
    'holdout',
    reference.yesNo,
  );
});

test('a share’s rows count by their trials, for the line beside it too', () => {
  const project = after(
    projectOf(csv, [{ formula: 'logistic(share ~ x)', weights: 'trials' }, 'share ~ x']),
    BY_SITE,
  );
  for (const id of ['comparison', 'crossvalidation', 'jackknife']) expectTable(project, id, reference.share);
});

test('the exposure is scored alone', () => {
  const project = projectOf(csv, ['poisson(count ~ x + offset(log(hours)))']);
  expect(said(project, 'comparison')).toContain(
    `alone has a comparable R² of ${reference.exposure.toFixed(4)}`,
  );
});

test('AIC prefers a model only among likelihoods of one measure', () => {
  const project = projectOf(csv, ['wide ~ x', 'poisson(wide ~ x)', 'negbin(wide ~ x)']);
  expect(tableRows(project, 'comparison').map(({ measure }) => measure)).toEqual([
    'density',
    'probability',
    'probability',
  ]);
  const text = textOf(verdictBlocks(project));
  expect(text).toContain('It prefers M3 among M2 and M3.');
  expect(text).not.toMatch(/AIC on y|BIC/);
});

test('where one model has no jackknife, all are judged on the folds', () => {
  const data = {
    x: series(600, (i) => i % 17),
    y: series(600, (i) => Number((i % 17) + ((i * 7) % 11) > 14)),
  };
  const project = projectOf(data, ['y ~ x', 'logistic(y ~ x)']);
  const best = Math.max(...tableRows(project, 'crossvalidation').map(({ r2 }) => r2));
  const [first, second] = verdictBlocks(project).map(
    (block) => block.type === 'sentence' && sentenceText(block),
  );
  expect(first).toContain(`k-fold R² ${best.toFixed(4)}`);
  expect(second).toContain('rests on the folds for every model, as M2 has no jackknife');
  expect(standingsOf(project)[0].standings.map(({ scores }) => scores?.jackknife)).toEqual([
    undefined,
    undefined,
  ]);
});

test('the early standings have the final order and fit, and no jackknife', () => {
  const data = { x: series(40, (i) => i % 17), y: series(40, (i) => 1 + (i % 17) + ((i * 7) % 11)) };
  const project = projectOf(data, ['gamma(y ~ x)', 'y ~ x']);
  const [{ standings: early }] = earlyStandings(project);
  const [{ standings: final }] = standingsOf(project);
  expect(final.map(({ scores }) => scores.jackknife < scores.r2)).toEqual([true, true]);
  expect(early).toEqual(
    final.map((line) => ({ ...line, isJackknifing: true, scores: { ...line.scores, jackknife: undefined } })),
  );
});

test('random folds share out the events, and a fold that holds them all is named as the cause', () => {
  const rare = {
    x: series(50, (i) => i % 7),
    y: series(50, (i) => Number(i < 10)),
    part: series(50, (i) => Math.floor(i / 10)),
  };
  const project = projectOf(rare, ['logistic(y ~ x)']);
  const [folds] = foldsOf(project, leaderboard(project).boards[0]).assignments;
  expect(new Set(folds.subarray(0, 10)).size).toBe(10);
  const given = after(project, ['setFoldMethod', { method: 'given', column: 'part' }]);
  expect(said(given, 'crossvalidation')).toContain('every row with “1” is in one fold');
});

test('a separated fold still predicts, and its certainty makes the log loss infinite', () => {
  const data = { x: series(12, (i) => i), y: [0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1] };
  const project = projectOf(data, ['logistic(y ~ x)']);
  const [{ mse, log_loss }] = tableRows(project, 'crossvalidation');
  expect(mse).toBeGreaterThan(0.1);
  expect(log_loss).toBe(Infinity);
  expect(said(project, 'crossvalidation')).toContain('The log loss of M1 is infinite');
});

test('the classification, the calibration and the area under the drawn curve agree with R', () => {
  const project = projectOf(csv, ['logistic(flag ~ x + a)']);
  const outcomes = ownOutcomes(fitOf(project, project.models[0]), 'forecast');
  expect(classify(outcomes, 0.35)).toMatchObject(near(reference.classification));
  expect(calibrationBins(outcomes).map((bin) => ({ ...bin, ...shareInterval(bin, 0.95) }))).toMatchObject(
    reference.calibration.map(near),
  );
  const { falseRates: x, trueRates: y } = rocCurve(outcomes);
  const area = x.slice(1).reduce((total, next, k) => total + ((x[k] - next) * (y[k] + y[k + 1])) / 2, 0);
  expect([area, AUC.of(outcomes)]).toEqual(
    Array(2).fill(expect.closeTo(reference.yesNo[0].comparison.auc, 9)),
  );
});

test.each(reference.steps)(
  'stepwise from $formula ends where R’s does',
  ({ formula, criterion, terms, rank, aic }) => {
    const [found] = tableRows(after(projectOf(csv, [formula]), ['changeSearch', { criterion }]), 'stepwise');
    expect(found).toMatchObject(near({ rank, aic, size: terms.length }));
  },
);

test('a search is rerun in each fold, and those for least squares are refused by name', () => {
  const project = after(projectOf(csv, ['logistic(answer ~ x + a + year)']), BY_SITE);
  const forced = after(project, ['changeSearch', { forcedFormulas: ['x', 'a', 'year'] }]);
  const [{ r2 }] = tableRows(project, 'crossvalidation');
  expect(tableRows(forced, 'nested_crossvalidation')).toMatchObject([near({ r2 })]);
  expect(() => tableRows(project, 'subsets')).toThrow(/Best subsets is for least-squares models.*Logistic/);
});

test('other forms include the kinds that suit the response', () => {
  expect(forms('cost ~ a')).toEqual(['cost ~ a', 'log(cost) ~ a', 'gamma(cost ~ a)']);
  expect(forms('gamma(cost ~ a)')).toEqual(['gamma(cost ~ a)', 'cost ~ a', 'log(cost) ~ a']);
  expect(forms('wide ~ a')).toEqual(['wide ~ a', 'poisson(wide ~ a)', 'negbin(wide ~ a)']);
  expect(forms('logistic(answer ~ x)')).toEqual([
    'logistic(answer ~ x)',
    'logistic(answer ~ log(x))',
    'probit(answer ~ x)',
  ]);
  expect(forms('poisson(count ~ a + offset(log(hours)))').at(-1)).toBe(
    'negbin(count ~ a + offset(log(hours)))',
  );
});

test('sealing a yes/no response hides its copy as 0 and 1, and the other way round', () => {
  for (const response of ['answer', 'flag']) {
    const seal = { rule: { method: 'last', share: 0.2 }, responses: [response], at: NOON };
    expect(sealedColumns(after(projectOf(csv), ['sealHoldOut', seal])).toSorted()).toEqual([
      'answer',
      'flag',
    ]);
  }
});
