import type { ReloadReview } from '../../core/views/data/reload-review';
import type { ActionArgs } from '../../electron/actions/actions';
import type { ReloadAnswers } from '../../electron/engine/jobs/reload';
import { act } from '../state/session.svelte';

class Reloading {
  /** Set while a reload waits for the user. A notice on any tab can start one. */
  review: ReloadReview | undefined = $state.raw();
}

export const reloading = new Reloading();

export async function reloadData(args: ActionArgs<'reloadData'>): Promise<void> {
  reloading.review = await act('reloadData', args);
}

/** With no answers, the reload is given up. */
export async function answerReload(answers?: ReloadAnswers): Promise<void> {
  const next = act('finishReload', { answers });
  reloading.review = undefined;
  reloading.review = await next;
}
