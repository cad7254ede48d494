import { formatCell } from '../../../../blocks/format';
import type { Notice } from '../../../../notice/notice';
import type { Model } from '../../../../project/model';
import type { LeastSquaresFit as Fit } from '../../fit';

/** Its tone is `good` for a pass, `info` for a doubt and `warning` for a fault. Undefined where a check does not apply. */
export type Verdict = Omit<Notice, 'code'> | undefined;
export type Check = (fit: Fit, model: Model) => Verdict;

export const passed = (message: string): Verdict => ({ tone: 'good', message });
export const rounded = (value: number): string => formatCell(value, 'statistic', 3);
