import type { Notice } from '../notice/notice';
import { firstRowsText, listText, noticeRows } from '../notice/phrases';
import { countsOf } from '../numeric/sums';
import { sharedCodes } from '../runtime/shared';
import { rankLevels } from '../table/level-order';
import { mergesOf, respellings, similarLevels } from '../table/similar-levels';
import type { FactorColumn } from '../table/table';
import { type Cells, recode, rowsWithText, textCounts } from './cells';
import { type ColumnChoice, rereadFix } from './settings';
import { isMissingMark, quoted, tidy, unescaped } from './spelling/words';

/** With more levels than this a column is free text or an identifier. */
export const MOST_COMPARED_LEVELS = 5000;

/** Each group would merge into its first level. `rows` hold the others. */
export function similarLevelsNotice(name: string, groups: string[][], rows: ArrayLike<number>): Notice {
  const examples = listText(
    groups.map((group) => group.map(quoted).join(' / ')),
    3,
  );
  return {
    code: 'similar-levels',
    message: `${name} has levels that differ only by case or punctuation, in ${firstRowsText(rows, 5)}: ${examples}. They were kept apart.`,
    rows: noticeRows(rows),
    fixes: [
      { label: 'Merge them', command: 'renameLevels', args: { column: name, renames: mergesOf(groups) } },
    ],
  };
}

function levelNotices(
  name: string,
  cells: Cells,
  labels: (string | null)[],
  counts: Map<string, number>,
): Notice[] {
  const notices: Notice[] = [];
  const groups = similarLevels(counts);
  if (groups.length) {
    const rarer = new Set<string | null>(groups.flatMap((group) => group.slice(1)));
    const rows = rowsWithText(cells, (code) => rarer.has(labels[code]));
    notices.push(similarLevelsNotice(name, groups, rows));
  }
  const isCode = (level: string): boolean => /^(?!TRUE|FALSE|YES)[A-Z]{2,5}$/.test(level);
  const marked = cells.texts.indexOf('NA');
  if (
    marked >= 0 &&
    cells.codes.includes(marked) &&
    labels[marked] === null &&
    counts.size > 1 &&
    [...counts.keys()].every(isCode)
  ) {
    const rows = rowsWithText(cells, (code) => code === marked);
    notices.push({
      code: 'na-level',
      message: `In ${name}, “NA” was read as missing, in ${firstRowsText(rows, 5)}. It could also be a code like the column’s others.`,
      rows: noticeRows(rows),
      fixes: [rereadFix('Keep NA as a level', { columns: [{ name, keepMarks: true }] })],
    });
  }
  return notices;
}

/** `cells` must all be text. */
export function readLevels(
  cells: Cells,
  { name, keepMarks }: ColumnChoice,
  missing: readonly string[] = [],
): { column: FactorColumn; notices: Notice[] } {
  const textCount = textCounts(cells);
  const labels = cells.texts.map((raw, code) => {
    const text = unescaped(tidy(raw));
    return !textCount[code] || !text || missing.includes(text) || (!keepMarks && isMissingMark(text))
      ? null
      : text;
  });
  const { levels, ranks } = rankLevels(labels);
  const codes = sharedCodes(cells.codes.length);
  recode(cells.codes, ranks, codes);
  const counts = new Map<string, number>();
  if (levels.length <= MOST_COMPARED_LEVELS)
    countsOf(codes, levels.length).forEach((count, code) => counts.set(levels[code], count));
  const usual = respellings(counts);
  if (usual.size) {
    const texts = cells.texts.map((text, code) => usual.get(labels[code]) ?? text);
    return readLevels({ ...cells, texts }, { name, keepMarks }, missing);
  }
  return {
    column: { kind: 'categorical', name, codes, levels },
    notices: levelNotices(name, cells, labels, counts),
  };
}
