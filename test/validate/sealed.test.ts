import { importText } from '../../core/import/import';
import { attempt, InputError } from '../../core/notice/notice';
import { seededRandom } from '../../core/numeric/random';
import { projectFromImport } from '../../core/project/data/from-import';
import { withNewData } from '../../core/project/validation/new-data';
import { sectionBlocks } from '../../core/report/document';
import { sectionsOf } from '../../core/report/outline';
import { EVERY_RESULT, SECTION_IDS } from '../../core/report/results';
import { TABLE_IDS, tableBlocks } from '../../core/report/tables';
import { queries } from '../../core/views/queries';
import { dataJobs } from '../../electron/engine/jobs/data';
import { exportReport } from '../../electron/export/export-report';
import { series } from '../support/data';
import { after, LATER, NOON } from '../support/projects';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';

const isSealed = (row) => row % 4 === 1;

/** The same project but for the sealed rows' responses, which `secret` gives. */
function projectWith(secret, steps) {
  const random = seededRandom(5);
  const lines = series(48, (row) => {
    const [x, z] = [1 + 9 * random.uniform(), 20 + 3 * random.normal()];
    const y = Math.exp(1 + 0.2 * x + 0.2 * random.normal());
    const responses = isSealed(row) ? [secret(row), secret(row + 4)] : [y.toFixed(2), (z + x).toFixed(1)];
    return [x.toFixed(2), z.toFixed(1), 'abc'[row % 3], isSealed(row) ? 'test' : 'train', ...responses];
  });
  const text = ['x,z,g,part,y,later', ...lines].join('\n');
  const project = after(
    projectFromImport('Sealed', importText(text), { path: 'sealed.csv', settings: {} }),
    ['defineColumn', { name: 'ly', formula: 'log(y)' }],
    [
      'sealHoldOut',
      { rule: { method: 'column', column: 'part', levels: ['test'] }, responses: ['ly'], at: NOON },
    ],
    [
      'defineColumn',
      { name: 'size', formula: 'ifelse(y > 1000, "enormous indeed", ifelse(y > 8, "big", "small"))' },
    ],
    ...['y ~ x * g', 'ly ~ poly(x, 2) + z', 'sqrt(y) ~ center(x)', 'I(y^2) ~ x', 'later ~ x + scale(y)'].map(
      (formula) => ['setFormula', { id: null, formula }],
    ),
    ['tryOtherForms', { id: 1 }],
    ['selectModel', { id: 1 }],
    ['addToReport', { title: 'Journal', address: { result: 'journal', type: 'table', block: 'journal' } }],
    ...steps,
  );
  return withNewData(project, 'new.csv', importText('x,z,g,y,later\n2,20,a,4,22\n7,21,b,12,28\n5,18,c,7,23'));
}

const ORDINARY = (row) => String(5 + row / 8);
const ODD = (row) => ['123456.789', '-999', '', '0', 'oops', '-999'][(row >> 2) % 6];

/** Every query takes what it needs from these. A query with a new argument fails here until it is added. */
const COMMON = {
  top: 0,
  bottom: 47,
  left: 0,
  right: 7,
  position: 5,
  place: 5,
  from: { row: 0, column: 0 },
  backwards: false,
  name: 'preview',
  formula: 'y * 2',
  ids: [1, 2, 3, 4, 5],
  columns: ['x', 'y', 'ly', 'later'],
  id: 'validation',
  rule: { method: 'last', share: 0.2 },
};
const ARGUMENTS = [
  { rows: [0, 1] },
  { id: 1, columns: ['x', 'y'] },
  { column: 'size', fewerThan: 1000 },
  { ...COMMON, model: 1, column: 'y', text: '123456.789' },
  { ...COMMON, model: 2, column: 'size', text: 'enormous' },
  { ...COMMON, model: 5, column: 'g', text: '-999' },
  ...EVERY_RESULT.flatMap(({ id }) =>
    [1, 2, 4, 5].flatMap((model) => [
      { model, id, part: 'blocks' },
      { model, id, part: 'more' },
      { model, ids: [id] },
    ]),
  ),
  { id: 2, title: 'Coefficients' },
  { id: 1, columns: ['x', 'y'] },
  { id: 'model', chosen: 5 },
  { model: 4, from: 0 },
  { model: 1, steps: 2, isNested: false },
  { model: 5, from: 0 },
  { view: 'chart', x: { column: 'x' }, y: { column: 'y', log: true }, colour: { column: 'size' } },
  { view: 'chart', x: { column: 'later' }, panel: { column: 'ly' } },
  { view: 'statistics', by: { column: 'size' } },
  { view: 'crossTable', down: { column: 'size' }, across: { column: 'g' } },
  { view: 'correlations', method: 'spearman' },
  { bars: 'never drawn', chosen: [0] },
  { bars: ['never drawn'], rows: Uint32Array.of(1) },
  { rows: [1, 5] },
  { cloud: 'never drawn', x: { min: 0, max: 1 }, y: { min: 0, max: 1 } },
];

function shown(work) {
  const result = attempt(work);
  return result instanceof InputError ? result.message : result;
}

function answers(project, { schema, run }) {
  const accepted = ARGUMENTS.map((args) => schema.safeParse(args)).filter(({ success }) => success);
  expect(accepted.length, 'Add this query’s arguments to ARGUMENTS').toBeGreaterThan(0);
  const distinct = new Map(accepted.map(({ data }) => [JSON.stringify(data), data]));
  return [...distinct.values()].map((args) => shown(() => run(project, args)));
}

async function exported(project) {
  const folder = mkdtempSync(join(tmpdir(), 'fitbench-sealed-'));
  await exportReport(project, join(folder, 'script.R'));
  await exportReport(project, join(folder, 'report.csv'));
  const said = await dataJobs.exportData({ project }, { path: join(folder, 'data.csv') });
  const copied = await dataJobs.copyCells({ project }, { range: COMMON, withNames: true });
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  rmSync(folder, { recursive: true });
  return [said, copied, ...texts];
}

describe.each([
  ['as it comes', []],
  [
    'filtered, sorted and stratified by the response',
    [
      ['setFilter', { column: 'y', bounds: [{ comparison: '>', value: '3.5' }] }],
      ['sortRows', { sort: { column: 'ly', descending: true } }],
      ['setFoldMethod', { method: 'stratified', column: 'y' }],
      ['excludeRows', { rows: [0, 1, 5] }],
      ['declareMissing', { column: 'later', codes: ['-999'] }],
    ],
  ],
])('sealed responses change nothing in a project %s', (_, steps) => {
  const [first, second] = [ORDINARY, ODD].map((secret) => projectWith(secret, steps));
  const expectAlike = (view) => expect(view(second)).toEqual(view(first));

  test.each(Object.keys(queries))('the query %s', (name) =>
    expectAlike((project) => answers(project, queries[name])),
  );

  test.each(SECTION_IDS)('the report’s section %s', (id) =>
    expectAlike((project) =>
      sectionsOf(project)
        .filter((section) => section.id === id)
        .map((section) => sectionBlocks(project, section)),
    ),
  );

  test('the command line’s tables', () => {
    // A nested search of every model would be slow, so one model stands for them.
    const brief = (project) => ({
      ...project,
      models: project.models.slice(0, 1),
      validation: { ...project.validation, folds: 2 },
    });
    expectAlike((project) => shown(() => tableBlocks(brief(project), ['best'])));
    for (const id of TABLE_IDS.filter((each) => !each.startsWith('best')))
      expectAlike((project) => shown(() => tableBlocks(project, [id], { means: 'g' })));
  });

  test('exported and copied data, the report’s CSV and the R script', async () => {
    expect(await exported(second)).toEqual(await exported(first));
  });

  test('until the hold-out is opened', () => {
    const [a, b] = [first, second].map((project) => after(project, ['openHoldOut', { at: LATER }]));
    const holdOut = (project) => queries.result.run(project, { id: 'hold-out', part: 'blocks' });
    expect(holdOut(b)).not.toEqual(holdOut(a));
    for (const name of ['gridPage', 'leaderboardValidation'])
      expect(answers(b, queries[name])).not.toEqual(answers(a, queries[name]));
  });
});
