import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Imported } from '../../core/import/assemble';
import { importSource } from '../../core/import/import';
import type { ImportSettings } from '../../core/import/settings';
import { InputError } from '../../core/notice/notice';
import type { Rereading } from '../../core/project/data/reloading/plan';
import type { Project } from '../../core/project/project';
import { reloadSettings } from '../../core/project/validation/second-file';
import { withDataFile } from './read-data';

export interface ReloadRequest {
  path: string;
  /** The file takes the place of the project's own. */
  isReplacement?: boolean;
  /** Import settings in place of the present ones, or changes to them. */
  settings?: ImportSettings;
  changes?: ImportSettings;
}

type Read = (settings: ImportSettings) => Promise<Imported>;

/** Nothing, if the file cannot be read in this way. */
const tried = (read: Read, settings: ImportSettings): Promise<Imported | undefined> =>
  read(settings).catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });

/** Another file may be laid out and spelt in another way, but its columns mean what they did. */
function replacementSettings(project: Project): ImportSettings {
  const { missing, columns } = project.data.source?.settings ?? {};
  const meanings = columns?.map(({ name, kind, keepMarks, missing }) => ({ name, kind, keepMarks, missing }));
  return { ...reloadSettings(project, {}), missing, columns: meanings };
}

/** The new reading's rows with the earlier settings' spelling, under the new reading's names. */
async function spelledAsBefore(
  read: Read,
  before: ImportSettings,
  settings: ImportSettings,
  { table }: Imported,
): Promise<Imported | undefined> {
  const { sheet, range, skip, header, keepNotes } = settings;
  const layout = { sheet, range, skip, header, keepNotes };
  if (isDeepStrictEqual({ ...before, ...layout }, { ...settings, ...layout })) return undefined;
  const imported = await tried(read, { ...before, ...layout });
  if (imported?.table.rowCount !== table.rowCount) return undefined;
  if (imported.table.columns.length !== table.columns.length) return imported;
  const columns = imported.table.columns.map((column, place) => ({
    ...column,
    name: table.columns[place].name,
  }));
  return { ...imported, table: { ...imported.table, columns } };
}

async function rereading(project: Project, request: ReloadRequest, read: Read): Promise<Rereading> {
  const { file, source } = project.data;
  const before = source?.settings ?? {};
  const isResettled = request.settings !== undefined || request.changes !== undefined;
  let settings = request.isReplacement
    ? replacementSettings(project)
    : reloadSettings(project, request.settings, request.changes);
  let sheet = file?.sheet ?? before.sheet;
  // Format 1 recorded a sheet only if it was chosen.
  if (sheet === undefined && settings.sheet !== undefined) sheet = (await tried(read, before))?.found.sheet;

  let imported: Imported | undefined;
  if (sheet !== undefined && settings.sheet === undefined) {
    imported = await tried(read, { ...settings, sheet });
    const wasChosen = before.sheet !== undefined && imported?.sheets !== undefined;
    if (wasChosen) settings = { ...settings, sheet };
  }
  imported ??= await read(settings);
  const { found, sheets = [] } = imported;
  const isOtherSheet = sheet !== undefined && sheets.length > 1 && found.sheet !== sheet;
  const asBefore =
    isResettled && !isOtherSheet
      ? await spelledAsBefore(read, before, { ...settings, sheet: found.sheet }, imported)
      : undefined;
  const lackedSheet = isOtherSheet && settings.sheet === undefined ? sheet : undefined;
  return { source: { path: request.path, settings }, imported, asBefore, isOtherSheet, lackedSheet };
}

/** Reads the project's file again, or another in its place. The sheet stays the same unless another is asked for. */
export const readAgain = (project: Project, request: ReloadRequest): Promise<Rereading> =>
  withDataFile(request.path, (source, identity) =>
    rereading(project, request, (settings) =>
      importSource({ ...source, identity }, basename(request.path), settings),
    ),
  );
