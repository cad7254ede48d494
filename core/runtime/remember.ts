import { LRUCache } from 'lru-cache';
import { unseenBytes } from './bytes';
import { unlessUnderway } from './interruption';

type KeyPart = object | string | number | boolean | null | undefined;

/** One WeakMap for each object in a key, and the result at the end. So a result lasts only as long as all of them do. */
interface Link {
  next?: WeakMap<object, Link>;
  result?: unknown;
}

const BUDGET_BYTES = 400e6;
/** More than a WeakMap takes, because each also slows garbage collection. */
const LINK_BYTES = 4_000;
/** However long they are, the few arrays that one model's scores need must stay together. */
const MOST_ENTRY_BYTES = BUDGET_BYTES / 10;

// Figures per row come and go fast. With a half of their own, they do not push out the fits that they come from.
const perRow = new LRUCache<string, Link>({ maxSize: BUDGET_BYTES / 2 });
const others = new LRUCache<string, Link>({ maxSize: BUDGET_BYTES / 2 });

const counted = new WeakSet<object>();
const serials = new WeakMap<object, number>();
let lastSerial = 0;

const isObject = (part: KeyPart): part is object => Object(part) === part;

function textOf(part: KeyPart): string {
  if (!isObject(part)) return typeof part === 'string' ? JSON.stringify(part) : String(part);
  if (!serials.has(part)) serials.set(part, ++lastSerial);
  return `#${serials.get(part)}`;
}

function lookUp(owner: object, key: readonly KeyPart[]): { text: string; objects: object[]; last?: Link } {
  const text = [owner, ...key].map(textOf).join();
  const objects = key.filter(isObject);
  const first = others.get(text) ?? perRow.get(text);
  return { text, objects, last: objects.reduce((link, object) => link?.next?.get(object), first) };
}

/** It may decide the order of work, but never a result. */
export const isRemembered = (owner: object, key: readonly KeyPart[]): boolean =>
  lookUp(owner, key).last !== undefined;

/**
 * The result that `owner`, the calling function, last got for this key, or else a new one. Objects in a key count by
 * identity, which is sound because tables, columns, row sets and fits never change. A result never keeps them alive:
 * what is computed from a fit or a column dies with it. Beyond the budget, the least recently used results go.
 */
export function remember<Result>(owner: object, key: readonly KeyPart[], compute: () => Result): Result {
  const { text, objects, last } = lookUp(owner, key);
  if (last) return last.result as Result;

  const result = unlessUnderway(text, compute);
  for (const object of objects) unseenBytes(object, counted);
  const bytes = unseenBytes(result, counted) + LINK_BYTES * (objects.length + 1) + text.length;
  const chain = objects.reduceRight<Link>((link, object) => ({ next: new WeakMap([[object, link]]) }), {
    result,
  });
  const shelf = result instanceof Float64Array ? perRow : others;
  shelf.set(text, chain, { size: Math.min(bytes, MOST_ENTRY_BYTES) });
  return result;
}
