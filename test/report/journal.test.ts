import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { inApaStyle } from '../../core/blocks/apa';
import { cellLine, pageRows } from '../../core/blocks/page-table';
import { journalBlocks } from '../../core/report/sections/comparison/journal';
import { tableToLatex } from '../../core/report/writers/latex';
import { blocksToWorkbook } from '../../electron/export/workbook';
import r from '../reference/journal.json';
import { expectDigits } from '../support/digits';
import { after, projectOf } from '../support/projects';

const FOUR = ['y ~ x', 'y ~ x + z + g', 'y ~ x | firm', 'logistic(won ~ x)'];
const tableOf = (specs, changes = {}) =>
  journalBlocks(after(projectOf(r.csv, specs), ['changeJournal', changes]))[0];
const rowOf = ({ rows }, label) => rows.find((row) => row.label === label);
const shown = (table, label) =>
  pageRows(table)
    .find(([first]) => first.text === label)
    .slice(1)
    .map(cellLine);
const labels = ({ rows, footFrom }) => rows.slice(0, footFrom).map(({ label }) => label);

test('each model has R’s figures on its own rows', () => {
  const errors = tableOf(FOUR, { significance: 'p' });
  const intervals = tableOf(FOUR, { spread: 'intervals' });
  const x = { ...rowOf(errors, 'x'), ...rowOf(intervals, 'x') };
  const figure = (label, id) => rowOf(errors, label)[`estimate_${id}`];
  [r.plain, r.wide, r.absorbed, r.logit].forEach((want, k) =>
    expectDigits(
      Object.keys(want.x).map((key) => x[`${key}_${k + 1}`]),
      Object.values(want.x),
      6,
      0,
    ),
  );
  [r.plain, r.wide, r.absorbed].forEach(({ n, r2, adjusted }, k) =>
    expectDigits(
      ['n', 'R²', 'Adjusted R²'].map((label) => figure(label, k + 1)),
      [n, r2, adjusted],
    ),
  );
  expectDigits(
    [figure('Within R²', 3), figure('Deviance explained', 4), figure('AIC', 4)],
    [r.absorbed.within, r.logit.explained, r.logit.aic],
  );
  expect(figure('R²', 4)).toBe('');
  expect(shown(intervals, 'z')[1]).toBe('0.3280 [−0.1345, 0.7905]');
  expect(shown(errors, 'z')[1]).toBe('0.3280 (0.2305) p = 0.161');
});

test('stars follow the chosen levels and the model’s own errors', () => {
  const specs = [
    'y ~ x',
    { formula: 'y ~ x', standardErrors: { kind: 'cluster', columns: ['firm'] } },
    'y ~ g + z',
  ];
  for (const [significance, levels] of [
    ['stars', [0.05, 0.01, 0.001]],
    ['wide-stars', [0.1, 0.05, 0.01]],
  ]) {
    const [starred, exact] = [significance, 'p'].map((each) => tableOf(specs, { significance: each }));
    exact.rows.slice(0, exact.footFrom).forEach((row, i) => {
      for (const id of [1, 2, 3].filter((own) => `p_${own}` in row))
        expect(starred.rows[i][`stars_${id}`]).toHaveLength(
          levels.filter((level) => row[`p_${id}`] < level).length,
        );
    });
    expect(starred.note.replaceAll('\u00a0', ' ')).toContain(`* p < ${levels[0]}, ** p < ${levels[1]}`);
    expect(shown(starred, 'Standard errors')).toEqual(['Classical', 'Clustered by firm', 'Classical']);
  }
});

test('hidden and absorbed terms get Yes and No, in the chosen order', () => {
  const table = tableOf(['y ~ x + x:g', 'y ~ g:x + x + firm', 'y ~ x | firm'], {
    models: [3, 1, 2],
    hidden: ['g:x'],
  });
  expect(table.columns.map(({ label }) => label)).toEqual(['Term', '(1)\ny', '(2)\ny', '(3)\ny']);
  expect(shown(table, 'firm effects')).toEqual(['Yes', 'No', 'Yes']);
  expect(shown(table, 'x × g')).toEqual(['No', 'Yes', 'Yes']);
  expect(labels(table).filter((label) => label.includes('×'))).toEqual([]);
});

test('coefficients share a row only where they are the same quantity', () => {
  const fromC = { formula: 'y ~ g', factors: [{ column: 'g', reference: 'c' }] };
  expect(labels(tableOf(['y ~ g', fromC]))).toEqual([
    'g b (against a)',
    'g c (against a)',
    'g a (against c)',
    'g b (against c)',
    'Intercept',
  ]);
  expect(labels(tableOf(['y ~ g', 'y ~ 0 + g']))).toHaveLength(6);
  // z has gaps, so the second model scales x by other rows.
  const scaled = labels(tableOf(['y ~ scale(x)', 'y ~ scale(x) + z', 'y ~ scale(x) + g']));
  expect(scaled.slice(0, 3)).toEqual([
    expect.stringContaining('as in (1)'),
    expect.stringContaining('as in (2)'),
    'z',
  ]);
});

test('LaTeX gets booktabs and raised stars, and Excel gets numbers', () => {
  const table = tableOf(FOUR.slice(0, 2));
  const latex = tableToLatex(table, 4);
  expect(latex).toContain('{lcc}');
  expect(latex).toContain('x & 0.9477$^{***}$ & 0.9136$^{***}$ \\\\\n     & (0.1161) & (0.1154) \\\\');
  expect(latex.match(/\\midrule/g)).toHaveLength(2);
  const book = read(blocksToWorkbook([table]));
  const { B2, B3, B4 } = book.Sheets['Regression results'];
  expect([B2.v, B3.w, B4.w]).toEqual(['(1)\ny', '0.9477***', '(0.1161)']);
  expectDigits([B3.v, B4.v], [r.plain.x.estimate, r.plain.x.std_error]);
  const [head, x] = utils.sheet_to_json(book.Sheets['Figures of Regression results'], { header: 1 });
  expect(head.slice(0, 4)).toEqual(['Term', '(1) y', '(1) y, stars', '(1) y, Std. error']);
  expectDigits([x[1], x[3]], [r.plain.x.estimate, r.plain.x.std_error]);
});

test('APA style drops the leading zero only of figures that cannot pass 1', () => {
  const table = inApaStyle(tableOf(FOUR.slice(0, 2), { significance: 'p' }));
  expect(shown(table, 'R²')).toEqual(['.535', '.605']);
  expect(shown(table, 'x')[0]).toBe('0.9477 (0.1161) p < .001');
});
