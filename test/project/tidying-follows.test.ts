import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitOf } from '../../core/project/results';
import { workingData } from '../../core/project/working-data';
import { verdictBlocks } from '../../core/report/sections/comparison/verdict';
import { gapsText } from '../../core/results/gaps';
import { usableRows } from '../../core/design/usable-rows';
import { cellText } from '../../core/table/cell-text';
import { columnNamed, columnNames } from '../../core/table/table';
import { summaryFacts } from '../../core/views/data/summary-facts';
import { after, NOON, reopened } from '../support/projects';
import { opened, reloadOf, typed } from '../support/reloading';
import { equationBlocks, summaryBlocks } from '../support/results';

const define = (name, formula, column?) => ['defineColumn', { name, formula, column }];
const model = (formula) => ['setFormula', { id: null, formula }];
const seal = (response) => [
  'sealHoldOut',
  { rule: { method: 'last', share: 0.2 }, responses: [response], at: NOON },
];
const stack = (...columns) => ['stackColumns', { columns, names: 'time', values: 'score', id: 'id' }];
const cellsOf = ({ table }, name) =>
  Array.from({ length: table.rowCount }, (_, row) => cellText(columnNamed(table, name), row));
const csv = (head, rows) => [head, ...rows].join('\n');
const tenRows = (last) =>
  csv(
    'x,y',
    [0, 1, 2, 3, 4, 6, 7, 8, 9, last].map((x, i) => [x, (i * i) % 7]),
  );

describe('the intervals of cut()', () => {
  const banded = after(
    opened(tenRows(10)),
    define('band', 'cut(x, 2)'),
    define('high', 'ifelse(band == "(5,10]", 1, 0)'),
    model('y ~ band'),
    ['setFactor', { id: 1, column: 'band', reference: '(5,10]', coding: 'treatment' }],
    ['setFilter', { column: 'band', levels: ['(5,10]'] }],
  );

  test.each([
    ['an edit', () => after(banded, typed(4, 0, '14')), '(7,14]', '0000000111'],
    ['a reload', () => reloadOf(banded, tenRows(14)).result, '(7,14]', '0000000111'],
    [
      'a hold-out',
      () => after(banded, ['removeFilter', { column: 'band' }], seal('y')),
      '(4,8.01]',
      '00000111',
    ],
    [
      'new labels',
      () => after(banded, define('b', 'cut(x, 2, labels = c("a", "b"))', 'band')),
      'b',
      '0000011111',
    ],
  ])('are followed through %s', (_, change, label, high) => {
    const project = change();
    expect(project.models[0].spec.factors[0].reference).toBe(label);
    expect(cellsOf(project, 'high').join('')).toBe(high);
    expect(workingData(project).rows).toHaveLength(
      project.validation.holdOut ? 8 : high.replaceAll('0', '').length,
    );
    expect(project.data.editNotices.at(-1).message).toContain(`(5,10] is now ${label}`);
  });

  test('a reload that moves them loses nothing', () => {
    expect(reloadOf(banded, tenRows(14)).review).toBeUndefined();
  });

  test('other intervals are not taken for them', () => {
    const { data } = after(banded, define('band', 'cut(x, c(-1, 2, 10))', 'band'));
    expect(data.filters[0].levels).toEqual(['(5,10]']);
    expect(data.editNotices[0].message).toContain('band no longer has (5,10]');
  });

  test('a value outside them is explained', () => {
    const project = after(opened(tenRows(10)), define('k', 'cut(x, c(0, 5, 10))'), model('y ~ k'));
    const data = workingData(project);
    expect(summaryFacts(columnNamed(data.table, 'k'), data)).toEqual({
      isSummary: false,
      outside: { count: 1, isOnEnd: true },
    });
    expect(gapsText(usableRows(fitOf(project, project.models[0]).plan, data.rows).gaps)).toBe(
      'k, which is cut(x, c(0, 5, 10)), has no value in row 1',
    );
  });
});

describe('a column that no longer updates gives no sealed response away', () => {
  const file = (last) =>
    csv(
      'x,pre,post',
      Array.from({ length: 10 }, (_, i) => [
        (i * i) % 11,
        10 + ((i * 7) % 5),
        i > 7 ? last * i : 20 + (i % 3),
      ]),
    );
  const logs = [define('a', 'log(pre)'), define('b', 'log(post)')];

  test.each([
    ['converted', [define('k', 'post > 30'), ['convertToValues', { column: 'k' }], seal('post')]],
    ['left by stacking', [define('gain', 'post - pre'), stack('pre', 'post'), seal('score')]],
    ['stacked', [define('gain', 'post - pre'), stack('x', 'gain'), seal('post')]],
    ['the source of the stacked', [...logs, stack('a', 'b'), seal('score')]],
  ])('%s', (_, steps) => {
    const [one, other] = [3, 9].map((last) => {
      const data = workingData(reopened(after(opened(file(last)), ...steps)));
      return columnNames(data.table).map((name) => cellsOf(data, name));
    });
    expect(one).toEqual(other);
    if (steps[0][1].name === 'k') expect(one.at(-1).slice(8)).toEqual(['', '']);
  });
});

test.each([[[]], [[['setFilter', { column: 'time', levels: ['a'] }]]]])(
  'a hold-out drawn after stacking takes whole records, so that no row on view repeats a sealed cell',
  (steps) => {
    const rows = Array.from({ length: 30 }, (_, i) => [100 + i, (i * i) % 7, (i * i) % 11]);
    const rule = { method: 'random', share: 0.2, seed: 1 };
    const project = after(opened(csv('y,a,b', rows)), stack('a', 'b'), ...steps, [
      'sealHoldOut',
      { rule, responses: ['y'], at: NOON },
    ]);
    const shown = cellsOf(workingData(project), 'y').filter(Boolean);
    expect([shown.length, new Set(shown).size]).toEqual([48, 24]);
  },
);

describe('a hold-out by a column or by time, after stacking', () => {
  const rows = Array.from({ length: 10 }, (_, i) => [
    100 + ((i * i * i) % 13),
    i + 1,
    (i * i) % 7,
    (i * i) % 11,
  ]);
  const stacked = after(
    opened(csv('y,day,a,b', rows)),
    stack('a', 'b'),
    ['renameColumn', { column: 'score', to: 'mark' }],
    define('when', 'day + ifelse(time == "b", 2, 0)'),
    ['setTime', { time: 'when', group: 'id' }],
  );
  const idsLeft = (rule, response) => {
    const data = workingData(after(stacked, ['sealHoldOut', { rule, responses: [response], at: NOON }]));
    return Array.from(data.rows, (row) => cellText(columnNamed(data.table, 'id'), row)).join('');
  };
  const byName = { method: 'column', column: 'time', levels: ['b'] };
  // The latest two rows are the b of records 9 and 10.
  const latest = { method: 'last', share: 0.1 };

  test('takes whole records if they repeat the response', () => {
    expect(idsLeft(latest, 'y')).toBe('1122334455667788');
    expect(() => idsLeft(byName, 'y')).toThrow(/held out together/);
  });

  test('parts them if the response is what was stacked', () => {
    expect(idsLeft(latest, 'mark')).toBe('1122334455667788910');
    expect(idsLeft(byName, 'mark')).toBe('12345678910');
  });
});

test('the equation of a wave has π', () => {
  const project = after(opened(tenRows(10)), model('y ~ sin(2 * pi * x/12)'));
  expect(JSON.stringify(equationBlocks(project, project.models[0]))).toContain('π');
});

test('sentences keep the indicator of gaps, and call it so', () => {
  const rows = Array.from({ length: 30 }, (_, i) => [i % 6 ? i : '', (i * i) % 7, i + (i % 3)]);
  const project = after(opened(csv('x,z,y', rows)), model('y ~ fill(x) + is.na(x) + z'), model('y ~ sin(x)'));
  expect(JSON.stringify(verdictBlocks(project))).toContain('y ~ fill(x) + is.na(x) + z');
  expect(JSON.stringify(summaryBlocks(project, project.models[0]))).toContain('x with its gaps');
});

describe('on any table', () => {
  const options = { seed: 19, numRuns: 25 };
  const level = fc.constantFrom('ash', 'elm', 'fir', 'oak');
  const amount = fc.option(fc.integer({ min: 1, max: 60 }).map(String), { nil: '' });
  const tables = fc
    .array(fc.tuple(fc.option(level, { nil: '' }), amount, amount), { minLength: 2, maxLength: 12 })
    .map((rows) => [['ash', '1', '2'], ['elm', '3', '5'], ...rows].map((row, i) => [`r${i}`, ...row]));
  const HEAD = 'name,g,a,b';

  test('stacking keeps each cell and exclusion with its record, also in a file of another order', () => {
    fc.assert(
      fc.property(tables, fc.nat(3), (rows, excluded) => {
        const long = after(opened(csv(HEAD, rows)), ['excludeRows', { rows: [excluded] }], stack('a', 'b'));
        const reversed = rows.toReversed();
        for (const [project, records] of [
          [reopened(long), rows],
          [reloadOf(long, csv(HEAD, reversed)).result, reversed],
        ]) {
          expect(cellsOf(project, 'score')).toEqual(records.flatMap((row) => row.slice(2)));
          expect(cellsOf(project, 'g')).toEqual(records.flatMap(([, g]) => [g, g]));
          const names = cellsOf(project, 'name');
          expect(Array.from(workingData(project).rows, (row) => names[row])).toEqual(
            names.filter((name) => name !== `r${excluded}`),
          );
        }
      }),
      options,
    );
  });

  test('a stacked table knows its records by the file’s key, unless that only counts the rows', () => {
    const rows = Array.from({ length: 30 }, (_, i) => [i + 1, 7 * i + 100, 3 * i + 50]);
    const long = after(opened(csv('no,a,b', rows)), ['excludeRows', { rows: [0] }], stack('a', 'b'));
    const excludedScores = (records) => {
      const { result } = reloadOf(long, csv('no,a,b', records), undefined, () => true);
      const used = new Set(workingData(result).rows);
      return cellsOf(result, 'score').filter((_, row) => !used.has(row));
    };
    expect(excludedScores(rows.with(0, [1, 8, 9]).toReversed())).toEqual(['8', '9']);
    expect(excludedScores(rows.toReversed().map(([, a, b], i) => [i + 1, a, b]))).toEqual(['100', '50']);
  });

  test('merging levels is the same as a file that had them merged', () => {
    fc.assert(
      fc.property(tables, fc.uniqueArray(level, { minLength: 1 }), level, (rows, merged, to) => {
        const mean = define('m', 'mean(a, by = g)');
        const renames = merged.map((from) => ({ from, to }));
        const project = after(opened(csv(HEAD, rows)), mean, ['renameLevels', { column: 'g', renames }]);
        const levels = rows.map(([, g]) => (merged.includes(g) ? to : g));
        const means = levels.map((own) => {
          const values = rows.filter((row, i) => own && levels[i] === own && row[2]).map((row) => +row[2]);
          const total = values.reduce((sum, value) => sum + value, 0);
          return values.length ? expect.closeTo(total / values.length, 10) : NaN;
        });
        for (const own of [reopened(project), reloadOf(project, csv(HEAD, rows)).result]) {
          expect(cellsOf(own, 'g')).toEqual(levels);
          expect([...columnNamed(own.table, 'm').values]).toEqual(means);
        }
      }),
      options,
    );
  });
});
