import { noEdits } from '../../core/blocks/chart-edits';
import { projectSchema } from '../../core/project/project';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';

const notices = [
  {
    code: 'c',
    message: 'Read so.',
    tone: 'info',
    rows: [1],
    fixes: [{ label: 'Other', command: 'reread', args: { decimal: 'point' } }],
  },
];
const candidates = { scope: 'two-way', forcedFormulas: ['log(x)'], ignoredColumns: ['day'] };
const stepwise = { direction: 'forward', criterion: 'p', enter: 0.01, remove: 0.2 };
const subsets = { choice: 'bic', mostTerms: 2 };
const journal = { models: [3, 1], heads: 'names', significance: 'p', spread: 'intervals', hidden: ['g'] };
const opened = {
  at: '2026-03-15T09:30:00.000Z',
  specs: [{ formula: 'x ~ g' }],
  modelsChanged: true,
  dataChanged: true,
};

/** Every setting that a project file holds, away from its default. `version-1.fitbench` holds those that format 1 had. */
export const sampleProject = () =>
  projectSchema.parse({
    name: 'Größe "β"',
    table: createTable([
      numberColumn('x', [1, 2, NaN, 0.1 + 0.2, -5e-324, 6]),
      numberColumn('__proto__', [2.5, 4, 5, 9, 10, 1e300]),
      numberColumn('day', [0, 1.5, 19_000, NaN, -3, 2], 'date'),
      numberColumn('blank', [NaN, NaN, NaN, NaN, NaN, NaN]),
      factorColumn('g', ['=1+1', 'é', null, '$part', 'é', '=1+1']),
    ]),
    data: {
      source: {
        path: 'trial.csv',
        settings: { delimiter: 'semicolon', decimal: 'comma', columns: [{ name: 'g', kind: 'categorical' }] },
      },
      spelling: { decimal: 'comma' },
      notices,
      precedents: [{ name: 'X', kind: 'numeric', missing: ['-999'] }],
      areNoticesDismissed: true,
      settled: ['g was read as categories'],
      editNotices: notices,
      steps: [{ step: 'renameColumn', column: 'X', to: 'x' }],
      hasCellEdits: true,
      file: { rowCount: 5, columns: ['x', 'g'], originals: [] },
      edited: [{ column: 'x', ids: Uint32Array.of(1) }],
      missingCodes: [{ column: 'x', code: '-99', ids: Uint32Array.of(2) }],
      nextRowId: 9,
      filters: [{ column: 'day', bounds: [{ comparison: '<', value: 20_000 }], missing: true }],
      sort: { column: 'g', descending: true },
    },
    excluded: Uint32Array.of(4),
    models: [
      { id: 1, spec: { formula: '`__proto__` ~ x' } },
      {
        id: 3,
        name: 'Both',
        spec: {
          formula: 'x ~ g',
          factors: [{ column: 'g', reference: 'é', coding: 'effect' }],
          weights: 'day',
        },
        standardErrors: 'hc3',
        foundBy: 'Forward by p-value',
        search: {
          startFormula: 'x ~ 1',
          stages: [
            { kind: 'stepwise', ...candidates, ...stepwise },
            { kind: 'subsets', ...candidates, ...subsets },
            { kind: 'forms' },
            { kind: 'boxcox', confidence: 0.9 },
          ],
          chosenFormula: 'x ~ g',
        },
      },
    ],
    highestDeletedModel: 4,
    activeModel: 3,
    modelsLeft: [1],
    confidence: 0.9,
    backTransform: 'smearing',
    explore: {
      chart: { y: { column: 'x', log: true }, colour: { column: 'g' }, type: 'boxes', trend: 'line' },
      statistics: { columns: [{ column: 'x' }], by: { column: 'g' }, within: { column: 'day' } },
      crossTable: { down: { column: 'g' }, across: { column: 'day' }, cells: 'row' },
      correlations: { columns: [{ column: 'x' }, { column: 'day' }], method: 'spearman' },
      scatterPlots: { columns: [{ column: 'x' }, { column: 'day' }] },
    },
    inference: {
      anovaType: 3,
      threshold: 0.3,
      nestedModels: [1, 3],
      factorColumn: 'g',
      interactionColumns: ['g', 'x'],
      contourColumns: ['x', 'day'],
    },
    search: { kinds: ['subsets', 'forms'], ...candidates, ...stepwise, ...subsets },
    validation: {
      folds: 3,
      repeats: 2,
      groupColumn: 'g',
      seed: 42,
      newData: { name: 'later.csv', table: createTable([numberColumn('x', [7, 8])]), notices },
      fitColumns: ['blank'],
      holdOut: {
        ids: Uint32Array.of(5),
        rule: { method: 'stratified', share: 0.2, seed: 7, column: 'g' },
        responses: ['x'],
        laterColumns: ['__proto__'],
        sealedAt: '2026-03-14T12:00:00.000Z',
        hadModels: true,
        opened,
      },
      earlier: [{ sealedAt: '2026-03-13T08:00:00.000Z', opened }],
      hadModels: true,
    },
    aims: {
      goals: [{ response: 'y', aim: 'target', low: 1, target: 2, high: 4, weight: 2 }],
      leeways: [
        { column: 'x', mode: 'vary', low: 1, high: 3 },
        { column: 'g', mode: 'lock', level: 'b' },
      ],
      pair: ['x'],
      inverses: [{ response: 'y', column: 'x', wanted: 3 }],
    },
    prediction: {
      rows: createTable([factorColumn('g', ['é', null])]),
      notices,
      profile: [
        { column: 'x', value: 2.5 },
        { column: 'g', level: 'é' },
      ],
    },
    editedCharts: [
      {
        address: { result: 'effects', model: 1, type: 'chart', block: 'effect', about: { columns: ['x'] } },
        edits: { ...noEdits(), title: 'Mine', x: { min: 0 }, width: 8, isGrey: true },
        response: 'x',
        was: { title: ['Effect of ', { column: 'x' }], x: [{ column: 'x' }], y: ['Fitted'] },
      },
    ],
    report: {
      title: 'A title',
      notes: 'One.\n\nTwo.',
      credit: 'Simulated',
      digits: 6,
      paper: 'Letter',
      decimalMark: ',',
      sections: [{ id: 'methods', included: false }],
      tableStyle: 'APA',
      journal,
      items: [
        { id: 1, kind: 'paragraph', text: 'Three.' },
        {
          id: 2,
          kind: 'exhibit',
          address: { result: 'effects', model: 3, type: 'chart', block: 'effect', about: { columns: ['g'] } },
          asked: { from: 12 },
          view: {
            chosenModel: 3,
            inference: { factorColumn: 'g' },
            profile: [{ column: 'g', level: 'é' }],
            search: candidates,
            journal,
          },
          title: 'Effect plot',
          caption: 'Groups',
          comment: 'They differ.',
        },
      ],
    },
  });
