import { basename } from 'node:path';
import { withRowsFromFile } from '../../core/project/prediction/rows';
import type { Project } from '../../core/project/project';
import { withNewData } from '../../core/project/validation/new-data';
import { type SecondFile, secondFileSettings } from '../../core/project/validation/second-file';
import { type FileToRead, readDataFile } from './read-data';

const TAKERS = { validation: withNewData, prediction: withRowsFromFile };

/** Reads a file as the project's data was read, and takes it as new data, as rows to predict, or as both. */
export async function withSecondFile(
  project: Project,
  { path, settings = secondFileSettings(project) }: FileToRead,
  uses: readonly SecondFile['use'][],
): Promise<Project> {
  const imported = await readDataFile(path, settings);
  return uses.reduce((before, use) => TAKERS[use](before, basename(path), imported, settings), project);
}
