import {
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  type IRunOptions,
  Packer,
  PageNumber,
  Paragraph,
  SimpleField,
  Tab,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import { belowRuns, cellRuns, headRuns, noteRuns, type Run } from '../../core/blocks/apa';
import { alignmentOf, type Block, type ChartBlock, type TableBlock } from '../../core/blocks/block';
import { pageRows } from '../../core/blocks/page-table';
import { isShort, type PaperTable, paperTables } from '../../core/blocks/paper-tables';
import { remarksText } from '../../core/blocks/remarks';
import { sum } from '../../core/numeric/sums';
import type { Paper } from '../../core/project/report/page';
import type { Report } from '../../core/report/document';
import { charactersAcross, MARGIN, PAGE_HEIGHT, PAGE_SIZES, textWidth } from '../../core/report/paper';
import { chartPicture } from '../../renderer/charts/draw';
import { pictureToPng, type ToPng } from './png';
import { storable } from './storable';
import { equationParagraphs } from './word-equation';
import { RULE, stylesOf, TABLE_SIZE, twips } from './word-styles';

type Part = Paragraph | Table;

const HEADINGS = { 1: HeadingLevel.TITLE, 2: HeadingLevel.HEADING_1, 3: HeadingLevel.HEADING_2 };
const NONE = { style: BorderStyle.NONE };
const NO_BORDERS = {
  top: NONE,
  bottom: NONE,
  left: NONE,
  right: NONE,
  insideHorizontal: NONE,
  insideVertical: NONE,
};
/** The PNG is seen only in programs that cannot draw the SVG, and it is most of the export's time. */
const FALLBACK_ZOOM = 1.5;

const runs = (text: string, options?: IRunOptions): TextRun[] =>
  text.split(/\r?\n/).map((line, i) => new TextRun({ ...options, text: storable(line), break: i ? 1 : 0 }));

const styled = (style: string, text: string | undefined): Paragraph[] =>
  text ? [new Paragraph({ style, children: runs(text) })] : [];

const slanted = (parts: readonly Run[], options?: IRunOptions): TextRun[] =>
  parts.flatMap(({ text, isItalic }) => runs(text, { ...options, italics: isItalic || undefined }));

function wordTable(table: PaperTable, digits: number, paper: Paper): Table {
  const rows = pageRows(table, digits);
  // A third of the spare room goes to the column whose text would wrap most. The rest allows for a wider font.
  const lacks = table.lengths.map((length, j) =>
    rows.reduce((most, cells) => Math.max(most, cells[j].text.length - length), 0),
  );
  const extra = Math.max(
    0,
    Math.min(Math.max(...lacks), (charactersAcross(paper) / table.scale - sum(table.lengths)) / 3),
  );
  const lengths = table.lengths.map(
    (length, j) => length + (j === lacks.indexOf(Math.max(...lacks)) ? extra : 0),
  );
  const columnWidths = lengths.map((length) => twips((textWidth(paper) * length) / sum(lengths)));
  const [count, staysWhole] = [rows.length, isShort(rows, table)];
  const size = table.scale < 1 ? Math.round(TABLE_SIZE * table.scale) : undefined;
  // Row −1 is the header.
  const row = (texts: Run[][], i: number): TableRow =>
    new TableRow({
      tableHeader: i < 0 || undefined,
      cantSplit: true,
      children: texts.map((text, j) => {
        const paragraph = new Paragraph({
          style: 'TableText',
          alignment: alignmentOf(table.columns[j]),
          // Words would touch the figures to their left.
          indent:
            j > 0 && table.columns[j].format === 'text' && table.columns[j - 1].format !== 'text'
              ? { left: twips(5) }
              : undefined,
          keepNext: i < count - 1 ? i < 1 || staysWhole : Boolean(table.note),
          children: slanted(text, { size, bold: i < 0 ? !table.isApa : table.highlight?.includes(i) }),
        });
        const width = { size: columnWidths[j], type: 'dxa' } as const;
        return new TableCell({
          width,
          children: [paragraph],
          ...(i < 0 && { borders: { bottom: RULE }, verticalAlign: 'bottom' }),
          ...(i > 0 && i === table.footFrom && { borders: { top: RULE } }),
        });
      }),
    });
  const body = rows.map((cells, i) =>
    cells.map(({ text, below, pad }, j) => [
      ...cellRuns(text + '\u2007'.repeat(pad), table, i, j),
      ...(below ? belowRuns(`\n${below}`, table.isApa) : []),
    ]),
  );
  return new Table({
    width: { size: twips(textWidth(paper)), type: 'dxa' },
    columnWidths,
    layout: 'fixed',
    margins: { left: 60, right: 60 },
    borders: { ...NO_BORDERS, top: RULE, bottom: RULE },
    rows: [table.columns.map((column) => headRuns(column, table.isApa)), ...body].map((texts, i) =>
      row(texts, i - 1),
    ),
  });
}

type Captioner = (kind: 'Table' | 'Figure', title: string, isContinued?: boolean) => Paragraph;

/** What all of one file's parts are made with. */
interface Writer extends Report {
  caption: Captioner;
  toPng?: ToPng;
}

/** Numbered by Word's own fields, so that captions can be cross-referenced and stay in order as the text is edited. */
function captioner({ tableStyle }: Report): Captioner {
  const counts = { Table: 0, Figure: 0 };
  return (kind, title, isContinued) => {
    if (!isContinued) counts[kind]++;
    const count = String(counts[kind]);
    const number = isContinued ? new TextRun(count) : new SimpleField(`SEQ ${kind} \\* ARABIC`, count);
    const words =
      tableStyle === 'APA' ? runs(`\n${title}`, { bold: false, italics: true }) : runs(`. ${title}`);
    return new Paragraph({ style: 'Caption', children: [...runs(`${kind} `), number, ...words] });
  };
}

const tableParts = (block: TableBlock, { digits, paper, caption }: Writer): Part[] =>
  paperTables(block, digits, charactersAcross(paper)).flatMap((table) => [
    ...(block.layout === 'figures' ? [] : [caption('Table', table.title, table.isContinued)]),
    wordTable(table, digits, paper),
    new Paragraph({
      style: 'Note',
      children: table.note ? slanted(noteRuns(table.note, table.isApa)) : runs(' '),
    }),
  ]);

/** `width` is in points, and a picture's in pixels, 96 to the inch. */
async function chartParts(
  chart: ChartBlock,
  width: number,
  { caption, toPng }: Writer,
): Promise<Paragraph[]> {
  const picture = chartPicture(chart, { width: Math.floor((width * 4) / 3), pageHeight: PAGE_HEIGHT });
  const image = new ImageRun({
    type: 'svg',
    data: Buffer.from(picture.svg),
    fallback: { type: 'png', data: await pictureToPng(picture, toPng, FALLBACK_ZOOM) },
    transformation: { width: picture.width, height: picture.height },
    altText: { name: storable(chart.id), description: storable(chart.title) },
  });
  return [
    caption('Figure', chart.title),
    new Paragraph({ children: [image], keepNext: Boolean(chart.note), spacing: { after: 0 } }),
    ...styled('Note', remarksText(chart.note)),
  ];
}

const isNarrowChart = (block: Block | undefined): block is ChartBlock =>
  block?.type === 'chart' && Boolean(block.width);

async function chartPair(charts: ChartBlock[], writer: Writer): Promise<Table> {
  const half = textWidth(writer.paper) / 2;
  const cells: TableCell[] = [];
  for (const chart of charts)
    cells.push(
      new TableCell({
        width: { size: twips(half), type: 'dxa' },
        children: await chartParts(chart, half - 8, writer),
      }),
    );
  return new Table({
    columnWidths: [twips(half), twips(half)],
    width: { size: twips(2 * half), type: 'dxa' },
    layout: 'fixed',
    margins: { left: 0, right: twips(8) },
    borders: NO_BORDERS,
    rows: [new TableRow({ cantSplit: true, children: cells })],
  });
}

async function blockParts(block: Block, opensSection: boolean, writer: Writer): Promise<Part[]> {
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
      return [...styled('Caption', block.title), ...equationParagraphs(block, textWidth(writer.paper))];
    case 'table':
      return tableParts(block, writer);
    case 'chart':
      return chartParts(block, textWidth(writer.paper), writer);
  }
}

export async function reportToWord(report: Report, toPng?: ToPng): Promise<Uint8Array> {
  const children: Part[] = [];
  const { blocks } = report;
  const writer = { ...report, caption: captioner(report), toPng };
  for (let k = 0; k < blocks.length; k++) {
    const pair = blocks.slice(k, k + 2).filter(isNarrowChart);
    if (pair.length === 2) {
      children.push(await chartPair(pair, writer));
      k++;
    } else children.push(...(await blockParts(blocks[k], blocks[k - 1]?.type === 'heading', writer)));
  }
  const { width, height } = PAGE_SIZES[report.paper];
  const margin = twips(MARGIN);
  const page = {
    size: { width: twips(width), height: twips(height) },
    margin: { top: margin, right: margin, bottom: margin, left: margin },
  };
  const number = new TextRun({
    children: [new Tab(), 'Page ', PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES],
  });
  const tabStops = [{ type: 'right', position: twips(textWidth(report.paper)) } as const];
  const footer = new Footer({
    children: [
      new Paragraph({ style: 'Note', tabStops, children: [...runs(report.title.slice(0, 80)), number] }),
    ],
  });
  return Packer.toBuffer(
    new Document({
      title: storable(report.title),
      creator: 'Fitbench',
      lastModifiedBy: 'Fitbench',
      styles: stylesOf(report.tableStyle),
      sections: [{ properties: { page }, footers: { default: footer }, children }],
    }),
  );
}
