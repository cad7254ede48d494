import { type Block, type ChartBlock, noticeBlocks, sentence } from '../../../blocks/block';
import type { Mark } from '../../../blocks/chart';
import { textColumn } from '../../../blocks/columns';
import { DEFAULT_DIGITS, formatCell } from '../../../blocks/format';
import { pointsMark, thinningNote } from '../../../blocks/marks/points';
import { remarksOf } from '../../../blocks/remarks';
import type { Entry } from '../../../compare/leaderboard';
import { byMeasure, measureOf, mixesMeasures } from '../../../compare/measures';
import { layersOf } from '../../../formula/edit/variable';
import { columnsIn } from '../../../formula/expression';
import { gridOf, type PredictorOf, predictorsOf, predictorValues } from '../../../model/grid';
import { R_SQUARED } from '../../../model/metrics';
import { observedValues } from '../../../model/observed';
import { hasJackknife } from '../../../model/own-predictions';
import { bestFirst } from '../../../model/ranking';
import { comparable, jackknife } from '../../../model/scores';
import { unlessRefused } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { evenlySpaced, finiteOrNaN } from '../../../numeric/sums';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import { findModel } from '../../../project/models/list';
import type { Project } from '../../../project/project';
import { workingData } from '../../../project/working-data';
import { axisOf, heldNote } from '../../../results/fit-charts';
import { inResponseUnit } from '../../../results/response-wording';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { observedAgainstPredicted } from '../../../results/summary/fitting-chart';
import { classicForms } from '../../../search/classic-forms';
import { remarkNotices } from '../search/remarks';
import { measureNotices } from './board-notices';
import { everyEntry, measureColumns } from './scores';

type Form = Entry<Model> & { name: string };

const CURVE_POINTS = 120;

function overlay(
  { backTransform }: Project,
  forms: readonly Form[],
  along: PredictorOf<'number'>,
): ChartBlock {
  const [{ fit }] = forms;
  const { label } = fit.encoding.scale;
  const x = evenlySpaced(along.min, along.max, CURVE_POINTS);
  const grid = gridOf(fit, [{ name: along.name, values: x }]);
  const curves = forms.map((form): Mark => {
    const predicted = form.fit.predict(grid, backTransform);
    return { type: 'line', series: form.name, x, y: Array.from(predicted, finiteOrNaN) };
  });
  const observed = predictorValues(fit, along.name);
  return {
    type: 'chart',
    id: 'forms',
    title: `The forms of ${label} against ${along.label}`,
    x: axisOf(along),
    y: {
      label: inResponseUnit(fit, label),
      remark: fit.encoding.outcome && `1 is “${fit.encoding.outcome.event}”`,
    },
    marks: [pointsMark(observed, observedValues(fit), { rows: fit.rows, muted: true }), ...curves],
    note: remarksOf(
      `Every curve is on the scale of ${label}.`,
      heldNote(fit, [along]),
      thinningNote(fit.rows.length),
    ),
  };
}

/** Curves along a numeric predictor, by preference one that the forms log. None if there are only factors. */
function curves(project: Project, forms: readonly Form[]): ChartBlock[] {
  const numbers = predictorsOf(forms[0].fit).filter((predictor) => predictor.kind === 'number');
  const logged = forms.flatMap(({ fit }) =>
    fit.plan.variables.filter((variable) => layersOf(variable).transform === 'log'),
  );
  const along = numbers.find(({ name }) => columnsIn(...logged).includes(name)) ?? numbers.at(0);
  return along ? [overlay(project, forms, along)] : [];
}

const scatters = (project: Project, forms: readonly Form[]): ChartBlock[] =>
  forms
    .filter(({ fit }) => !fit.encoding.outcome)
    .map(({ name, model, fit }, k) => ({
      ...observedAgainstPredicted(fit, project),
      id: `form-${k + 1}`,
      about: { model: model.id },
      title: `${name} form: observed against predicted`,
      width: 'half',
      note: remarksOf(thinningNote(fit.rows.length)),
    }));

function comparison(
  project: Project,
  forms: readonly Form[],
  notices: readonly Block[],
  digits: number,
  awaited: readonly string[],
): Block[] {
  const scored = forms.map(({ name, model, fit }) => {
    const { r2, aic } = comparable(fit, project.backTransform);
    const r2_jackknife = jackknife(fit, project.backTransform).r2;
    return {
      model: model.id,
      name: modelName(project.models, model),
      form: name,
      formula: model.spec.formula,
      r2_comparable: r2,
      r2_jackknife,
      aic_y: aic,
      measure: measureOf(fit) ?? '',
    };
  });
  const rows = bestFirst(scored, R_SQUARED, ({ r2_comparable }) => r2_comparable);
  const [best, next] = rows;
  const score = (row: typeof best): string => formatCell(row.r2_comparable, 'proportion', digits);
  const named = (row: typeof best): string => `${row.form.toLowerCase().replace('poisson', 'Poisson')} form`;
  const sets = byMeasure(forms).filter((members) => members.length > 1);
  const aicPhrases = sets.map((members) => {
    const rivals = rows.filter((row) => members.some(({ model }) => model.id === row.model));
    const lowest = rivals.reduce((a, b) => (b.aic_y < a.aic_y ? b : a));
    if (mixesMeasures(forms))
      return ` Among those whose likelihood is a ${lowest.measure}, AIC on y prefers the ${named(lowest)}.`;
    return lowest === best ? '' : ` AIC on y prefers the ${named(lowest)}.`;
  });
  const { r2_comparable, r2_jackknife, aic_y } = SCORE_COLUMNS;
  const overlaid = curves(project, forms);
  const verdict = sentence(
    'The ',
    { strong: named(best) },
    score(best) === score(next)
      ? ` ties with the ${named(next)} for the highest comparable R²: ${score(best)}.`
      : ` has the highest comparable R²: ${score(best)}, against ${score(next)} for the ${named(next)}.`,
    ...aicPhrases,
  );
  return [
    ...(Number.isNaN(next.r2_comparable) || awaited.length ? [] : [verdict]),
    ...(overlaid.length ? overlaid : scatters(project, forms)),
    ...notices,
    ...noticeBlocks(measureNotices(project, forms)),
    {
      type: 'table',
      id: 'forms',
      title: 'Forms',
      columns: [
        textColumn('form', 'Form'),
        textColumn('name', 'Model'),
        textColumn('formula', 'Formula'),
        r2_comparable,
        ...(forms.some(({ fit }) => hasJackknife(fit)) ? [r2_jackknife] : []),
        aic_y,
        ...measureColumns(forms),
      ],
      rows,
    },
    ...(overlaid.length && !awaited.length && forms[0].fit.plan.inputs.length > 1
      ? scatters(project, forms)
      : []),
  ];
}

export interface FormsView {
  /** The comparison of those forms that the project has, if it has two or more, and the notices. */
  blocks: Block[];
  compared: number;
  /** How many forms "Try other forms" would add. */
  untried: number;
}

/** `soFar` may have only some of the project's models. The verdict then waits for the other forms. */
export function formsOf(
  project: Project,
  { spec }: Model,
  digits = DEFAULT_DIGITS,
  soFar = project,
): FormsView {
  const { forms, remarks } = classicForms(workingData(project), spec);
  const notices = noticeBlocks(remarkNotices(remarks));
  const entries = everyEntry(soFar);
  const models = forms.map((form) => findModel(project.models, form.spec));
  const tried = forms.flatMap(({ name }, k) =>
    entries.filter(({ model }) => model === models[k]).map((entry) => ({ ...entry, name })),
  );
  const awaited = forms
    .filter((_, k) => models[k] && !soFar.models.includes(models[k]))
    .map(({ name }) => name);
  const count = tried.length + awaited.length;
  return {
    blocks: [
      ...(awaited.length ? [sentence(`Still being fitted: ${listText(awaited, Infinity)}.`)] : []),
      ...(tried.length > 1 ? comparison(project, tried, notices, digits, awaited) : notices),
    ],
    compared: count > 1 ? count : 0,
    untried: models.filter((model, k) => !model && !forms[k].isOptional).length,
  };
}

/** Whether the project has two forms of this model or more. */
export function hasForms(project: Project, { spec }: Model): boolean {
  const forms = unlessRefused(() => classicForms(workingData(project), spec).forms) ?? [];
  return forms.filter((form) => findModel(project.models, form.spec)).length > 1;
}

export function formsBlocks(project: Project, model: Model, digits: number): Block[] {
  const { blocks, compared } = formsOf(project, model, digits);
  // Where there are curves, the report does without a further chart for each form.
  const end = blocks.findIndex((block) => block.type === 'table');
  return compared ? blocks.slice(0, end + 1) : [];
}
