import { alignmentOf, type TableBlock } from '../../blocks/block';
import { escapeHtml } from '../../blocks/escape';
import { pageRows } from '../../blocks/page-table';

/** For pasting into a document. */
export function tableToHtml(table: TableBlock, digits: number): string {
  const cell = (tag: 'th' | 'td', j: number, lines: string[], rule: string): string => {
    const isFormula = /^\s*[=+\-@]/.test(lines[0]);
    const style = `padding:2pt 6pt;text-align:${alignmentOf(table.columns[j])};${rule}`;
    // A word joiner in front cannot be seen, and stops any spreadsheet from taking the text as a formula.
    const text =
      (isFormula ? '&#8288;' : '') +
      lines
        .flatMap((line) => line.split('\n'))
        .filter(Boolean)
        .map(escapeHtml)
        .join('<br>');
    return `<${tag} style="${style}">${text}</${tag}>`;
  };
  const rule = 'border-bottom:1px solid';
  const header = table.columns.map(({ label }, j) => cell('th', j, [label], `border-top:1px solid;${rule}`));
  const body = pageRows(table, digits).map((row, i, all) =>
    row.map(({ text, below }, j) =>
      cell('td', j, [text, below], [all.length, table.footFrom].includes(i + 1) ? rule : ''),
    ),
  );
  const rows = [header, ...body].map((cells) => `<tr>${cells.join('')}</tr>`).join('\n');
  return `<meta charset="utf-8"><table style="border-collapse:collapse">\n${rows}\n</table>`;
}
