/** A task on its way to the pool. Threads claim its parts by counting up `counters[NEXT]`. */
export interface Job {
  task: string;
  input: unknown;
  parts: number;
  counters: Int32Array;
}

export const NEXT = 0;
/** How many parts the workers have sent back. */
export const FINISHED = 1;
export const STOPPED = 2;

export interface PartResult {
  part: number;
  output?: unknown;
  failure?: { message: string; isInput: boolean };
}
