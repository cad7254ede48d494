import { checkpoint } from '../../../runtime/host';
import { checkTextCount } from '../../limits';
import type { Texts } from '../frame';

/** As R's as.character: 15 digits, with an exponent if that is shorter by more than `penalty`. */
function numberText(value: number, penalty: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '' : value > 0 ? 'Inf' : '-Inf';
  if (Number.isInteger(value) && (penalty === Infinity || Math.abs(value) < 1e5)) return String(value);
  const [digits, exponent] = Number(value.toExponential(14)).toExponential().split('e');
  const scientific = `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
  const decimals = digits.replace(/\D/g, '').length - 1 - Number(exponent);
  if (decimals > 100) return scientific;
  const fixed =
    decimals > 0 || Math.abs(value) < 1e21 ? value.toFixed(Math.max(0, decimals)) : String(BigInt(value));
  return fixed.length > scientific.length + penalty ? scientific : fixed;
}

export function textsOf<Value>(values: ArrayLike<Value>, write: (value: Value) => string): Texts {
  const codeOf = new Map<Value, number>();
  const texts: string[] = [];
  const codes = new Int32Array(values.length).map((_, row) => {
    const value = values[row];
    const known = codeOf.get(value);
    if (known !== undefined) return known;
    if (texts.length % 2 ** 16 === 0) checkpoint();
    checkTextCount(texts.length + 1);
    codeOf.set(value, texts.length);
    return texts.push(write(value)) - 1;
  });
  return { texts, codes };
}

export const numberTexts = (values: Float64Array, penalty: number): Texts =>
  textsOf(values, (value) => numberText(value, penalty));
