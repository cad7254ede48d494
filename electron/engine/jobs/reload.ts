import { InputError } from '../../../core/notice/notice';
import { reloaded } from '../../../core/project/data/reloading/apply';
import { planReload, type ReloadPlan } from '../../../core/project/data/reloading/plan';
import { type ReloadReview, reloadReview } from '../../../core/views/data/reload-review';
import { readAgain, type ReloadRequest } from '../read-again';
import type { Workspace } from '../workspace';

/** Whether the user's own work stands: for each question that was listed, and for all the rest. */
export interface ReloadAnswers {
  listed: boolean[];
  rest: boolean;
}

const LABEL = 'Reload data';

/** A reload that waits for the user, and the state that it was planned for. */
const waiting = new WeakMap<Workspace, { plan: ReloadPlan; revision: number }>();

export const reloadJobs = {
  /** Reloads at once, unless there is something for the user to see first. */
  async reloadData(workspace: Workspace, request: ReloadRequest): Promise<ReloadReview | undefined> {
    waiting.delete(workspace);
    const plan = planReload(workspace.project, await readAgain(workspace.project, request));
    const after = reloaded(plan);
    const review = reloadReview(plan, after);
    if (review) waiting.set(workspace, { plan, revision: workspace.state.revision });
    else workspace.change(LABEL, after);
    return review;
  },

  /** Returns the path that was read. With no answers, the reload is given up. */
  finishReload(workspace: Workspace, { answers }: { answers?: ReloadAnswers }): string | undefined {
    const reload = waiting.get(workspace);
    waiting.delete(workspace);
    if (!answers) return undefined;
    if (reload?.revision !== workspace.state.revision)
      throw new InputError(
        'The project has changed since the file was read, so nothing was reloaded. Read it again.',
      );
    workspace.change(
      LABEL,
      reloaded(reload.plan, (question) => answers.listed[question] ?? answers.rest),
    );
    return reload.plan.source.path;
  },
};
