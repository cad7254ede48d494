import type { Imported } from '../../import/assemble';
import { type ImportSettings, REREAD } from '../../import/settings';
import type { Notice } from '../../notice/notice';
import type { Table } from '../../table/table';
import { offeringAgain } from '../data/enter-cells';
import { withStepsReplayed } from '../data/reload';
import type { Project } from '../project';

export interface SecondFile {
  use: 'validation' | 'prediction';
  name: string;
  /** With the user's choices between readings. */
  settings: ImportSettings;
}

/** It gets the renames, kinds and missing codes that the data was given. Its notices offer only other readings. */
export function readLikeData(
  project: Project,
  imported: Imported,
  file: SecondFile,
): { table: Table; notices: Notice[] } {
  const { table, data } = withStepsReplayed(project, imported);
  const notices = data.notices.map(({ code, message, tone, fixes }) => ({
    code,
    message: `${file.name}: ${message}`,
    tone,
    fixes: fixes?.filter(({ command }) => command === REREAD),
  }));
  return { table, notices: offeringAgain(notices, 'rereadSecondFile', file) };
}
