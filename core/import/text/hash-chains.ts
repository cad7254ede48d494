/** Entries 0, 1, 2… by their hashes, in typed arrays: for a million texts, several times quicker than a Map. */
export class HashChains {
  count = 0;
  hashes = new Int32Array(16);
  /** Entry + 1: the latest in each bucket, and the one before each entry in its bucket. */
  private latest = new Int32Array(32);
  private earlier = new Int32Array(16);

  /** The next entry with this hash, after `entry` if that is given; or −1. */
  find(hash: number, entry = -1): number {
    const { latest, earlier, hashes } = this;
    let next = (entry < 0 ? latest[hash & (latest.length - 1)] : earlier[entry]) - 1;
    while (next >= 0 && hashes[next] !== hash) next = earlier[next] - 1;
    return next;
  }

  add(hash: number): number {
    const { count, hashes } = this;
    if (count === hashes.length) {
      (this.hashes = new Int32Array(4 * count)).set(hashes);
      this.earlier = new Int32Array(4 * count);
      this.latest = new Int32Array(8 * count);
      for (let entry = 0; entry < count; entry++) this.link(entry);
    }
    this.hashes[count] = hash;
    this.link(count);
    return this.count++;
  }

  private link(entry: number): void {
    const bucket = this.hashes[entry] & (this.latest.length - 1);
    this.earlier[entry] = this.latest[bucket];
    this.latest[bucket] = entry + 1;
  }
}

/** FNV-1a, folded to a small integer. */
export function hashOf(seed: number, bytes: Uint8Array, start: number, end: number): number {
  let hash = seed;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 16777619);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
