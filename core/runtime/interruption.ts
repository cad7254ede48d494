import { Cancelled } from './host';

// The host may do other work from within a checkpoint, on the same thread. Whatever is kept per thread is kept per depth.

let depth = 0;
let mayWait = false;
/** The results that are being computed, each with the depth of that work. */
const underway = new Map<string, number>();

/** Does `work` in the middle of other work. If it `canWait`, it is Cancelled when it needs what that is computing. */
export function interrupt<Value>(work: () => Value, canWait: boolean): Value {
  const before = mayWait;
  depth++;
  mayWait = canWait;
  try {
    return work();
  } finally {
    depth--;
    mayWait = before;
  }
}

/** Gives each depth a value of its own, such as the kernels' memory. */
export function perDepth<Value>(make: () => Value): () => Value {
  const values: Value[] = [];
  return () => (values[depth] ??= make());
}

/** Computes the result named `key`, unless interrupted work is at it and this can wait for that. */
export function unlessUnderway<Value>(key: string, compute: () => Value): Value {
  const holder = underway.get(key);
  if (holder !== undefined) {
    if (mayWait && holder < depth) throw new Cancelled();
    return compute();
  }
  underway.set(key, depth);
  try {
    return compute();
  } finally {
    underway.delete(key);
  }
}
