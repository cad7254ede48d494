import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../core/numeric/random';
import { sealedColumns } from '../../core/project/validation/held-out-rows';
import { newData } from '../../core/project/validation/new-data';
import { rScript } from '../../core/report/r-script/script';
import { tableBlocks } from '../../core/report/tables';
import { twinsOf } from '../../core/search/twins';
import { knownRows } from '../../core/validate/known-rows';
import { queries } from '../../core/views/queries';
import { tableRows, textOf } from '../support/blocks';
import { dataOf, series } from '../support/data';
import { after, NOON, projectOf } from '../support/projects';

const random = seededRandom(3);
const size = series(60, () => 20 + 5 * random.normal());
const price = size.map((value) => Math.round(100 * Math.exp(0.05 * value + 0.2 * random.normal())));
const HOUSES = { price, size, town: series(60, (i) => 'abcde'[i % 5]) };
const SEAL = ['sealHoldOut', { rule: { method: 'last', share: 0.2 }, responses: [], at: NOON }];
const FORMS = {
  log: Math.log,
  'log of one more': (y) => Math.log(1 + y),
  root: Math.sqrt,
  reciprocal: (y) => 1 / y,
  square: (y) => y * y,
  units: (y) => 3 - y / 1000,
};

const candidates = (project) =>
  queries.searchChoices
    .run(after(project, ['changeSearch', { scope: 'columns' }]), { model: 1 })
    .terms.map(({ name }) => name);

describe('twins', () => {
  test.each(Object.keys(FORMS))('a column and its %s give each other away', (name) => {
    const twin = price.map((y) => Number(FORMS[name](y).toPrecision(6)));
    for (const response of ['price', 'twin']) {
      const project = projectOf({ ...HOUSES, twin }, [`${response} ~ 1`]);
      expect(candidates(project)).toEqual(['size', 'town']);
      expect(sealedColumns(after(project, SEAL)).toSorted()).toEqual(['price', 'twin']);
    }
  });

  test('they are followed through computed columns and other twins', () => {
    const data = { ...HOUSES, root: price.map(Math.sqrt) };
    const project = after(
      projectOf(data),
      ['defineColumn', { name: 'odd', formula: 'price + 1000 * (price > 300)' }],
      ['defineColumn', { name: 'mixed', formula: 'root / size' }],
      ['setFormula', { id: null, formula: 'odd ~ 1' }],
    );
    expect(candidates(project)).toEqual(['size', 'town']);
    expect(sealedColumns(after(project, SEAL)).toSorted()).toEqual(['mixed', 'odd', 'price', 'root']);
  });

  test('a later response hides its twin too, and saved fitted values hide no predictor', () => {
    const rent = series(60, () => 50 + 9 * random.normal());
    const project = after(
      projectOf({ ...HOUSES, rent, lrent: rent.map(Math.log) }, ['price ~ size']),
      ['saveFitColumns', { id: 1, values: ['fitted'] }],
      SEAL,
      ['setFormula', { id: null, formula: 'lrent ~ size' }],
    );
    expect(sealedColumns(project).toSorted()).toEqual(['Fitted price', 'lrent', 'price', 'rent']);
  });

  test('one remote row makes no twin, and a rating’s copy is one', () => {
    const remote = (values) => values.with(0, 1e7);
    expect(twinsOf(dataOf({ y: remote(price), x: remote(size) }), ['y'])).toEqual(['y']);
    const rating = series(60, (i) => 1 + ((i * i) % 4));
    expect(twinsOf(dataOf({ rating, score: rating.map((y) => 25 * y), size }), ['rating'])).toHaveLength(2);
  });
});

describe('new data', () => {
  const withSecond = (project, columns) => ({
    ...project,
    validation: { ...project.validation, newData: { name: 'new.csv', table: dataOf(columns).table } },
  });
  const picked = (rows) =>
    Object.fromEntries(
      Object.entries(HOUSES).map(([name, values]) => [name, rows.map((row) => values[row])]),
    );

  test('the project’s own file scores nothing and exports nothing, even after edits', () => {
    const edited = { ...HOUSES, size: size.with(3, 99).with(55, 98) };
    const project = withSecond(after(projectOf(edited, ['price ~ size']), SEAL), HOUSES);
    expect(tableRows(project, 'new_data')).toEqual([]);
    expect(textOf(tableBlocks(project, ['new_data']))).toContain('Every row of new.csv is in this project');
    expect(tableRows(project, 'leaderboard')[0].r2_new_data).toBeNaN();
    expect(rScript(project, 'r').files.map(({ name }) => name)).toEqual(['r-data.csv', 'r-folds.csv']);
  });

  test('known rows among new ones are named and left out', () => {
    const project = projectOf(picked(series(40, (i) => i)), ['price ~ size + town']);
    const mixed = withSecond(project, picked([45, 7, 50, 51, 2, 59]));
    const clean = withSecond(project, picked([45, 50, 51, 59]));
    expect(Array.from(newData(mixed).rows)).toEqual([0, 2, 3, 5]);
    expect(tableRows(mixed, 'new_data')).toEqual(tableRows(clean, 'new_data'));
    expect(textOf(tableBlocks(mixed, ['new_data']))).toContain('left out here: rows 2 and 5');
  });

  test('coarse records that match by chance stay, and a copy of them goes', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 3, max: 9 }), (seed, levels) => {
      const { normal } = seededRandom(seed);
      const draw = (count) => series(count, () => Math.floor(1000 * Math.abs(normal())) % levels);
      const own = { x: draw(200), y: draw(200) };
      const fresh = { x: draw(30), y: draw(30) };
      const longer = { x: [...own.x, ...fresh.x], y: [...own.y, ...fresh.y] };
      const repeated = (second) => knownRows(dataOf(own).table, dataOf(second).table).repeated.length;
      expect([fresh, own, longer].map(repeated)).toEqual([0, 200, 200]);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('folds', () => {
  const start = projectOf(HOUSES, ['price ~ size']);

  test('a column that groups the folds or defines the hold-out is no candidate', () => {
    const by = (method) => after(start, ['setFoldMethod', { method, column: 'town' }]);
    expect(candidates(by('grouped'))).toEqual(['size']);
    expect(candidates(by('given'))).toEqual(['size']);
    expect(candidates(by('stratified'))).toEqual(['size', 'town']);
    const rule = { method: 'column', column: 'town', levels: ['e'] };
    expect(candidates(after(start, ['sealHoldOut', { ...SEAL[1], rule }]))).toEqual(['size']);
  });

  test.each(['grouped', 'given', 'stratified'])('%s folds without their column give no figures', (method) => {
    const waiting = after(start, ['setFoldMethod', { method }]);
    const gone = after(
      start,
      ['setFoldMethod', { method, column: 'town' }],
      ['deleteColumns', { columns: ['town'] }],
    );
    for (const project of [waiting, gone]) {
      expect(queries.result.run(project, { id: 'cross-validation', part: 'blocks' })).toMatchObject([
        { code: 'no-folds' },
      ]);
      expect(tableRows(project, 'leaderboard')[0].r2_kfold).toBeNaN();
      expect(textOf(tableBlocks(project, ['leaderboard']))).toContain('on the Validate tab');
      expect(queries.verdicts.run(project, {})[0].best).toBe(method === 'grouped' ? undefined : 1);
    }
  });
});
