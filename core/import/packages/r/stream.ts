import { InputError } from '../../../notice/notice';
import { checkpoint } from '../../../runtime/host';
import { type Cursor, damaged } from '../cursor';

/** The type of an object is the low byte of its flags. See "Serialization Formats" in R Internals. */
export const TYPE = {
  symbol: 1,
  pairs: 2,
  closure: 3,
  environment: 4,
  promise: 5,
  call: 6,
  special: 7,
  builtin: 8,
  characters: 9,
  logical: 10,
  integer: 13,
  double: 14,
  complex: 15,
  text: 16,
  dots: 17,
  list: 19,
  expression: 20,
  byteCode: 21,
  pointer: 22,
  weakReference: 23,
  raw: 24,
  s4: 25,
  compact: 238,
  pairsWithAttributes: 239,
  callWithAttributes: 240,
  sharedCell: 243,
  newSharedCell: 244,
  persistent: 247,
  package: 248,
  namespace: 249,
  nothing: 254,
  reference: 255,
} as const;

export const HAS_ATTRIBUTES = 1 << 9;
export const HAS_TAG = 1 << 10;

/** NULL, and the environments and markers that every session has. */
const CONSTANTS = new Set([241, 242, 250, 251, 252, 253, TYPE.nothing]);
const CELLS = new Set<number>([TYPE.pairs, TYPE.call, TYPE.pairsWithAttributes, TYPE.callWithAttributes]);
const WIDTHS: Partial<Record<number, number>> = {
  [TYPE.special]: 1,
  [TYPE.builtin]: 1,
  [TYPE.raw]: 1,
  [TYPE.logical]: 4,
  [TYPE.integer]: 4,
  [TYPE.double]: 8,
  [TYPE.complex]: 16,
};

/** Both are far beyond what R itself can save. */
const MOST_DEPTH = 1_000_000;
const MOST_SYMBOLS = 5_000_000;

/** What comes next: an object, or in byte code its table of constants, one of those, or a cell of a call. */
type Part = 'object' | 'constants' | 'constant' | 'cell';

/** Finds where serialized objects end. It builds and runs nothing, and keeps its own stack. */
export class Stream {
  /** Where each symbol is, by the number that later references give. */
  readonly symbols = new Map<number, number>();
  private referenceCount = 0;
  private lastReferable = -1;
  private readonly endsOfTexts = new Map<number, number>();
  private readonly parts: Part[] = [];
  private readonly counts: number[] = [];
  private steps = 0;

  constructor(readonly cursor: Cursor) {}

  /** A vector's length, of which each element takes at least `width` bytes. */
  length(width: number): number {
    const { cursor } = this;
    const length = cursor.int32();
    return cursor.fitting(length === -1 ? 2 ** 32 * cursor.uint32() + cursor.uint32() : length, width);
  }

  /** Passes one object, and returns where it began. References are numbered as they are first passed. */
  pass(): number {
    const { cursor, parts, counts } = this;
    const start = cursor.position;
    this.expect('object', 1);
    while (parts.length) {
      const part = parts[parts.length - 1];
      if (--counts[counts.length - 1] === 0) {
        parts.pop();
        counts.pop();
      }
      if (++this.steps % 2 ** 20 === 0) checkpoint();
      if (part === 'object') this.passObject();
      else if (part === 'constants') this.expect('constant', cursor.fitting(cursor.int32(), 4));
      else this.passInCode(part);
    }
    return start;
  }

  passTexts(count: number): void {
    const { cursor } = this;
    const start = cursor.position;
    const known = count > 100 && this.endsOfTexts.get(start);
    if (known) return void cursor.seek(known);
    for (let i = 0; i < count; i++) {
      if ((cursor.int32() & (HAS_ATTRIBUTES | 255)) !== TYPE.characters) damaged('a text is out of place');
      this.passCharacters();
    }
    if (count > 100) this.endsOfTexts.set(start, cursor.position);
  }

  private passCharacters(): void {
    const length = this.cursor.int32();
    if (length !== -1) this.cursor.skip(length);
  }

  /** What is expected last is read first. */
  private expect(part: Part, count: number): void {
    const { parts, counts } = this;
    if (!count) return;
    if (parts.length && parts[parts.length - 1] === part) counts[counts.length - 1] += count;
    else {
      counts.push(count);
      if (parts.push(part) > MOST_DEPTH) damaged('its objects are nested too deeply');
    }
  }

  private number(start: number, isSymbol = false): void {
    if (start <= this.lastReferable) return;
    this.lastReferable = start;
    this.referenceCount++;
    if (isSymbol && this.symbols.set(this.referenceCount, start).size > MOST_SYMBOLS)
      throw new InputError('The file holds too many objects. In R, save only the data frame, with saveRDS.');
  }

  private passObject(): void {
    const { cursor } = this;
    const start = cursor.position;
    const flags = cursor.int32();
    const type = flags & 255;
    if (CONSTANTS.has(type)) return;
    if (type === TYPE.reference) return void (flags >>> 8 || cursor.int32());
    if (type === TYPE.compact) return this.expect('object', 3);
    if (flags & HAS_ATTRIBUTES) this.expect('object', 1);
    const width = WIDTHS[type];
    if (width) return void cursor.skip(width * this.length(width));
    switch (type) {
      case TYPE.characters:
        return this.passCharacters();
      case TYPE.text:
        return this.passTexts(this.length(8));
      case TYPE.list:
      case TYPE.expression:
        return this.expect('object', this.length(4));
      case TYPE.pairs:
      case TYPE.closure:
      case TYPE.promise:
      case TYPE.call:
      case TYPE.dots:
        return this.expect('object', flags & HAS_TAG ? 3 : 2);
      case TYPE.symbol:
        this.number(start, true);
        return this.passTexts(1);
      case TYPE.persistent:
      case TYPE.package:
      case TYPE.namespace:
        this.number(start);
        cursor.skip(4);
        return this.passTexts(this.length(8));
      case TYPE.environment:
        this.number(start);
        cursor.skip(4);
        return this.expect('object', 4);
      case TYPE.pointer:
        this.number(start);
        return this.expect('object', 2);
      case TYPE.weakReference:
        return this.number(start);
      case TYPE.byteCode:
        cursor.skip(4);
        return this.expectCode();
      case TYPE.s4:
        return;
      default:
        damaged('it holds an object of no known type');
    }
  }

  private expectCode(): void {
    this.expect('constants', 1);
    this.expect('object', 1);
  }

  /** Inside byte code each part is led by its type, and calls are written cell by cell so that they can share cells. */
  private passInCode(part: Part): void {
    const { cursor } = this;
    let type = cursor.int32();
    if (type === TYPE.byteCode && part === 'constant') return this.expectCode();
    if (type === TYPE.sharedCell) return void cursor.skip(4);
    if (type === TYPE.newSharedCell) {
      cursor.skip(4);
      type = cursor.int32();
    }
    if (CELLS.has(type)) this.expect('cell', 2);
    this.expect('object', type === TYPE.pairsWithAttributes || type === TYPE.callWithAttributes ? 2 : 1);
  }
}
