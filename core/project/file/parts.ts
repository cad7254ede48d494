/** The bulky values of a Project, which are stored apart from its settings. */
export type Part = Float64Array | Int32Array | Uint32Array | Uint8Array | readonly string[];

const ARRAYS = { f64: Float64Array, i32: Int32Array, u32: Uint32Array, u8: Uint8Array };
const MOST_INLINE_TEXTS = 1000;

export const PART_NAME = /^[\w-]+\.(f64|i32|u32|u8|json)$/;

/** The extension that a value's part has, or undefined if it belongs in the document. */
export function partExtension(value: unknown): string | undefined {
  if (Array.isArray(value))
    return value.length > MOST_INLINE_TEXTS && typeof value[0] === 'string' ? 'json' : undefined;
  if (!ArrayBuffer.isView(value)) return undefined;
  const found = Object.entries(ARRAYS).find(([, type]) => value instanceof type);
  if (!found) throw new Error(`A ${value.constructor.name} cannot be saved.`);
  return found[0];
}

/** Numbers keep the machine's byte order, which is little-endian wherever Electron runs. */
export function bytesOfPart(part: Part): Uint8Array {
  return ArrayBuffer.isView(part)
    ? new Uint8Array(part.buffer, part.byteOffset, part.byteLength)
    : new TextEncoder().encode(JSON.stringify(part));
}

/** Arrays come back in shared memory, without a copy if `bytes` is there already. */
export function partOfBytes(name: string, bytes: Uint8Array): unknown {
  const extension = name.slice(name.lastIndexOf('.') + 1) as keyof typeof ARRAYS | 'json';
  if (extension === 'json') return JSON.parse(new TextDecoder().decode(bytes));
  const type = ARRAYS[extension];
  if (bytes.length % type.BYTES_PER_ELEMENT) throw new Error(`${name} is cut short`);
  const shared =
    bytes.buffer instanceof SharedArrayBuffer ? bytes : new Uint8Array(new SharedArrayBuffer(bytes.length));
  if (shared !== bytes) shared.set(bytes);
  return new type(shared.buffer as ArrayBuffer, shared.byteOffset, shared.length / type.BYTES_PER_ELEMENT);
}
