import { z } from 'zod';
import { InputError } from '../../notice/notice';
import { type Project, projectSchema } from '../project';
import { checkedTable } from './checked-table';
import { fromFormat1 } from './from-format-1';
import { type Part, PART_NAME, partExtension, partOfBytes } from './parts';

const FORMAT_VERSION = 2;

/** A Project as bytes: a JSON document, and the parts that it names. */
export interface Packed {
  document: string;
  parts: ReadonlyMap<string, Uint8Array>;
}

const headerSchema = z.object({ format: z.literal('fitbench'), version: z.int().positive() });

/** Walks the Project without knowing its settings, so a new setting is saved with no change here. */
export function packProject(
  project: Project,
  idOf: (part: Part) => string,
): { document: string; parts: Map<string, Part> } {
  const parts = new Map<string, Part>();
  function store(this: object, key: string, value: unknown): unknown {
    if (key === 'extent' && 'values' in this) return undefined;
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    const extension = partExtension(value);
    if (!extension) return value;
    const name = `${idOf(value as Part)}.${extension}`;
    parts.set(name, value as Part);
    return { $part: name };
  }
  return { document: JSON.stringify({ format: 'fitbench', version: FORMAT_VERSION, project }, store), parts };
}

/** Refuses a later version, before anything that it may have changed is read. */
export function checkedVersion(document: string): number {
  const { version } = headerSchema.parse(JSON.parse(document));
  if (version > FORMAT_VERSION)
    throw new InputError(
      `This project was saved by a newer Fitbench (format ${version}; this one reads up to ${FORMAT_VERSION}). ` +
        'Update Fitbench to open it.',
    );
  return version;
}

/** Throws unless everything is as a Project must be. */
export function unpackProject({ document, parts }: Packed): Project {
  const read = new Map<string, unknown>();
  function partNamed(name: string): unknown {
    const bytes = parts.get(name);
    if (!bytes || !PART_NAME.test(name)) throw new Error(`${name} is missing`);
    if (!read.has(name)) read.set(name, partOfBytes(name, bytes));
    return read.get(name);
  }
  function revive(_: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if ('$part' in value) return partNamed(String(value.$part));
    if ('$number' in value) return Number(value.$number);
    return 'rowIds' in value && value.rowIds instanceof Uint32Array ? checkedTable(value) : value;
  }
  const version = checkedVersion(document);
  const stored = (JSON.parse(document, revive) as { project: unknown }).project;
  const project = projectSchema.parse(version === 1 ? fromFormat1(stored) : stored);
  const ids = new Set(project.models.map(({ id }) => id));
  if (ids.size < project.models.length) throw new Error('two models have the same id');
  const { activeModel, models } = project;
  return activeModel === null || ids.has(activeModel)
    ? project
    : { ...project, activeModel: models[0]?.id ?? null };
}
