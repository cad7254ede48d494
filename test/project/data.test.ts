import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { addColumn } from '../../core/project/data/add-column';
import { projectFromImport } from '../../core/project/data/from-import';
import { shownRows } from '../../core/project/data/shown-rows';
import { createProject } from '../../core/project/project';
import { workingData } from '../../core/project/working-data';
import { comparisonTables } from '../../core/report/sections/comparison/scores';
import { distributionOf } from '../../core/table/distribution';
import { orderRows } from '../../core/table/order';
import { allRows, rowSet } from '../../core/table/rows';
import { createTable, numberColumn } from '../../core/table/table';
import { queries } from '../../core/views/queries';
import { headerLine, linesOf } from '../../electron/export/data';
import { contents, read } from '../import/support';
import { SMALL } from '../support/data';
import { after } from '../support/projects';
import { coefficientsTable } from '../support/results';

const open = (text, ...specs) => ({
  ...projectFromImport('Test', importText(text)),
  models: specs.map((spec, k) => ({ id: k + 1, spec: typeof spec === 'string' ? { formula: spec } : spec })),
});
const ask = (project, name, args = {}) => queries[name].run(project, queries[name].schema.parse(args));
const at = (top, left, bottom = top, right = left) => ({ top, bottom, left, right });
const type = (row, column, text) => ['typeCell', { range: at(row, column), text }];
const cells = (project) => contents(project.table);
const estimates = (project) =>
  coefficientsTable(project, project.models[0]).rows.map(({ estimate }) => estimate);
const csv = (project, dialect = { delimiter: ',', mark: '.' }) => {
  const { columns } = project.table;
  return headerLine(columns, dialect) + [...linesOf(project, shownRows(project), columns, dialect)].join('');
};

describe('cells', () => {
  test('an edit copies only its own column, and computed columns follow in order', () => {
    const before = after(
      open(SMALL),
      ['defineColumn', { name: 'late', formula: 'x' }],
      ['defineColumn', { name: 'half', formula: 'y / 2' }],
      ['defineColumn', { column: 'late', name: 'late', formula: 'ifelse(half > 10, "high", g)' }],
    );
    const changed = after(before, type(0, 4, '1,200.5'));
    expect(changed.table.columns.map((column, k) => column === before.table.columns[k])).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
    expect([cells(before), cells(changed)].map(({ y, half, late }) => [y[0], half[0], late[0]])).toEqual([
      [5, 2.5, 'a'],
      [1200.5, 600.25, 'high'],
    ]);
    expect(() => after(changed, type(0, 6, '1'))).toThrow(/half is computed/);
    expect(() =>
      after(changed, ['defineColumn', { column: 'half', name: 'half', formula: 'late == "a"' }]),
    ).toThrow(/follows it/);
    expect(() => after(changed, ['defineColumn', { name: 'c', formula: 'center(x)' }])).toThrow(
      /only in a model/,
    );
    expect(() => after(changed, type(0, 0, 'many'))).toThrow(/“many” is not a number/);
  });

  test('an empty sheet grows by typing, and offers typed names', () => {
    const typed = after(
      createProject('New', createTable([])),
      type(0, 0, 'height'),
      type(1, 0, '1.8'),
      type(0, 1, 'born'),
      type(1, 1, '14 Mar 2001'),
    );
    expect(cells(after(typed, [typed.data.editNotices[0].fixes[0].command]))).toEqual({
      height: [1.8],
      born: ['2001-03-14'],
    });
  });

  test('a pasted column is read as one, and an ambiguous one waits for the decimal mark', () => {
    const paste = (text) => after(open('x\n1\n'), ['pasteCells', { range: at(1, 0), text }]);
    expect(cells(paste('1,375\r\n\r\n2,5\r\n')).x).toEqual([1, 1.375, null, 2.5]);
    expect(() => paste('1,375\n2,250\n')).toThrow(/Write 1375 or 1.375/);
    expect(cells(paste('1,375\n2,250.5\n')).x).toEqual([1, 1375, 2250.5]);
  });

  test('edits and saved results land on their own rows under a sort and a filter', () => {
    const view = after(
      open(SMALL),
      ['sortRows', { sort: { column: 'y', descending: true } }],
      ['setFilter', { column: 'h', levels: ['u'] }],
    );
    expect([...shownRows(view)]).toEqual([7, 4, 2, 3, 0]);
    expect(
      cells(after(view, ['clearCells', { range: at(0, 1, 1) }])).z.flatMap((z, row) => (z ? [] : row)),
    ).toEqual([4, 7]);
    expect(cells(addColumn(view, 'y', rowSet([0, 3]), [0.5, -1])).y_2.slice(0, 5)).toEqual([
      0.5,
      null,
      null,
      -1,
      null,
    ]);
  });
});

describe('rows', () => {
  test('a filter refits the model', () => {
    const all = open(SMALL, 'y ~ x');
    const some = after(all, ['setFilter', { column: 'h', levels: ['v'] }]);
    expect(estimates(all)[1]).toBeCloseTo(2.4231, 4);
    expect(estimates(some)[1]).toBeCloseTo(2.5302, 4);
    expect(workingData(after(some, type(0, 1, '0'))).rows).toBe(workingData(some).rows);
  });

  test('an exclusion follows its row, and a new row inherits none', () => {
    const project = after(
      open('x\n1\n2\n3\n'),
      ['excludeRows', { rows: [1, 2] }],
      ['deleteRows', { rows: [2] }],
      ['insertRows', { at: 0, count: 2 }],
    );
    expect(cells(project).x).toEqual([null, null, 1, 2]);
    expect([...project.table.rowIds]).toEqual([3, 4, 0, 1]);
    expect([...workingData(project).rows]).toEqual([0, 1, 2]);
  });

  test('sorting is stable, with missing cells last', () => {
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constantFrom(NaN, -0))),
        fc.boolean(),
        (values, descending) => {
          const key = (row) => (Number.isNaN(values[row]) ? 9 : descending ? -values[row] : values[row]);
          const order = orderRows(allRows(values.length), numberColumn('x', values), descending);
          expect([...order]).toEqual([...values.keys()].sort((a, b) => key(a) - key(b)));
        },
      ),
      { seed: 1 },
    );
  });
});

describe('columns', () => {
  const spec = { formula: 'y ~ g + I(g == "c"):x', factors: [{ column: 'g', reference: 'b' }], weights: 'z' };

  test('renaming columns and levels changes no estimate', () => {
    const before = after(
      open(SMALL, spec),
      ['defineColumn', { name: 'isB', formula: 'g == "b"' }],
      ['setFilter', { column: 'g', levels: ['a', 'b', 'c'] }],
    );
    const changed = after(
      before,
      ['renameColumn', { column: 'g', to: 'my group' }],
      ['renameColumn', { column: 'z', to: 'w' }],
      [
        'renameLevels',
        {
          column: 'my group',
          renames: [
            { from: 'b', to: 'Base' },
            { from: 'c', to: 'C' },
          ],
        },
      ],
    );
    expect(changed.models[0].spec).toEqual({
      formula: 'y ~ `my group` + I(`my group` == "C"):x',
      factors: [{ column: 'my group', reference: 'Base' }],
      weights: 'w',
    });
    expect(estimates(changed)).toEqual(estimates(before));
    expect(cells(changed).isB).toEqual(cells(before).isB);
    expect(() => after(changed, ['renameColumn', { column: 'x', to: 'y' }])).toThrow(/already a column/);
  });

  test('merging and ordering levels', () => {
    const project = after(open(SMALL, 'y ~ g'), [
      'renameLevels',
      { column: 'g', renames: [{ from: 'a', to: 'b' }], order: ['c'] },
    ]);
    expect(project.table.columns[2].levels).toEqual(['c', 'b']);
    expect(estimates(project)[0]).toBeCloseTo((11 + 25 + 34) / 3, 10);
  });

  test('a missing code can be withdrawn', () => {
    const declared = after(open('x\n-50\n2\n-50\n'), ['declareMissing', { column: 'x', codes: ['-50'] }]);
    expect(cells(declared).x).toEqual([null, 2, null]);
    expect(cells(after(declared, type(2, 0, '7'), ['declareMissing', { column: 'x', codes: [] }])).x).toEqual(
      [-50, 2, 7],
    );
  });

  test('changes of kind go there and back', () => {
    const before = open('d,x,g\n2026-03-14,10,a\n1900-01-01,2.5,b\n');
    const kinds = (column, ...all) => all.map((kind) => ['changeKind', { column, kind }]);
    expect(
      cells(
        after(
          before,
          ...kinds('d', 'numeric', 'date', 'categorical', 'date'),
          ...kinds('x', 'categorical', 'numeric'),
        ),
      ),
    ).toEqual(cells(before));
    expect(() => after(before, ...kinds('g', 'numeric'))).toThrow(/stays categorical/);
  });

  test('deleting an input keeps computed values, and names the models that used it', () => {
    const project = after(
      open(SMALL, 'y ~ x'),
      ['defineColumn', { name: 'd', formula: '2 * x' }],
      ['deleteColumns', { columns: ['x'] }],
    );
    expect(cells(project).d[2]).toBe(6);
    expect(project.data.editNotices.map(({ code }) => code)).toEqual([
      'model-lacks-column',
      'frozen-columns',
    ]);
  });

  test('a computed log of y is compared on y’s scale', () => {
    const text = 'x,y\n1,2\n2,5\n3,6\n4,14\n5,13\n6,30\n7,21\n8,29';
    const project = after(open(text, 'log(y) ~ log(x)', 'ly ~ log(x)'), [
      'defineColumn',
      { name: 'ly', formula: 'log(y)' },
    ]);
    const tables = comparisonTables(project).filter(({ type }) => type === 'table');
    expect(tables.map(({ rows }) => rows.map(({ aic_y }) => aic_y.toFixed(2)))).toEqual([['41.83', '41.83']]);
  });
});

test('filling down copies the first row exactly, in the order shown', () => {
  const project = after(open('g,x\na,1.375\nb,2\nc,0.5\n'), [
    'sortRows',
    { sort: { column: 'x', descending: false } },
  ]);
  expect(cells(after(project, ['fillDown', { range: at(1, 0, 2, 1) }]))).toEqual({
    g: ['a', 'a', 'c'],
    x: [1.375, 1.375, 0.5],
  });
  expect(cells(after(project, ['fillDown', { range: at(1, 0) }])).g).toEqual(['c', 'b', 'c']);
});

test('exported text reads back equal, and runs nothing in a spreadsheet', () => {
  const project = open('g\t=x\td\n=1+1\t-0.1\t2026-03-14 06:30\n"a,""b"""\t1e-300\t\n-\t\t2026-01-01\n');
  expect(csv(project)).toContain("'=1+1,-0.1");
  expect(read(csv(project))).toEqual(cells(project));
  expect(read(csv(project, { delimiter: ';', mark: ',' }))).toEqual(cells(project));
});

test('descriptive statistics and correlations agree with R', () => {
  const row = ask(open(SMALL), 'explore', { view: 'statistics' })[1].rows[2];
  expect(row).toMatchObject({
    name: 'y',
    n: 12,
    mean: 18.25,
    min: 5,
    q1: 11.75,
    median: 16,
    q3: 25,
    max: 34,
  });
  expect(row.sd).toBeCloseTo(9.449627217274, 11);
  const r = (project) =>
    ask(project, 'explore', { view: 'correlations', columns: [{ column: 'x' }, { column: 'y' }] })[1].rows[0]
      .r2;
  expect(r(open(SMALL))).toBeCloseTo(0.924536798084, 11);
  expect(r(after(open(SMALL), ['clearCells', { range: at(1, 4, 2) }]))).toBeCloseTo(0.906173387761, 11);
});

test('find goes round the table in reading order', () => {
  const find = (row, column, backwards = false) =>
    ask(open(SMALL), 'findCell', { text: '11', from: { row, column }, backwards });
  expect(find(0, -1)).toEqual({ place: { row: 1, column: 1 }, index: 1, count: 3 });
  expect(find(1, 1).place).toEqual({ row: 3, column: 4 });
  expect(find(10, 0).index).toBe(1);
  expect(find(1, 1, true)).toMatchObject({ place: { row: 10, column: 0 }, index: 3 });
});

test('nothing on the Data tab depends on sealed responses', () => {
  const [one, other] = ['31', '-7.125'].map((last) => {
    const project = after(
      open(SMALL.replace(/31$/, last), 'y ~ x'),
      ['defineColumn', { name: 'twice', formula: '2 * y' }],
      ['sortRows', { sort: { column: 'twice', descending: true } }],
      ['setFilter', { column: 'y', bounds: [{ comparison: '>', value: '5' }] }],
    );
    const holdOut = { ids: Uint32Array.of(10, 11), responses: ['y'], laterColumns: [] };
    const sealed = { ...project, validation: { ...project.validation, holdOut } };
    expect(() => after(sealed, type(10, 4, '1'))).toThrow(/sealed/);
    expect(() => after(sealed, ['convertToValues', { column: 'twice' }])).toThrow(/sealed/);
    return [
      ask(sealed, 'gridPage', at(0, 0, 20, 9)),
      ask(sealed, 'sheetOutline'),
      ask(sealed, 'distributions', { left: 0, right: 9 }),
      ask(sealed, 'explore', { view: 'statistics' }),
      ask(sealed, 'explore', { view: 'scatterPlots' }),
      ask(sealed, 'findCell', { text: '31', from: { row: 0, column: 0 }, backwards: false }),
      ask(sealed, 'previewColumn', { name: '', formula: 'log(y)' }),
      csv(sealed),
    ];
  });
  expect(one).toEqual(other);
  expect(one[0].at(-1).cells.slice(3)).toEqual([{ text: 'v', shown: 'v' }, null, null]);
});

test('a header’s bars are level for evenly spread whole numbers', () => {
  const column = numberColumn(
    'x',
    Array.from({ length: 200 }, (_, i) => i % 20),
  );
  expect(distributionOf(column, allRows(200)).bars).toEqual(Array(10).fill(20));
});
