import { z } from 'zod';
import { addressed } from '../blocks/addressed';
import { noticeBlocks, type TableBlock } from '../blocks/block';
import { pageRows } from '../blocks/page-table';
import type { Fit } from '../model/fit';
import { predictorNamed } from '../model/grid';
import { stepOf } from '../model/positions';
import { indices } from '../numeric/sums';
import { typedSpelling } from '../project/data/typed-spelling';
import { editorText } from '../project/data/typed-values';
import { type Model, modelWithId } from '../project/model';
import { predictionsOf } from '../project/prediction/predictions';
import { jointProfiles, type Slider, slidersOf } from '../project/prediction/profile';
import { entryColumns, rowsToPredict } from '../project/prediction/rows';
import { positionSchema } from '../project/prediction/settings';
import type { Project } from '../project/project';
import { fitOf } from '../project/results';
import { figureColumns, figuresOf, methodText } from '../report/sections/prediction/figures';
import { notesOf, predictionHeadline, predictionNotices } from '../report/sections/prediction/predictions';
import { jointBlocks, PANELS_PER_PAGE } from '../report/sections/prediction/profiler';
import { pageOf } from '../results/result';
import { cellText } from '../table/cell-text';
import { findColumn } from '../table/table';
import { query } from './query';

const MOST_ROWS_PER_PAGE = 20;
const MOST_CELLS_PER_PAGE = 500;
/** A factor with more levels than this is typed, not picked. */
const MOST_PICKED_LEVELS = 300;

function entryColumn(fit: Fit, name: string): { name: string; levels?: readonly string[] } {
  const predictor = findColumn(fit.plan.lineage, name) && predictorNamed(fit, name);
  const levels = predictor?.kind === 'factor' && !predictor.isPartial ? predictor.variable.levels : undefined;
  // A column of numbers cannot hold (Other) or (Missing), so its values are typed.
  const source = predictor?.kind === 'factor' ? predictor.variable.source : undefined;
  const isTyped = source?.pooling && source.kind !== 'categorical';
  return { name, levels: levels && levels.length <= MOST_PICKED_LEVELS && !isTyped ? levels : undefined };
}

export interface PredictedRow {
  /** From 0. */
  row: number;
  cells: string[];
  figures: string[];
  note: string;
}

function predictedRows(
  project: Project,
  model: Model,
  fit: Fit,
  names: readonly string[],
  rows: number[],
): PredictedRow[] {
  const [table, predictions, notes] = [
    rowsToPredict(project, fit.plan),
    predictionsOf(project, model, fit),
    notesOf(project, model, fit),
  ];
  const columns = names.map((name) => findColumn(table, name));
  const figures: TableBlock = {
    ...{ type: 'table', id: 'predictions', title: '' },
    columns: figureColumns(fit, project),
    rows: rows.map((row) => figuresOf(predictions, row)),
  };
  return pageRows(figures).map((cells, i) => ({
    row: rows[i],
    cells: columns.map((column) => (column ? editorText(column, rows[i], typedSpelling(project)) : '')),
    figures: cells.map(({ text }) => text),
    note: cellText(notes, rows[i]),
  }));
}

export type Control = { name: string; text: string } & (
  | { kind: 'number'; value: number; min: number; max: number; step: number }
  | { kind: 'factor'; levels: readonly string[] }
);

function controlOf({ predictor, value, text }: Slider): Control {
  const common = { name: predictor.name, text };
  if (predictor.kind === 'factor') return { ...common, kind: 'factor', levels: predictor.variable.levels };
  return {
    ...common,
    kind: 'number',
    value,
    min: predictor.min,
    max: predictor.max,
    step: stepOf(predictor),
  };
}

const pageArgs = z.object({ model: z.int(), from: z.int().min(0) });

export const predictQueries = {
  /** A page of the rows to predict. `from` past the end gives the last page. */
  predictionSheet: query(pageArgs, (project, args) => {
    const model = modelWithId(project.models, args.model);
    const fit = fitOf(project, model);
    const names = entryColumns(project, fit).map(({ name }) => name);
    const count = project.prediction.rows?.rowCount ?? 0;
    const size = Math.max(5, Math.min(MOST_ROWS_PER_PAGE, Math.floor(MOST_CELLS_PER_PAGE / names.length)));
    const from = size * Math.floor(Math.max(0, Math.min(args.from, count - 1)) / size);
    const rows = indices(Math.min(size, count - from)).map((i) => from + i);
    return {
      count,
      from,
      size,
      columns: names.map((name) => entryColumn(fit, name)),
      figureColumns: figureColumns(fit, project),
      rows: count ? predictedRows(project, model, fit, names, rows) : [],
      headline: count ? predictionHeadline(project, model, fit) : undefined,
      notices: noticeBlocks([...project.prediction.notices, ...predictionNotices(project, model, fit)]),
      method: methodText(project, model, fit),
    };
  }),
  /** `moving` is a slider's place while it is held. */
  profiler: query(
    pageArgs.extend({ moving: positionSchema.optional() }),
    (project, { model, from, moving }) => {
      const profiles = jointProfiles(project, modelWithId(project.models, model), moving);
      const sliders = slidersOf(profiles, typedSpelling(project));
      const names = sliders.map(({ predictor }) => predictor.name);
      const first = from < names.length ? from : 0;
      const shown = pageOf(names, PANELS_PER_PAGE, first);
      const source = { result: 'profiler', model, asked: { from: first } };
      const { figures, charts } = jointBlocks(project, profiles, shown);
      const placed = addressed(charts, source);
      return {
        names,
        size: PANELS_PER_PAGE,
        isMoved: project.prediction.profile.length > 0,
        figures: addressed(figures, source),
        panels: shown.map((name, k) => ({
          charts: placed.filter(({ about }) => about?.columns?.[0] === name),
          control: controlOf(sliders[first + k]),
        })),
      };
    },
  ),
};
