/** Unpacks the bytes from `start` to `end` into `row`, and tells whether they filled it exactly. */
export type Expand = (bytes: Uint8Array, start: number, end: number, row: Uint8Array) => boolean;

/** For each command of the run-length code, the least count that it stands for. Command 3 is not in use. */
const LEAST = [64, 4160, 96, 0, 18, 17, 17, 17, 1, 17, 33, 49, 3, 2, 2, 2];
/** What commands 5 to 7, and 13 to 15, repeat: @, a blank and zero. */
const FILLERS = [0x40, 0x20, 0];

/** COMPRESS=CHAR. A control byte holds a command and a count, which long commands extend by a second byte. */
export const expandRuns: Expand = (bytes, start, end, row) => {
  let from = start;
  let to = 0;
  while (from < end) {
    const command = bytes[from] >> 4;
    let count = bytes[from++] & 15;
    if (command < 8 && command !== 2) count = 256 * count + bytes[from++];
    const stop = to + count + LEAST[command];
    if (command === 3 || !(stop <= row.length)) return false;
    if (command & 4) {
      const byte = command & 3 ? FILLERS[(command & 3) - 1] : bytes[from++];
      while (to < stop) row[to++] = byte;
    } else while (to < stop) row[to++] = bytes[from++];
  }
  return from === end && to === row.length;
};

/** COMPRESS=BINARY, or Ross data compression. Sixteen flags tell plain bytes from runs and repeats of earlier bytes. */
export const expandRoss: Expand = (bytes, start, end, row) => {
  let from = start;
  let to = 0;
  let flags = 0;
  for (let flag = 0; from < end; flag >>= 1) {
    if (!flag) {
      flags = (bytes[from++] << 8) | bytes[from++];
      flag = 0x8000;
      if (from === end) break;
    }
    if (!(flags & flag)) {
      row[to++] = bytes[from++];
      continue;
    }
    const command = bytes[from] >> 4;
    const low = bytes[from++] & 15;
    if (command < 2) {
      const stop = to + (command ? 19 + low + 16 * bytes[from++] : 3 + low);
      row.fill(bytes[from++], to, stop);
      to = stop;
    } else {
      const back = 3 + low + 16 * bytes[from++];
      const stop = to + (command === 2 ? 16 + bytes[from++] : command);
      if (back > to || stop > row.length) return false;
      for (; to < stop; to++) row[to] = row[to - back];
    }
  }
  return from === end && to === row.length;
};
