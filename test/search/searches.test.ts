import { afterEach, describe, expect, test } from 'vitest';
import { printFormula } from '../../core/formula/print-formula';
import { termName } from '../../core/formula/terms';
import { mean } from '../../core/numeric/sums';
import { applyCommand } from '../../core/project/commands';
import { renameEverywhere } from '../../core/project/data/references';
import { searchBehind } from '../../core/project/search/searches';
import { searchSettingsSchema } from '../../core/project/search/settings';
import { reportOf } from '../../core/report/document';
import { foldsFor } from '../../core/resample/folds';
import { Cancelled, installHost } from '../../core/runtime/host';
import { remarkNotices } from '../../core/report/sections/search/remarks';
import { stageSchema } from '../../core/search/settings';
import { nestedCrossValidate } from '../../core/validate/nested';
import { searchQueries } from '../../core/views/search';
import { tableRows } from '../support/blocks';
import { dataOf, noise, small } from '../support/data';
import { expectDigits } from '../support/digits';
import { after, smallProject } from '../support/projects';
import { search, searchProject } from './support';
import { modelNotices } from '../support/results';

const found = (...args) => printFormula(search(...args).chosen);
const results = (project, model = 1) => searchQueries.searchResults.run(project, { model });
const adopt = (project, { command, args }) => applyCommand(project, command, args);

afterEach(() => installHost({ checkpoint: () => undefined }));

describe('choosing terms', () => {
  test.each(['a', 'b', 'c'])('a factor leaves whole, with reference level %s', (reference) => {
    const spec = { formula: 'y ~ x + g', factors: [{ column: 'g', reference }] };
    const { path, chosen } = search(
      spec,
      { kind: 'stepwise', direction: 'backward', criterion: 'p', remove: 0.1 },
      small,
    );
    expect(printFormula(chosen)).toBe('y ~ x');
    const { df, f, p } = path.steps[1].move;
    expectDigits([df, f, p], [2, 2.9364, 0.1106], 9, 5e-5);
  });

  test('a forced interaction stays, with its main effects', () => {
    const stage = { kind: 'stepwise', criterion: 'p', enter: 1e-9, remove: 1e-9 };
    expect(found('y ~ x * g + z', { ...stage, forcedFormulas: ['g:x'] }, small)).toBe('y ~ x * g');
  });

  test('wider candidates skip what gives the response away, identifies rows or is left out', () => {
    const columns = noise(30, 3, 1);
    const data = dataOf({ ...columns, id: columns.y.map((_, i) => `r${i}`), same: columns.y.map(() => 1) });
    const table = {
      ...data.table,
      columns: data.table.columns.map((column) =>
        column.name === 'x3' ? { ...column, formula: 'y * 2' } : column,
      ),
    };
    const candidates = (stage) => search('y ~ 1', { kind: 'stepwise', ...stage }, { ...data, table });
    const { pool, remarks } = candidates({ scope: 'two-way' });
    expect(pool.formula.terms.map(termName)).toEqual(['x1', 'x2', 'x1:x2']);
    expect(remarkNotices(remarks)[0].message).toBe(
      'Not among the candidates: id (30 levels) and same (constant).',
    );
    expect(candidates({ scope: 'columns', ignoredColumns: ['x1'] }).pool.formula.terms.map(termName)).toEqual(
      ['x2'],
    );
  });

  test('with more candidates than rows, the true terms are still found', () => {
    const columns = noise(25, 60, 2);
    const data = dataOf({
      ...columns,
      y: columns.y.map((e, i) => 0.1 * e + 3 * columns.x7[i] - 2 * columns.x55[i]),
    });
    expect(found('y ~ .', { kind: 'stepwise', criterion: 'p', enter: 1e-4 }, data)).toMatch(
      /^y ~ x7 \+ x55$/,
    );
    expect(found('y ~ .', { kind: 'subsets', mostTerms: 2 }, data)).toBe('y ~ x7 + x55');
    expect(search('y ~ .', { kind: 'stepwise' }, data).path.steps.at(-1).rank).toBeLessThan(25);
    expect(() => found('y ~ .', { kind: 'stepwise', direction: 'backward' }, data)).toThrow(
      /Search forward instead/,
    );
  });

  test.each(['stepwise', 'subsets'])('%s stops at the smallest exact fit', (kind) => {
    const columns = noise(20, 6, 3);
    expect(
      found('y ~ .', { kind }, dataOf({ ...columns, y: columns.x2.map((x, i) => x - columns.x5[i]) })),
    ).toBe('y ~ x2 + x5');
  });

  test('too many subsets are refused at once, and the offered limit works', () => {
    const project = searchProject(dataOf(noise(12, 300, 4)), 'y ~ .', { kinds: ['subsets'] });
    const [{ message, fixes }] = results(project)[0].blocks;
    expect(message).toMatch(
      /300 candidates make too many subsets.*Limit the subsets to \d terms, or search stepwise/,
    );
    expect(results(adopt(project, fixes[1]))[0].title).toBe('Stepwise by AIC');
    expect(adopt(project, fixes[0]).search.mostTerms).toBeLessThan(5);
  });
});

describe('choosing forms', () => {
  const columns = noise(400, 8, 5);
  const positive = Object.fromEntries(
    Object.entries(columns).map(([name, values]) => [name, values.map((value) => Math.exp(value / 2))]),
  );
  const { x1, x2, x3 } = positive;
  const y = columns.y.map((e, i) =>
    Math.exp(Math.log(x1[i]) + 0.5 / x2[i] + 0.2 * (x3[i] - 1.5) ** 2 + 0.05 * e),
  );
  const data = dataOf({ ...positive, y });

  test('one predictor at a time finds the true form', () => {
    const { forms, chosen } = search('y ~ .', { kind: 'forms' }, data);
    expect(forms.isExhaustive).toBe(false);
    expect(printFormula(chosen)).toMatch(/^log\(y\) ~ log\(x1\) \+ I\(1 ?\/ ?x2\) \+ x3 \+ I\(x3\^2\) \+/);
  });

  test('the result does not depend on the starting form', () => {
    expect(found('sqrt(y) ~ x1 + I(x1^2) + log(x2) + sqrt(x3)', { kind: 'forms' }, data)).toBe(
      found('y ~ x1 + x2 + x3', { kind: 'forms' }, data),
    );
  });

  test('no form costs a row', () => {
    const { forms, remarks } = search('y ~ x1', { kind: 'forms' }, dataOf(columns));
    expect(forms.tried).toBe(2);
    expect(remarkNotices(remarks)[0].message).toMatch(/y \(not always above zero\) and x1/);
  });

  test('Box-Cox offers the log, keeps a shift, and names rows that it cannot take', () => {
    const right = 'log(x1) + I(1/x2) + poly(x3, 2)';
    expect(found(`y ~ ${right}`, { kind: 'boxcox' }, data)).toMatch(/^log\(y\) ~/);
    expect(
      found(
        `sqrt(y + 5) ~ ${right}`,
        { kind: 'boxcox' },
        dataOf({ ...positive, y: y.map((value) => value - 5) }),
      ),
    ).toMatch(/^log\(y \+ 5\) ~/);
    expect(() =>
      found('I(y - 6) ~ x', { kind: 'boxcox' }, dataOf({ x: [1, 2, 3, 4, 5], y: [3, 0, 4, 9, 7] })),
    ).toThrow(/zero or negative in row 2/);
  });

  test('each power’s AIC is that of the model it adds', () => {
    let project = searchProject(small, 'y ~ x', { kinds: ['boxcox'] });
    const { rows, actions } = results(project)[0].blocks.find(({ id }) => id === 'boxcox_powers');
    project = actions.reduce(adopt, project);
    const sorted = (list) => list.map(({ aic_y }) => aic_y).sort();
    expectDigits(sorted(tableRows(project, 'comparison')), sorted(rows));
  });
});

describe('in a project', () => {
  test('a found model is marked as optimistic, and keeps every search behind it', () => {
    let project = searchProject(small, 'y ~ 1', { scope: 'columns', forcedFormulas: ['x:z'] });
    project = adopt(project, results(project)[0].adoption);
    expect(results(project)[0].adoption.isDone).toBe(true);
    project = applyCommand(project, 'changeSearch', { kinds: ['forms'] });
    project = adopt(project, results(project, 2)[0].adoption);
    expect(modelNotices(project, project.models[2]).at(-1).message).toMatch(
      /Stepwise by AIC, then form search.*optimistic/,
    );
    expect(searchBehind(renameEverywhere(project, 'x', 'age').models[2])).toMatchObject({
      startFormula: 'y ~ 1',
      stages: [{ kind: 'stepwise', forcedFormulas: ['age:z'] }, { kind: 'forms' }],
    });
    expect(
      searchBehind(applyCommand(project, 'setFormula', { id: 3, formula: 'y ~ g' }).models[2]),
    ).toBeUndefined();
  });

  test('an excluded row reaches no search', () => {
    const columns = noise(30, 4, 6);
    const [plain, spoiled] = [1, 1e6].map((value) => {
      const project = searchProject(dataOf({ ...columns, y: columns.y.with(3, value) }), 'y ~ x1', {
        scope: 'columns',
        kinds: ['subsets', 'forms'],
      });
      const excluded = applyCommand(project, 'excludeRows', { rows: [3] });
      return [results(excluded), tableRows(excluded, 'nested_crossvalidation')];
    });
    expect(spoiled).toEqual(plain);
  });

  test('a search reports progress, can be cancelled, and is neither repeated nor part of the default report', () => {
    const project = searchProject(dataOf(noise(200, 25, 7)), 'y ~ .', { kinds: ['subsets'] });
    const stopAt = (share) =>
      installHost({
        checkpoint: (progress) => {
          if (progress?.label === 'Best subsets' && progress.fraction >= share) throw new Cancelled();
        },
      });
    stopAt(0.01);
    expect(() => results(project)).toThrow(Cancelled);
    stopAt(0);
    expect(reportOf(project).blocks.length).toBeGreaterThan(0);
    stopAt(2);
    const [{ adoption }] = results(project);
    stopAt(0);
    const changed = applyCommand(adopt(project, adoption), 'changeSearch', {
      kinds: ['subsets'],
      choice: 'bic',
    });
    expect(results(changed)[0].title).toBe('Best subsets');
  });

  test('on pure noise the ordinary figure looks good and the nested one does not', () => {
    const settings = { kinds: ['stepwise', 'forms'], direction: 'forward' };
    const rows = [1, 2, 3, 4, 5].flatMap((seed) =>
      tableRows(searchProject(dataOf(noise(50, 40, seed)), 'y ~ .', settings), 'nested_crossvalidation'),
    );
    expect(mean(rows.map((row) => row.r2_ordinary))).toBeGreaterThan(0.25);
    for (const { r2, r2_ordinary } of rows) expect([r2_ordinary > 0, r2 < 0]).toEqual([true, true]);
  });

  test('a fold’s own responses have no say in the terms or form chosen for it', () => {
    const columns = Object.fromEntries(
      Object.entries(noise(40, 4, 9)).map(([name, values]) => [name, values.map(Math.exp)]),
    );
    const { table, rows } = dataOf(columns);
    const folds = foldsFor(rows, { method: 'random', count: 4, repeats: 1, seed: 1 });
    const spoiled = columns.y.map((y, i) => (folds.assignments[0][i] ? y : 50 * columns.x3[i] ** 2));
    const stages = [{ kind: 'forms' }, { kind: 'subsets' }].map((stage) => stageSchema.parse(stage));
    const [before, after] = [table, dataOf({ ...columns, y: spoiled }).table].map((each) =>
      nestedCrossValidate({ formula: 'y ~ .' }, stages, each, folds, 'forecast').chosen.map(printFormula),
    );
    expect(after[0]).toBe(before[0]);
    expect(after).not.toEqual(before);
  });

  test('a real signal survives nested cross-validation, from the stored search too', () => {
    const columns = noise(120, 6, 8);
    const data = dataOf({ ...columns, y: columns.y.map((e, i) => Math.exp(0.5 * columns.x1[i] + 0.1 * e)) });
    const project = searchProject(data, 'y ~ 1', {
      scope: 'columns',
      criterion: 'bic',
      kinds: ['stepwise', 'forms'],
    });
    const [row] = tableRows(project, 'nested_crossvalidation');
    expect(row.formula).toMatch(/^log\(y\) ~ x1/);
    expect(row.r2).toBeGreaterThan(0.9);
    const later = applyCommand(
      adopt(project, results(project)[1].adoption),
      'changeSearch',
      searchSettingsSchema.parse({}),
    );
    const stored = searchQueries.nestedOfModel
      .run(later, { model: 2 })
      .find(({ id }) => id === 'nested_crossvalidation');
    expect(stored.rows[0]).toEqual({ ...row, model: 2 });
  });
});

test('a renamed level is followed by the search that found a model, and by forced terms', () => {
  const formula = 'y ~ x + I(g == "a")';
  const found = after(
    searchProject(small, `${formula} + z`, { forcedFormulas: ['I(g == "a")'] }),
    ['addFoundModel', { from: 1, stages: [{ kind: 'stepwise' }], formula }],
    ['renameLevels', { column: 'g', renames: [{ from: 'a', to: 'first' }] }],
  );
  expect(searchBehind(found.models[1])?.startFormula).toBe('y ~ x + I(g == "first") + z');
  expect(found.search.forcedFormulas).toEqual(['I(g == "first")']);
});

test('a change of one search setting keeps the others', () => {
  const wider = applyCommand(smallProject('y ~ x'), 'changeSearch', { scope: 'columns', mostTerms: 2 });
  const { search } = applyCommand(wider, 'changeSearch', { direction: 'forward' });
  expect(search).toEqual({ ...wider.search, scope: 'columns', mostTerms: 2, direction: 'forward' });
});
