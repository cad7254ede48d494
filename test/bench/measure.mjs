import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../build/shell.mjs';
import { names } from './data.mjs';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const XS = names(20).join(' + ');
const LOGS = names(20)
  .map((name) => `log(${name})`)
  .join(' + ');
export const FACTORS = 'y ~ (x1 + I(x1^2)) * f + g + x2 + x3';
export const FORMS = ['y', 'log(y)'].flatMap((response) =>
  [XS, LOGS].map((terms) => `${response} ~ ${terms}`),
);

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("kB",process.resourceUsage().maxRSS))';

/** A fresh process each time, so compilation counts. Milliseconds and megabytes, as medians. */
export function fitbench(path, models, tables, flags = [], runs = 3) {
  const words = ['run', path, '--json', ...models.flatMap((model) => ['--model', model]), ...flags];
  if (tables) words.push('--tables', tables);
  const results = Array.from({ length: runs }, () => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ['--import', REPORT_MEMORY, join(root, 'out/cli.js'), ...words],
      { encoding: 'utf8', maxBuffer: 2 ** 30 },
    );
    const total = performance.now() - started;
    if (status) throw new Error(stderr);
    const timings = JSON.parse(stdout.slice(stdout.lastIndexOf('{'), stdout.lastIndexOf('}')));
    return { ...timings, total, memory: /kB (\d+)\s*$/.exec(stderr)[1] / 1024 };
  });
  return Object.fromEntries(
    Object.keys(results[0]).map((key) => [key, Math.round(median(results.map((result) => result[key])))]),
  );
}

/** Prints a row of a Markdown table, so that results can go into the manual as they are. */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function header(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => '---'));
}

/** The arguments of `typeCell`. */
export const entry = (top, left, text) => ({ range: { top, bottom: top, left, right: left }, text });
