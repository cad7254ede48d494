import { type Range, utils } from '@e965/xlsx';
import { DAY_MS } from '../../../table/cell-text';
import { DistinctTexts } from '../../distinct-texts';
import { daysToSerial, serialToDays } from '../../spelling/dates';
import { movedFormula } from '../formulas';
import { BLANK, BOOLEAN, EMPTY_TEXT, ERROR, FORMULA, type Grid, IN_ARRAY, NUMBER, TEXT } from '../grid';
import { type Attributes, Malformed, plainText } from './xml';

/** What a sheet's cells refer to. */
export interface Lookups {
  texts: readonly string[];
  numberTypes: readonly number[];
  from1904: boolean;
}

/** A cell's `t` attribute. */
export type Stored = 'number' | 'shared' | 'text' | 'boolean' | 'error' | 'date';

/** Stands for a formula's own row number. XML cannot hold it. */
const OWN_ROW = '\0';
/** Repeated texts and formulas are stored once. Past so many different ones, the search for them starts afresh. */
const MOST_RECALLED = 2 ** 16;

/** Where the latest different texts were stored. */
class Recalled {
  private known = new DistinctTexts();
  private positions: number[] = [];

  positionOf(key: string, add: () => number): number {
    if (this.positions.length === MOST_RECALLED) [this.known, this.positions] = [new DistinctTexts(), []];
    return (this.positions[this.known.codeOf(key)] ??= add());
  }
}

/** A time with no date is a fraction of a day, and one with no zone is taken as written. */
function serialOf(iso: string, from1904: boolean): number {
  const zoned = /:[\d.]+$/.test(iso) ? `${iso.replace(' ', 'T')}Z` : iso;
  if (/^\d\d:/.test(iso)) return Date.parse(`1970-01-01T${zoned}`) / DAY_MS;
  const days = /^\d{4}-\d\d-/.test(iso) ? Date.parse(zoned) / DAY_MS : NaN;
  return from1904 ? days - serialToDays(0, true) : daysToSerial(days);
}

/** Puts each cell that the scanner finds into a grid. The scanner sets the public fields. */
export class SheetCells {
  r = -1;
  c = -1;
  style = 0;
  stored: Stored = 'number';
  /** The value, in `number[0]` if it is a plain one, and otherwise as written in `text`. */
  readonly number = new Float64Array(1);
  hasNumber = false;
  text = '';
  formula?: { text: string; attributes: Attributes };

  private readonly sharedFormulas = new Map<string | undefined, number>();
  private readonly knownFormulas = new Recalled();
  private readonly knownTexts = new Recalled();
  /** By column: the latest array formula to cover it. */
  private readonly arrays: (Range | undefined)[] = [];

  constructor(
    private readonly grid: Grid,
    private readonly lookups: Lookups,
  ) {}

  addMerge(range = ''): void {
    this.grid.merges.push(utils.decode_range(range));
  }

  /** Stores the cell, and makes ready for the next. */
  finish(): void {
    const { r, c, number, arrays } = this;
    if (r < 0) throw new Malformed();
    const formula = this.formula ? this.formulaNumber(this.formula.text, this.formula.attributes) : -1;
    const type = this.readValue();
    const array = arrays.length ? arrays[c] : undefined;
    const mark = formula >= 0 ? FORMULA : array && array.s.r <= r && r <= array.e.r ? IN_ARRAY : 0;
    this.grid.set(r, c, type | mark, type > EMPTY_TEXT ? number[0] : 0, formula);
    this.style = 0;
    this.stored = 'number';
    this.hasNumber = false;
    this.text = '';
    this.formula = undefined;
  }

  /** Returns the cell's type, and leaves its value in `number[0]`. */
  private readValue(): number {
    const { stored, number, text, lookups } = this;
    if (stored === 'text') return this.readText(text);
    if (!this.hasNumber) {
      const written = text.trim();
      if (!written) return BLANK;
      if (stored === 'error') number[0] = 1;
      else if (stored === 'boolean') number[0] = Number(written === '1' || written === 'true');
      else number[0] = stored === 'date' ? serialOf(written, lookups.from1904) : Number(written);
      if (stored !== 'shared' && !Number.isFinite(number[0])) return this.readText(written);
    }
    if (stored === 'number' || stored === 'date') return lookups.numberTypes[this.style] ?? NUMBER;
    if (stored !== 'shared') return stored === 'error' ? ERROR : BOOLEAN;
    const shared = lookups.texts[number[0]];
    if (shared === undefined) throw new Malformed();
    return shared ? TEXT : EMPTY_TEXT;
  }

  private readText(xml: string): number {
    if (!xml) return EMPTY_TEXT;
    this.number[0] = this.knownTexts.positionOf(xml, () => this.grid.texts.push(plainText(xml)) - 1);
    return TEXT;
  }

  /** Its position in the grid's formulas, or −1 if there is none. */
  private formulaNumber(xml: string, { t: kind, si: shared, ref }: Attributes): number {
    if (!xml) return (shared === undefined ? undefined : this.sharedFormulas.get(shared)) ?? -1;
    const { r: top, c: left, grid } = this;
    const text = plainText(xml).replaceAll('_xlfn.', '');
    if (kind === 'shared') {
      this.sharedFormulas.set(shared, grid.formulas.length);
      return grid.formulas.push((r, c) => movedFormula(text, r - top, c - left)) - 1;
    }
    if (kind === 'array' && ref) {
      const range = utils.decode_range(ref);
      for (let c = range.s.c; c <= Math.min(range.e.c, 2 ** 14); c++) this.arrays[c] = range;
    }
    // Some programs write out a filled formula in every row.
    const shape = text.replaceAll(String(top + 1), OWN_ROW);
    const add = (): number => grid.formulas.push((r) => shape.replaceAll(OWN_ROW, String(r + 1))) - 1;
    return this.knownFormulas.positionOf(shape, add);
  }
}
