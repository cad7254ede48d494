import { InputError } from '../../../core/notice/notice';
import { reloaded } from '../../../core/project/data/reloading/apply';
import { planReload, type ReloadPlan } from '../../../core/project/data/reloading/plan';
import { type ReloadReview, reloadReview } from '../../../core/views/data/reload-review';
import { readAgain, type ReloadRequest } from '../read-again';
import type { Workspace } from '../workspace';

/** Whether a guess is right, or the user's own work stands: for each that was listed, and for all the rest. */
export interface ReloadAnswers {
  listed: boolean[];
  rest: boolean;
}

const LABEL = 'Reload data';

/** A reload that waits for the user, and the state that it was planned for. */
const waiting = new WeakMap<Workspace, { plan: ReloadPlan; revision: number }>();

/** Reloads at once, unless there is something for the user to see first. */
function reloadOrReview(workspace: Workspace, plan: ReloadPlan): ReloadReview | undefined {
  const after = reloaded(plan);
  const review = reloadReview(plan, after);
  if (review) waiting.set(workspace, { plan, revision: workspace.state.revision });
  else workspace.change(LABEL, after);
  return review;
}

export const reloadJobs = {
  async reloadData(workspace: Workspace, request: ReloadRequest): Promise<ReloadReview | undefined> {
    waiting.delete(workspace);
    return reloadOrReview(
      workspace,
      planReload(workspace.project, await readAgain(workspace.project, request)),
    );
  },

  /** Gives the path that was read, or the review that follows from settled guesses. With no answers, the reload is given up. */
  finishReload(
    workspace: Workspace,
    { answers }: { answers?: ReloadAnswers },
  ): { path?: string; review?: ReloadReview } {
    const reload = waiting.get(workspace);
    waiting.delete(workspace);
    if (!answers) return {};
    if (reload?.revision !== workspace.state.revision)
      throw new InputError(
        'The project has changed since the file was read, so nothing was reloaded. Read it again.',
      );
    const { plan } = reload;
    const answer = (place: number): boolean => answers.listed[place] ?? answers.rest;
    if (plan.guesses.length) {
      const review = reloadOrReview(workspace, planReload(workspace.project, plan, answer));
      if (review) return { review };
    } else workspace.change(LABEL, reloaded(plan, answer));
    return { path: plan.source.path };
  },
};
