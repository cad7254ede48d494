import { parse } from 'node:path';

export const isProjectPath = (path: string): boolean => /\.fitbench$/i.test(path);

/** The name of a project that has not come from a file. */
export const UNTITLED = 'Untitled';

export const nameOfFile = (path: string): string => parse(path).name;
