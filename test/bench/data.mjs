// Simulated files for the benchmarks, made once per seed and kept in the system's temporary folder.
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

const SEED = Number(process.env.SEED ?? 1);
export const FOLDER = join(tmpdir(), `fitbench-bench-${SEED}`);

export const names = (count) => Array.from({ length: count }, (_, k) => `x${k + 1}`);
const rounded = (value) => Math.round(value * 1e5) / 1e5;

function randomness() {
  const generator = mersenne(SEED);
  const uniform = () => uniformFloat64(generator);
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    index: (count) => Math.floor(count * uniform()),
  };
}

function kept(name, write) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  write(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

function csv(name, count, header, row) {
  return kept(`${name}.csv`, (path) => {
    const random = randomness();
    const file = openSync(path, 'w');
    writeSync(file, `${header.join()}\n`);
    for (let from = 0; from < count; from += 1000) {
      const lines = Array.from({ length: Math.min(1000, count - from) }, (_, i) =>
        row(random, from + i).join(),
      );
      writeSync(file, `${lines.join('\n')}\n`);
    }
    closeSync(file);
  });
}

const SURVEY = [...names(20), 'f', 'g', 'fold', 'y'];

function surveyRow({ normal, index }) {
  const x = names(20).map(() => rounded(Math.exp(1.5 + 0.3 * normal())));
  const signal = x.reduce((sum, value, k) => sum + 0.04 * Math.sin(k + SEED) * value, 2);
  return [
    ...x,
    'ABCDEFGHIJ'[index(10)],
    `G${index(50)}`,
    1 + index(10),
    rounded(Math.exp(signal + 0.3 * normal())),
  ];
}

/** Twenty positive predictors, factors of 10 and 50 levels, a fold number and a skewed response. */
export const survey = (count) => csv(`survey-${count}`, count, SURVEY, surveyRow);

/** The same predictors, with a response of 0 or 1. */
export const yesNo = (count) =>
  csv(`yes-no-${count}`, count, [...names(20), 'y'], ({ normal, uniform }) => {
    const x = names(20).map(() => rounded(Math.exp(1.5 + 0.3 * normal())));
    const logOdds = x.reduce((sum, value, k) => sum + 0.15 * Math.sin(k + SEED) * (value - 4.7), -1);
    return [...x, Number(uniform() < 1 / (1 + Math.exp(-logOdds)))];
  });

/** Twenty rows to a worker, most of them at that worker's own firm. */
export const panel = (count) =>
  csv(`panel-${count}`, count, [...names(5), 'worker', 'firm', 'y'], ({ normal, uniform, index }) => {
    const x = names(5).map(() => rounded(normal()));
    const worker = index(count / 20);
    const firm = uniform() < 0.7 ? worker % 2000 : index(2000);
    return [...x, worker, firm, rounded(x[0] + Math.sin(worker) + Math.cos(firm) + normal())];
  });

/** Correlated predictors, of which the first eight matter. */
export const correlated = (count, width) =>
  csv(`correlated-${count}-${width}`, count, ['y', ...names(width)], ({ normal }) => {
    const common = 0.7 * normal();
    const x = names(width).map(() => rounded(common + normal()));
    return [rounded(x.slice(0, 8).reduce((sum, value) => sum + 0.1 * value, normal())), ...x];
  });

/** A positive response of skewed predictors, with a curve, an interaction and some that tell nothing. */
export const curved = (count, width) =>
  csv(`curved-${count}-${width}`, count, ['y', ...names(width)], ({ normal }) => {
    const z = names(width).map(normal);
    const level = z.slice(0, width / 2).reduce((sum, value) => sum + 0.1 * value, 3);
    const y = Math.exp(level + 0.3 * Math.sin(2 * z[0]) + 0.1 * z[1] * z[2] + 0.2 * normal());
    return [y, ...z.map((value, k) => (k % 2 ? Math.exp(2 + 0.7 * value) : value))].map((value) =>
      rounded(value),
    );
  });

/** Gaps, a 500-level factor with a nested one, Unix times and a column that is the sum of two others. */
export const awkward = (count) =>
  csv(
    `awkward-${count}`,
    count,
    [...names(8), 'sum', 'time', 'shop', 'chain', 'y'],
    ({ normal, uniform, index }, i) => {
      const x = names(8).map(() => index(1000) + 1);
      const shop = index(500);
      const gappy = x.map((value, k) => (k > 3 && uniform() < 0.02 ? 'NA' : value));
      const y = rounded(Math.exp(1 + x[0] / 1000 + shop / 900 + 0.3 * normal()));
      return [...gappy, x[0] + x[1], 1.7e9 + 30 * i, `S${shop}`, `C${shop % 20}`, y];
    },
  );

/** What a business system exports: quoted ids, dates, currency and semicolons. */
export const ledger = (count) =>
  csv(`ledger-${count}`, count, ['id;day;region;amount;share'], ({ index }, i) => {
    const day = `${1 + index(28)}.${1 + index(12)}.${2015 + index(10)}`;
    return [
      `"INV-${i}";${day};Région ${index(12)};${1 + index(90)}.${100 + index(900)},${10 + index(90)} €;${index(100)},${index(10)}%`,
    ];
  });

function surveyRows(count) {
  const random = randomness();
  return Array.from({ length: count }, () => surveyRow(random));
}

export async function workbook(count, bookType) {
  const { utils, write } = await import('@e965/xlsx');
  return kept(`survey-${count}.${bookType}`, (path) => {
    const sheet = utils.aoa_to_sheet([SURVEY, ...surveyRows(count)], { dense: true });
    writeFileSync(path, write(utils.book_new(sheet), { bookType, type: 'buffer', compression: true }));
  });
}

export async function parquet(count) {
  const { parquetWriteBuffer } = await import('hyparquet-writer');
  return kept(`survey-${count}.parquet`, (path) => {
    const rows = surveyRows(count);
    const columnData = SURVEY.map((name, k) => ({
      name,
      data: rows.map((row) => row[k]),
      type: 'fg'.includes(name) ? 'STRING' : 'DOUBLE',
    }));
    writeFileSync(path, new Uint8Array(parquetWriteBuffer({ columnData })));
  });
}

/** A central composite design in six factors, with three curved responses. */
export const composite = () =>
  csv('composite', 86, [...names(6), 'u', 'v', 'w'], (random, run) => {
    const axial = (k) => ((run - 64) >> 1 === k ? (run % 2 ? 2.83 : -2.83) : 0);
    const x = names(6).map((_, k) => (run < 64 ? ((run >> k) & 1) * 2 - 1 : axial(k)));
    const surface = (shift) =>
      x.reduce(
        (y, value, k) =>
          y + 3 * Math.sin(k + shift) * value + Math.cos(k * shift) * value * x[(k * shift) % 6],
        50,
      );
    return [...x, ...[1, 2, 3].map((shift) => rounded(surface(shift) + random.normal()))];
  });
