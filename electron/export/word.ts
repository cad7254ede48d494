import {
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  type IRunOptions,
} from 'docx';
import type { Paper } from '../../core/project/report/settings';
import { equationText, type Block, type ChartBlock, type TableBlock } from '../../core/report/block';
import type { Report } from '../../core/report/document';
import { isShort, pageRows, paperTables, type PaperTable } from '../../core/report/page-table';
import { chartPicture } from '../../renderer/charts/draw';
import { charactersAcross, MARGIN, PAGE_SIZES, textWidth } from '../../core/report/paper';
import { pictureToPng } from './png';

type Part = Paragraph | Table;

const HEADINGS = { 1: HeadingLevel.TITLE, 2: HeadingLevel.HEADING_1, 3: HeadingLevel.HEADING_2 };
const RULE = { style: BorderStyle.SINGLE, size: 6, color: '444444' };
const NONE = { style: BorderStyle.NONE };

/** Word measures in twentieths of a point. */
const twips = (points: number): number => Math.round(20 * points);

/** XML cannot hold most control characters. */
const storable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

const runs = (text: string, options?: IRunOptions): TextRun[] =>
  text.split(/\r?\n/).map((line, i) => new TextRun({ ...options, text: storable(line), break: i ? 1 : 0 }));

const styled = (style: string, text: string | undefined): Paragraph[] =>
  text ? [new Paragraph({ style, children: runs(text) })] : [];

function wordTable(table: PaperTable, digits: number, paper: Paper): Table {
  const total = table.lengths.reduce((sum, length) => sum + length, 0);
  const columnWidths = table.lengths.map((length) => twips((textWidth(paper) * length) / total));
  const rows = pageRows(table, digits);
  const [count, staysWhole] = [rows.length, isShort(rows)];
  // Row −1 is the header.
  const row = (texts: string[], i: number): TableRow =>
    new TableRow({
      tableHeader: i < 0 || undefined,
      cantSplit: true,
      children: texts.map((text, j) => {
        const paragraph = new Paragraph({
          style: 'TableText',
          alignment: table.columns[j].format === 'text' ? 'left' : 'right',
          keepNext: i < count - 1 && (i < 1 || staysWhole),
          children: runs(text, { bold: i < 0 || table.highlight?.includes(i) }),
        });
        const width = { size: columnWidths[j], type: 'dxa' } as const;
        return new TableCell({
          width,
          children: [paragraph],
          ...(i < 0 && { borders: { bottom: RULE }, verticalAlign: 'bottom' }),
        });
      }),
    });
  const body = rows.map((cells) =>
    cells.map(({ text, below, pad }) => (below ? `${text}\n${below}` : text + '\u2007'.repeat(pad))),
  );
  return new Table({
    width: { size: twips(textWidth(paper)), type: 'dxa' },
    columnWidths,
    layout: 'fixed',
    margins: { left: 60, right: 60 },
    borders: {
      top: RULE,
      bottom: RULE,
      left: NONE,
      right: NONE,
      insideHorizontal: NONE,
      insideVertical: NONE,
    },
    rows: [table.columns.map(({ label }) => label), ...body].map((texts, i) => row(texts, i - 1)),
  });
}

const tableParts = (block: TableBlock, { digits, paper }: Report): Part[] =>
  paperTables(block, digits, charactersAcross(paper)).flatMap((table) => [
    ...styled('Caption', table.title),
    wordTable(table, digits, paper),
    ...styled('Note', table.note || ' '),
  ]);

async function chartParts(chart: ChartBlock, paper: Paper): Promise<Part[]> {
  const picture = chartPicture(chart, Math.round((textWidth(paper) * 4 * (chart.width ? 0.75 : 1)) / 3));
  const image = new ImageRun({
    type: 'svg',
    data: Buffer.from(picture.svg),
    fallback: { type: 'png', data: await pictureToPng(picture) },
    transformation: { width: picture.width, height: picture.height },
    altText: { name: chart.id, description: storable(chart.title) },
  });
  return [
    ...styled('Caption', chart.title),
    new Paragraph({ children: [image] }),
    ...styled('Note', chart.note),
  ];
}

async function blockParts(block: Block, opensSection: boolean, report: Report): Promise<Part[]> {
  switch (block.type) {
    case 'heading':
      return [new Paragraph({ heading: HEADINGS[block.level], children: runs(block.text) })];
    case 'sentence': {
      const children = block.parts.flatMap((part) =>
        typeof part === 'string' ? runs(part) : runs(part.strong, { bold: true }),
      );
      return [new Paragraph({ children, keepNext: opensSection })];
    }
    case 'notice':
      return styled('Notice', block.message);
    case 'equation':
      return [...styled('Caption', block.title), ...styled('Equation', equationText(block))];
    case 'table':
      return tableParts(block, report);
    case 'chart':
      return chartParts(block, report.paper);
  }
}

const headingStyle = (points: number, before: number, outlineLevel?: number): object => ({
  run: { size: 2 * points, bold: true, color: '1B2130' },
  paragraph: { spacing: { before: twips(before), after: twips(5) }, keepNext: true, outlineLevel },
});

const STYLES = {
  default: {
    document: { run: { font: 'Calibri', size: 21 }, paragraph: { spacing: { after: twips(6) } } },
    title: headingStyle(20, 0),
    heading1: headingStyle(14, 16, 0),
    heading2: headingStyle(11.5, 10, 1),
  },
  paragraphStyles: [
    {
      id: 'Caption',
      name: 'caption',
      run: { bold: true, size: 19, color: '4F5868' },
      paragraph: { keepNext: true, spacing: { before: twips(6), after: twips(3) } },
    },
    {
      id: 'TableText',
      name: 'Table Text',
      run: { size: 18 },
      paragraph: { spacing: { before: 30, after: 30 } },
    },
    {
      id: 'Note',
      name: 'Note',
      run: { size: 17, color: '596275' },
      paragraph: { spacing: { before: 40, after: 40 } },
    },
    {
      id: 'Notice',
      name: 'Notice',
      run: { size: 19 },
      paragraph: { border: { left: { ...RULE, space: 6 } } },
    },
    {
      id: 'Equation',
      name: 'Equation',
      run: { font: 'Cambria' },
      paragraph: { indent: { left: twips(18) } },
    },
  ],
};

export async function reportToWord(report: Report): Promise<Uint8Array> {
  const children: Part[] = [];
  for (const [k, block] of report.blocks.entries())
    children.push(...(await blockParts(block, report.blocks[k - 1]?.type === 'heading', report)));
  const { width, height } = PAGE_SIZES[report.paper];
  const margin = twips(MARGIN);
  const page = {
    size: { width: twips(width), height: twips(height) },
    margin: { top: margin, right: margin, bottom: margin, left: margin },
  };
  const number = new TextRun({ children: [PageNumber.CURRENT] });
  const footer = new Footer({
    children: [new Paragraph({ style: 'Note', alignment: 'center', children: [number] })],
  });
  return Packer.toBuffer(
    new Document({
      title: storable(report.title),
      creator: 'Fitbench',
      lastModifiedBy: 'Fitbench',
      styles: STYLES,
      sections: [{ properties: { page }, footers: { default: footer }, children }],
    }),
  );
}
