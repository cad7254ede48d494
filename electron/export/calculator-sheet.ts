import { CFB } from '@e965/xlsx';
import { escapeHtml } from '../../core/blocks/escape';
import { addressOf, type CellStyle, type SheetCell } from '../../core/report/calculator/sheet';

// SheetJS writes neither styles nor drop-down lists, so these sheets are written here and put into its file.

const font = (size: number, colour: string, isBold = false): string =>
  `<font>${isBold ? '<b/>' : ''}<sz val="${size}"/><color rgb="FF${colour}"/><name val="Calibri"/></font>`;
const fill = (colour: string): string =>
  `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;
const edge = (side: string): string => `<${side} style="thin"><color rgb="FFA6ADBB"/></${side}>`;

interface Look {
  font?: string;
  fill?: string;
  border?: string;
  format?: string;
  alignment?: string;
}

const LEFT = 'horizontal="left" vertical="center"';
const WRAPPED = `${LEFT} wrapText="1"`;
const CENTRED = 'horizontal="center"';
const RULE_ABOVE = `<border>${edge('top')}</border>`;
const RULES = `<border>${edge('top')}${edge('bottom')}</border>`;
const [DATE, TIME] = ['yyyy\\-mm\\-dd', 'yyyy\\-mm\\-dd\\ hh:mm:ss'];
const INPUT: Look = {
  fill: fill('FFF8DC'),
  border: `<border>${['left', 'right', 'top', 'bottom'].map(edge).join('')}</border>`,
  alignment: 'horizontal="right" vertical="center"',
};

const LOOKS: Record<CellStyle, Look> = {
  title: { font: font(16, '1B2130', true) },
  heading: { font: font(12, '1B2130', true), border: `<border>${edge('bottom')}</border>` },
  label: { font: font(12, '1B2130', true), alignment: WRAPPED },
  remark: { font: font(11, '596275'), alignment: WRAPPED },
  hint: { font: font(11, '596275'), alignment: `${LEFT} indent="1"` },
  working: { alignment: LEFT },
  wrapped: { alignment: WRAPPED },
  warning: { font: font(11, 'A8400A'), alignment: WRAPPED },
  answer: { font: font(14, '1B2130', true), fill: fill('E4ECFB'), alignment: WRAPPED },
  numberInput: INPUT,
  // As text, a level such as 007 or =1+1 stays what it is when it is picked or typed.
  textInput: { ...INPUT, format: '@' },
  dateInput: { ...INPUT, format: DATE },
  timeInput: { ...INPUT, format: TIME },
  date: { format: DATE },
  time: { format: TIME },
  stubHead: { border: RULES },
  head: { border: RULES, alignment: `${CENTRED} wrapText="1"` },
  figure: { alignment: CENTRED },
  ruledStub: { border: RULE_ABOVE },
  ruledFigure: { border: RULE_ABOVE, alignment: CENTRED },
};

/** Beyond the numbers that SheetJS gives its own formats. */
const FIRST_FORMAT = 400;
const CALCULATOR_WIDTHS = [36, 22, 44, 34, 3];
const LINE_HEIGHT = 19;

export interface StyledSheet {
  cells: readonly SheetCell[];
  /** Of its columns, in characters. Without them it is a calculator. */
  widths?: readonly number[];
}

const lookKey = ({ style, format = '' }: SheetCell): string => `${style ?? ''} ${format}`;

/** Adds the cells' looks to a workbook's styles, and gives each one's number. */
function withLooks(
  original: string,
  cells: readonly SheetCell[],
): { styles: string; numbers: Map<string, number> } {
  let styles = original.includes('<numFmts')
    ? original
    : original.replace('<fonts', '<numFmts count="0"></numFmts><fonts');
  const add = (list: string, entry: string | undefined): number => {
    if (!entry) return 0;
    const count = Number(new RegExp(`<${list} count="(\\d+)"`).exec(styles)?.[1]);
    styles = styles
      .replace(`<${list} count="${count}"`, `<${list} count="${count + 1}"`)
      .replace(`</${list}>`, `${entry}</${list}>`);
    return count;
  };
  const looks = new Map<string, Look>();
  for (const cell of cells)
    if (cell.style)
      looks.set(lookKey(cell), {
        ...LOOKS[cell.style],
        ...(cell.format && { format: escapeHtml(cell.format) }),
      });
  const numbers = [...looks].map(([name, look], k): [string, number] => {
    const isOwnFormat = look.format && look.format !== '@';
    if (isOwnFormat) add('numFmts', `<numFmt numFmtId="${FIRST_FORMAT + k}" formatCode="${look.format}"/>`);
    const format = isOwnFormat ? FIRST_FORMAT + k : look.format ? 49 : 0;
    const parts = `fontId="${add('fonts', look.font)}" fillId="${add('fills', look.fill)}" borderId="${add('borders', look.border)}"`;
    const applied = ['NumberFormat', 'Font', 'Fill', 'Border', 'Alignment'].map((part) => `apply${part}="1"`);
    const alignment = look.alignment ? `<alignment ${look.alignment}/>` : '';
    return [
      name,
      add('cellXfs', `<xf numFmtId="${format}" ${parts} xfId="0" ${applied.join(' ')}>${alignment}</xf>`),
    ];
  });
  return { styles, numbers: new Map(numbers) };
}

/** A workbook spells what XML cannot hold as _x000A_, so the same spelling in a name has its underscore spelt out. */
const xmlText = (text: string): string =>
  escapeHtml(text).replace(
    /[\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[\da-f]{4}_)/giu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );

function cellXml(cell: SheetCell, style = 0): string {
  const { value, formula } = cell;
  const opening = `<c r="${addressOf(cell)}"${style ? ` s="${style}"` : ''}`;
  const live = formula === undefined ? '' : `<f>${escapeHtml(formula)}</f>`;
  if (value === undefined) return `${opening}>${live}</c>`;
  if (typeof value === 'number')
    return Number.isFinite(value)
      ? `${opening}>${live}<v>${value}</v></c>`
      : `${opening} t="e">${live}<v>#N/A</v></c>`;
  if (live) return `${opening} t="str">${live}<v>${xmlText(value)}</v></c>`;
  return `${opening} t="inlineStr"><is><t xml:space="preserve">${xmlText(value.slice(0, 32_767))}</t></is></c>`;
}

const listXml = (name: string, entries: string[]): string =>
  entries.length ? `<${name} count="${entries.length}">${entries.join('')}</${name}>` : '';

function sheetXml({ cells, widths = CALCULATOR_WIDTHS }: StyledSheet, looks: Map<string, number>): string {
  const rows: SheetCell[][] = [];
  for (const cell of cells) (rows[cell.row] ??= []).push(cell);
  const data = rows.flatMap((own, row) => {
    const lines = own.reduce((most, { span }) => Math.max(most, span?.lines ?? 0), 0);
    const height = lines ? ` ht="${LINE_HEIGHT * lines}" customHeight="1"` : '';
    const inOrder = own.sort((a, b) => a.column - b.column);
    return `<row r="${row}"${height}>${inOrder.map((cell) => cellXml(cell, looks.get(lookKey(cell)))).join('')}</row>`;
  });
  const columns = widths.map(
    (width, j) => `<col min="${j + 1}" max="${j + 1}" width="${width}" customWidth="1"/>`,
  );
  const merges = cells.flatMap(({ span, ...cell }) =>
    span && span.columns > 1
      ? `<mergeCell ref="${addressOf(cell)}:${addressOf({ ...cell, column: cell.column + span.columns - 1 })}"/>`
      : [],
  );
  // Other text may be typed: the sheet itself says what is wrong with it, or takes it for a new group.
  const lists = cells.flatMap(({ choices, ...cell }) =>
    choices
      ? `<dataValidation type="list" allowBlank="1" sqref="${addressOf(cell)}"><formula1>${choices.replace(/[A-Z]+|\d+/g, '$$$&')}</formula1></dataValidation>`
      : [],
  );
  const first = addressOf(cells.find(({ style }) => style?.endsWith('Input')) ?? { column: 0, row: 1 });
  return [
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>',
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">',
    `<sheetViews><sheetView showGridLines="0" workbookViewId="0"><selection activeCell="${first}" sqref="${first}"/></sheetView></sheetViews>`,
    `<sheetFormatPr defaultColWidth="22" defaultRowHeight="16"/><cols>${columns.join('')}</cols>`,
    `<sheetData>${data.join('')}</sheetData>`,
    listXml('mergeCells', merges),
    listXml('dataValidations', lists),
    `<ignoredErrors><ignoredError sqref="A1:XFD${rows.length}" numberStoredAsText="1"/></ignoredErrors>`,
    '</worksheet>',
  ].join('');
}

interface Archive {
  read(bytes: Uint8Array, options: object): object;
  find(archive: object, path: string): { content: Uint8Array };
  write(archive: object, options: object): Uint8Array;
}

/** Writes cells into the empty sheets of a workbook. They are keyed by the sheet's place, from 0. */
export function withSheetsFilled(workbook: Uint8Array, sheets: Map<number, StyledSheet>): Uint8Array {
  if (!sheets.size) return workbook;
  const zip = CFB as Archive;
  const archive = zip.read(workbook, { type: 'buffer' });
  const stylesFile = zip.find(archive, '/xl/styles.xml');
  const { styles, numbers } = withLooks(
    Buffer.from(stylesFile.content).toString(),
    [...sheets.values()].flatMap(({ cells }) => cells),
  );
  stylesFile.content = Buffer.from(styles);
  for (const [place, sheet] of sheets)
    zip.find(archive, `/xl/worksheets/sheet${place + 1}.xml`).content = Buffer.from(sheetXml(sheet, numbers));
  return zip.write(archive, { type: 'buffer', fileType: 'zip', compression: true });
}
