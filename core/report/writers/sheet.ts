import { type Block, type Cell, equationText, sentenceText, type TableBlock } from '../../blocks/block';

/** Text, a finite number at full precision, or null for an empty cell. */
export type SheetRow = Cell[];

function sheetCell(value: Cell | undefined): Cell {
  if (typeof value === 'string') return value.replaceAll('−', '-');
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

/** A table as a spreadsheet holds it: one header row, and one figure to a cell. */
export function tableSheet(table: TableBlock): SheetRow[] {
  const columns = table.columns.flatMap(({ key, label, to, below }) => [
    { key, label: to ? `${label}, lower` : label },
    ...(to ? [{ key: to, label: `${label}, upper` }] : []),
    ...(below ? [{ key: below.key, label: `${label}, ${below.label}` }] : []),
  ]);
  return [
    columns.map(({ label }) => sheetCell(label)),
    ...table.rows.map((row) => columns.map(({ key }) => sheetCell(row[key]))),
  ];
}

/** A block as rows of a spreadsheet, titled. A chart has none. */
export function blockSheet(block: Block): SheetRow[] {
  const lines = (...texts: (string | undefined)[]): SheetRow[] =>
    texts.filter(Boolean).map((text) => [sheetCell(text)]);
  switch (block.type) {
    case 'heading':
      return lines(block.text);
    case 'sentence':
      return lines(sentenceText(block));
    case 'notice':
      return lines(block.message);
    case 'equation':
      return lines(block.title, equationText(block));
    case 'table':
      return [...lines(block.title), ...tableSheet(block), ...lines(block.note)];
    case 'chart':
      return [];
  }
}

/** One table for each id, with the rows of every model and the same columns as `--json`. */
export function stackedTables(blocks: readonly Block[]): TableBlock[] {
  const tables = blocks.filter((block) => block.type === 'table');
  return [...new Set(tables.map(({ id }) => id))].map((id) => {
    const rows = tables.flatMap((table) => (table.id === id ? table.rows : []));
    const keys = new Set<string>();
    for (const row of rows) for (const key in row) keys.add(key);
    const columns = Array.from(keys, (key) => ({ key, label: key, format: 'number' as const }));
    return { type: 'table', id, title: id, columns, rows };
  });
}
