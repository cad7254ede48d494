import { renamedColumns } from '../../../table/matching/match-columns';
import { findColumn } from '../../../table/table';
import type { Project } from '../../project';
import { nameBefore, type Step } from '../settings';
import { applyStep } from '../steps';
import { earlierColumn, earlierFile, namesakes, paired } from './earlier-file';

const MOST_CANDIDATES = 6;

export interface Rename {
  from: string;
  to: string;
}

/** The columns that `reading` has under another name than the earlier file did. */
export function renamesIn(project: Project, reading: Project): Rename[] {
  const file = earlierFile(project);
  const newcomers = reading.table.columns
    .map((column, place) => ({ column, place }))
    .filter(({ column }) => !findColumn(project.table, column.name));
  const gone = file.names.filter((name) => !findColumn(reading.table, name));
  if (!newcomers.length || !gone.length) return [];
  const candidates = gone.map((name) => {
    const earlier = earlierColumn(project, file, name);
    const own = file.names.indexOf(name);
    return newcomers
      .toSorted((a, b) => Math.abs(a.place - own) - Math.abs(b.place - own))
      .slice(0, MOST_CANDIDATES)
      .map(({ column }) => paired(earlier, column));
  });
  return renamedColumns(namesakes(project, file, reading), candidates).map(({ old, fresh }) => ({
    from: old.name,
    to: fresh.name,
  }));
}

/** Models and settings take the file's new name, unless the user had given the column one. Its steps still apply. */
export function withRenameFollowed(project: Project, { from, to }: Rename): Project {
  const { steps } = project.data;
  const inFile = nameBefore(steps, from);
  const back: Step = { step: 'renameColumn', column: to, to: inFile };
  const known = { ...project, data: { ...project.data, steps: [back, ...steps] } };
  return inFile === from ? applyStep(known, { step: 'renameColumn', column: from, to }) : known;
}
