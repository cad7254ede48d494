import type { Workspace } from '../workspace';
import { dataJobs } from './data';
import { predictJobs } from './predict';
import { projectJobs } from './project';
import { reloadJobs } from './reload';
import { reportJobs } from './report';
import { secondFileJobs } from './second-file';

/**
 * Work that needs both the Project and the disk. It runs on the engine's thread with nothing else going on.
 * Only the main process can start one, so its arguments, paths included, are trusted.
 */
export type EngineJob = (workspace: Workspace, args: never) => unknown;

export const engineJobs = {
  ...projectJobs,
  ...dataJobs,
  ...reloadJobs,
  ...predictJobs,
  ...reportJobs,
  ...secondFileJobs,
} satisfies Record<string, EngineJob>;

export type JobName = keyof typeof engineJobs;
export type JobArgs<Name extends JobName> =
  Parameters<(typeof engineJobs)[Name]> extends [unknown, infer Args] ? Args : Record<string, never>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof engineJobs)[Name]>>;
