import { expect, test } from 'vitest';
import { coefficients } from '../../core/infer/estimates';
import { marginalEffects } from '../../core/infer/questions/marginal-effects';
import { projectFolds } from '../../core/model/folds';
import {
  deletedPredictions,
  isJackknifeApproximate,
  refitPredictions,
} from '../../core/model/own-predictions';
import { fitOf, leaderboard } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { lostRowNotices } from '../../core/report/sections/comparison/board-notices';
import { notesOf, predictionNotices } from '../../core/report/sections/prediction/predictions';
import { foldNotices } from '../../core/report/sections/validation/folds';
import { reasonsText } from '../../core/results/gaps';
import { cellText } from '../../core/table/cell-text';
import { allRows } from '../../core/table/rows';
import { columnNamed, USUAL_FOLDING } from '../../core/table/table';
import { foldPredictions } from '../../core/validate/cross-validate';
import { textOf } from '../support/blocks';
import { dataOf, series } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, NOON, projectOf, reopened } from '../support/projects';
import { anovaBlocks, meaningsTable, modelNotices } from '../support/results';
import { GAPPY, GAPPY_CASES, GAPPY_NEW } from '../support/stand-ins';

const NEW = dataOf(GAPPY_NEW);
const fitted = (project) => fitOf(project, project.models[0]);
const formulaOf = (project) => project.models[0].spec.formula;
const estimatesOf = (fit) => coefficients(fit).map(({ estimate }) => estimate);
const pressed = (project, { fixes }, k = 0) => after(project, [fixes[k].command, fixes[k].args]);

function modelled(formula, data = GAPPY) {
  const project = projectOf(data, [formula]);
  return { ...project, prediction: { ...project.prediction, rows: NEW.table } };
}

const givenFolds = (project) =>
  projectFolds(
    { ...USUAL_FOLDING, method: 'given', name: 'fold', column: columnNamed(project.table, 'fold') },
    undefined,
    fitted(project).rows,
  );

const notesIn = (project) =>
  series(4, (row) => cellText(notesOf(project, project.models[0], fitted(project)), row));

for (const { formula, estimates, folds, jackknife, new: predicted } of GAPPY_CASES)
  test(`${formula} fits, validates and predicts as R does`, () => {
    const project = modelled(formula);
    const fit = fitted(project);
    const digits = /^(poisson|robust)|\(1 \|/.test(formula) ? 5 : 9;
    const sorted = (values) => values.toSorted((a, b) => a - b);
    expect(fit.rows.length).toBe(90);
    if (estimates.length) expectDigits(sorted(estimatesOf(fit)), sorted(estimates), digits, 1e-7);
    expectDigits(fit.predict(NEW, 'naive'), predicted, digits);
    expectDigits(foldPredictions(fit, givenFolds(project), 'naive'), folds, digits);
    if (jackknife.length) expectDigits(deletedPredictions(fit, 'naive'), jackknife, digits);
  });

test('a penalty of almost nothing gives the folds of least squares', () => {
  const [{ formula, folds }] = GAPPY_CASES;
  const project = modelled(`ridge(${formula}, lambda = 1e-9)`);
  expectDigits(foldPredictions(fitted(project), givenFolds(project), 'naive'), folds, 5);
});

test('sealed rows teach neither the mean nor which levels are rare', () => {
  const sealed = (data) =>
    fitted(
      after(projectOf(data, [GAPPY_CASES[0].formula]), [
        'sealHoldOut',
        { rule: { method: 'last', share: 0.2 }, responses: ['y'], at: NOON },
      ]),
    );
  const changed = (name, value) => GAPPY[name].map((own, i) => (i < 72 ? own : value));
  const other = sealed({ ...GAPPY, x: changed('x', 1000), g: changed('g', 's') });
  expect(estimatesOf(other)).toEqual(estimatesOf(sealed(GAPPY)));
});

test('notices offer the treatments, after which every row is used, predicted and flagged', () => {
  const plain = modelled('y ~ log(x) + g');
  const filled = pressed(plain, modelNotices(plain, plain.models[0])[0]);
  expect(formulaOf(filled)).toBe('y ~ log(fill(x)) + fill(g) + is.na(x)');
  const refusal = predictionNotices(filled, filled.models[0], fitted(filled))[0];
  const lumped = reopened(pressed(filled, refusal));
  expect(formulaOf(lumped)).toBe('y ~ log(fill(x)) + lump(fill(g)) + is.na(x)');
  const present = GAPPY.x.filter((x) => x === x);
  const mean = (present.reduce((a, b) => a + b) / 76).toPrecision(4);
  expect(modelNotices(lumped, lumped.models[0])[0].message).toContain(
    `x is missing in 14 rows, where it takes its mean (${mean}) and an indicator of the gap. g is missing in 9 rows, where it takes the level (Missing). g (Other) holds the levels with fewer than 5 rows (s and t), 4 rows in all.`,
  );
  expect(notesIn(lumped)).toEqual([
    `Stand-in: x is missing, and is taken as its mean (${mean}) plus the effect of a gap`,
    'Stand-in: g is missing, and is taken as the level (Missing)',
    ...series(2, () =>
      expect.stringMatching(/g has a rare or unseen level, and is taken as the level \(Other\)$/),
    ),
  ]);
});

test('the leaderboard and cross-validation offer the treatments too', () => {
  const project = projectOf(GAPPY, ['y ~ fill(g)', 'y ~ z']);
  const [board] = leaderboard(project).boards;
  const filled = pressed(project, lostRowNotices(project, board)[0]);
  expect(filled.models[1].spec.formula).toBe('y ~ fill(z) + is.na(z)');
  expect(formulaOf(pressed(project, foldNotices(project, board)[0]))).toBe('y ~ lump(fill(g))');
});

test('without a gap or a rare level to learn from, new rows are still flagged', () => {
  const notes = notesIn(modelled(GAPPY_CASES[1].formula));
  expect(notes.slice(0, 2)).toEqual(['', '']);
  expect(notes[2]).toMatch(/whole is missing, and is taken as its mean \([\d.]+\); h is missing, .* \(lo\)$/);
  expect(notes[3]).toBe('Stand-in: h has an unseen level, and is taken as its commonest level (lo)');
});

test('an added level never takes the name of a real one', () => {
  const g = GAPPY.g.map((level) => (['Other', 'Missing'].includes(level) ? `(${level})` : level));
  const [{ levels }] = fitted(modelled('y ~ lump(fill(g))', { ...GAPPY, g })).encoding.variables;
  expect(levels.slice(-2)).toEqual(['((Other))', '((Missing))']);
});

test('the builder keeps a treatment through other edits, and takes it off again', () => {
  const on = { id: 1, columns: ['k'] };
  let project = modelled('y ~ k');
  for (const [name, args, formula] of [
    ['setStandIns', { fills: true }, 'fill(k) + is.na(k)'],
    ['setTransform', { transform: 'log' }, 'log(fill(k)) + is.na(k)'],
    ['setUnits', { add: 1, multiply: 1, divide: 1 }, 'log(fill(k) + 1) + is.na(k)'],
    ['setScaling', { scaling: 'factor' }, 'factor(fill(k))'],
    ['setStandIns', { least: 10 }, 'factor(lump(fill(k), 10))'],
    ['setScaling', { scaling: 'none' }, 'fill(k) + is.na(k)'],
    ['setStandIns', { fills: false }, 'k'],
  ]) {
    project = after(project, [name, { ...on, ...args }]);
    expect(formulaOf(project)).toBe(`y ~ ${formula}`);
  }
});

test('a value without a logarithm is no gap, and models are compared on the rows that all can use', () => {
  expect(fitted(modelled('y ~ log(fill(k) - 1.5)')).rows.length).toBe(60);
  expect(fitted(modelled('y ~ I(fill(k) * x)')).rows.length).toBe(76);
  const [board] = leaderboard(projectOf(GAPPY, ['y ~ x', 'y ~ fill(x) + is.na(x)'])).boards;
  expect(board.rows.length).toBe(76);
  expectDigits(...board.entries.map(({ fit }) => estimatesOf(fit)));
});

test('the indicator is read against the mean, and a gap does not flatten the slope', () => {
  const project = modelled('y ~ fill(x) + is.na(x)');
  const [, slope, gap] = meaningsTable(project, project.models[0]).rows;
  expect(slope.meaning).toMatch(/with each rise of 1 in x\.$/);
  expect(gap.meaning).toMatch(/for x missing than for x at its mean\.$/);
  const meanOf = (isGap) => {
    const own = GAPPY.y.filter((_, i) => Number.isNaN(GAPPY.x[i]) === isGap);
    return own.reduce((a, b) => a + b) / own.length;
  };
  expectDigits(gap.estimate, meanOf(true) - meanOf(false));
  expectDigits(
    marginalEffects(fitted(project), { confidence: 0.95, covariance: fitted(project).covariance() })[0]
      .estimate,
    slope.estimate,
  );
});

test('on many rows the jackknife says that it is approximate, and refits the only row with a gap', () => {
  const data = { x: series(1100, (i) => (i ? i % 17 : NaN)), y: series(1100, (i) => (i % 17) + (i % 5)) };
  const fit = fitted(projectOf(data, ['y ~ fill(x) + is.na(x)']));
  const split = { training: allRows(1100).slice(1), testing: allRows(1) };
  expect(isJackknifeApproximate(fit, 'naive')).toBe(true);
  expectDigits(deletedPredictions(fit, 'naive')[0], refitPredictions(fit, split, 'naive')[0]);
});

test.each(['stepwise', 'subsets', 'forms'])(
  'a search by %s copes with an indicator that has no gap to mark',
  (kind) => {
    const project = after(modelled(`${GAPPY_CASES[1].formula} + fill(x) + is.na(x)`), [
      'changeSearch',
      { kinds: [kind] },
    ]);
    const [model] = project.models;
    const search = resultsFor(project, model).find(({ id }) => id === 'search');
    const blocks = search.blocks(project, { medium: 'window', model });
    expect(blocks.some(({ type }) => type === 'table')).toBe(true);
    expect(textOf(blocks).split('\n').slice(1).join()).not.toContain('is.na(whole)');
  },
);

test('every result can be shown, with and without gaps to learn from', () => {
  for (const formula of ['y ~ fill(x) + is.na(x) + lump(fill(g))', GAPPY_CASES[1].formula]) {
    const project = modelled(formula);
    const [model] = project.models;
    for (const result of resultsFor(project, model).filter(({ id }) => !/nested|best/.test(id)))
      expect(JSON.stringify(result.blocks(project, { medium: 'window', model })), result.id).not.toMatch(
        /NaN/,
      );
  }
});

test.each([
  ['y ~ fill(log(x))', /as in log\(fill\(x\)\)/],
  ['fill(x) ~ y', /not the response/],
  ['y ~ lump(g, 0.1)', /Write lump\(g\)/],
  ['y ~ lump(g, 50)', /Every level of g has fewer than 50 rows/],
  ['y ~ I(lump(k) + 1)', /must be a whole term/],
])('%s is refused', (formula, message) => expect(() => fitted(modelled(formula))).toThrow(message));

test('a filled number and its indicator are named in words, and are not said to stand in for each other', () => {
  // y has the same mean at every x, and where x is missing.
  const csv = `x,y\n${['1', '2', '4', 'NA'].map((x) => `${x},1\n${x},3`).join('\n')}\n`;
  const said = (formula) => {
    const project = projectOf(csv, [formula]);
    return anovaBlocks(project, project.models[0]);
  };
  const filled = said('y ~ fill(x) + is.na(x)');
  expect(JSON.stringify(filled)).toContain('"x missing"');
  expect(textOf(filled)).not.toContain('stand in');
  expect(textOf(said('y ~ x + log(x)'))).toContain('Terms of one variable can stand in for each other');
});

test('many reasons, which have commas of their own, are parted by semicolons', () => {
  const reasons = series(7, (k) => ({ reason: `r${k}, and so`, rows: allRows(1) }));
  expect(reasonsText(reasons)).toMatch(/^r0, and so in 1 row; r1, .*; r5, and so in 1 row; 1 more$/);
});
