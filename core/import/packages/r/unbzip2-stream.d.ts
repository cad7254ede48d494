declare module 'unbzip2-stream/lib/bzip2.js' {
  /** Gives the next `count` bits. Null asks it to move on to a whole byte. */
  type Bits = (count: number | null) => number;
  const bzip2: {
    /** Starts a stream, and gives its block size in units of 100,000 bytes. */
    header(bits: Bits): number;
    /** Unpacks one block. Gives the running checksum, or null at the stream's end. */
    decompress(
      bits: Bits,
      write: (byte: number) => void,
      work: Int32Array,
      size: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
