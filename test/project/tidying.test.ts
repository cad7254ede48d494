import { describe, expect, test } from 'vitest';
import { importText } from '../../core/import/import';
import { predictionsOf } from '../../core/project/prediction/predictions';
import { rowsToPredict, withRowsFromFile } from '../../core/project/prediction/rows';
import { fitOf } from '../../core/project/results';
import { heldOutRows } from '../../core/project/validation/held-out-rows';
import { newData, withNewData } from '../../core/project/validation/new-data';
import { workingData } from '../../core/project/working-data';
import { calculatorOf } from '../../core/report/calculator/calculator';
import { addressOf } from '../../core/report/calculator/sheet';
import { otherColumns } from '../../core/search/candidates';
import { cellText } from '../../core/table/cell-text';
import { similarLevels } from '../../core/table/similar-levels';
import { columnNamed, columnNames } from '../../core/table/table';
import { levelsToMerge } from '../../core/views/data/levels';
import { profileOf } from '../../core/project/prediction/profile';
import reference from '../reference/tidying.json';
import { after, NOON, reopened } from '../support/projects';
import { excludedRows, opened, reloadOf, typed } from '../support/reloading';
import { coefficientsTable, effectBlocks, equationBlocks, summaryBlocks } from '../support/results';

const define = (name, formula) => ['defineColumn', { name, formula }];
const model = (formula) => ['setFormula', { id: null, formula }];
const sealLast = (share, ...responses) => [
  'sealHoldOut',
  { rule: { method: 'last', share }, responses, at: NOON },
];
const cells = ({ table }, name) =>
  Array.from({ length: table.rowCount }, (_, row) => cellText(columnNamed(table, name), row)).join();
const firstFit = (project) => fitOf(project, project.models[0]);
const computed = (formula) => columnNamed(after(opened(reference.csv), define('z', formula)).table, 'z');

describe('summaries', () => {
  const SMALL = 'g,x,y\na,1,2\na,3,5\nb,5,4\nb,7,9\nb,9,8\na,20,100\n';

  test.each(Object.entries(reference.numbers))('%s is as in R', (formula, expected) => {
    expect([...computed(formula).values]).toEqual(
      expected.map((value) => (value === null ? NaN : expect.closeTo(value, 10))),
    );
  });

  test.each(Object.entries(reference.factors))('%s has R’s intervals and labels', (formula, expected) => {
    const { levels, codes } = computed(formula);
    expect({ levels, codes: [...codes] }).toEqual(expected);
  });

  test.each([
    ['cut(x)', 'needs a number of intervals'],
    ['cut(x, 1e9)', 'from 2 to 1,000'],
    ['cut(x, c(1, 1, 2))', 'must all differ'],
    ['cut(x, c(1, y))', 'must be numbers'],
    ['cut(x, 3, labels = c("a", "b"))', 'each of the 3'],
    ['cut(x, 3) + 1', 'whole formula'],
    ['max(x, y)', 'pmax'],
    ['mean(g)', 'holds categories'],
    ['mean()', 'needs a column'],
    ['mean(x, by = k)', 'no column named k'],
  ])('%s is refused with its cause', (formula, cause) => expect(() => computed(formula)).toThrow(cause));

  test('they cover excluded rows, and follow edits and reloads', () => {
    const project = after(opened(SMALL), define('m', 'mean(x, by = g)'), ['excludeRows', { rows: [5] }]);
    expect(cells(project, 'm')).toBe('8,8,7,7,7,8');
    expect(cells(after(project, typed(0, 1, '4')), 'm')).toBe('9,9,7,7,7,9');
    expect(cells(reloadOf(project, `${SMALL}b,11,1\n`).result, 'm')).toBe('8,8,8,8,8,8,8');
  });

  test('none sees a sealed response, whenever and however it was computed', () => {
    const formulas = ['mean(y, by = g)', 'rank(twice)', 'cut(y, 2)', 'x - max(twice)', 'sum(c0)'];
    const steps = [define('twice', '2 * y'), ...formulas.map((formula, k) => define(`c${k}`, formula))];
    const seen = (project) => formulas.map((_, k) => cells(workingData(project), `c${k}`));
    const [sealed, other] = [SMALL, SMALL.replace('100', '-7')].map((text) =>
      after(opened(text), ...steps, sealLast(0.17, 'y')),
    );
    expect(seen(sealed)[0]).toBe('3.5,3.5,7,7,7,');
    const later = after(opened(SMALL), sealLast(0.17, 'y'), ...steps);
    const edited = after(reopened(sealed), typed(0, 2, '3'), typed(0, 2, '2'));
    for (const project of [other, later, edited, reloadOf(sealed, SMALL).result])
      expect(seen(project)).toEqual(seen(sealed));
    expect(cells(after(sealed, ['removeHoldOut']), 'c1')).toBe('1,3,2,5,4,6');
  });

  test('new rows get the data’s means, ranks and breaks', () => {
    const steps = [define('c', 'x - mean(x, by = g)'), define('r', 'rank(x)'), define('k', 'cut(x, 2)')];
    const project = after(opened(SMALL), ...steps, model('y ~ c + r + k'));
    const file = importText('g,x,y\nb,4,1\nz,7,1\nb,30,1\n');
    const entered = withRowsFromFile(project, 'new.csv', file);
    for (const data of [
      { table: rowsToPredict(entered, firstFit(entered).plan) },
      newData(withNewData(project, 'new.csv', file)),
    ])
      expect(['c', 'r', 'k'].map((name) => cells(data, name))).toEqual([
        '-3,,23',
        '2.5,4,6.5',
        '(0.981,10.5],(0.981,10.5],',
      ]);
  });

  test('a summary of the response is no predictor, and no candidate', () => {
    const project = after(
      opened(SMALL),
      define('m', 'mean(log(y), by = g)'),
      define('n', 'm + x'),
      define('w', 'x - mean(x, by = g)'),
      model('y ~ x'),
    );
    expect(otherColumns(firstFit(project).plan, project.table).map(({ name }) => name)).toEqual(['g', 'w']);
    expect(() => firstFit(after(project, ['setFormula', { id: 1, formula: 'y ~ n' }]))).toThrow(
      'look better',
    );
    const within = after(project, define('v', 'y - mean(y, by = g)'), [
      'setFormula',
      { id: 1, formula: 'v ~ w' },
    ]);
    expect(firstFit(within).rows).toHaveLength(6);
    const frozen = after(
      project,
      ['convertToValues', { column: 'm' }],
      ['renameColumn', { column: 'y', to: 'u' }],
    );
    expect(() => firstFit(after(reopened(frozen), ['setFormula', { id: 1, formula: 'u ~ m' }]))).toThrow(
      'look better',
    );
  });

  test('waves are fitted as in R, and a column named pi wins', () => {
    const project = after(
      opened(reference.csv),
      define('z', 'pi * h'),
      model('y ~ x + sin(2*pi*t/12) + cos(2*pi*t/12)'),
    );
    const { rows } = coefficientsTable(project, project.models[0]);
    expect(rows.map(({ estimate }) => estimate)).toEqual(
      Object.values(reference.wave).map((value) => expect.closeTo(value, 10)),
    );
    expect(cells(after(opened('pi,x\n2,3\n4,5\n'), define('z', 'pi * x')), 'z')).toBe('6,20');
    const wave = after(opened(reference.csv.replace('"h"', '"PI"')), model('y ~ sin(pi * t/6)'));
    expect(firstFit(wave).plan.predictors).toEqual(['t']);
    const renamed = after(opened('p,x\n2,3\n4,5\n'), define('z', 'pi * x'), [
      'renameColumn',
      { column: 'p', to: 'pi' },
    ]);
    expect(cells(renamed, 'z')).toBe('6,20');
  });

  test('the calculator predicts as the profiler does, or says why it cannot', () => {
    const steps = [define('s', '(x - mean(x)) / sd(x) * pi'), define('k', 'cut(t, c(0, 10, 30, Inf))')];
    const project = after(opened(reference.csv), ...steps, model('y ~ s + k + sin(2*pi*t/12) + cos(t)'));
    const [own] = project.models;
    const rows = profileOf(project, own).rowsAlong().table;
    const entered = {
      ...project,
      prediction: {
        ...project.prediction,
        rows: { ...rows, columns: rows.columns.filter(({ formula }) => !formula) },
      },
    };
    const answer = calculatorOf(project, own).cells.find((cell) => addressOf(cell) === 'B4');
    expect(answer.value).toBeCloseTo(predictionsOf(entered, own, firstFit(project)).predicted[0], 9);
    const ranked = after(opened(reference.csv), define('r', 'rank(x)'), model('y ~ r'));
    expect(calculatorOf(ranked, ranked.models[0]).cells.at(-1).value).toContain('Convert r to values');
  });

  test.each(['x + r', 'x + k', 'w + m', 'x + x:w + g', 'x + m', 'r * k'])(
    'y ~ %s has its results',
    (terms) => {
      const steps = [
        define('r', 'rank(x)'),
        define('k', 'cut(x, 2)'),
        define('m', 'mean(x, by = g)'),
        define('w', 'x - m'),
      ];
      const project = after(opened(reference.csv), ...steps, model(`y ~ ${terms}`));
      for (const blocks of [summaryBlocks, effectBlocks, equationBlocks])
        expect(blocks(project, project.models[0])).not.toEqual([]);
    },
  );
});

describe('merging levels', () => {
  const groups = (...levels) => similarLevels(new Map(levels.map((level) => [level, 1])));

  test('case and punctuation between words make no difference', () => {
    for (const alike of [
      ['New York', 'new-york', 'NEW_YORK.'],
      ['USA', 'U.S.A.'],
      ['Type 1', 'type1'],
      ['don’t', 'dont'],
    ])
      expect(groups(...alike)).toEqual([alike]);
  });

  test('signs and marks among digits do', () => {
    expect(
      groups(
        'A+',
        'A-',
        'A',
        '1.5',
        '15',
        '1-5',
        '1,5',
        '-15',
        '.15',
        '<15',
        '15%',
        '15"',
        'C#',
        'C',
        'T-1',
        'T1',
        '-',
        '.',
      ),
    ).toEqual([]);
  });

  test('rare levels are found, and their merge survives a reload', () => {
    const text = 'g,y\na,1\nb,2\nb,3\nc,4\n';
    const { rare } = levelsToMerge(opened(text), 'g', 2);
    const merged = after(opened(text), [
      'renameLevels',
      { column: 'g', renames: rare.map((from) => ({ from, to: 'Other' })), order: ['b'] },
    ]);
    const { result } = reloadOf(merged, `${text}a,5\n`);
    expect([cells(result, 'g'), columnNamed(result.table, 'g').levels]).toEqual([
      'Other,b,b,Other,Other',
      ['b', 'Other'],
    ]);
  });
});

describe('stacking', () => {
  const HEAD = 'name,age,pre,post\n';
  const ROWS = 'ann,30,11,12\nbob,41,21,22\ncy,35,31,32\ndi,58,41,47\ned,22,51,53\n';
  const stack = (columns = ['pre', 'post']) => [
    'stackColumns',
    { columns, names: 'time', values: 'score', id: 'id' },
  ];
  const wide = (...steps) => after(opened(HEAD + ROWS), ...steps);

  test('each row becomes one for each column', () => {
    const long = reopened(wide(stack()));
    expect(columnNames(long.table)).toEqual(['id', 'name', 'age', 'time', 'score']);
    expect(cells(long, 'id')).toBe('1,1,2,2,3,3,4,4,5,5');
    expect(cells(long, 'time')).toBe(Array(5).fill('pre,post').join());
    expect(cells(long, 'score')).toBe('11,12,21,22,31,32,41,47,51,53');
  });

  test('what cannot be stacked gets its cause', () => {
    expect(() => wide(stack(['name', 'pre']))).toThrow('categories in name, and numbers in pre');
    expect(() => wide(stack(['pre']))).toThrow('at least two');
    expect(() => wide(['setFilter', { column: 'pre', bounds: [] }], stack())).toThrow('has a filter');
    const project = wide();
    expect(() => after({ ...project, table: { ...project.table, rowCount: 15e6 } }, stack())).toThrow(
      '30,000,000 rows',
    );
    expect(() => reloadOf(wide(stack()), 'name,age,pre\nann,30,11\n')).toThrow('no column named post');
  });

  test('work from before and after stays with its records through a reload', () => {
    const long = wide(
      typed(0, 3, '99'),
      typed(4, 1, '23'),
      ['declareMissing', { column: 'pre', codes: ['41'] }],
      ['excludeRows', { rows: [2] }],
      ['deleteRows', { rows: [1] }],
      stack(),
      typed(6, 4, '77'),
    );
    expect(excludedRows(long)).toEqual([2, 3]);
    const { result } = reloadOf(reopened(long), `${HEAD}flo,19,1,2\n${ROWS}`);
    expect(cells(result, 'score')).toBe('1,2,11,99,31,32,,47,77,53');
    expect(cells(result, 'age')).toBe('19,19,30,30,35,35,58,58,23,23');
    expect(cells(result, 'id')).toBe('1,1,2,2,4,4,5,5,6,6');
    expect(excludedRows(result)).toEqual([4, 5]);
    expect(cells(after(result, ['declareMissing', { column: 'score', codes: [] }]), 'score')).toContain(
      '32,41,47',
    );
  });

  test('a sealed hold-out stays sealed, whole rows at a time', () => {
    const long = wide(define('gain', 'post - pre'), sealLast(0.2, 'post'), stack());
    for (const project of [long, reopened(long), reloadOf(long, HEAD + ROWS).result]) {
      expect([...heldOutRows(project)]).toEqual([8, 9]);
      expect(cells(workingData(project), 'score')).toMatch(/47,,$/);
      expect(cells(workingData(project), 'gain')).toMatch(/6,6,,$/);
    }
  });

  test('no row counts twice in an earlier model or summary', () => {
    const before = after(opened(reference.csv), define('total', 'sum(y)'), model('y ~ g'));
    const long = after(before, stack(['x', 'h']));
    const errors = (project) =>
      coefficientsTable(project, project.models[0]).rows.map(({ estimate }) => estimate.toFixed(9));
    expect([firstFit(long).rows.length, errors(long)]).toEqual([48, errors(before)]);
    const edited = after(long, ['deleteRows', { rows: [0] }]);
    expect(columnNamed(edited.table, 'total').values[0]).toBe(columnNamed(before.table, 'total').values[0]);
  });

  test('another file is stacked too, without the data’s ids', () => {
    const project = withRowsFromFile(wide(stack()), 'new.csv', importText(`${HEAD}flo,19,1,2\n`));
    expect(columnNames(project.prediction.rows)).toEqual(['name', 'age', 'time', 'score']);
  });
});
