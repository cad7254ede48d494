import { type CellObject, type Range, utils, type WorkBook } from '@e965/xlsx';
import { Parser } from 'htmlparser2';
import { InputError } from '../../notice/notice';
import { checkShape } from '../limits';
import { isNumberText } from '../spelling/numbers';

type Attributes = Record<string, string | undefined>;

interface Grid {
  rows: CellObject[][];
  merges: Range[];
  /** By column: the first row that no cell above reaches into. */
  freeFrom: number[];
  column: number;
  headRows?: number;
  cell?: { text: string; attributes: Attributes };
}

/** Scripts, links to footnotes and hidden sort keys are no part of a value. */
const isUnseen = (tag: string, { class: classes = '', style = '' }: Attributes): boolean =>
  tag === 'script' ||
  tag === 'style' ||
  /\breference\b/.test(classes) ||
  (tag === 'span' && /display: *none/.test(style));
const BREAKS = new Set(['br', 'p', 'div', 'li']);

/** Text stays text, for its column to judge. Only Excel and LibreOffice write the number beside what they show. */
function cellOf(written: string, attributes: Attributes): CellObject {
  const text = written.replace(/\s+/g, ' ').trim();
  const stored = Number(attributes['x:num'] || attributes.sdval || NaN);
  if (!Number.isFinite(stored) || !isNumberText(text) || /^0\d/.test(text)) return { t: 's', v: text };
  return { t: 'n', v: stored, z: text.includes('%') ? '0%' : 'General' };
}

function closeCell(grid: Grid): void {
  if (!grid.cell) return;
  const { text, attributes } = grid.cell;
  const span = (count?: string): number => Math.max(1, Number.parseInt(count ?? '') || 1);
  if (!grid.rows.length) grid.rows.push([]);
  const r = grid.rows.length - 1;
  while (grid.freeFrom[grid.column] > r) grid.column++;
  const c = grid.column;
  // Browsers stop a span at 1,000 columns.
  const last = { r: r + span(attributes.rowspan) - 1, c: c + Math.min(1000, span(attributes.colspan)) - 1 };
  checkShape(r, last.c + 1);
  grid.rows[r][c] = cellOf(text, attributes);
  if (last.r > r || last.c > c) grid.merges.push({ s: { r, c }, e: last });
  for (; grid.column <= last.c; grid.column++) grid.freeFrom[grid.column] = last.r + 1;
  grid.cell = undefined;
}

function gridsIn(html: string): Grid[] {
  const grids: Grid[] = [];
  const open: Grid[] = [];
  let unseenDepth = 0;
  const write = (text: string): void => {
    const cell = open.at(-1)?.cell;
    if (cell && !unseenDepth) cell.text += text;
  };
  const parser = new Parser({
    ontext: write,
    onopentag(tag, attributes) {
      if (unseenDepth || isUnseen(tag, attributes)) unseenDepth++;
      if (unseenDepth) return;
      if (BREAKS.has(tag)) write(' ');
      if (tag === 'sup') write('^');
      if (tag === 'table' || (tag === 'tr' && !open.length)) {
        open.push({ rows: [], merges: [], freeFrom: [], column: 0 });
        grids.push(open[open.length - 1]);
      }
      const grid = open.at(-1);
      if (!grid || !['tr', 'td', 'th'].includes(tag)) return;
      closeCell(grid);
      if (tag === 'tr') {
        grid.rows.push([]);
        grid.column = 0;
      } else grid.cell = { text: '', attributes };
    },
    onclosetag(tag) {
      const grid = open.at(-1);
      if (unseenDepth) unseenDepth--;
      else if (grid && tag === 'thead') grid.headRows = grid.rows.length;
      else if (grid && ['td', 'th', 'table'].includes(tag)) {
        closeCell(grid);
        if (tag === 'table') open.pop();
      }
    },
  });
  parser.end(html);
  return grids;
}

/** A page's tables as sheets. */
export function htmlBook(html: string): WorkBook & { headRows: Map<string, number> } {
  const grids = gridsIn(html);
  if (!grids.length)
    throw new InputError(
      'The file is a web page or XML with no table in it. Export the data again as xlsx or CSV.',
    );
  const book = utils.book_new();
  grids.forEach(({ rows, merges }, k) => {
    book.SheetNames.push(`Sheet${k + 1}`);
    book.Sheets[`Sheet${k + 1}`] = { '!data': rows, '!merges': merges };
  });
  const headRows = new Map(grids.map((grid, k) => [book.SheetNames[k], grid.headRows ?? 0]));
  return { ...book, bookType: 'html', headRows };
}
