import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const QUIET_MS = 1000;
const LEAST_BYTES = 400e6;
/** Someone who keeps working is never quiet. */
const MOST_GROWTH_BYTES = 300e6;

let timer: ReturnType<typeof setTimeout> | undefined;
let leastBytes = Infinity;
let collect: (() => void) | undefined;

function reclaim(): void {
  leastBytes = Infinity;
  if (process.memoryUsage.rss() < LEAST_BYTES) return;
  if (!collect) setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
}

/**
 * V8 does not count shared memory towards a collection, so columns that nothing uses would stay for good.
 * Every thread that has seen them must let go: this collects on the calling one, once it has been quiet or memory has grown.
 */
export function reclaimWhenQuiet(): void {
  clearTimeout(timer);
  const bytes = process.memoryUsage.rss();
  leastBytes = Math.min(leastBytes, bytes);
  timer = setTimeout(reclaim, bytes - leastBytes > MOST_GROWTH_BYTES ? 0 : QUIET_MS).unref();
}
