import { type Block, sentence } from '../../../blocks/block';
import { residualsAgainstFitted } from '../../../results/checks/charts';
import type { Check } from '../../../results/checks/check';
import { type Finding, findingsOf } from '../../../results/checks/checklist';
import { checksOverview } from '../../../results/checks/overview';
import { overviewCharts, withThinningNote } from '../../../results/checks/views';
import type { Context, Result } from '../../../results/result';
import { diagnosticsOf } from '../checks/influence';
import { judgeIndependence } from '../checks/judgements';
import type { AbsorbedFit } from '../fit';
import { hasLeverages } from '../per-row';
import { CHECK_RESULTS, CHECKS, withoutResiduals } from '../results/checks/checks';
import { independence } from '../results/checks/error-checks';

/** Sweeping out a group's mean makes its residuals less alike, so only a finding that they are alike can be trusted. */
const independenceWithin: Check<AbsorbedFit> = (fit, context) => {
  const verdict = independence(fit, context);
  return verdict?.tone === 'good' || judgeIndependence(fit).alternates ? undefined : verdict;
};

const WITHIN_CHECKS = { ...CHECKS, independence: independenceWithin };
const { outliers: _outliers, influence: _influence, ...WITHOUT_LEVERAGES } = WITHIN_CHECKS;

const findings = (fit: AbsorbedFit, context: Context): Finding[] =>
  findingsOf(fit, context, hasLeverages(fit) ? WITHIN_CHECKS : WITHOUT_LEVERAGES);

function charts(fit: AbsorbedFit): Block[] {
  if (hasLeverages(fit)) return overviewCharts(diagnosticsOf(fit));
  return [
    ...withThinningNote(fit, [residualsAgainstFitted(diagnosticsOf(fit))]),
    sentence(
      'With two absorbed factors this large, leverages are not computed, so single rows are not checked for being outlying or influential.',
    ),
  ];
}

const VIEWS = CHECK_RESULTS.filter(({ id, pane }) => pane && id !== 'checks');

export const CHECK_RESULTS_WITHIN: readonly Result<AbsorbedFit>[] = [
  checksOverview({ findings, charts, instead: withoutResiduals }),
  ...VIEWS.map((view) => (view.id === 'influence' ? { ...view, appliesTo: hasLeverages } : view)),
];
