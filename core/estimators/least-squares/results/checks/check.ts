import { formatCell } from '../../../../blocks/format';
import type { Notice } from '../../../../notice/notice';
import type { Context } from '../../../../results/result';
import type { LeastSquaresFit } from '../../fit';

/** Its tone is `good` for a pass, `info` for a doubt and `warning` for a fault. Undefined where a check does not apply. */
export type Verdict = Omit<Notice, 'code'> | undefined;
export type Check = (fit: LeastSquaresFit, context: Context) => Verdict;

export const passed = (message: string): Verdict => ({ tone: 'good', message });
export const rounded = (value: number): string => formatCell(value, 'statistic', 3);
