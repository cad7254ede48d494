import type { Spelling } from '../../import/settings';
import {
  readDate,
  readNumber,
  spellingOfTexts,
  whyNoDate,
  whyNoNumber,
  writeNumber,
} from '../../import/spelling/typed';
import { InputError } from '../../notice/notice';
import { cellText, dateText } from '../../table/cell-text';
import type { Column, NumberColumn } from '../../table/table';

type AmountKind = NumberColumn['kind'];

/** A typed number or date, or NaN. */
export const readAmount = (kind: AmountKind, text: string, spelling: Spelling): number =>
  kind === 'date' ? readDate(text, spelling) : readNumber(text, spelling);

export const whyNoAmount = (kind: AmountKind, text: string, spelling: Spelling): string =>
  kind === 'date' ? whyNoDate(text) : whyNoNumber(text, spelling);

/** Refuses a text that is no such value. */
export function typedAmount(kind: AmountKind, text: string, spelling: Spelling): number {
  const value = readAmount(kind, text, spellingOfTexts([text], spelling));
  if (Number.isNaN(value)) throw new InputError(whyNoAmount(kind, text, spelling));
  return value;
}

export const writeAmount = (kind: AmountKind, value: number, spelling: Spelling): string =>
  kind === 'date' ? dateText(value) : writeNumber(value, spelling);

/** A cell in full, as it would be typed. */
export const editorText = (column: Column, row: number, spelling: Spelling): string =>
  column.kind === 'numeric' && !Number.isNaN(column.values[row])
    ? writeNumber(column.values[row], spelling)
    : cellText(column, row);
