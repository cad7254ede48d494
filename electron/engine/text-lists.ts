import { bytesOfPart } from '../../core/project/file/parts';
import { sum } from '../../core/numeric/sums';

const RUN_TEXTS = 2_000;
const [OPEN, COMMA, CLOSE] = new TextEncoder().encode('[,]');

/** Some texts of a list, and their JSON without its brackets. */
interface Run {
  list: readonly string[];
  from: number;
  count: number;
  bytes: Uint8Array;
}

export interface EncodedList {
  /** As `bytesOfPart` gives them, but in shared memory. */
  bytes: Uint8Array;
  runs: Run[];
}

function isRunAt(run: Run | undefined, list: readonly string[], from: number): run is Run {
  if (!run) return false;
  for (let k = 0; k < run.count; k++) if (list[from + k] !== run.list[run.from + k]) return false;
  return true;
}

function runsOf(list: readonly string[], earlier: readonly Run[]): Run[] {
  const byFirst = new Map(earlier.map((run) => [run.list[run.from], run]));
  const runs: Run[] = [];
  for (let from = 0; from < list.length; from += runs[runs.length - 1].count) {
    const known = byFirst.get(list[from]);
    if (isRunAt(known, list, from)) {
      runs.push({ ...known, list, from });
      continue;
    }
    const limit = Math.min(list.length, from + RUN_TEXTS);
    let end = byFirst.size ? from + 1 : limit;
    while (end < limit && !byFirst.has(list[end])) end++;
    runs.push({ list, from, count: end - from, bytes: bytesOfPart(list.slice(from, end)).subarray(1, -1) });
  }
  return runs;
}

/** One edit makes a new list of a million identifiers, so what it shares with `earlier` lists is not encoded again. */
export function encodedList(list: readonly string[], earlier: readonly EncodedList[]): EncodedList {
  const runs = runsOf(
    list,
    earlier.flatMap((other) => other.runs),
  );
  const bytes = new Uint8Array(new SharedArrayBuffer(1 + sum(runs.map((run) => run.bytes.length + 1))));
  let at = 0;
  for (const run of runs) {
    bytes[at] = at ? COMMA : OPEN;
    bytes.set(run.bytes, ++at);
    run.bytes = bytes.subarray(at, (at += run.bytes.length));
  }
  bytes[at] = CLOSE;
  return { bytes, runs };
}
