import {
  configure,
  type FileEntry,
  Reader,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core.js';
import { type FileHandle, open } from 'node:fs/promises';
import { basename } from 'node:path';
import type { ZodError } from 'zod';
import { InputError } from '../../core/notice/notice';
import { sum } from '../../core/numeric/sums';
import { headerOf, type Packed, packProject, unpackProject } from '../../core/project/file/pack';
import { bytesOfPart, type Part } from '../../core/project/file/parts';
import { unknownContentError } from '../../core/project/file/unknown-content';
import type { Project } from '../../core/project/project';
import { entryId } from '../../core/project/report/items';
import { SECTION_IDS } from '../../core/report/results';
import { Cancelled, checkpoint } from '../../core/runtime/host';
import { writeWhole } from '../export/write-whole';
import { bundled, unbundled } from './bundles';
import { nameOfFile, UNTITLED } from './project-path';
import { wayToSource, withSourceFound } from './source-path';

const DOCUMENT = 'project.json';
const PARTS = 'parts/';
/** The archive's comment, where the command line made the project from a data file. Saving in the window drops it. */
const DERIVED = 'fitbench run';
const MOST_DOCUMENT_BYTES = 200e6;
const MOST_UNPACKED_BYTES = 8e9;
/** Deflating long columns of measurements takes far longer than writing them. */
const MOST_DEFLATED_BYTES = 400_000;

configure({ useWebWorkers: false, chunkSize: 2 ** 20 });

function checkSize(documentBytes: number, partBytes: number[]): void {
  if (documentBytes > MOST_DOCUMENT_BYTES || sum(partBytes) > MOST_UNPACKED_BYTES)
    throw new InputError('A project may hold at most 8 GB of data and 200 MB of settings.');
}

function causeOf(error: unknown): string {
  const issue = (error as ZodError).issues?.[0];
  return issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
}

function packForFile(project: Project, path: string): Packed {
  const ids = new Map<Part, string>();
  function idOf(part: Part): string {
    if (!ids.has(part)) ids.set(part, String(ids.size + 1));
    return ids.get(part) as string;
  }
  // A file that could not be opened again must never replace one that can.
  try {
    const { document, parts } = packProject(project, idOf, wayToSource(project, path));
    const packed = { document, parts: new Map([...parts].map(([name, part]) => [name, bytesOfPart(part)])) };
    checkSize(
      document.length,
      [...packed.parts.values()].map((bytes) => bytes.length),
    );
    unpackProject(packed);
    return packed;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Nothing was saved, as the file could not have been opened again (${causeOf(error)}).`,
    );
  }
}

export async function writeProjectFile(
  path: string,
  project: Project,
  { isDerived = false } = {},
): Promise<void> {
  const { document, parts } = packForFile(project, path);
  const entries: [string, Uint8Array][] = [[DOCUMENT, new TextEncoder().encode(document)]];
  for (const [name, bytes] of bundled([...parts])) entries.push([PARTS + name, bytes]);
  const chunks: Uint8Array[] = [];
  const zip = new ZipWriter(new WritableStream<Uint8Array>({ write: (chunk) => void chunks.push(chunk) }));
  for (const [i, [name, bytes]] of entries.entries()) {
    checkpoint({ label: 'Saving', fraction: i / entries.length });
    const isStored = bytes.length > MOST_DEFLATED_BYTES && !name.endsWith('.json');
    await zip.add(name, new Uint8ArrayReader(bytes), isStored ? { level: 0 } : {});
  }
  await zip.close(isDerived ? new TextEncoder().encode(DERIVED) : undefined);
  await writeWhole(path, chunks);
}

/** Reads on demand, as a project may be larger than the 2 GB that `readFile` takes. */
class FileReader extends Reader<FileHandle> {
  constructor(private readonly file: FileHandle) {
    super(file);
  }

  override async init(): Promise<void> {
    this.size = (await this.file.stat()).size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array> {
    const { buffer, bytesRead } = await this.file.read(new Uint8Array(Math.min(length, this.size)), {
      position,
    });
    return buffer.subarray(0, bytesRead);
  }
}

/** An entry that holds more than it declares overruns the array, which throws. */
async function inflate(entry: FileEntry): Promise<Uint8Array> {
  const bytes = new Uint8Array(new SharedArrayBuffer(entry.uncompressedSize));
  let length = 0;
  function write(chunk: Uint8Array): void {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  await entry.getData(new WritableStream({ write }), { checkCrc32: true });
  return bytes;
}

async function unzip(file: FileHandle): Promise<Packed> {
  const entries = (await new ZipReader(new FileReader(file)).getEntries()).filter(
    (entry) => !entry.directory,
  );
  const documentEntry = entries.find(({ filename }) => filename === DOCUMENT);
  if (!documentEntry) throw new Error(`it has no ${DOCUMENT}`);
  const partEntries = entries.filter(({ filename }) => filename.startsWith(PARTS));
  checkSize(
    documentEntry.uncompressedSize,
    partEntries.map((entry) => entry.uncompressedSize),
  );
  const document = new TextDecoder().decode(await inflate(documentEntry));
  headerOf(document);
  const parts = new Map<string, Uint8Array>();
  for (const [i, entry] of partEntries.entries()) {
    checkpoint({ label: 'Opening', fraction: i / partEntries.length });
    const found = unbundled([entry.filename.slice(PARTS.length), await inflate(entry)]);
    for (const [name, bytes] of found) parts.set(name, bytes);
  }
  return { document, parts };
}

/** Whether a file holds only what a command made of a data file, and so none of anyone's work. */
export async function isDerivedProject(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const zip = new ZipReader(new FileReader(file));
    await zip.getEntries();
    return new TextDecoder().decode(zip.comment) === DERIVED;
  } catch {
    return false;
  } finally {
    await file.close();
  }
}

function projectAt(path: string, packed: Packed): Project {
  const project = withSourceFound(unpackProject(packed), path, headerOf(packed.document).sourcePath);
  // The schema cannot list the sections, which belong to the report.
  const known = new Set([...SECTION_IDS, ...project.report.items.map(entryId)]);
  const unknown = project.report.sections.find(({ id }) => !known.has(id));
  if (unknown) throw unknownContentError(`the report section ${unknown.id}`);
  return project.name === UNTITLED ? { ...project, name: nameOfFile(path) } : project;
}

export async function readProjectFile(path: string): Promise<Project> {
  const file = await open(path);
  try {
    return projectAt(path, await unzip(file));
  } catch (error) {
    if (error instanceof InputError || error instanceof Cancelled) throw error;
    throw new InputError(
      `${basename(path)} is damaged or is not a Fitbench project (${causeOf(error)}). It has not been changed.`,
    );
  } finally {
    await file.close();
  }
}
