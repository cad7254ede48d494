import type { Project } from '../../project/project';
import { workingData } from '../../project/working-data';
import { similarLevels } from '../../table/similar-levels';
import { levelCounts } from '../../table/summary';
import { columnNamed } from '../../table/table';

/** More than this is free text or an identifier. */
const MOST_COMPARED_LEVELS = 20_000;

/** Counts are of the rows in use, apart from this column's own filter. */
export function countedLevels(
  project: Project,
  name: string,
  most = Infinity,
): { levels: { level: string; count: number }[]; total: number } {
  const column = columnNamed(workingData(project).table, name);
  if (column.kind !== 'categorical') return { levels: [], total: 0 };
  const filters = project.data.filters.filter((filter) => filter.column !== name);
  const counts = levelCounts(column, workingData({ ...project, data: { ...project.data, filters } }).rows);
  const levels = column.levels.slice(0, most).map((level, code) => ({ level, count: counts[code] }));
  return { levels, total: column.levels.length };
}

/** Over all of a column's levels, also those that are too many to list. */
export function levelsToMerge(
  project: Project,
  name: string,
  fewerThan: number,
): { rare: string[]; alike: string[][] } {
  const { levels, total } = countedLevels(project, name);
  return {
    rare: levels.filter(({ count }) => count < fewerThan).map(({ level }) => level),
    alike:
      total > MOST_COMPARED_LEVELS
        ? []
        : similarLevels(new Map(levels.map(({ level, count }) => [level, count]))),
  };
}
