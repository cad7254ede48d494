import { perDepth } from '../runtime/interruption';
import type { WideArray } from './double-double';
import bytes from './kernels.as.ts?bytes';

/** See `kernels.as.ts` and the files that it exports. An argument that is named after an array is its byte address. */
export interface Kernels {
  dot(target: number, a: number, b: number, count: number): void;
  shiftAndScale(values: number, count: number, shift: number, factors: number): void;
  crossProducts(sums: number, values: number, stride: number, width: number, count: number): void;
  scatter(sums: number, rowCodes: number, a: number, columnCodes: number, b: number, count: number): void;
  collect(
    out: number,
    matrix: number,
    rowCodes: number,
    a: number,
    columnCodes: number,
    b: number,
    count: number,
  ): void;
  scatterAcross(
    sums: number,
    rowCodes: number,
    a: number,
    values: number,
    stride: number,
    width: number,
    count: number,
  ): void;
  addForm(
    out: number,
    weights: number,
    isQuadratic: boolean,
    values: number,
    stride: number,
    width: number,
    count: number,
  ): void;
  addByCode(
    sums: number,
    size: number,
    codes: number,
    scales: number,
    values: number,
    stride: number,
    width: number,
    count: number,
  ): void;
  sweep(
    origins: number,
    a: number,
    aCodes: number,
    b: number,
    bCodes: number,
    values: number,
    stride: number,
    width: number,
    count: number,
  ): void;
  departures(
    sums: number,
    values: number,
    totals: number,
    starts: number,
    codes: number,
    weights: number,
    width: number,
    groups: number,
  ): void;
}

interface Instance extends Kernels {
  memory: WebAssembly.Memory;
  configure(lowOffset: number, exact: boolean): void;
  logarithms(values: number, count: number): void;
}

/** Double-doubles in the kernels' memory. Entry i is at `address` + 8i. */
export interface Region extends WideArray {
  address: number;
}

export interface KernelWorkspace<Name extends string> {
  kernels: Kernels;
  regions: Record<Name, Region>;
}

const PAGE_BYTES = 65_536;
/** Below the workspace lie the kernels' own room and some for `takeLogs`, which may be called while one is open. Address 0 means "none". */
const LOGS_ADDRESS = 3_136;
const MOST_LOGS = 2_048;
const FIRST_ADDRESS = LOGS_ADDRESS + 8 * MOST_LOGS;

/** Compiles the kernels. Done when first needed, unless a thread has time to spare earlier. */
export const loadKernels = perDepth(() => {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Instance;
  instance.memory.grow(1);
  return instance;
});

/** Natural logarithms in place, several times faster than Math.log. */
export function takeLogs(values: Float64Array, count: number): void {
  const instance = loadKernels();
  const { buffer } = instance.memory;
  if (values.buffer === buffer) return instance.logarithms(values.byteOffset, count);
  for (let from = 0; from < count; from += MOST_LOGS) {
    const room = new Float64Array(buffer, LOGS_ADDRESS, Math.min(MOST_LOGS, count - from));
    room.set(values.subarray(from, from + room.length));
    instance.logarithms(LOGS_ADDRESS, room.length);
    values.set(room, from);
  }
}

/**
 * Zeroed regions of the given lengths, with kernels set to plain or double-double products.
 * The `narrow` ones are for large tables of plain doubles or codes, and have no low part. A code takes half an entry.
 * A thread has one workspace: opening the next ends the last, so copy results out first.
 */
export function openWorkspace<Name extends string, Narrow extends string = never>(
  lengths: Record<Name, number>,
  exact: boolean,
  narrow = {} as Record<Narrow, number>,
): KernelWorkspace<Name | Narrow> {
  const instance = loadKernels();
  const entriesOf = (some: object): [string, number][] => Object.entries(some);
  const padded = (length: number): number => 64 * Math.ceil(length / 8);
  const bytesOf = (some: object): number =>
    entriesOf(some).reduce((sum, [, length]) => sum + padded(length), 0);
  const lowOffset = bytesOf(lengths);
  const needed = FIRST_ADDRESS + bytesOf(narrow) + 2 * lowOffset;
  const { memory } = instance;
  if (needed > memory.buffer.byteLength)
    memory.grow(Math.ceil((needed - memory.buffer.byteLength) / PAGE_BYTES));
  // New pages too: one that is read before it is written costs two faults, and the second stops every thread.
  new Uint8Array(memory.buffer).fill(0, FIRST_ADDRESS, needed);
  instance.configure(lowOffset, exact);
  let next = FIRST_ADDRESS;
  const regions = entriesOf({ ...narrow, ...lengths }).map(([name, length]): [string, Region] => {
    const address = next;
    next += padded(length);
    const view = (start: number): Float64Array => new Float64Array(memory.buffer, start, Math.ceil(length));
    return [
      name,
      { address, hi: view(address), lo: name in narrow ? new Float64Array() : view(address + lowOffset) },
    ];
  });
  return { kernels: instance, regions: Object.fromEntries(regions) as Record<Name | Narrow, Region> };
}

/** A region as whole numbers, two to an entry. */
export const codesIn = ({ address, hi }: Region): Int32Array =>
  new Int32Array(hi.buffer, address, 2 * hi.length);

export const subregion = ({ address, hi, lo }: Region, from: number, length: number): Region => ({
  address: address + 8 * from,
  hi: hi.subarray(from, from + length),
  lo: lo.subarray(from, from + length),
});
