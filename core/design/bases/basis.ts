import type { Expression } from '../../formula/expression';
import type { Data } from '../../table/data';
import type { Distortion } from '../learn';

/** A variable that stands for several columns, each a function of one number. */
export interface Basis {
  /** That number, as the formula has it. */
  of: Expression;
  /** How many columns there are. */
  size: number;
  /** What the fitting rows decide: nothing, only how the curves are split into columns, or which curves can be fitted. */
  learns: 'nothing' | 'columns' | 'curves';
  /** One column, as people read it. */
  label(part: number): string;
  /** The columns as plain arithmetic on `bound`, which is `of` with its centre and unit written in. */
  learn(bound: Expression, data: Data, distort?: Distortion): Expression[];
}
