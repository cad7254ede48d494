import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Packed } from '../../core/project/file/pack';
import { PART_NAME } from '../../core/project/file/parts';
import { writeWhole } from '../export/write-whole';
import { stampSchema } from './file-identity';

const RECORD = 'autosave.json';
const recordSchema = z.object({
  name: z.string(),
  savedAt: z.number(),
  projectPath: z.string().optional(),
  /** Of the project's file, as this work knew it. Version 0.1.0 recorded none. */
  stamp: stampSchema.optional(),
  dataPath: z.string().optional(),
  document: z.string(),
  parts: z.array(z.string().regex(PART_NAME)),
});
type AutosaveRecord = z.infer<typeof recordSchema>;
export type AutosaveDetails = Omit<AutosaveRecord, 'document' | 'parts'>;

/**
 * A part never changes under its name, so only new ones are written. The record goes last, and only then
 * is anything removed: at every moment the folder holds one whole project.
 */
export async function writeAutosave(
  folder: string,
  { document, parts }: Packed,
  details: AutosaveDetails,
): Promise<void> {
  const present = new Set(await readdir(folder).catch(() => []));
  for (const [name, bytes] of parts) if (!present.has(name)) await writeWhole(join(folder, name), bytes);
  const record: AutosaveRecord = { ...details, document, parts: [...parts.keys()] };
  await writeWhole(join(folder, RECORD), JSON.stringify(record));
  for (const name of present) if (name !== RECORD && !parts.has(name)) await rm(join(folder, name));
}

export async function readAutosaveRecord(folder: string): Promise<AutosaveRecord> {
  return recordSchema.parse(JSON.parse(await readFile(join(folder, RECORD), 'utf8')));
}

export async function readAutosave(folder: string): Promise<Packed> {
  const record = await readAutosaveRecord(folder);
  const parts = new Map<string, Uint8Array>();
  for (const name of record.parts) parts.set(name, await readFile(join(folder, name)));
  return { document: record.document, parts };
}

/** The record goes first, so that half a folder is never offered. */
export async function removeAutosave(folder: string): Promise<void> {
  await rm(join(folder, RECORD), { force: true });
  await rm(folder, { recursive: true, force: true });
}
