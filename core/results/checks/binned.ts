import type { ChartBlock } from '../../blocks/block';
import { aboutBands } from '../../blocks/remarks';
import { binnedResiduals } from '../../infer/checks/binned';
import type { Fit } from '../../model/fit';
import { meanLabel } from '../response-wording';
import { checkChart } from './charts';

export function binnedChart(fit: Fit): ChartBlock {
  const bins = binnedResiduals(fit);
  const x = bins.map(({ fitted }) => fitted);
  const upper = bins.map(({ standardError }) => 2 * standardError);
  const lower = upper.map((limit) => -limit);
  return checkChart(
    'binned-residuals',
    'Binned residuals',
    { label: `Fitted ${meanLabel(fit)}` },
    { label: 'Observed share less fitted' },
    [
      { type: 'rule', y: 0 },
      { type: 'band', muted: true, x, lower, upper },
      { type: 'points', x, y: bins.map(({ residual }) => residual) },
    ],
    [
      'Each point is a group of rows.',
      aboutBands(
        'About 19 in 20 should lie within the band, and without a pattern.',
        'They should have no pattern.',
      ),
    ],
  );
}
