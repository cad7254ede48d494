import type { Fix, Notice } from './notice';

/** A place where a file can be read in two ways. Clauses have no final period. */
export interface Doubt {
  code: string;
  /** What was done: "In dose, −99 was read as missing". */
  chosen: string;
  /** The evidence, or the lack of it: "Its other values are never negative". */
  why: string;
  /** Gives the other reading. Absent where only mending the file can. */
  other?: Fix;
  /** The evidence did not settle it, so it stands beside the results until the user does. */
  isOpen: boolean;
  /** The one column that it bears on, which follows a rename. */
  column?: string;
  /** The table positions that it bears on. With no column and no rows, it bears on every model. */
  rows?: number[];
  /** How many rows of the file the choice keeps out of the table. The report counts them. */
  rowsLeftOut?: number;
  /** What keeping the choice settles for typing and for later files. */
  spelling?: NonNullable<Notice['doubt']>['spelling'];
}

export function doubtNotice({ code, why, other, rows, ...doubt }: Doubt): Notice {
  return {
    code,
    message: `${doubt.chosen}. ${why}.`,
    tone: doubt.isOpen ? 'warning' : 'info',
    ...(rows && { rows }),
    fixes: other ? [other] : [],
    doubt,
  };
}
