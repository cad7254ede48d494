import { expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { profileOf } from '../../core/project/prediction/profile';
import { fitOf } from '../../core/project/results';
import { profileCharts } from '../../core/report/sections/prediction/profiler';
import { projectFor } from '../infer/random-models';
import { rowsOf, textOf } from '../support/blocks';
import { expectDigits } from '../support/digits';
import {
  contourBlocks,
  effectBlocks,
  equationBlocks,
  fittingBlocks,
  interactionBlocks,
  meaningsTable,
  meansBlocks,
  meansTables,
} from '../support/results';

const about = (blocks, formula) => {
  const { project, model } = projectFor({
    seed: 13,
    formula,
    coding: 'treatment',
    reference: 'p',
    digits: 4,
  });
  return blocks(project, model);
};
const drawn = (blocks) =>
  blocks.flatMap(({ marks = [] }) =>
    marks.flatMap((mark) => ['x', 'y', 'lower', 'y1'].flatMap((key) => mark[key] ?? [])),
  );
const profile = (project, model) => {
  const at = profileOf(project, model);
  return profileCharts(project, at, at.predictors);
};

test.each([
  ['y ~ a + asq', 'y ~ a + I(a^2)'],
  ['y ~ g + asq + acube', 'y ~ g + I(a^2) + I(a^3)'],
  ['log(y) ~ a + lasq + h', 'log(y) ~ a + log(a^2 + 1) + h'],
  ['y ~ a + log(asq) + b + ab', 'y ~ a + log(a^2) + b + I(a * b)'],
  ['y ~ g + a + aq', 'y ~ g + a + I((g == "q") * a)'],
  ['y ~ a + high + h', 'y ~ a + I(a <= 40) + h'],
])('%s is drawn and averaged as %s is', (computed, written) => {
  for (const blocks of [effectBlocks, interactionBlocks, fittingBlocks, contourBlocks, meansBlocks, profile])
    expectDigits(drawn(about(blocks, computed)), drawn(about(blocks, written)), 7, 1e-7);
  const means = (formula) => rowsOf(about(meansBlocks, formula), 'means').map(({ estimate }) => estimate);
  expectDigits(means(computed), means(written), 8);
});

test('a computed square is read, and written, as a square', () => {
  const meanings = (formula) => about(meaningsTable, formula).rows.map(({ meaning }) => meaning);
  expect(meanings('y ~ a + asq')).toEqual(meanings('y ~ a + I(a^2)'));
  expect(meanings('y ~ a + asq')[1]).toMatch(/^At a = 0 .* elsewhere on the curve it differs/);
  expect(equationText(about(equationBlocks, 'y ~ a + asq')[0])).toMatch(/ a²$/);
  expect(textOf(about(effectBlocks, 'y ~ a + asq'))).toContain('The computed column asq follows a.');
});

test('a computed column gives way only as far as it is tied to another predictor', () => {
  const inputs = (formula) => about(fitOf, formula).plan.inputs;
  expect(inputs('y ~ ab + year')).toEqual(['ab', 'year']);
  expect(inputs('y ~ t + tsq')).toEqual(['t']);
  expect(inputs('y ~ tsq + year')).toEqual(['year']);
  expect(inputs('y ~ la + ab')).toEqual(['a', 'b']);
});

test('a level’s equation has what that level settles worked out', () => {
  const equations = about(equationBlocks, 'y ~ g + a + aq').filter(({ title }) => /^g /.test(title));
  expect(equations.map(equationText)).toEqual(
    Array(3).fill(expect.stringMatching(/^fitted y = \S+ . \S+ a$/)),
  );
});

test('categories that follow another predictor have no adjusted means', () => {
  expect(() =>
    about((project, model) => meansTables(project, model, { means: 'high' }), 'y ~ a + high'),
  ).toThrow(/high is computed from a/);
});
