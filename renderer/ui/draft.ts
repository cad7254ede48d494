/** A committed text comes back as the field's value a moment later, and must not replace what was typed meanwhile. */
export class Draft {
  #committed: string | undefined;
  #typedSince: string | undefined;

  shown = (value: string): string => (value === this.#committed ? (this.#typedSince ?? value) : value);

  type = (text: string): string => (this.#typedSince = text);

  commit(text: string): string {
    this.#committed = text;
    this.#typedSince = undefined;
    return text;
  }
}
