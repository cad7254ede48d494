import { decodeFields } from './fields';

/** What database consoles print below a result. */
const ROW_COUNT = /^\(\d+ rows?/;

/** Where each column begins: after a position that is blank on every line. The first line is the header. */
export function columnStarts(lines: readonly string[]): number[] {
  const [header = '', ...body] = lines.filter((line) => line.trim() && !ROW_COUNT.test(line));
  const isUsed: boolean[] = [];
  for (const line of body) for (let at = 0; at < line.length; at++) if (line[at] !== ' ') isUsed[at] = true;
  const runs = Array.from({ length: Math.max(isUsed.length, header.length) }, (_, at) =>
    isUsed[at] ? 'x' : (header[at] ?? ' '),
  ).join('');
  // A run with no name above it, or no value below, is one more word of the column before it.
  const isColumn = ({ index, 0: { length } }: RegExpExecArray): boolean =>
    header.slice(index, index + length).trim() !== '' && isUsed.slice(index, index + length).includes(true);
  const starts = [...runs.matchAll(/\S+/g)]
    .filter((run, k) => k === 0 || isColumn(run))
    .map(({ index }) => index);
  return [0, ...starts.slice(1)];
}

/** Fixed-width lines as tab-separated text. */
export function tabbed(lines: readonly string[]): string {
  const starts = columnStarts(lines);
  return lines
    .map((line) =>
      ROW_COUNT.test(line)
        ? line
        : starts.map((start, k) => line.slice(start, starts[k + 1]).trim()).join('\t'),
    )
    .join('\n');
}

/** With their padding, which a field would lose. */
export const linesIn = (bytes: Uint8Array): string[] =>
  decodeFields(bytes, [0, bytes.length, 0])
    .slice(0, -1)
    .split(/\r\n?|\n/);
