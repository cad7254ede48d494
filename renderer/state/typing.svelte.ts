import type { Problem, UnenteredText } from '../../electron/api';
import { dialogFormOf, type Field, invalidFields, isField, leaveAndReturn, textOf } from './fields';

type Entry = UnenteredText & { field: Field; isReported?: boolean };

const entryOf = (field: Field): Entry => ({ field, ...textOf(field) });

/** The grid reports an edit in a task of its own. */
const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Follows the text that is in the page but not yet in the Project. It asks only two things of a field: to commit
 * when it is left, and to set `aria-invalid` if it keeps text that was refused.
 */
export class Typing {
  #isTyping = $state(false);
  #invalid: Entry[] = $state.raw([]);
  /** The field that the latest key or click has left. The next command is taken to carry its text. */
  #left: Entry | undefined;
  /** Text that such a command was refused for, until the user moves on. Its field may have put the old text back. */
  #refused: Entry | undefined;
  #commands: Promise<unknown> = Promise.resolve();
  /** The field of an open dialog that was last typed in. */
  #inDialog: Field | undefined;

  /** `onlost` hears of refused text whose field has gone from the screen. */
  constructor(private readonly onlost: (lost: UnenteredText) => void) {}

  get hasUnenteredText(): boolean {
    return this.#isTyping || this.#invalid.length > 0;
  }

  watch(): void {
    const on = <Type extends keyof WindowEventMap>(
      types: Type[],
      hear: (event: WindowEventMap[Type]) => void,
    ): void => types.forEach((type) => window.addEventListener(type, hear, { capture: true }));
    on(['input'], ({ target }) => {
      if (!isField(target)) return;
      this.#isTyping = true;
      if (dialogFormOf(target)) this.#inDialog = target;
    });
    on(['change', 'focusout'], ({ target }) => {
      if (!isField(target)) return;
      this.#left = entryOf(target);
      // A field may lose the focus by being removed, in the middle of drawing.
      queueMicrotask(() => (this.#isTyping = false));
    });
    on(['keydown', 'pointerdown'], () => (this.#refused = undefined));
    on(['keydown', 'pointerdown', 'click'], () => (this.#left = undefined));
    on(['keydown'], ({ key, target }) => {
      if (key === 'Enter' && isField(target)) this.#left = entryOf(target);
      if (key === 'Enter' || key === 'Escape') this.#isTyping = false;
    });
    on(['submit'], () => (this.#inDialog = undefined));
    new MutationObserver((changes) => {
      if (this.#refused || this.#invalid.length || changes.some(({ type }) => type === 'attributes'))
        this.#review();
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-invalid'] });
  }

  /** Hears of every command, with the problem that it will end in, if any. */
  follow(outcome: Promise<Problem | undefined>): void {
    const entry = this.#left;
    this.#left = this.#refused = undefined;
    this.#commands = outcome.then((problem) => {
      if (!entry || !problem || dialogFormOf(entry.field)) return;
      this.#refused = { ...entry, reason: problem.message };
      this.#review();
    });
  }

  /** Commits, and says whether the screen may change, which would close any dialog. */
  async mayLeave(): Promise<boolean> {
    if (this.#inDialog?.isConnected) return !(await this.finish());
    await this.#commit();
    return true;
  }

  /** Commits, waits for the outcome, and gives any text that is still not in the Project. */
  async finish(): Promise<UnenteredText | undefined> {
    await this.#commit();
    await this.#commands;
    await nextTask();
    const unfinished = this.#inDialog?.isConnected
      ? { text: this.#inDialog.value, reason: 'Its dialog is still open.' }
      : undefined;
    const left = unfinished ?? invalidFields().map(textOf).at(0) ?? this.#refused;
    this.#left = this.#refused = undefined;
    return left && { text: left.text, reason: left.reason };
  }

  /** For when another project takes the window, and the old one's text has been given up. */
  forget(): void {
    this.#invalid = [];
    this.#left = this.#refused = undefined;
  }

  /** Returns once the field with the focus has sent its text. A dialog of one field is only that field. */
  async #commit(): Promise<void> {
    const field = document.activeElement;
    if (isField(field)) leaveAndReturn(field);
    const typed = this.#inDialog;
    const form = typed?.isConnected ? dialogFormOf(typed) : null;
    if (form?.querySelectorAll('input, select, textarea').length === 1) {
      form.requestSubmit();
      this.#inDialog = typed;
    }
    await nextTask();
  }

  #review(): void {
    const lost = [...this.#invalid, this.#refused].find(
      (entry) => entry && !entry.field.isConnected && !entry.isReported,
    );
    this.#invalid = invalidFields().map(entryOf);
    if (!lost) return;
    lost.isReported = true;
    this.onlost(lost);
  }
}
