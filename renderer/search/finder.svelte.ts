import type { QueryResult } from '../../core/views/queries';
import { ask, nextTicket } from '../state/live.svelte';
import { send, session } from '../state/session.svelte';
import { show } from '../state/view.svelte';

export const BEST_PANE = 'Best model';

/** Runs "Find the best model" a step at a time, and adds what it has found when it ends or is stopped. */
class Finder {
  isRunning = $state(false);
  soFar: QueryResult<'bestSoFar'> | undefined = $state.raw();
  /** Why the last run found nothing, and the revision that it is true of. */
  problem: { message: string; revision: number } | undefined = $state.raw();
  #ticket = 0;
  #isStopped = false;

  /** Starts from the model that is active once the engine has caught up. */
  async start(): Promise<void> {
    show('Compare', BEST_PANE);
    if (this.isRunning) return;
    this.isRunning = true;
    this.#isStopped = false;
    this.soFar = this.problem = undefined;
    try {
      const model = (await ask('modelList', {}))?.active;
      if (!model) return;
      const reached = await this.#search(model);
      const steps = reached?.steps === reached?.allSteps ? undefined : reached?.steps;
      if (reached) await send('addBestModels', { from: model, steps });
    } finally {
      this.isRunning = false;
    }
  }

  stop(): void {
    this.#isStopped = true;
    window.fitbench.withdraw(this.#ticket);
  }

  async #search(model: number): Promise<Finder['soFar']> {
    const serial = session.state.project?.serial;
    while (!this.#isStopped && !(this.soFar && this.soFar.steps === this.soFar.allSteps)) {
      const { revision } = session.state;
      const steps = (this.soFar?.steps ?? 0) + 1;
      this.#ticket = nextTicket();
      const reply = await window.fitbench.query('bestSoFar', { model, steps }, this.#ticket);
      if (session.state.project?.serial !== serial) return undefined;
      if (reply.status === 'failed') {
        this.problem = { message: reply.problem.message, revision: session.state.revision };
        return undefined;
      }
      if (reply.status === 'done') this.soFar = reply.value;
      // An edit only interrupts a step. Cancel, which leaves the revision as it is, stops the search.
      else if (session.state.revision === revision) break;
    }
    return this.soFar;
  }
}

export const finder = new Finder();
