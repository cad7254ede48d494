import { type Block, noticeBlocks } from '../../blocks/block';
import type { Fit } from '../../model/fit';
import { errorsNotices, lacksChosenErrors } from '../errors';
import type { Context, Result } from '../result';
import { checklistBlocks, type Finding, passedBlocks } from './checklist';
import { checkView } from './views';

interface Overview<Own extends Fit> {
  findings: (fit: Own, context: Context) => Finding[];
  charts: (fit: Own) => Block[];
  /** The table of tests, which a report keeps for its further checks. */
  tests?: Result<Own>['blocks'];
  /** Why this fit has nothing to check, if so. */
  instead?: (fit: Own, context: Context) => Block[] | undefined;
}

/** A kind's first view of its checks: what they find, then its charts, then what passed. */
export const checksOverview = <Own extends Fit>({
  findings,
  charts,
  tests,
  instead,
}: Overview<Own>): Result<Own> => ({
  ...checkView('Overview'),
  id: 'checks',
  title: 'Checks',
  section: 'usual',
  blocks: (fit, context) =>
    instead?.(fit, context) ?? [
      ...checklistBlocks(fit, findings(fit, context)),
      ...noticeBlocks(
        context.medium === 'window' && lacksChosenErrors(fit, context) ? errorsNotices(fit, context) : [],
      ),
    ],
  more(fit, context) {
    if (instead?.(fit, context)) return [];
    // First, so that a request which must wait for the checklist has drawn no chart in vain.
    const passed = passedBlocks(findings(fit, context));
    return [...charts(fit), ...passed, ...(tests && context.medium === 'window' ? tests(fit, context) : [])];
  },
});
