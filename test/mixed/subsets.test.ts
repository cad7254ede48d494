import { expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { fitOf, leaderboard } from '../../core/project/results';
import { shownBlocks } from '../../core/report/shown';
import { tableBlocks } from '../../core/report/tables';
import { testRows } from '../../core/validate/test-rows';
import answers from '../reference/mixed.json';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { dataFromText } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, NOON, projectOf } from '../support/projects';

const data = dataFromText(answers.csv);
const formulas = ({ models }): string[] => models.map(({ spec }) => spec.formula);
const estimates = (project): number[] => tableRows(project, 'coefficients').map(({ estimate }) => estimate);
const CLAY = 'lm(y ~ x, subset = soil == "clay")';

test('fits the rows that R would, for any kind', () => {
  const clicked = after(
    projectOf(data, ['y ~ x']),
    ['keepLevels', { id: 1, column: 'soil', levels: ['clay', 'sand'] }],
    ['keepCompared', { id: 1, column: 'x', comparison: '>=', text: '5' }],
    ['keepCompared', { id: 1, column: 'x', comparison: '>', text: '2' }],
  );
  expect(formulas(clicked)).toEqual(['lm(y ~ x, subset = soil %in% c("clay", "sand") & x > 2)']);
  expectDigits(estimates(clicked), answers.subset.estimate);
  expectDigits(
    estimates(projectOf(data, ['lm(y ~ x + (1 | farm), subset = seed == "a")'])),
    answers.subset.mixed,
    6,
  );
  const dropped = after(
    clicked,
    ['dropCondition', { id: 1, part: 'soil %in% c("clay", "sand")' }],
    ['dropCondition', { id: 1, part: 'x > 2' }],
  );
  expect(formulas(dropped)).toEqual(['y ~ x']);
});

test('a date is compared as it is written', () => {
  const days = projectOf('day,y\n2024-01-30,1\n2024-01-31,2\n2024-02-01,4\n2024-02-02,8\n', ['y ~ 1']);
  const clicked = after(days, [
    'keepCompared',
    { id: 1, column: 'day', comparison: '>', text: '2024-01-31' },
  ]);
  expect(formulas(clicked)).toEqual(['lm(y ~ 1, subset = day > "2024-01-31")']);
  expectDigits(estimates(clicked), [(4 + 8) / 2]);
  const typed = (condition) => estimates(projectOf(days, [`lm(y ~ 1, subset = ${condition})`]));
  expectDigits(typed('day %in% c("2024-01-30", "2024-02-02")'), [(1 + 8) / 2]);
  expect(() => typed('day < "2024-02-30"')).toThrow('is no date');
});

test('has a board for each subset, which costs the others no rows', () => {
  const { boards } = leaderboard(
    projectOf(data, ['y ~ x', CLAY, 'lm(log(y) ~ year, subset = (soil=="clay"))']),
  );
  expect(boards.map(({ response, entries }) => [response, entries.length])).toEqual([
    ['y', 1],
    ['y where soil = clay', 2],
  ]);
  expect(boards[0].rows.length).toBe(data.rows.length);
});

test('follows renames, and outlives a change of kind or of terms', () => {
  const project = after(
    projectOf(data, ['lm(count ~ x, subset = soil %in% c("clay", "sand"))']),
    ['renameColumn', { column: 'soil', to: 'soil type' }],
    ['renameLevels', { column: 'soil type', renames: [{ from: 'clay', to: 'heavy' }] }],
    ['setKind', { id: 1, kind: 'poisson' }],
    ['addTerms', { id: 1, columns: ['seed'] }],
  );
  expect(formulas(project)).toEqual([
    'poisson(count ~ x + seed, subset = `soil type` %in% c("heavy", "sand"))',
  ]);
});

test('scores only the test rows that meet the condition', () => {
  const fit = fitModel({ formula: CLAY }, data);
  expect([...testRows([fit], dataFromText('y,x,soil\n1,2,sand\n3,4,clay\n5,6,')).data.rows]).toEqual([1]);
  expect(testRows([fit], dataFromText('y,x\n1,2\n3,4')).problems[0]?.message).toContain(
    'no column named soil',
  );
});

test('names the rows to predict that fail the condition', () => {
  const project = projectOf(data, [CLAY]);
  const rows = dataFromText('x,soil\n2,clay\n4,sand').table;
  const blocks = tableBlocks({ ...project, prediction: { ...project.prediction, rows } }, ['predictions']);
  expect(textOf(blocks)).toContain('where soil = clay, and may not hold for row 2.');
});

test('a condition on the response tells nothing of the sealed rows', () => {
  const shown = (last: number): string => {
    const rows = { y: [3, 8, 6, 9, 7, 12, 11, 15, 14, last], x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] };
    const seal = ['sealHoldOut', { rule: { method: 'last', share: 0.1 }, responses: ['y'], at: NOON }];
    const project = after(projectOf(rows, ['lm(y ~ x, subset = y > 5)']), seal);
    expect(fitOf(project, project.models[0]).rows.length).toBe(8);
    return JSON.stringify(tableBlocks(project, ['summary', 'comparison', 'crossvalidation', 'holdout']));
  };
  expect(shown(1)).toBe(shown(20));
});

test.each([
  ['subset = soil == "Clay"', 'No row in use has soil = Clay. Did you mean clay?'],
  ['subset = x', 'must be a condition'],
  ['subset = soil == clay', 'no column named clay'],
  ['subset = x > 1, subset = x < 5', 'set twice'],
])('refuses %s', (setting, cause) =>
  expect(() => fitModel({ formula: `lm(y ~ x, ${setting})` }, data)).toThrow(cause),
);

test('one model per level has Chow’s F, or a likelihood ratio', () => {
  const split = (spec) => after(projectOf(data, [spec]), ['modelPerLevel', { id: 1, column: 'soil' }]);
  const lines = split({ formula: 'y ~ poly(x, 2) + soil', weights: 'w' });
  expect(formulas(lines).slice(1)).toEqual(
    ['clay', 'loam', 'sand'].map((level) => `lm(y ~ poly(x, 2), subset = soil == "${level}")`),
  );
  const [chow, ...others] = tableRows(lines, 'level_test');
  expect(others).toEqual([]);
  expectDigits([chow.df, chow.df_residual, chow.f], [6, data.rows.length - 9, answers.subset.chow]);
  expectDigits(tableRows(split('poisson(count ~ x)'), 'level_test')[0].chi_sq, answers.subset.ratio, 7);
  expect(() => after(lines, ['modelPerLevel', { id: 1, column: 'x' }])).toThrow('more than 24 levels');
});

test('a level’s model that was edited says why it is not compared, and can be fitted to every level', () => {
  const edited = after(
    projectOf(data, [{ formula: 'y ~ x', weights: 'w' }]),
    ['modelPerLevel', { id: 1, column: 'soil' }],
    ['setFormula', { id: 2, formula: 'lm(y ~ poly(x, 2), subset = soil == "clay")' }],
  );
  const pane = (project) => shownBlocks(project, 'levels');
  expect(textOf(pane(edited))).toMatch(
    /^M3 \(loam\) and M4 \(sand\) differ from M2 in more than the level of soil/,
  );
  expect(textOf(pane({ ...edited, activeModel: 3 }))).toMatch(
    /soil loam and sand [^]*M2 \(clay\) differs from M3/,
  );
  const [{ command, args }] = pane(edited)[0].fixes;
  const spread = pane(after(edited, [command, args]));
  expect(textOf(spread)).not.toContain('in more than the level');
  expectDigits(rowsOf(spread, 'level_test')[0].f, answers.subset.chow);
});
