/** What a test makes of a fault. A `slight` one is detectable, but too small to matter. */
type Grade = 'untested' | 'absent' | 'slight' | 'doubtful' | 'clear';

export interface Graded {
  p: number;
  grade: Grade;
}

/** Several tests are made, so p from 0.01 to 0.05 is only a doubt. */
export function graded(p: number, isMaterial: boolean): Graded {
  if (Number.isNaN(p)) return { p, grade: 'untested' };
  if (p >= 0.05) return { p, grade: 'absent' };
  if (!isMaterial) return { p, grade: 'slight' };
  return { p, grade: p < 0.01 ? 'clear' : 'doubtful' };
}
