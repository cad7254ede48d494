import { checkpoint } from '../../../runtime/host';
import { type Archive, checkUnpackedSize, type Part, unpack } from '../archive';
import { type Book, Grid, isFilled } from '../grid';
import { reportReading } from '../progress';
import { elementsOf, numberTypesOf, relationsOf, sharedTextsOf } from './parts';
import { type Lookups, SheetCells } from './sheet-cells';
import { SheetScanner } from './sheet-scanner';
import { Malformed } from './xml';

const MOST_SHEET_BYTES = 4_000_000_000;
/** A glance goes this far, so that it finds any damage to a small sheet. */
const GLANCED_BYTES = 2 ** 21;

/** What need not be read again. A damaged sheet has no grid. */
export interface ReadParts {
  texts?: string[];
  grids: Map<string, Grid | undefined>;
}

class SeenEnough extends Error {}

const isTrue = (flag?: string): boolean => flag === '1' || flag === 'true';

async function unlessMalformed<Value>(work: Promise<Value>): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
  }
}

async function readSheet(part: Part, lookups: Lookups, isGlance: boolean): Promise<Grid> {
  if (!isGlance) checkUnpackedSize(part.size, MOST_SHEET_BYTES);
  const grid = new Grid(lookups.texts.slice());
  const scanner = new SheetScanner(new SheetCells(grid, lookups));
  let done = 0;
  try {
    await unpack(part, (piece) => {
      checkUnpackedSize((done += piece.length), MOST_SHEET_BYTES);
      if (isGlance) checkpoint();
      else reportReading('cells', done / part.size);
      scanner.write(piece);
      if (isGlance && done > GLANCED_BYTES && grid.usedColumns().some((c) => grid.someIn(c, isFilled)))
        throw new SeenEnough();
    });
    scanner.end();
  } catch (error) {
    if (!(error instanceof SeenEnough)) throw error;
  }
  return grid;
}

async function open(archive: Archive, kept: ReadParts): Promise<Book | undefined> {
  const held = [...archive].filter(([path]) => !/(^|\/)(worksheets|media|pivotcache)\/|calcchain/.test(path));
  checkUnpackedSize(held.reduce((sum, [, part]) => sum + part.size, 0));
  const main = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument');
  const path = main?.path ?? 'xl/workbook.xml';
  if (!path.endsWith('.xml')) return;
  const [listed, [properties], [calculation]] = await elementsOf(
    archive.get(path),
    'sheets/sheet',
    'workbook/workbookPr',
    'workbook/calcPr',
  );
  const relations = await relationsOf(archive, path);
  const sheets = listed.map(({ name = '', state, id }) => {
    const relation = relations.find((other) => other.id === id);
    const isChart = relation?.type === 'chartsheet';
    return { name, isShown: !isChart && state !== 'hidden' && state !== 'veryHidden', isChart, relation };
  });
  if (!sheets.length || sheets.some(({ relation }) => !relation)) return;
  function partOf(type: string): Part | undefined {
    const related = archive.get(relations.find((other) => other.type === type)?.path ?? '');
    const part = related ?? archive.get(`xl/${type.toLowerCase()}.xml`);
    checkUnpackedSize(part?.size ?? 0);
    return part;
  }
  const lookups = {
    from1904: isTrue(properties?.date1904),
    numberTypes: await numberTypesOf(partOf('styles')),
    texts: (kept.texts ??= await sharedTextsOf(partOf('sharedStrings'))),
  };
  async function gridOf(name: string, isGlance = false): Promise<Grid | undefined> {
    if (kept.grids.has(name)) return kept.grids.get(name);
    const sheet = sheets.find((other) => other.name === name);
    if (sheet?.isChart) return new Grid();
    const part = archive.get(sheet?.relation?.path ?? '');
    const grid = part && (await unlessMalformed(readSheet(part, lookups, isGlance)));
    if (!isGlance) kept.grids.set(name, grid);
    return grid;
  }
  return { sheets, gridOf, from1904: lookups.from1904, asksToCalculate: isTrue(calculation?.fullCalcOnLoad) };
}

/** An xlsx or xlsm whose sheets are unpacked and read on demand. Undefined for any other zip, or one too irregular. */
export const streamedBook = (archive: Archive, kept: ReadParts): Promise<Book | undefined> =>
  unlessMalformed(open(archive, kept));
