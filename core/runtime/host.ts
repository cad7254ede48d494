/** What core borrows from whoever runs it: more threads, their way to a file, a quicker zlib, and someone to tell about progress. */
interface Host {
  /** Runs parts 0 to `parts` − 1 of a task, and returns their results in that order. */
  run(task: string, input: unknown, parts: number, meanwhile?: () => void): unknown[];
  /** Hears how far the work is. Throws `Cancelled` to stop it, and may `interrupt` it. */
  checkpoint(progress?: Progress): void;
  /** Unpacks a piece at a time, and fails at a wrong checksum. */
  inflate(packed: Uint8Array | Generator<Uint8Array>, format: 'gzip' | 'deflate'): AsyncIterable<Uint8Array>;
  /** Fills `target` with the bytes from `position` on. */
  readFile(file: OpenFile, target: Uint8Array, position: number): void;
}

/** A file that the host has opened, and that any of its threads can read. */
export interface OpenFile {
  descriptor: number;
  path: string;
}

export interface Progress {
  label: string;
  /** From 0 to 1. */
  fraction: number;
}

export class Cancelled extends Error {}

const tasks = new Map<string, (input: never, part: number) => unknown>();

export function runPart(task: string, input: unknown, part: number): unknown {
  const run = tasks.get(task);
  if (!run) throw new Error(`No task is named ${task}.`);
  return run(input as never, part);
}

let host: Host = {
  run(task, input, parts, meanwhile) {
    meanwhile?.();
    return Array.from({ length: parts }, (_, part) => runPart(task, input, part));
  },
  checkpoint: () => undefined,
  inflate: (packed, format) =>
    new Blob((packed instanceof Uint8Array ? [packed] : [...packed]).map((piece) => piece.slice()))
      .stream()
      .pipeThrough(new DecompressionStream(format)),
  readFile() {
    throw new Error('This host reads no files.');
  },
};

export function installHost(changes: Partial<Host>): void {
  host = { ...host, ...changes };
}

export const inflated: Host['inflate'] = (packed, format) => host.inflate(packed, format);

export const readOpenFile: Host['readFile'] = (...reading) => host.readFile(...reading);

/** Call at least every 100 ms of long work, so that it can show progress, be cancelled and let other work go first. */
export function checkpoint(progress?: Progress): void {
  host.checkpoint(progress);
}

/**
 * Work that splits into independent parts, which the host may spread over threads. Input and output must
 * survive structured cloning; arrays from `shared.ts` travel without a copy and may be written to.
 * The number of parts must not depend on the machine, so that results do not either.
 * `meanwhile` is other work for the calling thread, done while the rest begin. It must start no task.
 */
export function defineTask<Input, Output>(
  name: string,
  run: (input: Input, part: number) => Output,
): (input: Input, parts: number, meanwhile?: () => void) => Output[] {
  tasks.set(name, run);
  return (input, parts, meanwhile) =>
    parts === 1 && !meanwhile ? [run(input, 0)] : (host.run(name, input, parts, meanwhile) as Output[]);
}
