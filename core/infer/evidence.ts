/** `narrow` passes the chosen level, but by too little to be called clear. */
export type Strength = 'clear' | 'narrow' | 'none';

/** Clear is below a fifth of the level: p < 0.01 at the 5% level. */
export function strengthOf(p: number, confidence: number): Strength {
  const level = 1 - confidence;
  if (p < level / 5) return 'clear';
  return p < level ? 'narrow' : 'none';
}
