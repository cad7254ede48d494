// eslint-disable-next-line no-control-regex -- a terminal's colour codes begin with Escape
const INVISIBLE = /[\u200B\uFEFF\0]|\x1B\[[\d;]*m/g;

/** Without padding or invisible characters, and with one form for each accent and space. */
export function tidy(text: string): string {
  if (!/[^ -~¡-ÿ€]/.test(text)) return text.trim();
  return text
    .normalize('NFC')
    .replace(/[\u00A0\u2007\u2009\u202F]/g, ' ')
    .replace(INVISIBLE, '')
    .trim();
}

/** Without the apostrophe that keeps a spreadsheet from running a text as a formula, or the ="007" that keeps its zeros. */
export const unescaped = (text: string): string =>
  text[0] === "'" || text[0] === '=' ? text.replace(/^'(?=[-+=@])|^="([^"]*)"$/, '$1') : text;

/** With the error values of spreadsheets in the commoner languages. */
const MARK =
  /^(NA|N\/A|n\/a|NaN|nan|NULL|null|<NA>|\\N|\.|Err:5\d\d|#(N\/[ABD]|NV|[¡¿]?(NULL?O?|DIV\/0|DEEL\/0|VALUE|VALEUR|VALORE?|WERT|WAARDE|REF|RIF|BEZUG|NAME|NAAM|NOME?|NOMBRE|N[UÚ]M|ZAHL|GETAL|SPILL|CALC)[!?]))$/;
const MARK_AMONG_NUMBERS = /^([-–—?*:]+|\.+|\.[a-z]|n\.?[ad]\.?|n\/a|-?nan|nat|null|none|missing)$/i;

/** Whether a text means "missing" in any column. */
export const isMissingMark = (text: string): boolean => text === '' || MARK.test(text);

/** Among numbers or dates there are more marks: "None" and "-" can be levels, but not amounts. */
export const isMissingAmount = (text: string): boolean =>
  isMissingMark(text) || MARK_AMONG_NUMBERS.test(text);

/** A cell as a notice quotes it. */
export const quoted = (text: string): string =>
  `“${(text.length > 40 ? `${text.slice(0, 39)}…` : text).replace(/\p{Cc}+/gu, ' ')}”`;

/** What a message calls one value of a column that is not categorical. */
export const amountNoun = (kind: string): string => (kind === 'date' ? 'date' : 'number');
