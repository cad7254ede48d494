import { basename, dirname, extname, join } from 'node:path';
import { createProject, type Project } from '../../core/project/project';
import { rScript } from '../../core/report/r-script/script';
import type { Data } from '../../core/table/data';
import { numberColumn } from '../../core/table/table';
import { checkIsNotData } from '../engine/file-identity';
import { headerLine, linesOf } from './data';
import { writeWhole } from './write-whole';

const DIALECT = { delimiter: ',', mark: '.' } as const;

function csvPieces({ table, rows }: Data): string[] {
  const numbers = new Float64Array(table.rowCount).map((_, row) => row + 1);
  const columns = [numberColumn('row', numbers), ...table.columns];
  return [headerLine(columns, DIALECT), ...linesOf(createProject('', table), rows, columns, DIALECT)];
}

/** Writes the script and the data beside it, and returns their paths. */
export async function writeRFiles(project: Project, path: string): Promise<string[]> {
  // Nothing asks before the data files are replaced, so their names are unlike any of the user's own.
  const { text, files } = rScript(project, `${basename(path, extname(path))}-fitbench`);
  const paths = files.map(({ name }) => join(dirname(path), name));
  for (const beside of paths) checkIsNotData(beside, [project.data.source?.path]);
  for (const [k, { data }] of files.entries()) await writeWhole(paths[k], csvPieces(data));
  await writeWhole(path, text);
  return [path, ...paths];
}
