const FIRST_SLOTS = 64;

/** Entries 0, 1, 2… by their hashes, in typed arrays: for a million texts, several times quicker than a Map. */
export class HashSlots {
  count = 0;
  hashes = new Int32Array(FIRST_SLOTS / 2);
  /** Entry + 1 in the low bits, under the high bits of its hash. At most half are taken. */
  private slots = new Int32Array(FIRST_SLOTS);
  private slot = 0;

  /** The first entry that may have this hash, or −1. */
  find(hash: number): number {
    this.slot = hash - 1;
    return this.findNext(hash);
  }

  findNext(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let { slot } = this;
    let taken: number;
    do taken = slots[(slot = (slot + 1) & mask)];
    while (taken !== 0 && (taken ^ hash) > mask);
    this.slot = slot;
    return (taken & mask) - 1;
  }

  /** Follows a search for this hash that ended with −1. */
  add(hash: number): number {
    const entry = this.count++;
    this.hashes[entry] = hash;
    this.slots[this.slot] = (hash & -this.slots.length) | (entry + 1);
    if (this.count === this.hashes.length) this.grow();
    return entry;
  }

  private grow(): void {
    const { count, hashes } = this;
    (this.hashes = new Int32Array(4 * count)).set(hashes);
    const slots = (this.slots = new Int32Array(8 * count));
    const mask = slots.length - 1;
    for (let entry = 0; entry < count; entry++) {
      let slot = hashes[entry] & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hashes[entry] & ~mask) | (entry + 1);
    }
  }
}

const FNV_PRIME = 16777619;

/** Spreads FNV-1a's bits, and cuts them to 30. */
function stirred(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

export function hashOf(seed: number, bytes: Uint8Array, start: number, end: number): number {
  let hash = Math.imul(seed, 0x9e3779b1);
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], FNV_PRIME);
  return stirred(hash);
}

export function hashOfText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return stirred(hash);
}
