/** So many times tighter must one reading hold a column together for the column to have decided. */
export const DECISIVE = 3;

/** The rule of evidence: a column's values belong together, so a reading that strains them far less is the right one. */
export const isFarLess = (strain: number, otherStrain: number): boolean => DECISIVE * strain <= otherStrain;

/** Whether a name has one of these words in it, also in snake_case or camelCase. */
export const hasWord = (name: string, words: string): boolean =>
  new RegExp(`(?<![a-z])(${words})(?![a-z])`, 'i').test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
