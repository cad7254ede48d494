import type { Block, ChartBlock, TableBlock } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { remarksOf } from '../../../blocks/remarks';
import type { Entry } from '../../../compare/leaderboard';
import { measureOf, mixesMeasures } from '../../../compare/measures';
import { reachOf } from '../../../compare/reach';
import { factorsOf } from '../../../design/encoding';
import { estimatorOf } from '../../../estimators/fit-model';
import { absorbedColumns } from '../../../model/groups';
import { hasJackknife } from '../../../model/own-predictions';
import { comparable, jackknife } from '../../../model/scores';
import { capitalized, listText } from '../../../notice/phrases';
import { errorsOfModel } from '../../../project/errors';
import type { Model } from '../../../project/model';
import { modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import { absorbedText } from '../../../results/absorbed';
import { errorsLabel } from '../../../results/errors';
import { equalityLine } from '../../../results/fit-charts';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import { observedAgainstPredicted } from '../../../results/summary/fitting-chart';
import { noteOf, responseLabel } from '../../../results/wording';
import { alignedRows, type Fitted } from './aligned-terms';
import { leftOutCurves } from './left-out-curves';
import {
  type Fact,
  hasKinds,
  kindFacts,
  OUTCOME_FACTS,
  referenceTexts,
  textFact,
  withFacts,
} from './model-facts';
import { eachBoard, everyEntry, type Figures } from './scores';

/** The fitted models with these ids, or all of them, in the project's order. */
function entriesOf(project: Project, ids?: readonly number[]): Entry<Model>[] {
  return everyEntry(project).filter(({ model }) => !ids || ids.includes(model.id));
}

const termRows = (project: Project, entries: readonly Fitted[], isPerDay: boolean): Figures[] =>
  alignedRows(project, entries, { isPerDay }).map(({ name, label, estimates }) => {
    const row: Figures = { term: name, label };
    for (const [id, { estimate, standardError }] of estimates) {
      row[`estimate_${id}`] = estimate;
      if (!Number.isNaN(estimate)) row[`std_error_${id}`] = standardError;
    }
    return row;
  });

/** A column per model, on the rows that its rivals share, with the scores that compare them below. */
export function sideBySideTable(project: Project, ids?: readonly number[], isPerDay = false): TableBlock[] {
  const entries = entriesOf(project, ids);
  if (!entries.length) return [];
  const { backTransform } = project;
  const { n, r2_comparable, r2_jackknife, aic_y, measure } = SCORE_COLUMNS;
  const isMixed = mixesMeasures(entries);
  const scales = new Set(entries.map(({ fit }) => fit.link.label));
  const absorbed = [...new Set(entries.flatMap(({ fit }) => absorbedColumns(fit)))];
  const facts: Fact[] = [
    ...absorbed.map((label) => textFact(label, ({ fit }) => absorbedText(fit, label))),
    ...kindFacts(entries),
    textFact('Response', ({ fit }) => (fit.link.isLinear ? responseLabel(fit) : fit.link.label)),
    ...OUTCOME_FACTS,
    textFact('Levels measured from', ({ fit }) => referenceTexts(factorsOf(fit.encoding)).join(', ')),
    [
      { label: 'Robust errors', format: 'text' },
      ({ model }) => {
        const errors = errorsOfModel(project, model);
        return errors ? capitalized(errorsLabel(errors)) : '';
      },
    ],
    [n, ({ fit }) => fit.rows.length],
    [r2_comparable, ({ fit }) => comparable(fit, backTransform).r2],
    [
      { label: 'Within R²', format: 'proportion' },
      ({ fit }) => estimatorOf(fit.plan).ownScale?.(fit).withinR2 ?? '',
    ],
    [r2_jackknife, ({ fit }) => (hasJackknife(fit) ? jackknife(fit, backTransform).r2 : '')],
    [aic_y, ({ fit }) => comparable(fit, backTransform).aic],
    [measure, ({ fit }) => (isMixed ? (measureOf(fit) ?? '') : '')],
  ];
  return [
    {
      type: 'table',
      id: 'side_by_side',
      title: 'Coefficients side by side',
      columns: [
        textColumn('label', 'Term'),
        ...entries.map(({ model }) => ({
          key: `estimate_${model.id}`,
          label: modelName(project.models, model),
          format: 'number' as const,
          help: model.spec.formula,
          below: { key: `std_error_${model.id}`, label: 'Std. error' },
        })),
      ],
      ...withFacts(termRows(project, entries, isPerDay), facts, entries),
      legend: 'Standard errors are in brackets.',
      note: noteOf(
        hasKinds(entries) && scales.size > 1
          ? `The coefficients are on different scales (${listText([...scales], 4)}), and their sizes compare only within one.`
          : 'Each coefficient is in the units of its own model’s response.',
        isMixed ? 'AIC compares only within one sort of likelihood.' : '',
        'Models of one response are fitted to the rows that they share.',
      ),
    },
  ];
}

/** Observed against predicted, one chart per model. Models of one response share their axes. */
function scatters(project: Project, entries: readonly Entry<Model>[]): ChartBlock[] {
  return entries.map(({ model, fit }) => {
    const chart = observedAgainstPredicted(fit, project);
    const rivals = entries.filter((other) => other.fit.encoding.scale.key === fit.encoding.scale.key);
    const ends = rivals.flatMap((other) => reachOf(other.fit, project.backTransform));
    const r2 = formatCell(comparable(fit, project.backTransform).r2, 'proportion');
    return {
      ...chart,
      id: `observed-predicted-${model.id}`,
      about: { model: model.id },
      title: modelName(project.models, model),
      marks: [equalityLine(Float64Array.from(ends)), ...chart.marks.slice(1)],
      width: entries.length > 1 ? 'half' : undefined,
      note: remarksOf(`Comparable R² ${r2}.`, chart.note),
    };
  });
}

/** A scatter of yeses and noes shows little, so their models are overlaid as curves. */
export const predictedCharts = (project: Project, ids?: readonly number[]): Block[] =>
  eachBoard(project, (board) =>
    board.outcome
      ? leftOutCurves(project, board, ids)
      : scatters(
          project,
          board.entries.filter(({ model }) => ids?.includes(model.id) ?? true),
        ),
  );
