import { expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { lenth } from '../../core/infer/lenth';
import { tableBlocks } from '../../core/report/tables';
import { queries } from '../../core/views/queries';
import { panesOf } from '../../core/views/results';
import reference from '../reference/screening.json';
import { after, projectOf } from '../support/projects';
import { numbers, planned } from './support';

const { full, lost, centred } = reference;
const shown = (project, id = 'screen') => queries.result.run(project, { id, part: 'blocks' });
const blockOf = (blocks, id) => blocks.find((block) => block.id === id || block.code === id);
const textOf = (blocks) =>
  blocks
    .filter(({ type }) => type === 'sentence')
    .map(sentenceText)
    .join(' ');
const byTerm = ({ rows }, key) =>
  Object.fromEntries(rows.map((row) => [row.label.replaceAll(' × ', ':'), row[key]]));
const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 9)]));
const send = (project, { command, args }) => after(project, [command, args]);
const clicked = (project, name) =>
  send(
    project,
    blockOf(shown(project), 'pareto').toggles.find((toggle) => toggle.name === name),
  );
const formulaOf = (project) => project.models[0].spec.formula;

test('Lenth’s figures are the arithmetic', () => {
  // The median size is 2, so sizes from 7.5 are left out, and the median of the rest is 1.5.
  expect(lenth([20, -1, 2, 0.5, -7.5, 3, 1, 1.5, 4], 0.95)).toEqual({
    pse: 2.25,
    df: 3,
    margin: expect.closeTo(2.25 * 3.182446305, 8),
  });
  expect(lenth([5, 0, 0, 0], 0.95).pse).toBeNaN();
});

test.each(['y ~ A * B * C * D', 'y ~ coded(A) * coded(B, 0, 90) * scale(C) * D'])(
  '%s has R’s effects and Lenth’s tests',
  (formula) => {
    const project = projectOf(full.data, [formula]);
    const table = blockOf(tableBlocks(project, ['effects']), 'effects');
    expect(byTerm(table, 'effect')).toEqual(near(full.effect));
    for (const row of table.rows) expect(row).toMatchObject(near({ pse: full.pse, margin: full.margin }));
    const blocks = shown(project);
    expect(byTerm(blockOf(blocks, 'screened_effects'), 'p')).toEqual(near(full.p));
    expect(blockOf(blocks, 'not-orthogonal')).toBeUndefined();
    const sizes = Object.values(full.effect)
      .map(Math.abs)
      .sort((a, b) => b - a);
    const { marks } = blockOf(blocks, 'half-normal');
    const points = marks.find(({ type }) => type === 'points');
    expect(points.x).toEqual(sizes.map((size) => expect.closeTo(size, 9)));
    // qnorm(0.5 + 14.5 / 30)
    expect(points.y[0]).toBeCloseTo(2.128045, 6);
    expect(marks.find(({ type }) => type === 'rule').x).toBeCloseTo(full.margin, 9);
    const summary = shown(project, 'model');
    expect(textOf(summary)).toContain(
      `${sizes.filter((size) => size > full.margin).length} of the 15 effects`,
    );
    expect(
      blockOf(summary, 'coefficients')
        .rows.slice(1)
        .map(({ effect }) => effect),
    ).toEqual(Object.values(full.effect).map((effect) => expect.closeTo(effect, 9)));
  },
);

const effectsOf = (data, formula) => blockOf(tableBlocks(projectOf(data, [formula]), ['effects']), 'effects');

test('an effect runs from low to high, though “high” sorts first, and a crossed batch is a factor', () => {
  const { A, B, C, ...rest } = full.data;
  const worded = (values, low, high) => values.map((value) => (value === Math.min(...values) ? low : high));
  const data = { ...rest, A: worded(A, 'Low', 'High'), B: worded(B, '-', '+'), batch: C };
  const table = effectsOf(data, 'y ~ A * B * batch * D');
  expect(table.rows.map(({ effect }) => effect)).toEqual(
    Object.values(full.effect).map((effect) => expect.closeTo(effect, 9)),
  );
  expect(table.note).toContain('A from Low to High');
  expect(effectsOf(data, 'y ~ B * D').note).not.toContain('A from');
});

test('a reduced model has Lenth’s figures of its own effects, and says what Screen has', () => {
  const table = effectsOf(full.data, 'y ~ A + D');
  const pse = (1.5 * (Math.abs(full.effect.A) + Math.abs(full.effect.D))) / 2;
  expect(table.rows[0].pse).toBeCloseTo(pse, 9);
  // qt(0.975, 2 / 3)
  expect(table.rows[0].margin / pse).toBeCloseTo(43.979062, 5);
  expect(table.note).toContain(
    `all 15 effects of the design instead, which gives a PSE of ${Number(full.pse.toPrecision(4))}.`,
  );
});

test('a saturated model has shares of the total in place of tests, and long names go by letters', () => {
  const { A, ...rest } = full.data;
  const project = projectOf({ Concentration: A, ...rest }, ['y ~ Concentration * B * C * D']);
  const { columns, rows } = blockOf(shown(project, 'anova'), 'anova');
  expect(columns.map(({ key }) => key)).toEqual(['label', 'df', 'sum_sq', 'mean_sq', 'share']);
  const squares = Object.values(full.effect).reduce((total, effect) => total + effect ** 2, 0);
  expect(rows[0].share).toBeCloseTo(full.effect.A ** 2 / squares, 9);
  const pareto = blockOf(shown(project), 'pareto');
  expect(pareto.y.categories).toEqual(expect.arrayContaining(['A: Concentration', 'A × B × C × D']));
  expect(blockOf(shown(project, 'model'), 'coefficients').note).toContain('The tests are of the effects.');
});

test('a lost run is owned up to', () => {
  const blocks = shown(projectOf(lost.data, ['y ~ A * B * C * D']));
  expect(byTerm(blockOf(blocks, 'screened_effects'), 'effect')).toEqual(near(lost.effect));
  expect(blockOf(blocks, 'not-orthogonal').message).toContain(`up to ${lost.correlation.toFixed(2)}`);
  expect(textOf(blocks)).toContain('only rough');
  expect(blockOf(blocks, 'screened_effects').note).toContain(
    'Not estimable beside the other terms: A × B × C × D',
  );
});

test('centre points in blocks give R’s tests of the effects and of curvature', () => {
  const blocks = shown(projectOf(centred.data, ['y ~ factor(block) + A']));
  const table = blockOf(blocks, 'screened_effects');
  for (const key of ['effect', 'error', 'p']) expect(byTerm(table, key)).toEqual(near(centred[key]));
  expect(table.note).toContain('Confounded with the blocks: A × B × C × D');
  const [gap, , t] = centred.curvature.map((value) => Number(value.toPrecision(3)));
  expect(textOf(blocks)).toMatch(
    new RegExp(`is curvature: the 4 centre points average ${gap} above .*t = ${t} on 3 df`),
  );
});

test('clicks keep and drop effects with their hierarchy, and bring a dropped factor back', () => {
  const start = projectOf(full.data, ['y ~ coded(A) * coded(B) * coded(C) * D']);
  const chosen = send(start, blockOf(shown(start), 'choose-effects').fixes[0]);
  expect(Object.keys(full.p).filter((term) => full.p[term] < 0.05)).toEqual(['A', 'D', 'B:C', 'A:D']);
  expect(formulaOf(chosen)).toBe('y ~ coded(A) + coded(B) + coded(C) + D + coded(B):coded(C) + coded(A):D');
  expect(chosen.models[0].foundBy).toBeDefined();
  const empty = ['A', 'B', 'C', 'D'].reduce(clicked, chosen);
  expect(formulaOf(empty)).toBe('y ~ 1');
  expect(formulaOf(clicked(empty, 'A × B × C'))).toBe('y ~ coded(A) * coded(B) * coded(C)');
  expect(byTerm(blockOf(shown(empty), 'screened_effects'), 'effect')).toEqual(near(full.effect));
});

test('aliased effects are named together', () => {
  const respond = ({ A, B }, row) => ((A - 15) * (B - 15)) / 5 + Math.sin(row * row) / 4;
  const project = after(planned('two-level', numbers(4), { corners: 8 }, respond).project, [
    'analyseExperiment',
  ]);
  const blocks = shown(project);
  expect(textOf(blocks)).toMatch(/A × B \+ C × D .* aliased/);
  expect(byTerm(blockOf(blocks, 'screened_effects'), 'aliases')).toMatchObject({
    A: 'B × C × D',
    'A:B': 'C × D',
  });
});

test('exact data claims no test, and a surface has no effects to screen', () => {
  const exact = after(planned('two-level', numbers(3), {}, ({ A }) => A).project, ['analyseExperiment']);
  expect(textOf(shown(exact))).toContain('cannot be tested');
  for (const [kind, more] of [
    ['composite', {}],
    ['composite', { isFaceCentred: true }],
    ['box-behnken', {}],
  ]) {
    const { project } = planned(kind, numbers(3), { centrePoints: 3, ...more }, (_, row) => Math.sin(row));
    const surface = after(project, ['analyseExperiment']);
    expect(panesOf(surface, surface.models[0]).map(({ name }) => name)).not.toContain('Screen');
    expect(blockOf(tableBlocks(surface, ['effects']), 'effects').rows).toEqual([]);
  }
});

/** A half fraction of five factors, with A × B lost to the blocks. Only A bends. */
const blockedHalf = (lostRun?) =>
  after(
    planned('two-level', numbers(5), { corners: 16, blocks: 2, centrePoints: 3 }, ({ A, B, Block }, row) =>
      row === lostRun ? NaN : A + 2 * B - (A - 15) ** 2 / 5 + Number(Block) + Math.sin(row * row) / 10,
    ).project,
    ['analyseExperiment', {}],
  );

test('with blocks and a lost run, dropping an effect still moves no other', () => {
  const project = blockedHalf(2);
  const whole = blockOf(shown(project), 'screened_effects');
  const fewer = send(project, blockOf(shown(project), 'choose-effects').fixes[0]);
  const later = blockOf(shown(fewer), 'screened_effects');
  expect(byTerm(later, 'effect')).toEqual(near(byTerm(whole, 'effect')));
  for (const { rows, note } of [whole, later]) {
    // 5 + 10 − 1 effects, with a mean, a block and a square, leave 4 of the 21 runs.
    expect(rows).toHaveLength(14);
    expect(note).toContain('The error has 4 degrees of freedom.');
    expect(note).toContain('Confounded with the blocks: A × B.');
  }
});

test('the checks blame no one factor for a bend that only centre points show', () => {
  const project = after(blockedHalf(), ['setFormula', { id: 1, formula: 'y ~ Block + A + B' }]);
  const found = shown(project, 'checks').find(({ message }) => message?.includes('a curve would take up'));
  expect(found.message).toContain('These runs cannot say which factor bends');
  expect(JSON.stringify(found.fixes ?? [])).not.toMatch(/setDegree|setSpline|addKnot/);
});
