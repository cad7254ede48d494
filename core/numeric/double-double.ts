/**
 * Double-double arithmetic: a value is hi + lo, good to about 32 digits (Dekker; Hida, Li and Bailey).
 * An accumulator is changed in place, so that loops allocate nothing.
 */
const SPLITTER = 2 ** 27 + 1;

/** What rounding took from `product` = a × b. */
function productError(a: number, b: number, product: number): number {
  const aBig = SPLITTER * a;
  const aHigh = aBig - (aBig - a);
  const aLow = a - aHigh;
  const bBig = SPLITTER * b;
  const bHigh = bBig - (bBig - b);
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** What rounding took from `sum` = a + b. */
function sumError(a: number, b: number, sum: number): number {
  const share = sum - a;
  return a - (sum - share) + (b - share);
}

export class Wide {
  // Negative zero is no small integer, so the fields are stored as doubles from the start.
  hi = -0;
  lo = -0;

  set(hi: number, lo = 0): this {
    this.hi = hi;
    this.lo = lo;
    return this;
  }

  private normalize(hi: number, lo: number): this {
    this.hi = hi + lo;
    this.lo = lo - (this.hi - hi);
    return this;
  }

  add(hi: number, lo = 0): this {
    const high = this.hi + hi;
    const low = this.lo + lo;
    const lowError = sumError(this.lo, lo, low);
    this.normalize(high, sumError(this.hi, hi, high) + low);
    return this.normalize(this.hi, this.lo + lowError);
  }

  /** Adds (aHi + aLo) × (bHi + bLo). */
  addProduct(aHi: number, aLo: number, bHi: number, bLo: number): this {
    const product = aHi * bHi;
    return this.add(product, productError(aHi, bHi, product) + (aHi * bLo + aLo * bHi));
  }

  multiply(hi: number, lo = 0): this {
    const product = this.hi * hi;
    return this.normalize(product, productError(this.hi, hi, product) + (this.hi * lo + this.lo * hi));
  }

  divide(hi: number, lo = 0): this {
    const first = this.hi / hi;
    const second = this.addProduct(-first, 0, hi, lo).hi / hi;
    const third = this.addProduct(-second, 0, hi, lo).hi / hi;
    return this.normalize(first, second).add(third);
  }
}

/** Double-double values side by side: entry i is hi[i] + lo[i]. */
export interface WideArray {
  hi: Float64Array;
  lo: Float64Array;
}

export const wideArray = (length: number): WideArray => ({
  hi: new Float64Array(length),
  lo: new Float64Array(length),
});

export function store(array: WideArray, index: number, value: Wide): void {
  array.hi[index] = value.hi;
  array.lo[index] = value.lo;
}

/** total += part, with the rounding errors left to collect in the low parts. Far quicker than `Wide` in code that runs once. */
export function addLoosely({ hi, lo }: WideArray, { hi: partHi, lo: partLo }: WideArray): void {
  for (let i = 0; i < hi.length; i++) {
    const before = hi[i];
    hi[i] += partHi[i];
    lo[i] += sumError(before, partHi[i], hi[i]) + partLo[i];
  }
}

export function copyInto(target: WideArray, source: WideArray, at = 0): void {
  target.hi.set(source.hi, at);
  target.lo.set(source.lo, at);
}

export const copyOf = ({ hi, lo }: WideArray, from = 0, to = hi.length): WideArray => ({
  hi: hi.slice(from, to),
  lo: lo.slice(from, to),
});
