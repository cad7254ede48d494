import { InputError, type Notice } from '../../notice/notice';
import { listText } from '../../notice/phrases';
import { checkpoint } from '../../runtime/host';
import { createTable } from '../../table/table';
import { capped, headerNames, type Imported, renamedNotices } from '../assemble';
import { about, precedentOf } from '../read-columns';
import { type ImportSettings, rereadFix } from '../settings';
import { type ByteSource, bytesOf } from '../source';
import { Damage } from './cursor';
import { declaredMissingNotices } from './declared-missing';
import { packageFormatOf } from './formats';
import { checkFrame, type DeclaredColumn, type Offer, type ReadOptions } from './frame';
import { readColumn } from './read-column';

async function framesOf(source: ByteSource, options: ReadOptions): Promise<Offer[]> {
  const { fileName } = options;
  const bytes = bytesOf(source);
  const format = packageFormatOf(bytes, fileName);
  const read = await format?.reader?.();
  if (!format || !read) throw new InputError(`${fileName} cannot be read here. Export it as CSV first.`);
  const refuse = (error: unknown): never => {
    if (!(error instanceof Damage)) throw error;
    throw new InputError(
      `${fileName} is damaged, cut short or not in ${format.program} format: ${error.message}. Save or download it again.`,
    );
  };
  try {
    return (await read(bytes, options)).map((table) =>
      'read' in table
        ? {
            name: table.name,
            read: () => {
              try {
                return table.read();
              } catch (error) {
                return refuse(error);
              }
            },
          }
        : { read: () => table },
    );
  } catch (error) {
    return refuse(error);
  }
}

const namesOf = (frames: readonly Offer[]): string[] | undefined =>
  frames.some(({ name }) => name)
    ? headerNames(
        frames.map(({ name }) => name ?? ''),
        frames.length,
      )
    : undefined;

/** Throws if no setting could make the file readable. */
export async function tablesOf(source: ByteSource, fileName: string): Promise<string[]> {
  const names = namesOf(await framesOf(source, { fileName }));
  if (!names) throw new InputError(`No setting makes ${fileName} readable.`);
  return names;
}

const hasCodes = ({ values, valueLabels, isFactor, toDays }: DeclaredColumn): boolean =>
  values instanceof Float64Array && Boolean(valueLabels?.size) && !isFactor && !toDays;

function otherTablesNotices([first, ...others]: readonly string[]): Notice[] {
  const message = `The table ${first} was read. The file also has ${listText(others)}.`;
  const fixes = others.slice(0, 4).map((name) => rereadFix(`Read ${name}`, { sheet: name }));
  return others.length ? [{ code: 'other-sheets', tone: 'info', message, fixes }] : [];
}

/** The files of SPSS, Stata, SAS and R. Several tables in one file are chosen among as a workbook's sheets are. */
export async function readPackage(
  source: ByteSource,
  fileName: string,
  settings: ImportSettings,
): Promise<Imported> {
  if (settings.range !== undefined)
    throw new InputError(`A range can be chosen only in a workbook, and ${fileName} is not one.`);
  const frames = await framesOf(source, { fileName, encoding: settings.encoding });
  if (!frames.length) throw new InputError(`${fileName} holds no table of data.`);
  const sheets = namesOf(frames);
  const place = settings.sheet === undefined ? 0 : (sheets?.indexOf(settings.sheet) ?? -1);
  if (place < 0)
    throw new InputError(
      `There is no table named ${settings.sheet}. ${fileName} has ${sheets ? listText(sheets) : 'only one'}.`,
    );
  const { rowCount, columns, notices: own = [] } = frames[place].read();
  checkFrame(rowCount, columns.length);
  if (!rowCount || !columns.length)
    throw new InputError(`${sheets?.[place] ?? fileName} has no ${rowCount ? 'columns' : 'rows'} of data.`);

  const header = columns.map(({ name }) => name);
  const names = headerNames(header, header.length);
  const declared = declaredMissingNotices(columns, names);
  const meanings = columns.map((column, position) => {
    checkpoint({ label: 'Reading the columns', fraction: position / columns.length });
    return readColumn(column, names[position], settings);
  });
  const notices = [
    ...(sheets && settings.sheet === undefined ? otherTablesNotices(sheets) : []),
    ...own,
    ...declared,
    ...meanings.flatMap(({ column, notices }) => notices.map((notice) => about(column, notice))),
    ...renamedNotices(header, names),
  ];
  return {
    table: createTable(
      meanings.map(({ column }) => column),
      rowCount,
    ),
    notices: capped(notices),
    spelling: { decimal: settings.decimal, dateOrder: settings.dateOrder },
    precedents: meanings.map((meaning, position) => ({
      ...precedentOf(meaning, {}),
      ...(hasCodes(columns[position]) && { hasCodes: true }),
    })),
    missingCodes: [],
    format: 'package',
    found: sheets ? { sheet: sheets[place] } : {},
    sheets,
  };
}
