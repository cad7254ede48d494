import { z } from 'zod';
import { type Project, projectSchema } from '../project';
import { isTable } from '../schemas';
import { searchNameOf } from '../search/searches';
import { checkedTable, storedTableSchema } from './checked-table';
import { fromFormat1 } from './from-format-1';
import { checkKindsAreKnown } from './known-kinds';
import { type Part, PART_NAME, partExtension, partOfBytes } from './parts';
import { withDotsSpelt } from './spelt-dots';
import { newerVersionError, parseKnown, unknownContentError } from './unknown-content';

const FORMAT_VERSION = 2;

/** A Project as bytes: a JSON document, and the parts that it names. */
export interface Packed {
  document: string;
  parts: ReadonlyMap<string, Uint8Array>;
}

const headerSchema = z.object({ format: z.literal('fitbench'), version: z.int().positive() });
const documentSchema = headerSchema.extend({
  /** The way from the project's file to its data file, which stays true when they are moved together. */
  sourcePath: z.string().optional(),
  project: z.unknown(),
});

/** Writes what the schemas know and nothing else, so a new setting is saved with no change here. */
export function packProject(
  project: Project,
  idOf: (part: Part) => string,
  sourcePath?: string,
): { document: string; parts: Map<string, Part> } {
  const parts = new Map<string, Part>();
  function store(_: string, value: unknown): unknown {
    if (isTable(value)) return storedTableSchema.parse(value);
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    const extension = partExtension(value);
    if (!extension) return value;
    const name = `${idOf(value as Part)}.${extension}`;
    parts.set(name, value as Part);
    return { $part: name };
  }
  const header = { format: 'fitbench', version: FORMAT_VERSION, sourcePath };
  return { document: JSON.stringify({ ...header, project: projectSchema.parse(project) }, store), parts };
}

/** Refuses a later version, before anything that it may have changed is read. */
export function headerOf(document: string): Omit<z.output<typeof documentSchema>, 'project'> {
  const stored: unknown = JSON.parse(document);
  const { version } = headerSchema.parse(stored);
  if (version > FORMAT_VERSION)
    throw newerVersionError(`format ${version}; this one reads up to ${FORMAT_VERSION}`);
  return parseKnown(documentSchema, stored);
}

/** Format 1 could go on naming a search after the formula that it chose had been retyped. */
const withTrueSearchNames = (project: Project): Project => ({
  ...project,
  models: project.models.map((model) =>
    searchNameOf(model) === model.foundBy ? model : { ...model, foundBy: searchNameOf(model) },
  ),
});

/** Throws unless everything is as a Project must be. */
export function unpackProject({ document, parts }: Packed): Project {
  const read = new Map<string, unknown>();
  function partNamed(name: string): unknown {
    const bytes = parts.get(name);
    if (!bytes) throw new Error(`${name} is missing`);
    if (!PART_NAME.test(name)) throw unknownContentError(`the part ${name}`);
    if (!read.has(name)) read.set(name, partOfBytes(name, bytes));
    return read.get(name);
  }
  function revive(_: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if ('$part' in value) return partNamed(String(value.$part));
    if ('$number' in value) return Number(value.$number);
    return isTable(value) ? checkedTable(value) : value;
  }
  const { version } = headerOf(document);
  const stored = (JSON.parse(document, revive) as { project: unknown }).project;
  const parsed = parseKnown(projectSchema, version === 1 ? fromFormat1(stored) : stored);
  checkKindsAreKnown(parsed.models);
  const project = withTrueSearchNames(withDotsSpelt(parsed));
  const ids = new Set(project.models.map(({ id }) => id));
  if (ids.size < project.models.length) throw new Error('two models have the same id');
  const { activeModel, models } = project;
  return activeModel === null || ids.has(activeModel)
    ? project
    : { ...project, activeModel: models[0]?.id ?? null };
}
