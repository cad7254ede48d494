import { type Block, equationText, noteOnPage, sentenceText, type TableBlock } from '../../blocks/block';
import { DEFAULT_DIGITS } from '../../blocks/format';
import { cellLine, pageRows } from '../../blocks/page-table';

/** Users' text may hold line breaks and terminal escapes. */
const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

function tableLines(table: TableBlock, digits: number): string[] {
  const body = pageRows(table, digits).map((row) =>
    row.map((cell) => printable(cellLine(cell)) + ' '.repeat(cell.pad)),
  );
  const grid = [table.columns.map(({ label }) => printable(label)), ...body];
  const widths = table.columns.map((_, j) => grid.reduce((most, row) => Math.max(most, row[j].length), 0));
  const lines = grid.map((row) =>
    row
      .map((text, j) =>
        table.columns[j].format === 'text' ? text.padEnd(widths[j]) : text.padStart(widths[j]),
      )
      .join('  ')
      .trimEnd(),
  );
  return [table.title, ...lines, noteOnPage(table)];
}

function blockLines(block: Block, digits: number): string[] {
  switch (block.type) {
    case 'heading':
      return [block.text, (block.level === 1 ? '=' : '-').repeat(block.text.length)];
    case 'sentence':
      return [sentenceText(block)];
    case 'equation':
      return [block.title ?? '', equationText(block)];
    case 'notice':
      return [`Note: ${block.message}`];
    case 'table':
      return tableLines(block, digits);
    case 'chart':
      return [];
  }
}

/** For a terminal: aligned columns, an ASCII minus and no charts. */
export function blocksToText(blocks: readonly Block[], digits = DEFAULT_DIGITS): string {
  const paragraphs = blocks.map((block) =>
    blockLines(block, digits).filter(Boolean).map(printable).join('\n'),
  );
  return `${paragraphs.filter(Boolean).join('\n\n').replaceAll('−', '-')}\n`;
}
