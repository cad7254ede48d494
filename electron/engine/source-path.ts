import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import type { Project } from '../../core/project/project';
import { realPath } from './file-identity';

const folderOf = (projectPath: string): string => dirname(realPath(projectPath));

/** The way from a project's file to its data file, with forward slashes on every system. */
export function wayToSource({ data: { source } }: Project, projectPath: string): string | undefined {
  if (!source || !isAbsolute(source.path)) return undefined;
  const path = join(realPath(dirname(source.path)), basename(source.path));
  return relative(folderOf(projectPath), path).split(sep).join('/');
}

/** Looks for the data file by the way that was saved, then where it was, and then beside the project. */
export function withSourceFound(project: Project, projectPath: string, way: string | undefined): Project {
  const { source } = project.data;
  if (!source) return project;
  const folder = folderOf(projectPath);
  const moved = way === undefined ? [] : [resolve(folder, way)];
  const places = [...moved, source.path, join(folder, win32.basename(source.path))];
  // Merely looking for a file on a Windows share signs in to the server that the project names.
  const isLocal = (path: string): boolean => !/^[\\/]{2}/.test(path) || path.startsWith(folder + sep);
  const path = places.filter(isAbsolute).filter(isLocal).find(existsSync) ?? source.path;
  return { ...project, data: { ...project.data, source: { ...source, path } } };
}

/** A project may have come from someone else, so it is trusted to name only a file in its own folder. */
export const isWithProject = (path: string, projectPath: string): boolean =>
  isAbsolute(path) && resolve(path).startsWith(join(folderOf(projectPath), sep));
