import { session } from './session.svelte';

/**
 * A setting that commands replace whole, such as a list of ticks. What was last sent stands until the engine has caught
 * up, so that quick clicks build on one another and an answer to an earlier one undoes none. Make it while a component starts.
 */
export class Ahead<Value> {
  #sent: { value: Value } | undefined = $state.raw();

  /** `answered` reads the setting from the answer to `query`. */
  constructor(
    query: { pending: boolean },
    private readonly answered: () => Value,
  ) {
    $effect(() => {
      if (!session.commandsPending && !query.pending) this.#sent = undefined;
    });
  }

  get value(): Value {
    return this.#sent ? this.#sent.value : this.answered();
  }

  /** Set it when the command is sent. */
  set value(value: Value) {
    this.#sent = { value };
  }
}
