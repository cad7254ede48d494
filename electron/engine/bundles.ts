import { z } from 'zod';
import { sum } from '../../core/numeric/sums';

// An entry of an archive costs a millisecond or two, so a wide table's short parts share entries.

type Named = [name: string, bytes: Uint8Array];

const BUNDLE_EXTENSION = '.bundle';
const MOST_LOOSE_PARTS = 100;
const MOST_BUNDLED_BYTES = 400_000;
const PARTS_PER_BUNDLE = 100;

const listSchema = z.array(z.tuple([z.string(), z.int().min(0)]));

/** A line of JSON that lists each part's name and length, and then the parts. */
function bundle(parts: readonly Named[]): Uint8Array {
  const list = JSON.stringify(parts.map(([name, bytes]) => [name, bytes.length]));
  return Buffer.concat([Buffer.from(`${list}\n`), ...parts.map(([, bytes]) => bytes)]);
}

export function bundled(parts: readonly Named[]): readonly Named[] {
  const isShort = ([, bytes]: Named): boolean => bytes.length <= MOST_BUNDLED_BYTES;
  const short = parts.filter(isShort);
  if (short.length <= MOST_LOOSE_PARTS) return parts;
  const bundles = Array.from({ length: Math.ceil(short.length / PARTS_PER_BUNDLE) }, (_, k): Named => [
    `${k + 1}${BUNDLE_EXTENSION}`,
    bundle(short.slice(k * PARTS_PER_BUNDLE, (k + 1) * PARTS_PER_BUNDLE)),
  ]);
  return [...parts.filter((part) => !isShort(part)), ...bundles];
}

export function unbundled([name, bytes]: Named): Named[] {
  if (!name.endsWith(BUNDLE_EXTENSION)) return [[name, bytes]];
  let end = bytes.indexOf('\n'.charCodeAt(0)) + 1;
  const list = listSchema.parse(JSON.parse(new TextDecoder().decode(bytes.slice(0, end))));
  if (end + sum(list.map(([, length]) => length)) !== bytes.length) throw new Error(`${name} is cut short`);
  return list.map(([part, length]) => {
    end += length;
    return [part, bytes.slice(end - length, end)];
  });
}
