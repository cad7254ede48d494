import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { utils, write } from '@e965/xlsx';
import { importText } from '../../core/import/import';
import { addColumn } from '../../core/project/data/add-column';
import { heldOutRows } from '../../core/project/validation/held-out-rows';
import { importNotices } from '../../core/project/validation/sealed-source';
import { rowSet } from '../../core/table/rows';
import { reloadJobs } from '../../electron/engine/jobs/reload';
import { readProjectFile, writeProjectFile } from '../../electron/engine/project-file';
import { EMPTY_STATE } from '../../electron/engine/protocol';
import { openDataFile } from '../../electron/engine/read-data';
import { Workspace } from '../../electron/engine/workspace';
import { contents } from '../import/support';
import { after, NOON, projectOf } from '../support/projects';
import { excludedRows, opened, reloadOf, typed } from '../support/reloading';

const csv = (header, lines) => [header, ...lines].join('\n');
const cells = (project) => contents(project.table);
const exclude = (...rows) => ['excludeRows', { rows }];
const remove = (...rows) => ['deleteRows', { rows }];
const lost = ({ review }) => review.losses.map(({ row, work }) => [row, work]);
const count = (length, line) => Array.from({ length }, (_, i) => line(i));
/** Distinct, and in no order. */
const reading = (i) => ((i * 37) % 101) + 0.5;

function quietly(project, text) {
  const { result, review } = reloadOf(project, text);
  expect(review).toBeUndefined();
  return result;
}

describe('work stays with its record', () => {
  test('in a log whose rows differ in one column of eight, when a row is added at the top', () => {
    const line = (value) => `north,A,1,2,on,7,ok,${value}`;
    const lines = count(12, (i) => line(reading(i)));
    const header = 'site,line,a,b,state,c,check,y';
    const project = after(opened(csv(header, lines)), exclude(4), typed(7, 7, '500'));
    const result = quietly(project, csv(header, [line(0.25), ...lines]));
    expect(excludedRows(result)).toEqual([5]);
    expect(cells(result).y).toEqual([0.25, ...cells(project).y]);
  });

  test('by a unique id, however its cells and place have changed', () => {
    const project = after(
      opened('id,x,y,z\n1,5,6,1\n2,7,8,1\n3,9,1,2\n4,2,3,2'),
      typed(1, 1, '70'),
      exclude(2),
    );
    const result = quietly(project, 'id,x,y,z\n8,0,0,0\n9,7,8,1\n4,2,3,2\n3,11,12,13\n1,5,6,1\n2,7,8,1');
    expect(cells(result).x).toEqual([0, 7, 2, 11, 5, 70]);
    expect(excludedRows(result)).toEqual([3]);
  });

  test.each(['row', 'id'])('and not with a counter named %s that was renumbered', (name) => {
    const file = (values) =>
      csv(
        `${name},g,y`,
        values.map((value, i) => `${i + 1},a,${value}`),
      );
    const values = count(8, reading);
    const project = after(opened(file(values)), exclude(5), remove(7));
    const result = quietly(project, file(values.toSpliced(2, 0, 0.25)));
    expect(excludedRows(result)).toEqual([6]);
    expect(cells(result).y).toEqual(values.slice(0, 7).toSpliced(2, 0, 0.25));
  });

  test('and not with a measurement that happens to be unique', () => {
    const project = after(opened('weight,g,h\n61.5,a,u\n70.2,b,v\n55.1,a,v\n80.9,b,u'), exclude(1));
    const reload = reloadOf(project, 'weight,g,h\n61.5,a,u\n55.1,a,v\n80.9,b,u\n70.2,c,w');
    expect(lost(reload)).toEqual([[2, 'its exclusion']]);
    expect(excludedRows(reload.result)).toEqual([]);
  });

  test('by rising whole numbers in the first column, whatever it is called', () => {
    const project = after(opened('plot,y\n11,5\n14,6\n20,7'), exclude(1));
    expect(excludedRows(quietly(project, 'plot,y\n14,8\n20,7\n11,5'))).toEqual([0]);
  });

  test('by year, when every figure was revised', () => {
    const project = after(opened('year,gdp,cpi\n2001,5,1\n2002,6,2\n2003,7,3'), exclude(1));
    expect(
      excludedRows(quietly(project, 'year,gdp,cpi\n2000,4.1,0.1\n2001,5.1,1.1\n2002,6.1,2.1\n2003,7.1,3.1')),
    ).toEqual([2]);
  });

  test.each([2, 3, 4, 5])('when one value is corrected in a file of %i columns', (width) => {
    const row = (i, y = reading(i)) => [y, i % 2, i % 3, 'ab'[i >> 3], 4].slice(0, width).join();
    const header = ['y', 'a', 'b', 'c', 'd'].slice(0, width).join();
    const lines = count(10, (i) => row(i));
    const project = after(opened(csv(header, lines)), typed(3, 1, '9'), exclude(3), remove(6));
    const corrected = lines.with(3, row(3, 0.25));
    const result = quietly(
      quietly(project, csv(header, corrected)),
      csv(header, corrected.with(6, row(6, 0.75))),
    );
    expect(cells(result)).toEqual({ ...cells(project), y: cells(project).y.with(3, 0.25) });
    expect(excludedRows(result)).toEqual([3]);
  });

  test('when columns are added, removed, moved and renamed, and the rows are reversed', () => {
    const project = after(
      opened(
        csv(
          'x,y,spare',
          count(9, (i) => `${i % 4},${reading(i)},${i % 2}`),
        ),
      ),
      ['setFormula', { id: null, formula: 'y ~ x' }],
      ['declareMissing', { column: 'y', codes: ['0.5'] }],
      ['defineColumn', { name: 'twice', formula: '2 * y' }],
      typed(2, 1, '500'),
      exclude(1),
    );
    const file = csv('yield,new,x', count(9, (i) => `${reading(i)},k${i % 3},${i % 4}`).toReversed());
    const result = quietly(quietly(project, file), file);
    expect(result.models[0].spec.formula).toBe('yield ~ x');
    expect(cells(result).yield).toEqual(cells(project).y.toReversed());
    expect(cells(result).twice).toEqual(cells(project).twice.toReversed());
    expect(excludedRows(result)).toEqual([7]);
  });

  test('through changes to whole columns, with inserted rows and added columns, again and again', () => {
    const file = 'g,x\na,1\nb,2\nc,3\nd,4';
    const project = after(
      addColumn(opened(file), 'saved', rowSet([1, 3]), [0.5, -1]),
      typed(1, 1, '20'),
      typed(2, 0, 'z'),
      remove(0),
      ['renameColumn', { column: 'x', to: 'dose' }],
      ['changeKind', { column: 'dose', kind: 'categorical' }],
      ['renameLevels', { column: 'dose', renames: [{ from: '2', to: 'two' }] }],
      ['declareMissing', { column: 'g', codes: ['c'] }],
      ['insertRows', { at: 1, count: 1 }],
      typed(1, 0, 'mine'),
      exclude(1),
    );
    const result = quietly(quietly(project, file), 'g,x\nd,4\nc,3\nb,2\na,1');
    expect(cells(result)).toEqual({
      g: ['d', 'z', 'b', 'mine'],
      dose: ['4', '3', '20', null],
      saved: [-1, null, 0.5, null],
    });
    expect(excludedRows(result)).toEqual([3]);
  });
});

describe('duplicate rows', () => {
  const project = after(opened('g,x\na,1\nb,2\nb,2\nc,3\nb,2\nd,4'), exclude(2, 4));

  test('are told apart by their neighbours', () => {
    expect(excludedRows(quietly(project, 'g,x\nz,9\na,1\nb,2\nb,2\nc,3\nb,2\nd,4'))).toEqual([3, 5]);
  });

  test('are reported where either could be the one that went', () => {
    const reload = reloadOf(project, 'g,x\na,1\nb,2\nc,3\nb,2\nd,4');
    expect(lost(reload)).toEqual([[3, 'its exclusion']]);
    expect(excludedRows(reload.result)).toEqual([3]);
  });

  test('are not vouched for by a counter, nor by a row that only happens to have no twin', () => {
    const file = (rows) =>
      csv(
        'id,g,y',
        rows.map((row, i) => `${i + 1},${row}`),
      );
    const rows = ['a,0', 'b,0', 'a,0', 'b,1', 'a,0', 'b,0', 'b,0', 'a,1', 'a,0', 'b,1', 'b,0', 'a,0'];
    const reload = reloadOf(
      after(opened(file(rows)), exclude(7)),
      file(rows.toSpliced(7, 1).toSpliced(1, 0, 'a,1')),
    );
    expect(lost(reload)).toEqual([[8, 'its exclusion']]);
  });

  test('are lined up even where no row is unique, and both ends have changed', () => {
    const lines = count(200, (i) => `${'abc'[((i * i * i) % 211) % 3]},${((i * i) % 223) % 2}`);
    const before = after(opened(csv('g,y', lines)), exclude(100));
    expect(excludedRows(quietly(before, csv('g,y', ['a,1', 'b,0', ...lines, 'c,1'])))).toEqual([102]);
  });
});

describe('the user chooses', () => {
  const project = after(
    opened('id,x\nA,1\nB,2\nC,3'),
    typed(1, 1, '20'),
    typed(1, 1, '21'),
    typed(2, 1, '30'),
  );

  test('where the file corrects a cell that was edited, and is not asked twice', () => {
    const file = 'id,x\nA,1\nB,22\nC,30';
    const { review, result } = reloadOf(project, file);
    expect(review.questions).toMatchObject([{ row: 2, subject: 'x', own: '21', file: '22', was: '2' }]);
    expect(cells(quietly(result, file)).x).toEqual([1, 21, 30]);
    const yielded = reloadOf(project, file, () => false).result;
    expect(cells(yielded).x).toEqual([1, 22, 30]);
    expect(yielded.data.hasCellEdits).toBe(false);
  });

  test('whether an inserted row stays beside new rows, unless the file has that very row', () => {
    const longer = after(opened('id,x\nA,1\nB,2'), typed(2, 0, 'D'), typed(2, 1, '4'), exclude(2));
    const merged = quietly(longer, 'id,x\nD,4\nA,1\nB,2');
    expect([cells(merged).id, excludedRows(merged)]).toEqual([['D', 'A', 'B'], [0]]);
    expect(cells(reloadOf(longer, 'id,x\nA,1\nB,2\nD,5').result).x).toEqual([1, 2, 4, 5]);
    expect(cells(reloadOf(longer, 'id,x\nA,1\nB,2\nD,5', () => false).result).x).toEqual([1, 2, 5]);
  });

  test('where the file gains a column that was typed here', () => {
    const noted = after(opened('id\nA\nB'), ['insertColumn', { at: 1, name: 'x' }], typed(0, 1, '5'));
    const { review, result } = reloadOf(noted, 'id,x\nA,6\nB,7');
    expect(review.questions).toMatchObject([{ row: 1, own: '5', file: '6' }]);
    expect(cells(result).x).toEqual([5, 7]);
  });

  test('before an edited column goes', () => {
    expect(reloadOf(project, 'id,w\nA,7\nB,8\nC,9').review.warnings).toEqual([
      expect.stringContaining('in x will be lost'),
    ]);
  });

  test('where a project of format 1 did not record what the file held', () => {
    const file = 'g,x,y\na,1,5\nb,2,6\nc,3,7\nd,4,8\ne,5,9';
    const worked = after(opened(file), typed(1, 1, '20'), exclude(4), remove(2));
    const old = { ...worked, data: { ...worked.data, file: { ...worked.data.file, originals: [] } } };
    for (const text of [file, file.replace('\n', '\nz,0,0\n')]) {
      const { review, result } = reloadOf(old, text);
      expect(review.questions).toMatchObject([
        { own: '20', file: '2', was: undefined },
        { own: 'Leave it out' },
      ]);
      expect(review.lossCount).toBe(0);
      expect(cells(quietly(result, text)).x.slice(-4)).toEqual([1, 20, 4, 5]);
      expect(excludedRows(result)).toEqual([result.table.rowCount - 1]);
    }
  });
});

describe('a sealed hold-out', () => {
  const lines = count(20, (i) => `S${i + 1},${i % 7},${reading(i) + 7000}`);
  const seal = ['sealHoldOut', { rule: { method: 'last', share: 0.25 }, responses: ['y'], at: NOON }];
  const model = ['setFormula', { id: null, formula: 'y ~ x' }];
  const project = after(opened(csv('id,x,y', lines)), model, typed(18, 2, '7777'), seal);

  test('follows its records and its response', () => {
    const result = quietly(project, csv('id,x,sales', lines.toReversed()));
    expect([...heldOutRows(result)]).toEqual([0, 1, 2, 3, 4]);
    expect(result.validation.holdOut.responses).toEqual(['sales']);
  });

  test('shows none of its values in the review, and only shrinks when a record goes', () => {
    const { review, result } = reloadOf(project, csv('id,x,y', lines.with(18, 'S19,4,7888').slice(0, 19)));
    expect(review).toMatchObject({
      warnings: [],
      questions: [{ row: 19, own: 'sealed', file: 'sealed', was: 'sealed' }],
      losses: [{ row: 20, work: 'its place in the hold-out' }],
    });
    expect(JSON.stringify(review)).not.toMatch(/7\d{3}/);
    expect([...heldOutRows(result)]).toEqual([15, 16, 17, 18]);
  });

  test('is removed, with a warning and on record, where a new row may be one of its own', () => {
    const { review, result } = reloadOf(project, csv('id,x,y', lines.with(19, 'T1,9,7999')));
    expect(review.warnings).toEqual([expect.stringContaining('hold-out will be removed')]);
    expect(result.validation).toMatchObject({ holdOut: undefined, earlier: [{ sealedAt: NOON }] });
  });

  test('hides the notices about its columns, and no others', () => {
    const text = csv('id,x,y', lines.with(0, 'S1,y,7000').with(19, 'S20,1,secret'));
    const sealed = after(opened(text), model, seal, ['renameColumn', { column: 'y', to: 'w' }]);
    expect(importNotices(sealed).map(({ doubt }) => doubt.column)).toEqual(['x']);
  });
});

test('a table that came from no file keeps its exclusions when a file replaces it', () => {
  const project = after(projectOf('g,x\na,1\nb,2\nc,3'), exclude(1));
  expect(excludedRows(quietly(project, 'g,x\nb,2\nc,3\na,1'))).toEqual([0]);
});

test('a deleted column leaves none of its cells in the project', () => {
  const project = after(opened('name,x\nAda,1\nBo,2'), remove(0), ['deleteColumns', { columns: ['name'] }]);
  expect(JSON.stringify(project)).not.toContain('Ada');
});

describe('from disk', () => {
  const folder = mkdtempSync(join(tmpdir(), 'fitbench-reload-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  function saved(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  function workbook(name, sheets) {
    const book = utils.book_new();
    for (const [sheet, ys] of Object.entries(sheets))
      utils.book_append_sheet(
        book,
        utils.aoa_to_sheet([['id', 'y'], ...ys.map((y, i) => ['ABC'[i], y])]),
        sheet,
      );
    return saved(name, write(book, { type: 'buffer', bookType: 'xlsx' }));
  }

  const workspaceOf = async (path, settings, ...steps) =>
    new Workspace(EMPTY_STATE, after(await openDataFile(path, settings), ...steps));
  const KEEP = { answers: { listed: [], rest: true } };

  test('what the file held under edits and in deleted rows is saved with the project', async () => {
    const project = after(opened('g;x\na;1,5\nb;2,5\nc;3,5'), typed(1, 1, '20,5'), remove(0));
    await writeProjectFile(join(folder, 'p.fitbench'), project);
    const { review, result } = reloadOf(
      await readProjectFile(join(folder, 'p.fitbench')),
      'g;x\nc;3,5\nb;2,25\na;1,5',
    );
    expect(review.questions).toMatchObject([{ own: '20,5', file: '2,25', was: '2,5' }]);
    expect(cells(result)).toEqual({ g: ['c', 'b'], x: [3.5, 20.5] });
  });

  test('another sheet starts clean, and cancelling changes nothing', async () => {
    const path = workbook('trials.xlsx', { May: [1, 2, 3], June: [1, 5, 3] });
    const workspace = await workspaceOf(path, {}, typed(0, 1, '10'), exclude(2));
    const { project } = workspace;
    const request = { path, changes: { sheet: 'June' } };
    expect(await reloadJobs.reloadData(workspace, request)).toMatchObject({
      isOtherSheet: true,
      lossCount: 2,
    });
    reloadJobs.finishReload(workspace, {});
    expect(() => reloadJobs.finishReload(workspace, KEEP)).toThrow(/nothing was reloaded/);
    expect(workspace.project).toBe(project);
    await reloadJobs.reloadData(workspace, request);
    reloadJobs.finishReload(workspace, KEEP);
    expect([cells(workspace.project).y, excludedRows(workspace.project)]).toEqual([[1, 5, 3], []]);
  });

  test('Replace keeps the chosen sheet, and says so if it cannot', async () => {
    const workspace = await workspaceOf(
      workbook('a.xlsx', { May: [1, 2, 3], June: [4, 5, 6] }),
      { sheet: 'June' },
      exclude(0),
    );
    const replace = (path) => reloadJobs.reloadData(workspace, { path, isReplacement: true });
    expect(await replace(workbook('b.xlsx', { May: [1, 2, 3], June: [4, 5, 7] }))).toBeUndefined();
    expect([cells(workspace.project).y, excludedRows(workspace.project)]).toEqual([[4, 5, 7], [0]]);
    expect((await replace(workbook('c.xlsx', { July: [1, 2, 3], May: [1, 2, 3] }))).warnings[0]).toMatch(
      /named June/,
    );
    expect(await replace(saved('d.csv', 'id,y\nA,4\nB,8\nC,7'))).toBeUndefined();
    expect(cells(workspace.project).y).toEqual([4, 8, 7]);
  });

  test.each([
    [
      'a missing code in one column',
      'x,y\n-99,-99\n-99,-99\n-20,-50\n4,-120\n5,6',
      { columns: [{ name: 'x', missing: ['-99'] }] },
      [null, null, -20, 4, 5],
      [-99, 7, -50, -120, 6],
    ],
    [
      'another decimal mark',
      'x\ty\n1,375\t2,250\n3,125\t4,500\n5,625\t6,750',
      { decimal: 'comma' },
      [1.375, 3.125, 5.625],
      [2.25, 7, 6.75],
    ],
    [
      'another kind',
      'x,y\n1,2\n3,4\n5,6',
      { columns: [{ name: 'y', kind: 'categorical' }] },
      [1, 3, 5],
      ['2', '7', '6'],
    ],
  ])('%s is no change in the file', async (_, text, changes, x, y) => {
    const path = saved('settings.txt', text);
    const workspace = await workspaceOf(path, {}, typed(1, 1, '7'), exclude(0));
    expect(await reloadJobs.reloadData(workspace, { path, changes })).toBeUndefined();
    expect([cells(workspace.project), excludedRows(workspace.project)]).toEqual([{ x, y }, [0]]);
  });

  test('nor is taking the first row as data', async () => {
    const lines = count(8, (i) => `${i % 3},${reading(i)}`);
    const path = saved('bare.csv', lines.join('\n'));
    const workspace = await workspaceOf(path, { header: true }, typed(1, 1, '7'), exclude(4));
    expect(await reloadJobs.reloadData(workspace, { path, changes: { header: false } })).toBeUndefined();
    expect(Object.keys(cells(workspace.project))).toEqual(
      Object.keys(contents(importText(lines.join('\n')).table)),
    );
    expect([Object.values(cells(workspace.project))[1][2], excludedRows(workspace.project)]).toEqual([
      7,
      [5],
    ]);
  });
});
