import type { Imported } from '../../import/assemble';
import { type ImportSettings, mergeSettings, REREAD } from '../../import/settings';
import type { Notice } from '../../notice/notice';
import type { Table } from '../../table/table';
import { withKeeping } from '../data/doubts';
import { offeringAgain } from '../data/enter-cells';
import { withStepsReplayed } from '../data/reload';
import { stackIdColumns } from '../data/stacking/records';
import type { Project } from '../project';

export interface SecondFile {
  use: 'validation' | 'prediction';
  name: string;
  /** With the user's choices between readings. */
  settings: ImportSettings;
}

/**
 * For reading the data's file again, with `changes` to the settings that it had, or with `chosen` ones in their place.
 * A newer version follows the readings settled so far. Other settings are for the same version, so they settle afresh.
 */
export function reloadSettings(
  { data }: Project,
  chosen?: ImportSettings,
  changes?: ImportSettings,
): ImportSettings {
  const settings = chosen ?? data.source?.settings ?? {};
  if (changes) return mergeSettings(settings, changes);
  if (chosen && Object.keys(chosen).length) return chosen;
  return { ...settings, precedent: { ...data.spelling, columns: data.precedents } };
}

/** For another file of the same data: how cells are spelt, but not where they are. Categories keep their spelling. */
export function secondFileSettings({ data }: Project): ImportSettings {
  const { decimal, dateOrder, missing, columns = [] } = data.source?.settings ?? {};
  const categories = data.precedents.flatMap(({ name, kind }) =>
    kind === 'categorical' ? { name, kind } : [],
  );
  const chosen = columns.map(
    ({ decimal: _decimal, dateOrder: _order, firstYear: _year, ...choice }) => choice,
  );
  // An older project has only the user's own choices to go by.
  const precedent = {
    decimal: data.spelling.decimal ?? decimal,
    dateOrder: data.spelling.dateOrder ?? dateOrder,
    columns: data.precedents.length ? data.precedents : columns,
  };
  return mergeSettings({ missing, columns: categories, precedent }, { columns: chosen });
}

/** It gets the renames, kinds and missing codes that the data was given. Its notices offer only to keep or change a reading. */
export function readLikeData(
  project: Project,
  imported: Imported,
  file: SecondFile,
): { table: Table; notices: Notice[] } {
  const { table: replayed, data } = withStepsReplayed(project, imported);
  // Its first row is not the data's first, and must not get that one's random intercept.
  const ids = stackIdColumns(data.steps);
  const table = { ...replayed, columns: replayed.columns.filter(({ name }) => !ids.includes(name)) };
  const notices = data.notices.map(({ code, message, tone, fixes }) =>
    withKeeping({
      code,
      message: `${file.name}: ${message}`,
      tone,
      fixes: fixes?.filter(({ command }) => command === REREAD),
    }),
  );
  return { table, notices: offeringAgain(notices, 'rereadSecondFile', file) };
}
