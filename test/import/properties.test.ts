import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourceOf } from '../../core/import/source';
import { splitRecords } from '../../core/import/text/fields';
import { readPlainNumber } from '../../core/import/text/plain-number';
import { scan } from '../../core/import/text/scan';
import { compareLevels, rankLevels } from '../../core/table/level-order';
import { contents, importBytes } from './support';

const runs = (numRuns) => ({ seed: 5, numRuns });

test('numbers are read exactly as Number reads them', () => {
  const digits = fc.stringMatching(/^\d{1,19}$/);
  const spelt = fc
    .tuple(digits, digits, fc.integer({ min: -330, max: 280 }))
    .map(([a, b, power]) => `${a}.${b}e${power}`);
  const halfway = fc.bigInt(2n ** 52n, 2n ** 53n).map((whole) => `${whole}.5`);
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
  const everyday = fc
    .tuple(fc.integer(), fc.integer({ min: 0, max: 12 }))
    .map(([a, places]) => (a / 7919).toFixed(places));
  const values = new Float64Array(1);
  fc.assert(
    fc.property(fc.oneof(spelt, halfway, double, everyday), (text) => {
      // A whole number with leading zeros is left for its column to judge.
      fc.pre(!/^0\d\d+$/.test(text));
      const bytes = new TextEncoder().encode(`${text}\n`);
      expect(readPlainNumber(bytes, new DataView(bytes.buffer), 0, 46, values, 0)).toBe(text.length);
      expect(values[0]).toBe(Number(text));
    }),
    runs(20_000),
  );
});

/** Texts that differ only in their spaces would be one level, so each ends in its own number. */
const level = fc
  .string({ unit: fc.constantFrom(...'abé ,;"\t\n|'), maxLength: 6 })
  .map((text) => `q${text}z${Buffer.from(text).toString('hex')}`);
const CELLS = {
  number: fc.integer({ min: -1e8, max: 1e8 }).map((whole) => whole / 100),
  level,
  date: fc
    .integer({ min: -5000, max: 30_000 })
    .map((days) => new Date(days * 86_400_000).toISOString().slice(0, 10)),
};

const tables = fc
  .array(fc.constantFrom('number', 'level', 'date'), { minLength: 1, maxLength: 5 })
  .chain((kinds) => {
    const row = fc.tuple(CELLS.number, ...kinds.map((kind) => fc.option(CELLS[kind], { freq: 8 })));
    return fc.array(row, { minLength: 2, maxLength: 25 });
  });

const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
  quoted: fc.boolean(),
  eof: fc.boolean(),
  locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR'),
  useGrouping: fc.boolean(),
  missing: fc.constantFrom('', 'NA', '.', '#N/A'),
  encoding: fc.constantFrom(['utf8', ''], ['utf8', '\uFEFF'], ['latin1', ''], ['utf16le', '\uFEFF']),
  title: fc.constantFrom('', 'Report\n\n'),
});

test('random tables in random dialects read back equal', async () => {
  await fc.assert(
    fc.asyncProperty(
      tables,
      dialects,
      async (rows, { locale, useGrouping, missing, encoding, title, ...dialect }) => {
        const names = rows[0].map((_, column) => `name ${column}`);
        const write = (cell) =>
          typeof cell === 'number'
            ? cell
                .toLocaleString(locale, { useGrouping, minimumFractionDigits: 2 })
                .replaceAll('\u202F', '\u00A0')
            : (cell ?? missing);
        const text = stringify([names, ...rows.map((row) => row.map(write))], {
          ...dialect,
          quoted_match: /\n/,
        });
        const { table } = await importBytes(Buffer.from(encoding[1] + title + text, encoding[0]), 'a.csv');
        expect(contents(table)).toEqual(
          Object.fromEntries(names.map((name, column) => [name, rows.map((row) => row[column])])),
        );
      },
    ),
    runs(500),
  );
});

test('any cut into windows and parts gives the same cells', () => {
  const rows = fc.array(fc.tuple(level, fc.option(fc.integer())), { minLength: 1, maxLength: 60 });
  const sizes = fc.record({
    window: fc.integer({ min: 40, max: 300 }),
    part: fc.integer({ min: 1, max: 50 }),
    reach: fc.integer({ min: 1, max: 20 }),
  });
  fc.assert(
    fc.property(rows, sizes, fc.constantFrom('\n', '\r\n', '\r', '\n\n'), (rows, sizes, end) => {
      const bytes = Buffer.from(stringify(rows, { record_delimiter: end, quoted_match: /\n/ }));
      const plan = { start: 0, delimiter: 'comma', decimal: 'point', width: 2, modes: ['texts', 'numbers'] };
      const scanned = scan(sourceOf(bytes), plan, sizes);
      const [{ texts, codes }, { plain }] = [scanned.cells(0), scanned.cells(1)];
      expect(Array.from(codes, (code) => texts[code])).toEqual(rows.map(([text]) => text));
      expect([...plain.values]).toEqual(rows.map(([, number]) => number ?? NaN));
      expect(plain.extent.missing).toBe(rows.filter(([, number]) => number === null).length);
      expect(splitRecords(bytes, 'comma').rows.filter(([text]) => text)).toHaveLength(rows.length);
    }),
    runs(500),
  );
});

test('levels are ranked as they compare, and equal labels share a rank', () => {
  const piece = fc.constantFrom(...'aAbZ_0159-.eÉéΣσİ中', 'id-000', 'ID-000', '');
  const label = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  const ascii = label.map((text) => text.replace(/[^ -~]/g, ''));
  const lists = fc.oneof(...[label, ascii].map((one) => fc.array(fc.option(one), { maxLength: 60 })));
  fc.assert(
    fc.property(lists, fc.constantFrom('', 'Site ', 'Öl'), (tails, head) => {
      const labels = tails.map((tail) => (tail === null ? null : head + tail));
      const { levels, ranks } = rankLevels(labels);
      expect(levels).toEqual([...new Set(labels.filter((text) => text !== null))].sort(compareLevels));
      expect(Array.from(ranks, (rank) => levels[rank] ?? null)).toEqual(labels);
    }),
    runs(1000),
  );
});

test('among very many texts, ids are levels and amounts stay amounts, whatever the pattern of rows', () => {
  const count = 60_000;
  const lines = Array.from(
    { length: count },
    (_, row) => `C${(row * 7919) % count},${row % 120 ? `$${row}.50` : `ask ${row}`}`,
  );
  return importBytes(Buffer.from(`id,price\n${lines.join('\n')}\n`), 'many.csv').then(({ table }) => {
    const [id, price] = table.columns;
    expect(id.levels).toHaveLength(count);
    expect(id.levels[id.codes[3]]).toBe('C23757');
    expect(price.extent).toEqual({ missing: count / 120, min: 1.5, max: count - 0.5 });
  });
});
