import { expect, test } from 'vitest';
import { equationText, sentenceText } from '../../core/blocks/block';
import { rowsInBox } from '../../core/blocks/marks/cloud';
import { pointsMark } from '../../core/blocks/marks/points';
import { modelTerms } from '../../core/project/model-name';
import { fitOf } from '../../core/project/results';
import { fittingChart } from '../../core/results/summary/fitting-chart';
import { projectOf, smallProject } from '../support/projects';
import { anovaBlocks, effectBlocks, equationBlocks, headline, modelNotices } from '../support/results';

const about = (blocks, project) => blocks(project, project.models[0]);
const charts = (project) => fittingChart(about(fitOf, project), project);
const x = Array.from({ length: 20 }, (_, i) => 1000 + i);
const y = x.map((value, i) => (value - 1003.3) ** 2 / 7 + (i % 3));
const curved = (formula) => projectOf({ x, y, g: x.map((_, i) => 'ab'[i >> 4]) }, [formula]);

test('a box finds the rows that thinning left undrawn', () => {
  const rows = Array.from({ length: 50_000 }, (_, i) => i);
  const [across, up] = [rows.map((i) => i % 250), rows.map((i) => (i % 7 ? Math.floor(i / 250) : NaN))];
  const mark = pointsMark(across, up, { rows });
  const inside = rows.filter((i) => across[i] >= 10 && across[i] <= 99 && up[i] >= 150);
  expect(mark.rows.length).toBeLessThan(inside.length);
  expect(rowsInBox(mark.cloud, { min: 9.5, max: 99.5 }, { min: 149.5, max: 500 })).toEqual(inside);
  expect(() => rowsInBox('forgotten', {}, {})).toThrow('nothing was selected');
});

test('brief formulas write powers as the chips do', () => {
  const { models } = smallProject('y ~ (x + I(x^2)) * g', 'y ~ (x + z)^2', 'y ~ I((x - 1)^3) + I(x^0.5)');
  expect(models.map((model) => modelTerms(models, model))).toEqual([
    '(x + x²) * g',
    '(x + z)^2',
    '(x - 1)³ + I(x^0.5)',
  ]);
});

test('a brief formula spells out the response where a predictor is transformed too', () => {
  const { models } = smallProject('log(y) ~ x * g', 'log(y) ~ log(x)', 'y ~ log(x)', 'log(y) ~ I(x^2)');
  expect(models.map((model) => modelTerms(models, model))).toEqual([
    'log: x * g',
    'log(y) ~ log(x)',
    'log(x)',
    'log: x²',
  ]);
});

test('an over-specified model says each thing once', () => {
  const project = smallProject('y ~ factor(x) * g * z');
  const notices = about(modelNotices, project);
  expect(notices.map(({ code }) => code)).toEqual(['not-estimable', 'no-residual-df']);
  expect(notices[0].message.match(/no row has/g)).toHaveLength(1);
  expect(about(anovaBlocks, project).map(({ type }) => type)).toEqual(['table']);
});

test('the headline gives a lone slope, and names together the terms that it tests together', () => {
  expect(sentenceText(about(headline, smallProject('y ~ x')))).toContain(
    'y is 2.423 higher with each rise of 1 in x',
  );
  expect(sentenceText(about(headline, smallProject('y ~ x + I(x^2) + z')))).toContain('x with x² (p');
});

test('an analysis of variance does not call a clear model empty, or leave its total unexplained', () => {
  const [verdict, table] = about(anovaBlocks, curved('y ~ x + I(x^2) + I(x^3)'));
  expect(sentenceText(verdict)).toMatch(/no term .* though together they do \(p < 0.001\).*type I/);
  expect(table.note).toContain('do not add up');
});

test('the equation has enough digits to be worked out by hand', () => {
  const text = equationText(about(equationBlocks, curved('y ~ x + I(x^2)'))[0]);
  const [a, b, c] = text
    .replaceAll('−', '-')
    .replaceAll(' ', '')
    .match(/-?[\d.]+/g)
    .map(Number);
  expect(Math.abs(a + b * x[10] + c * x[10] ** 2 - y[10])).toBeLessThan(0.5);
});

test('each level’s curve stops where its rows do', () => {
  const lines = charts(curved('y ~ x * g'))[0].marks.filter(({ type }) => type === 'line');
  expect(lines.flatMap((line) => [line.x[0], line.x.at(-1)])).toEqual([1000, 1015, 1016, 1019]);
});

test('two factors are plotted both ways round', () => {
  expect(charts(smallProject('y ~ g * h')).map((chart) => chart.x.label)).toEqual(['g', 'h']);
});

test('an effect plot’s band is the interval for the mean', () => {
  // R: predict(lm(y ~ x), data.frame(x = c(6.5, 12)), interval = "confidence")
  const [band] = about(effectBlocks, smallProject('y ~ x'))[1].marks;
  expect([band.lower[20], band.upper[40]].map((end) => end.toFixed(3))).toEqual(['15.821', '36.147']);
});
