import type { usableRows } from '../design/usable-rows';
import type { RowSet } from '../table/rows';

/** Why a variable is no candidate, or does not take every form. */
export type Obstacle =
  | 'mostly-missing'
  | 'constant'
  | 'identifier'
  | 'factor'
  | 'date'
  | 'logarithm'
  | 'centred'
  | 'as-written'
  | 'two-values'
  | 'not-positive'
  | { levels: number }
  | { mirrors: string }
  | { notPositive: RowSet };

export interface PassedOver {
  name: string;
  obstacle: Obstacle;
}

/** Something that a search left aside. */
export type Remark =
  | { code: 'rows-left-out'; usable: ReturnType<typeof usableRows>; offered: number }
  | { code: 'not-candidates' | 'forms-limited' | 'predictors-not-logged'; variables: PassedOver[] }
  | { code: 'gaps-filled'; names: string[] }
  | { code: 'not-forced'; formulas: string[] }
  | { code: 'response-not-logged'; response: string; rows: RowSet }
  | { code: 'forms-crowded' | 'no-terms' };
