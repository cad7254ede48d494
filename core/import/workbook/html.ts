import { type CellObject, type Range } from '@e965/xlsx';
import { Parser } from 'htmlparser2';
import { InputError } from '../../notice/notice';
import { checkShape } from '../limits';
import { isNumberText } from '../spelling/numbers';
import type { Book } from './grid';
import { bookFrom, gridFrom } from './library';

type Attributes = Record<string, string | undefined>;

interface PageTable {
  rows: CellObject[][];
  merges: Range[];
  /** By column: the first row that no cell above reaches into. */
  freeFrom: number[];
  column: number;
  headRows?: number;
  /** Where its tfoot begins and ends. */
  foot: number[];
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

function closeCell(table: PageTable): void {
  if (!table.cell) return;
  const { text, attributes } = table.cell;
  const span = (count?: string): number => Math.max(1, Number.parseInt(count ?? '') || 1);
  if (!table.rows.length) table.rows.push([]);
  const r = table.rows.length - 1;
  while (table.freeFrom[table.column] > r) table.column++;
  const c = table.column;
  // Browsers stop a span at 1,000 columns.
  const last = { r: r + span(attributes.rowspan) - 1, c: c + Math.min(1000, span(attributes.colspan)) - 1 };
  checkShape(r, last.c + 1);
  table.rows[r][c] = cellOf(text, attributes);
  if (last.r > r || last.c > c) table.merges.push({ s: { r, c }, e: last });
  for (; table.column <= last.c; table.column++) table.freeFrom[table.column] = last.r + 1;
  table.cell = undefined;
}

function tablesIn(html: string): PageTable[] {
  const tables: PageTable[] = [];
  const open: PageTable[] = [];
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
        open.push({ rows: [], merges: [], freeFrom: [], column: 0, foot: [] });
        tables.push(open[open.length - 1]);
      }
      const table = open.at(-1);
      if (table && tag === 'tfoot') table.foot = [table.rows.length];
      if (!table || !['tr', 'td', 'th'].includes(tag)) return;
      closeCell(table);
      if (tag === 'tr') {
        table.rows.push([]);
        table.column = 0;
      } else table.cell = { text: '', attributes };
    },
    onclosetag(tag) {
      const table = open.at(-1);
      if (unseenDepth) unseenDepth--;
      else if (table && tag === 'thead') table.headRows = table.rows.length;
      else if (table && tag === 'tfoot') table.foot.push(table.rows.length);
      else if (table && ['td', 'th', 'table'].includes(tag)) {
        closeCell(table);
        if (tag === 'table') open.pop();
      }
    },
  });
  parser.end(html);
  return tables;
}

/** A page's tables as sheets. */
export function htmlBook(html: string): Book {
  const tables = tablesIn(html);
  if (!tables.length)
    throw new InputError(
      'The file is a web page or XML with no table in it. Export the data again as xlsx or CSV.',
    );
  const sheets = tables.map(({ rows, merges, headRows = 0, foot: [first = 0, end = 0] }, k) => ({
    name: `Sheet${k + 1}`,
    isShown: true,
    grid: Object.assign(gridFrom(rows, merges), {
      headRows,
      footRows: 2 * (end - first) < rows.length ? [...rows.keys()].slice(first, end) : [],
    }),
  }));
  return { ...bookFrom(sheets), isPage: true };
}
