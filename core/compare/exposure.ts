import { specFor } from '../design/plan';
import { fitModel } from '../estimators/fit-model';
import type { Fit } from '../model/fit';
import { unlessRefused } from '../notice/notice';
import { remember } from '../runtime/remember';
import type { Board } from './leaderboard';

/** The board's first model with an offset, stripped of its terms and scored as the others are. */
export function exposureAlone<Model>({ entries, rows }: Board<Model>): Fit | undefined {
  const fit = entries.find((entry) => entry.fit.plan.offset)?.fit;
  if (!fit || entries.every((entry) => !entry.fit.encoding.terms.length)) return undefined;
  return remember(exposureAlone, [fit], () => {
    const spec = specFor(fit.plan.spec, { ...fit.plan.formula, terms: [], intercept: true });
    const bare = unlessRefused(() => fitModel(spec, { table: fit.table, rows }));
    return bare && { ...bare, trials: fit.trials };
  });
}
