import { sharedFloats } from '../../../runtime/shared';
import { damaged } from '../cursor';
import type { Texts } from '../frame';
import { type Decode, decoderFor, TextGatherer } from '../texts';
import { numberTexts } from './number-texts';
import { HAS_ATTRIBUTES, HAS_TAG, type Stream, TYPE } from './stream';

const MISSING_INTEGER = -(2 ** 31);
const IS_LATIN_1 = 1 << 14;
const IS_UTF_8 = 1 << 15;
/** Compact forms wrap one another two or three deep. */
const MOST_WRAPPINGS = 10;

/** An object whose contents stay in the file until they are asked for. Check `length` first. */
export interface RObject {
  type: number;
  length: number;
  attribute(name: string): RObject | undefined;
  /** NA is NaN. */
  numbers?(): Float64Array;
  /** The same bytes as the package bit64 means them. */
  longIntegers?(): BigInt64Array;
  /** NA is empty. */
  texts?(): Texts;
  items?(): Iterable<RObject>;
}

type Contents = Omit<RObject, 'attribute'>;

export class Objects {
  private readonly utf8 = decoderFor();
  private readonly latin1 = decoderFor('windows-1252');

  /** `native` reads the texts that are not marked with an encoding. */
  constructor(
    private readonly stream: Stream,
    private readonly native: Decode,
  ) {}

  at(position: number, wrappings = 0): RObject {
    const { stream } = this;
    const flags = stream.cursor.seek(position).int32();
    const type = flags & 255;
    const contents = type === TYPE.compact ? this.compact(wrappings) : this.plain(type);
    const hasAttributes =
      type === TYPE.compact || (flags & HAS_ATTRIBUTES && stream.cursor.position > position + 4);
    const places = new Map(hasAttributes ? this.pairs(stream.cursor.position) : []);
    const attribute = (name: string): RObject | undefined => {
      const place = places.get(name);
      return place === undefined ? undefined : this.at(place);
    };
    return { ...contents, attribute };
  }

  /** The names in a chain of pairs, and where their values are. */
  *pairs(start: number): Generator<[name: string, position: number]> {
    const { stream } = this;
    const { cursor } = stream;
    for (let next = start; ;) {
      const flags = cursor.seek(next).int32();
      if ((flags & 255) !== TYPE.pairs) return;
      if (flags & HAS_ATTRIBUTES) stream.pass();
      const tag = flags & HAS_TAG ? stream.pass() : undefined;
      const value = stream.pass();
      next = cursor.position;
      yield [tag === undefined ? '' : this.symbol(tag), value];
    }
  }

  private decoder(flags: number): Decode {
    return flags & IS_UTF_8 ? this.utf8 : flags & IS_LATIN_1 ? this.latin1 : this.native;
  }

  private symbol(position: number): string {
    const { cursor, symbols } = this.stream;
    const flags = cursor.seek(position).int32();
    const start = (flags & 255) === TYPE.reference ? symbols.get(flags >>> 8 || cursor.int32()) : position;
    if (start === undefined || (cursor.seek(start).int32() & 255) !== TYPE.symbol)
      damaged('a name is out of place');
    // A reference of four bytes can stand for a name of any length, so only its start is decoded.
    return this.decoder(cursor.int32())(cursor.take(cursor.int32()).subarray(0, 256));
  }

  /** Leaves the cursor at the attributes of a vector, and where it was for anything else. */
  private plain(type: number): Contents {
    const { stream } = this;
    const { cursor } = stream;
    const isWhole = type === TYPE.logical || type === TYPE.integer;
    if (!isWhole && type !== TYPE.double && type !== TYPE.text && type !== TYPE.list)
      return { type, length: 0 };
    const length = stream.length(4);
    const start = cursor.position;
    if (type === TYPE.text) {
      stream.passTexts(length);
      return { type, length, texts: () => this.texts(start, length) };
    }
    if (type === TYPE.list) {
      for (let i = 0; i < length; i++) stream.pass();
      return { type, length, items: () => this.items(start, length) };
    }
    cursor.skip((isWhole ? 4 : 8) * length);
    if (isWhole) return { type, length, numbers: () => this.integers(start, length) };
    const longIntegers = (): BigInt64Array =>
      new BigInt64Array(length).map((_, i) => cursor.view.getBigInt64(start + 8 * i, cursor.isLittleEndian));
    return { type, length, numbers: () => this.doubles(start, length), longIntegers };
  }

  private integers(start: number, length: number): Float64Array {
    const { view, isLittleEndian } = this.stream.cursor;
    const values = sharedFloats(length);
    for (let i = 0; i < length; i++) {
      const value = view.getInt32(start + 4 * i, isLittleEndian);
      values[i] = value === MISSING_INTEGER ? NaN : value;
    }
    return values;
  }

  private doubles(start: number, length: number): Float64Array {
    const { view, isLittleEndian } = this.stream.cursor;
    const values = sharedFloats(length);
    for (let i = 0; i < length; i++) {
      const value = view.getFloat64(start + 8 * i, isLittleEndian);
      // NA and haven's tagged values are NaNs with other bits.
      values[i] = Number.isNaN(value) ? NaN : value;
    }
    return values;
  }

  private texts(start: number, length: number): Texts {
    const cursor = this.stream.cursor.seek(start);
    let flags = 0;
    const gatherer = new TextGatherer(length, (bytes) => this.decoder(flags)(bytes));
    for (let i = 0; i < length; i++) {
      flags = cursor.int32();
      const size = cursor.int32();
      if (size > 0) gatherer.set(i, cursor.bytes, cursor.skip(size), cursor.position);
    }
    return gatherer;
  }

  private *items(start: number, length: number): Generator<RObject> {
    const { stream } = this;
    for (let i = 0, next = start; i < length; i++) {
      stream.cursor.seek(next);
      const position = stream.pass();
      next = stream.cursor.position;
      yield this.at(position);
    }
  }

  /** ALTREP: the name of a class, its state and then the attributes, at which the cursor is left. */
  private compact(wrappings: number): Contents {
    const { stream } = this;
    if (wrappings > MOST_WRAPPINGS) damaged('its objects are nested too deeply');
    const [description, state] = [stream.pass(), stream.pass()];
    const end = stream.cursor.position;
    const [[, name] = damaged('a name is out of place')] = this.pairs(description);
    const contents = this.expanded(this.symbol(name), state, wrappings + 1);
    stream.cursor.seek(end);
    return contents;
  }

  private expanded(className: string, state: number, wrappings: number): Contents {
    if (className === 'compact_intseq' || className === 'compact_realseq') {
      const figures = this.at(state, wrappings);
      const [length, first, step] = (figures.length === 3 && figures.numbers?.()) || [];
      if (!Number.isInteger(length) || length < 0 || Math.abs(step) !== 1)
        damaged('it holds an impossible sequence');
      const numbers = (): Float64Array => {
        const values = sharedFloats(length);
        for (let i = 0; i < length; i++) values[i] = first + step * i;
        return values;
      };
      return { type: className === 'compact_intseq' ? TYPE.integer : TYPE.double, length, numbers };
    }
    const isDeferred = className === 'deferred_string';
    if (!isDeferred && !className.startsWith('wrap_')) return { type: TYPE.compact, length: 0 };
    // The state is one pair: a vector, and either R's option scipen or notes on the vector's order.
    const [[, first] = damaged('a vector is out of place')] = this.pairs(state);
    const second = this.stream.cursor.position;
    const inner = this.at(first, wrappings);
    if (!isDeferred) return inner;
    const option = this.at(second, wrappings);
    const [penalty] = (option.length === 1 && option.numbers?.()) || [0];
    const texts = (): Texts =>
      numberTexts(
        inner.numbers?.() ?? damaged('a vector is out of place'),
        inner.type === TYPE.double ? penalty : Infinity,
      );
    return { type: TYPE.text, length: inner.length, texts };
  }
}
