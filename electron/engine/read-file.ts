import { readSync } from 'node:fs';
import { InputError } from '../../core/notice/notice';
import type { OpenFile } from '../../core/runtime/host';

/** Fills `target` with the bytes from `position` on. */
export function readFile({ descriptor, path }: OpenFile, target: Uint8Array, position: number): void {
  for (let done = 0; done < target.length;) {
    const count = readSync(descriptor, target, done, target.length - done, position + done);
    if (!count) throw new InputError(`${path} changed while it was being read. Open it again.`);
    done += count;
  }
}
