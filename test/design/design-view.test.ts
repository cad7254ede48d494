import { expect, test } from 'vitest';
import { aliasStructure, twoLevelDesign } from '../../core/design/aliases';
import { fitModel } from '../../core/estimators/fit-model';
import { exampleProject } from '../../core/project/examples/projects';
import { designBlocks } from '../../core/results/design/design';
import { allRows, filterRows } from '../../core/table/rows';
import { numberColumn } from '../../core/table/table';

function tableOf(example, id, spec, keep = () => true) {
  const { table } = exampleProject(example);
  const fit = fitModel(spec, { table, rows: filterRows(allRows(table.rowCount), keep) });
  return designBlocks(fit, table).find((block) => block.id === id);
}

const columnsOf = (runs) =>
  runs[0].map((_, k) =>
    numberColumn(
      'ABCDEFGHIJK'[k],
      runs.map((run) => run[k]),
    ),
  );
const structureOf = (runs) => aliasStructure(twoLevelDesign(columnsOf(runs), [], allRows(runs.length)));
const spelt = (effects) =>
  effects
    .map(({ factors, weight }) => (weight < 0 ? '-' : '') + factors.map((k) => 'ABCDEFGHIJK'[k]).join(''))
    .join(' = ');

test('shows the effect-coded columns for each level', () => {
  const { rows } = tableOf('bidmaint', 'design', {
    formula: 'COST ~ STATE',
    factors: [{ column: 'STATE', coding: 'effect' }],
  });
  expect(rows.map((row) => Object.values(row).slice(1))).toEqual([
    ['Kansas', 1, 1, 0],
    ['Kentucky', 1, 0, 1],
    ['Texas', 1, -1, -1],
  ]);
});

test('counts the rows per combination and marks an empty one', () => {
  const { rows, highlight } = tableOf(
    'diesel',
    'cells',
    { formula: 'PERFORM ~ FUEL + BRAND' },
    (row) => row !== 3,
  );
  expect(rows.map(Object.values)).toEqual([
    ['F1', 3, 'empty'],
    ['F2', 2, 2],
    ['F3', 2, 2],
  ]);
  expect(highlight).toEqual([0]);
});

test('the half fraction with C = −AB, with and without centre points', () => {
  const corners = [
    [1, 1, 1],
    [3, 1, 3],
    [1, 3, 3],
    [3, 3, 1],
  ];
  for (const runs of [corners, [...corners, [2, 2, 2], [2, 2, 2]]]) {
    const { words, groups, isRegular } = structureOf(runs);
    expect(spelt(words)).toBe('-ABC');
    expect(groups.map(spelt)).toEqual(['A = -BC', 'B = -AC', 'C = -AB']);
    expect(isRegular).toBe(true);
  }
});

test('a full factorial has no aliases', () => {
  const runs = Array.from({ length: 8 }, (_, run) => [run & 1, run & 2, run & 4]);
  expect(structureOf(runs)).toBeNull();
});

test('I = ABCE = BCDF = ADEF aliases AE with BC and DF, also when the model leaves them out', () => {
  const { rows } = tableOf('fractional', 'aliases', { formula: 'Yield ~ Temp * Time' });
  expect(rows).toContainEqual({ effect: 'Temp × Stirring', aliases: 'Time × Pressure and Catalyst × pH' });
  expect(rows).toHaveLength(13);
});

test('in 12 Plackett-Burman runs, a main effect carries a third of each interaction that it is not in', () => {
  const first = [1, 1, -1, 1, 1, 1, -1, -1, -1, 1, -1];
  const runs = [
    ...first.map((_, shift) => first.map((_, k) => first[(k + shift) % 11])),
    first.map(() => -1),
  ];
  for (const [, ...aliases] of structureOf(runs).groups)
    expect(aliases.map(({ weight }) => Math.abs(weight))).toEqual(Array(45).fill(1 / 3));
});

test('indicators of four regions are not taken for an experiment', () => {
  expect(structureOf([0, 1, 2, 3].map((region) => [0, 1, 2, 3].map((k) => Number(k === region))))).toBeNull();
});
