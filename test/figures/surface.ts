// The only file here that knows the product: how a project is set up, and how the window asks for each view.
import { importText } from '../../core/import/import';
import { withNewData } from '../../core/project/validation/new-data';
import { reportOf } from '../../core/report/document';
import { tableBlocks } from '../../core/report/tables';
import { queries } from '../../core/views/queries';
import { standingsOf } from '../../core/views/standings';
import { after, NOON, projectOf } from '../support/projects';

/** The first model is the chosen one. The folds are given by the column `fold`, and the weights by `w`. */
export function projectFor(csv, { formulas, weighted, method = 'forecast', confidence = 0.95, errors }) {
  const models = formulas.flatMap((formula, k) => [
    ['setFormula', { id: null, formula }],
    ['setWeights', { id: k + 1, column: weighted ? 'w' : null }],
    ['setStandardErrors', { id: k + 1, standardErrors: errors ?? undefined }],
  ]);
  return after(
    projectOf(csv),
    ...models,
    ['selectModel', { id: 1 }],
    ['setConfidence', { confidence }],
    ['setBackTransform', { method }],
    ['setFoldMethod', { method: 'given', column: 'fold' }],
  );
}

export const withSecondFile = (project, csv) => withNewData(project, 'new.csv', importText(csv));

export function withRowsToPredict(project, csv) {
  const [heading, ...lines] = csv.replaceAll(',', '\t').split('\n');
  return after(project, ['enterPredictionCells', { columns: heading.split('\t'), text: lines.join('\n') }]);
}

function ask(project, name, args = {}) {
  const { schema, run } = queries[name];
  return run(project, schema.parse({ model: 1, ...args }));
}

const asking = (name, args?) => (project) => ask(project, name, args);
const changing = (steps, view) => (project) => view(after(project, ...steps));
const result = (id, part = 'blocks') => asking('result', { id, part });
const anova = (anovaType) => changing([['changeInference', { anovaType }]], result('anova'));
const search = (kind) => changing([['changeSearch', { kinds: [kind] }]], asking('searchResults'));
const everyId = ({ models }) => models.map(({ id }) => id);
const leaderboard = (project) =>
  ['leaderboardFits', 'leaderboardScores', 'leaderboardValidation'].map((name) => ask(project, name));

const LAST_QUARTER = [
  ['sealHoldOut', { rule: { method: 'last', share: 0.25 }, responses: ['y'], at: NOON }],
  ['openHoldOut', { at: NOON }],
];
const RANDOM_FOLDS = ['setFoldMethod', { method: 'random' }];
const PROFILE = [
  ['moveProfiler', { column: 'x', value: 4.5 }],
  ['moveProfiler', { column: 'z', value: 31 }],
  ['moveProfiler', { column: 'g', level: 'b' }],
];

const THREE_COLUMNS = ['x', 'z', 'y'].map((column) => ({ column }));

const VIEWS = {
  summary: result('model'),
  fitting: result('model', 'more'),
  meanings: result('meanings'),
  equation: result('equation'),
  design: result('design'),
  anova1: anova(1),
  anova2: anova(2),
  anova3: anova(3),
  lackOfFit: result('anova', 'more'),
  coefficients: result('coefficient-plots'),
  effects: result('effects'),
  means: result('means'),
  interactions: result('interactions'),
  contour: result('contour'),
  residuals: result('checks', 'more'),
  influence: result('influence'),
  predictors: result('by-predictor'),
  added: result('added-variables'),
  collinearity: result('collinearity'),
  predictions: reportOf,
  profile: changing(PROFILE, (project) => ask(project, 'profiler', { from: 0 }).figures),
  profiler: changing(PROFILE, (project) =>
    ask(project, 'profiler', { from: 0 }).panels.flatMap(({ charts }) => charts),
  ),
  worked: result('worked'),
  leaderboard,
  standings: (project) => ({
    type: 'table',
    id: 'standings',
    rows: standingsOf(project).flatMap(({ standings }) => standings.map(({ scores }) => scores)),
  }),
  report: reportOf,
  verdict: asking('verdicts'),
  comparisonTable: (project) => tableBlocks(project, ['comparison']),
  columnsTable: (project) => tableBlocks(project, ['columns']),
  sideBySide: (project) => ask(project, 'result', { id: 'side-by-side', models: everyId(project) }),
  predictedCharts: (project) => ask(project, 'result', { id: 'predicted-charts', models: everyId(project) }),
  forms: asking('modelForms'),
  nested: (project) =>
    ask(after(project, ['changeInference', { nestedModels: everyId(project) }]), 'nestedTests'),
  jackknife: result('jackknife'),
  crossValidation: result('cross-validation'),
  drawnOnce: changing([RANDOM_FOLDS], result('cross-validation')),
  drawnTwice: changing([RANDOM_FOLDS, ['changeFolds', { repeats: 2 }]], result('cross-validation')),
  newData: result('new-data'),
  holdOut: changing(LAST_QUARTER, result('hold-out')),
  holdOutBoard: changing(LAST_QUARTER, leaderboard),
  stepwise: search('stepwise'),
  subsets: search('subsets'),
  boxCox: search('boxcox'),
  formSearch: search('forms'),
  nestedValidation: asking('nestedOfSettings'),
  descriptives: asking('explore', { view: 'statistics' }),
  correlations: asking('explore', { view: 'correlations', columns: THREE_COLUMNS }),
  scatterMatrix: asking('explore', { view: 'scatterPlots', columns: THREE_COLUMNS }),
};

function blocksIn(answer) {
  if (answer?.type === 'table' || answer?.type === 'chart') return [answer];
  return answer && typeof answer === 'object' ? Object.values(answer).flatMap(blocksIn) : [];
}

/** The tables and charts of a view, wherever its answer holds them. */
export const shown = (project, view) => blocksIn(VIEWS[view](project));

function textsIn(answer) {
  if (typeof answer === 'string') return [answer];
  return answer && typeof answer === 'object' ? Object.values(answer).flatMap(textsIn) : [];
}

/** All the text of a view. */
export const said = (project, view) => textsIn(VIEWS[view](project)).join(' ');
