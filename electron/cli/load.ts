import { DATE_ORDERS, DECIMALS, DELIMITERS, type ImportSettings, KINDS } from '../../core/import/settings';
import { InputError, type Notice } from '../../core/notice/notice';
import { fileNotices } from '../../core/project/data/import-notices';
import type { Project } from '../../core/project/project';
import { columnNamed } from '../../core/table/table';
import { isProjectPath } from '../engine/project-path';
import { openDataFile } from '../engine/read-data';
import { withSecondFile } from '../engine/second-file';
import { oneOf, type Options, wholeNumber } from './options';

function importSettings(options: Options): ImportSettings {
  const answer = (name: 'header' | 'row-names' | 'fill-merged'): boolean | undefined => {
    const given = oneOf(name, options[name], ['yes', 'no']);
    return given && given === 'yes';
  };
  return {
    sheet: options.sheet,
    range: options.range,
    encoding: options.encoding,
    delimiter: oneOf('delimiter', options.delimiter, DELIMITERS),
    decimal: oneOf('decimal', options.decimal, DECIMALS),
    dateOrder: oneOf('date-order', options['date-order'], DATE_ORDERS),
    skip: wholeNumber('skip', options.skip, 0),
    header: answer('header'),
    headerRows: wholeNumber('header-rows', options['header-rows'], 1),
    rowNames: answer('row-names'),
    fillMerged: answer('fill-merged'),
    keepLongRows: options['keep-long-rows'],
    keepUncalculated: options['keep-uncalculated'],
    trustQuotes: options['trust-quotes'],
    keepNotes: options['keep-notes'],
    missing: options.missing,
    columns: options.kind?.map((text) => {
      const sign = text.lastIndexOf('=');
      if (sign < 0) throw new InputError(`--kind takes COLUMN=KIND, not ${text}.`);
      return { name: text.slice(0, sign), kind: oneOf('kind', text.slice(sign + 1), KINDS) };
    }),
  };
}

interface Loaded {
  project: Project;
  notices: Notice[];
}

export async function loadProject(path: string, options: Options): Promise<Loaded> {
  const settings = importSettings(options);
  const project = isProjectPath(path)
    ? await (await import('../engine/project-file')).readProjectFile(path)
    : await openDataFile(path, settings);
  for (const { name } of settings.columns ?? []) columnNamed(project.table, name);
  const notices = fileNotices(project);
  const other = options['new-data'];
  if (other === undefined) return { project, notices };
  const withBoth = await withSecondFile(project, { path: other }, ['validation', 'prediction']);
  return { project: withBoth, notices: [...notices, ...(withBoth.validation.newData?.notices ?? [])] };
}
