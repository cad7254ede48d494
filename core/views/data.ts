import { z } from 'zod';
import { definedColumn } from '../project/data/add-column';
import { definitionSchema } from '../project/data/commands';
import { rangeSchema } from '../project/data/range';
import { placeOnceReleased, released, rowsBetween, shownRows } from '../project/data/shown-rows';
import { workingData } from '../project/working-data';
import { checkpoint } from '../runtime/host';
import { cellText } from '../table/cell-text';
import { distributionOf } from '../table/distribution';
import { findCell, gridPage } from './data/cells';
import { countedLevels, levelsToMerge } from './data/levels';
import { sheetOutline } from './data/outline';
import { summaryFacts } from './data/summary-facts';
import { projectQuery, query } from './query';

const place = z.int().min(0);
const MOST_LISTED_LEVELS = 2000;

export const dataQueries = {
  sheetOutline: projectQuery(sheetOutline),
  /** `onceReleased` asks ahead, for the order that `releaseRows` will bring. */
  gridPage: query(rangeSchema.extend({ onceReleased: z.boolean().optional() }), (project, range) =>
    gridPage(range.onceReleased ? released(project) : project, range),
  ),
  placeOnceReleased: query(z.object({ place }), (project, args) => placeOnceReleased(project, args.place)),
  distributions: query(z.object({ left: place, right: place }), (project, { left, right }) => {
    const { table, rows } = workingData(project);
    return table.columns.slice(left, right + 1).map((column) => {
      checkpoint();
      return { name: column.name, ...distributionOf(column, rows) };
    });
  }),
  /** Table positions from places in the grid, and back (−1 where a filter hides the row). */
  rowsAtPlaces: query(z.object({ top: place, bottom: place }), (project, { top, bottom }) =>
    Uint32Array.from(rowsBetween(project, top, bottom)),
  ),
  placeOfRow: query(z.object({ position: place }), (project, { position }) =>
    shownRows(project).indexOf(position),
  ),
  findCell: query(
    z.object({ text: z.string(), from: z.object({ row: place, column: z.int() }), backwards: z.boolean() }),
    (project, { text, from, backwards }) => findCell(project, text, from, backwards),
  ),
  columnLevels: query(z.object({ column: z.string() }), (project, { column }) =>
    countedLevels(project, column, MOST_LISTED_LEVELS),
  ),
  levelsToMerge: query(
    z.object({ column: z.string(), fewerThan: z.int() }),
    (project, { column, fewerThan }) => levelsToMerge(project, column, fewerThan),
  ),
  previewColumn: query(definitionSchema, (project, definition) => {
    const { table, rows } = workingData(project);
    const column = definedColumn(table, definition);
    const round = (text: string): string =>
      text && column.kind === 'numeric' ? String(Number(Number(text).toPrecision(5))) : text;
    const first = Array.from(rows.subarray(0, 6), (row) => round(cellText(column, row)) || 'missing');
    return {
      first,
      hasMore: rows.length > first.length,
      missing: distributionOf(column, rows).missing,
      ...summaryFacts(column, { table, rows }),
    };
  }),
};
