import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { listedTexts, readDate, readNumber, writeNumber } from '../../core/import/spelling/typed';
import { projectFromImport } from '../../core/project/data/from-import';
import { orderedRows, shownRows } from '../../core/project/data/shown-rows';
import { record, startHistory, undo } from '../../core/project/history';
import { createProject } from '../../core/project/project';
import { createTable, numberColumn } from '../../core/table/table';
import { queries } from '../../core/views/queries';
import { dataJobs } from '../../electron/engine/jobs/data';
import { contents } from '../import/support';
import { after, projectOf } from '../support/projects';

const open = (text) => projectFromImport('Test', importText(text));
const ask = (project, name, args = {}) => queries[name].run(project, args);
const at = (top, left, bottom = top, right = left) => ({ top, bottom, left, right });
const type = (row, column, text) => ['typeCell', { range: at(row, column), text }];
const paste = (row, column, text) => ['pasteCells', { range: at(row, column), text }];
const sortBy = (column, descending = false) => ['sortRows', { sort: { column, descending } }];
const filter = (column, comparison, value) => ['setFilter', { column, bounds: [{ comparison, value }] }];
const cells = (project) => contents(project.table);
const said = (project) => ask(project, 'sheetOutline').notices.map(({ code }) => code);

const POINTS = 'x,y\n1.5,10\n2.5,20\n3.5,31\n4.5,39\n';
const COMMAS = 'x;y\n1,5;-9\n2,5;9\n3,5;-9,9\n1500;4\n';
const EMPTY = createProject('New', createTable([]));
const NAMED = after(EMPTY, ['insertColumn', { at: 0, name: 'x' }], ['insertColumn', { at: 1, name: 'y' }]);

describe('the reader', () => {
  // The text, and what it is with a decimal point, with a decimal comma, and while neither is settled.
  test.each([
    ['2.5e2', 250, NaN, 250],
    ['1,50E+03', NaN, 1500, NaN],
    ['−4e−7', -4e-7, -4e-7, -4e-7],
    [' +12 ', 12, 12, 12],
    ['.5', 0.5, NaN, 0.5],
    ['１２．５', 12.5, NaN, 12.5],
    ['1,380', 1380, 1.38, NaN],
    ['1.380', 1.38, NaN, 1.38],
    ['0,380', NaN, 0.38, NaN],
    ['1,234.5', 1234.5, NaN, 1234.5],
    ['1.234,5', NaN, 1234.5, NaN],
    ['1.234.567', NaN, 1234567, NaN],
    ['1\u202F234', 1234, 1234, 1234],
    ['12,34,567', 1234567, NaN, 1234567],
  ])('%s', (text, ...values) => {
    expect(['point', 'comma', undefined].map((decimal) => readNumber(text, { decimal }))).toEqual(values);
  });

  test.each(
    '2l0|15o|1.2M|12 kg|$5|5%|(5)|5-|1:30|0x10|1e|e5|.|-|--5|1 2|1,2,3|1e999|1e-999|Infinity|1/2|'.split('|'),
  )('refuses “%s”', (text) => {
    for (const decimal of ['point', 'comma', undefined]) expect(readNumber(text, { decimal })).toBeNaN();
  });

  test('takes a date only where it is one day', () => {
    const day = (month, date) => Date.UTC(2026, month - 1, date) / 86_400_000;
    expect(
      ['2026-03-04', '14/03/2026', '04.03.2026', '03/04/2026', '2026'].map((text) => readDate(text, {})),
    ).toEqual([day(3, 4), day(3, 14), day(3, 4), NaN, NaN]);
    const dated = open('d\n2026-01-01\n');
    expect(() => after(dated, type(0, 0, '03/04/2026'))).toThrow(/2026-04-03 or 2026-03-04/);
    expect(cells(after(dated, paste(0, 0, '03/04/2026\n25/04/2026'), type(2, 0, '01/02/2026'))).d).toEqual([
      '2026-04-03',
      '2026-04-25',
      '2026-02-01',
    ]);
  });

  test.each([
    ['-99 999', 'point', ['-99', '999']],
    ['-99, 999', 'comma', ['-99', '999']],
    ['-9,9', 'comma', ['-9,9']],
    ['98,99', 'point', ['98', '99']],
    ['not known, refused', 'point', ['not known', 'refused']],
    ['a, b; c', 'point', ['a, b', 'c']],
  ])('parts the list %s with a decimal %s', (text, decimal, items) => {
    expect(listedTexts(text, { decimal })).toEqual(items);
  });
});

describe('typing', () => {
  test('an exponent counts, and a typo is refused with its cell named', () => {
    expect(cells(after(open(POINTS), type(0, 0, '2.5e2'))).x[0]).toBe(250);
    for (const text of ['2l0', '15o', '1.2M', 'abc'])
      expect(() => after(open(POINTS), sortBy('x', true), type(0, 1, text))).toThrow(
        `Row 4, y: “${text}” is not a number`,
      );
  });

  test('a file’s decimal comma holds for cells, filters, missing codes and Find', () => {
    const project = open(COMMAS);
    expect(cells(after(project, type(0, 0, '1,380'))).x[0]).toBe(1.38);
    expect(() => after(project, type(0, 0, '1.380'))).toThrow(/Write 1,38 or 1380/);
    expect([...shownRows(after(project, filter('x', '≤', '2,000')))]).toEqual([0]);
    const declared = after(project, ['declareMissing', { column: 'y', codes: ['-9,9'] }]);
    expect(cells(declared).y).toEqual([-9, 9, null, 4]);
    expect(ask(declared, 'sheetOutline').columns[1].missingCodes).toEqual(['-9,9']);
    const from = { row: 0, column: 0 };
    expect(ask(project, 'findCell', { text: '2,5', from }).place).toEqual({ row: 1, column: 0 });
  });

  test('a change of kind reads levels with the project’s mark', () => {
    const kind = (kind) => ['changeKind', { column: 'z', kind }];
    const project = after(open(COMMAS), ['insertColumn', { at: 2, name: 'z' }], type(0, 2, '1,375'));
    expect(cells(after(project, kind('categorical'), kind('numeric'))).z[0]).toBe(1.375);
    expect(cells(after(project, kind('categorical'), type(0, 2, '2,125'), kind('numeric'))).z[0]).toBe(2.125);
  });

  test('spaces part missing codes, and a comma that may not is refused', () => {
    const declare = (text) =>
      after(open('x\n-99\n999\n-99999\n0.5\n'), ['declareMissing', { column: 'x', codes: [text] }]);
    expect(cells(declare('-99 999')).x).toEqual([null, null, -99999, 0.5]);
    expect(() => declare('-99,999')).toThrow(/one code or more/);
  });

  test('an entry settles an open decimal mark, unless points are on show', () => {
    const typed = after(EMPTY, type(0, 0, '1,5'), type(1, 0, '1,380'));
    expect(cells(typed).column1).toEqual([1.5, 1.38]);
    const unsettled = projectOf({ x: [1.5] });
    expect(() => after(unsettled, type(0, 0, '1,380'))).toThrow(/two ways/);
    expect(() => after(unsettled, type(0, 1, '2,5'))).toThrow(/decimal point/);
    expect(cells(after(unsettled, ['setSpelling', { decimal: 'comma' }], type(0, 0, '1,380'))).x).toEqual([
      1.38,
    ]);
    expect(cells(after(EMPTY, paste(0, 0, COMMAS), type(0, 0, '1,380'))).x[0]).toBe(1.38);
  });

  test('mending the last typo makes a column numeric, unless the user made it categorical', () => {
    const project = after(open('x,y\n1,1\n2l0,2\n3,3\n15o,4\n5,5\n'), [
      'renameColumn',
      { column: 'x', to: 'dose' },
    ]);
    const half = after(project, type(1, 0, '210'));
    expect([half.table.columns[0].kind, said(half)]).toEqual(['categorical', ['mixed-column']]);
    const mended = after(half, type(3, 0, '150'));
    expect([cells(mended).dose, said(mended)]).toEqual([[1, 210, 3, 150, 5], ['kind-mended']]);
    const [{ command, args }] = mended.data.editNotices[0].fixes;
    expect(after(mended, [command, args], type(0, 0, 'a'), type(0, 0, '1')).table.columns[0].kind).toBe(
      'categorical',
    );
    expect(said(after(NAMED, type(0, 0, '2l0')))).toEqual(['made-categorical']);
    expect(cells(after(NAMED, type(0, 0, '2l0'), type(1, 0, '3'), type(0, 0, '210'))).x).toEqual([210, 3]);
  });

  test('the notice that a code was kept goes once it is declared missing', () => {
    const project = open('x\n3\n-99\n-2.5\n44\n16\n');
    expect([cells(project).x[1], said(project)]).toEqual([-99, ['missing-code']]);
    expect(said(after(project, ['declareMissing', { column: 'x', codes: ['-99'] }]))).toEqual([]);
  });
});

describe('pasting', () => {
  test('lines with commas fill two empty columns, and overwrite no neighbour', () => {
    const pasted = after(NAMED, paste(0, 0, '1,52\n2,55\n'));
    expect([cells(pasted), said(pasted)]).toEqual([{ x: [1, 2], y: [52, 55] }, ['split-lines']]);
    expect(cells(after(NAMED, ['setSpelling', { decimal: 'comma' }], paste(0, 0, '1,52\n2,55\n'))).x).toEqual(
      [1.52, 2.55],
    );
    expect(() => after(open(POINTS), paste(0, 0, '1,52\n2,55\n'))).toThrow(/Row 1, x: “1,52”/);
    expect(cells(after(NAMED, paste(0, 0, 'Doe, J\nRoe, R\n'))).x).toEqual(['Doe, J', 'Roe, R']);
  });

  test('a header is no row, and never swaps columns', () => {
    for (const text of ['age\tweight\n1\t52\n2\t55\n', 'age,weight\n1,52\n2,55\n', 'X;Y\n1;52\n2;55\n'])
      expect(cells(after(NAMED, paste(0, 0, text)))).toEqual({ x: [1, 2], y: [52, 55] });
    expect(() => after(NAMED, paste(0, 0, 'y\tx\n1\t52\n'))).toThrow(/y and x, but here they are x and y/);
    expect(() => after(open(POINTS), paste(0, 0, 'abc\n1\n2\n'))).toThrow(/Row 1, x: “abc”/);
  });

  test('Predict reads exponents, and names a bad cell', () => {
    const enter = (text) =>
      after(projectOf(POINTS, ['y ~ x']), ['enterPredictionCells', { columns: ['x'], text }]);
    expect(contents(enter('1500\n1.50E+03\n').prediction.rows).x).toEqual([1500, 1500]);
    expect(() => enter('x\n1\n2l0\n3\n')).toThrow('Row 2, x: “2l0” is not a number');
  });
});

test('any double, shown or copied and entered again in each input, is unchanged', async () => {
  const doubles = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -999_999, max: 999_999 }).map((thousandths) => thousandths / 1000),
    fc.integer(),
  );
  const decimals = fc.constantFrom('point', 'comma', undefined);
  const property = fc.asyncProperty(doubles, decimals, async (drawn, decimal) => {
    const value = drawn + 0;
    const columns = [
      numberColumn('x', [1, 2, 3, 4]),
      numberColumn('y', [2, 3, 5, 9]),
      numberColumn('z', [value, 0.5, 1, 2]),
    ];
    const project = after(projectOf({ table: createTable(columns) }, ['y ~ x']), [
      'setSpelling',
      { decimal },
    ]);
    const [{ text, shown }] = ask(project, 'gridPage', at(0, 2))[0].cells;
    const first = (...steps) => after(project, ...steps).table.columns[0].values[0];
    const copied = await dataJobs.copyCells({ project }, { range: at(0, 2, 1), withNames: false });
    expect([first(type(0, 0, text)), first(paste(0, 0, copied))]).toEqual([value, value]);
    // The grid rounds long numbers to three digits or more, and they read back as they are shown.
    expect(first(type(0, 0, shown))).toBe(Number(shown.replace('−', '-').replace(',', '.')));
    expect(Math.abs(first(type(0, 0, shown)) - value)).toBeLessThanOrEqual(0.005 * Math.abs(value));
    expect(readNumber(writeNumber(value, { decimal }), { decimal })).toBe(value);

    const filtered = after(project, filter('z', '=', text));
    expect(filtered.data.filters[0].bounds[0].value).toBe(value);
    expect(ask(filtered, 'sheetOutline').filters[0].bounds[0].value).toBe(text);
    const declared = after(project, [
      'declareMissing',
      { column: 'z', codes: listedTexts(text, { decimal }) },
    ]);
    expect([cells(declared).z[0], ask(declared, 'sheetOutline').columns[2].missingCodes]).toEqual([
      null,
      [text],
    ]);

    const profiled = after(
      project,
      ['typeProfilerValue', { column: 'x', text }],
      ['addPredictionRow', { id: 1 }],
    );
    const rows = after(profiled, ['enterPredictionCells', { columns: ['x'], text, isTyped: true }]);
    expect([...rows.prediction.rows.columns[0].values]).toEqual([value, value]);
    expect(ask(rows, 'predictionSheet', { model: 1, from: 0 }).rows[0].cells).toEqual([text]);
    expect(ask(rows, 'profiler', { model: 1, from: 0 }).panels[0].control.text).toBe(text);
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 150,
    examples: [
      [4.92e-7, 'point'],
      [1.375, 'comma'],
      [1e21, 'comma'],
      [Number.MAX_VALUE, 'point'],
    ],
  });
});

describe('an entry belongs to its record', () => {
  test('under a sort, under a filter, and in a new last row', () => {
    const typed = (row, ...view) =>
      cells(after(open(POINTS), ...view, type(row, 0, '9'), type(row, 1, '90')));
    expect(typed(0, sortBy('x'))).toEqual({ x: [9, 2.5, 3.5, 4.5], y: [90, 20, 31, 39] });
    expect(typed(0, filter('x', '<', '4'))).toEqual({ x: [9, 2.5, 3.5, 4.5], y: [90, 20, 31, 39] });
    expect(typed(4, sortBy('x', true))).toEqual({ x: [1.5, 2.5, 3.5, 4.5, 9], y: [10, 20, 31, 39, 90] });
  });

  test('random typing under random sorts and filters changes only the records typed in', () => {
    const small = fc.nat(9);
    const name = fc.constantFrom('a', 'b');
    const column = fc.nat(1);
    const actions = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom('type', 'type', 'paste', 'clear', 'fill'), small, column, small),
      },
      fc.tuple(fc.constant('sort'), name, fc.boolean()),
      fc.tuple(fc.constant('filter'), name, fc.constantFrom('<', '≥', '≠'), small),
      fc.tuple(fc.constantFrom('leave', 'undo', 'delete'), small),
    );
    const tables = fc.array(fc.tuple(small, small), { minLength: 1, maxLength: 8 });
    const property = fc.property(
      tables,
      fc.array(actions, { maxLength: 30, size: 'max' }),
      (start, steps) => {
        let history = startHistory(projectOf({ a: start.map(([a]) => a), b: start.map(([, b]) => b) }));
        const now = () => history.present.project;
        const run = (step, label = 'Step') => (history = record(history, label, after(now(), step)));
        const records = () =>
          Array.from(now().table.rowIds, (_, row) => now().table.columns.map(({ values }) => values[row]));
        const screen = () => ask(now(), 'gridPage', at(0, 0, 999, 1)).map(({ position }) => position);
        for (const [action, place, ...rest] of steps) {
          const seen = screen();
          const expected = records();
          if (action === 'sort') run(sortBy(place, rest[0]));
          else if (action === 'filter') run(filter(place, rest[0], String(rest[1])));
          else if (action === 'undo') history = undo(history);
          else if (action === 'delete') {
            run(['deleteRows', { rows: seen.slice(place, place + 1) }]);
            expect(screen()).toHaveLength(seen.length - Number(place < seen.length));
          } else if (action === 'leave') {
            const next = ask(now(), 'placeOnceReleased', { place });
            run(['releaseRows'], null);
            expect(screen()).toEqual([...orderedRows(now())]);
            if (screen().includes(seen[place])) expect(screen()[next]).toBe(seen[place]);
          } else {
            const [left, value] = rest;
            const written = {
              type: [value],
              paste: [value, value + 1],
              clear: [NaN],
              fill: [expected[seen[place - 1]]?.[left]],
            }[action];
            const mayGrow = !now().data.filters.length && (action === 'type' || action === 'paste');
            if (written[0] === undefined || (place + written.length > seen.length && !mayGrow)) continue;
            while (seen.length < place + written.length) seen.push(expected.push([NaN, NaN]) - 1);
            written.forEach((cell, k) => (expected[seen[place + k]][left] = cell));
            const command = { type: 'typeCell', paste: 'pasteCells', clear: 'clearCells', fill: 'fillDown' }[
              action
            ];
            run([command, { range: at(place, left), text: written.join('\n') }]);
            expect([records(), screen()]).toEqual([expected, seen]);
          }
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 120 });
  });
});

test('a typed level that differs from another only by case is named, and merges in one click', () => {
  const project = open('g,y\nTown,1\nTown,2\nCity,3\nCity,5\n');
  expect(said(after(project, type(2, 0, 'Town')))).toEqual([]);
  expect(said(after(project, type(2, 0, 'Farm')))).toEqual([]);
  const slipped = after(project, paste(1, 0, 'town\ntown'));
  const [{ message, fixes }] = ask(slipped, 'sheetOutline').notices;
  expect(message).toContain('in rows 2 and 3: “Town” / “town”');
  expect(cells(after(slipped, [fixes[0].command, fixes[0].args])).g).toEqual([
    'Town',
    'Town',
    'Town',
    'City',
  ]);
});
