/** Computes the value when it is first asked for, and keeps it for as long as the function lives. */
export function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}
