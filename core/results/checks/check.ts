import { formatCell, pText } from '../../blocks/format';
import type { Graded } from '../../infer/checks/grade';
import type { Fit } from '../../model/fit';
import type { Notice } from '../../notice/notice';
import { lacksChosenErrors } from '../errors';
import type { Context } from '../result';

/** Its tone is `good` for a pass, `info` for a doubt and `warning` for a fault. Undefined where a check does not apply. */
export type Verdict = Omit<Notice, 'code'> | undefined;
export type Check<Own extends Fit> = (fit: Own, context: Context) => Verdict;

export const passed = (message: string): Verdict => ({ tone: 'good', message });
export const rounded = (value: number): string => formatCell(value, 'statistic', 3);

interface Evidence extends Graded {
  test: string;
  /** Completes "No clear sign of". */
  fault: string;
  /** Says how large the fault is. */
  size: string;
}

/** `found` words a fault that matters, given the test to cite. */
export function verdictOn(
  { test, p, grade, fault, size }: Evidence,
  found: (cited: string) => Verdict,
): Verdict {
  const cited = `(${test}, ${pText(p)})`;
  if (grade === 'untested') return undefined;
  if (grade === 'absent') return passed(`No clear sign of ${fault} ${cited}.`);
  if (grade === 'slight') return passed(`Detectable ${cited} but slight: ${size}.`);
  return { tone: grade === 'clear' ? 'warning' : 'info', message: '', ...found(cited) };
}

/** For a fault that the chosen errors would allow for. `found` is a sentence. Undefined if those errors exist. */
export const unremedied = (found: string, fit: Fit, context: Context): Verdict =>
  lacksChosenErrors(fit, context)
    ? {
        message: `${found} The standard errors chosen for this model cannot be computed, so nothing allows for it.`,
      }
    : undefined;
