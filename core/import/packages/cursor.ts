import { InputError } from '../../notice/notice';

/** Its message is only the cause. `readPackage` adds the file's name and the way out. */
export class Damage extends InputError {}

/** `cause` follows a colon, as in "it ends too soon". */
export function damaged(cause: string): never {
  throw new Damage(cause);
}

/** Reads through bytes, and refuses the file rather than pass their end. */
export class Cursor {
  readonly view: DataView;
  position = 0;

  constructor(
    readonly bytes: Uint8Array,
    public isLittleEndian = true,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  /** Returns `count` once that many items of `size` bytes are known to follow. Call it before allocating for them. */
  fitting(count: number, size = 1): number {
    if (!Number.isInteger(count) || count < 0) damaged('it states an impossible size');
    if (count * size > this.remaining) damaged('it ends too soon');
    return count;
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    const start = this.position;
    this.position += this.fitting(length);
    return start;
  }

  seek(position: number): this {
    this.position = 0;
    this.skip(position);
    return this;
  }

  /** A view, not a copy. */
  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  /** A cursor that is confined to the next bytes. */
  part(length: number): Cursor {
    return new Cursor(this.take(length), this.isLittleEndian);
  }

  /** For tags and signatures: a character for each byte. */
  ascii(length: number): string {
    return this.take(length).reduce((text, byte) => text + String.fromCharCode(byte), '');
  }

  isAt(tag: string): boolean {
    return [...tag].every((character, i) => this.bytes[this.position + i] === character.charCodeAt(0));
  }

  expect(tag: string): void {
    this.fitting(tag.length);
    if (!this.isAt(tag)) damaged('its parts are out of place');
    this.skip(tag.length);
  }

  uint8(): number {
    return this.bytes[this.skip(1)];
  }

  uint16(): number {
    return this.view.getUint16(this.skip(2), this.isLittleEndian);
  }

  int16(): number {
    return this.view.getInt16(this.skip(2), this.isLittleEndian);
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), this.isLittleEndian);
  }

  int32(): number {
    return this.view.getInt32(this.skip(4), this.isLittleEndian);
  }

  /** Exact up to 2⁵³, which is beyond any size that fits. */
  int64(): number {
    return Number(this.view.getBigInt64(this.skip(8), this.isLittleEndian));
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), this.isLittleEndian);
  }
}
