/** Typed arrays that other threads can read and write without a copy. */
export const sharedFloats = (length: number): Float64Array =>
  new Float64Array(new SharedArrayBuffer(8 * length));

export function sharedCopy(values: Float64Array): Float64Array {
  const copy = sharedFloats(values.length);
  copy.set(values);
  return copy;
}

export const sharedCodes = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

export const sharedIndices = (length: number): Uint32Array =>
  new Uint32Array(new SharedArrayBuffer(4 * length));
