import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');
/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
export const manifest = readJson(join(root, 'package.json'));
export const isRoot = process.getuid?.() === 0;

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, showing its output, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Omit<import('node:child_process').SpawnSyncOptions, 'encoding'>} options
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${program} ${args.join(' ')} failed. ${error?.message ?? ''}`);
}

/**
 * As `run`, for several commands side by side. All of them end before a failure stops the script.
 * @param {string[][]} commands
 */
export async function runTogether(commands) {
  const ends = commands.map(([program, ...args]) =>
    once(spawn(program, args, { cwd: root, stdio: 'inherit' }), 'exit'),
  );
  const failed = (await Promise.all(ends)).findIndex(([status]) => status !== 0);
  if (failed >= 0) fail(`${commands[failed].join(' ')} failed.`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Omit<import('node:child_process').SpawnSyncOptions, 'encoding'>} options
 */
export function outputOf(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8', ...options });
  return status === 0 ? stdout : undefined;
}

/** @param {string} program */
export const isOnPath = (program) => outputOf('sh', ['-c', `command -v ${program}`]) !== undefined;
