import { type Block, type Cell, equationText, sentenceText, type TableBlock } from '../../blocks/block';

/** Text, a finite number at full precision, or null for an empty cell. */
export type SheetRow = Cell[];

function sheetCell(value: Cell | undefined): Cell {
  if (typeof value === 'string') return value.replaceAll('−', '-');
  return typeof value === 'number' && Number.isFinite(value) ? value : null;
}

const endColumns = (
  { key, to }: { key: string; to?: string },
  label: string,
): { key: string; label: string }[] =>
  to
    ? [
        { key, label: `${label}, lower` },
        { key: to, label: `${label}, upper` },
      ]
    : [{ key, label }];

/** A table as a spreadsheet holds it: one header row, and one figure to a cell. */
export function tableSheet(table: TableBlock): SheetRow[] {
  const columns = table.columns.flatMap((column) => {
    const { stars, below, p } = column;
    const label = column.label.replace('\n', ' ');
    return [
      ...endColumns(column, label),
      ...(stars ? [{ key: stars, label: `${label}, stars` }] : []),
      ...(below ? endColumns(below, `${label}, ${below.label}`) : []),
      ...(p ? [{ key: p, label: `${label}, p` }] : []),
    ];
  });
  return [
    columns.map(({ label }) => sheetCell(label)),
    ...table.rows.map((row) => columns.map(({ key }) => sheetCell(row[key]))),
  ];
}

/** A block as rows of a spreadsheet, titled. Of a chart there is at most its caption. */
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
      return lines(block.isItem ? `${block.title} (the chart is in the PDF and Word reports)` : undefined);
  }
}

/** Gives the user's own items the numbers that they have on paper, since their comments may cite them. */
export function withItemNumbers(blocks: readonly Block[]): Block[] {
  const counts = { Table: 0, Figure: 0 };
  return blocks.map((block) => {
    if (block.type !== 'chart' && (block.type !== 'table' || block.layout === 'figures')) return block;
    const kind = block.type === 'chart' ? 'Figure' : 'Table';
    counts[kind]++;
    return block.isItem ? { ...block, title: `${kind} ${counts[kind]}. ${block.title}` } : block;
  });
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
