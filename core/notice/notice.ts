/** A button on a notice. It sends the named project command. */
export interface Fix {
  label: string;
  command: string;
  args: unknown;
}

/** Something the user should know about a result, shown beside it. */
export interface Notice {
  code: string;
  message: string;
  /** A warning unless said otherwise. */
  tone?: 'info' | 'warning' | 'error' | 'good';
  /** Table positions, from 0, that "Show rows" selects in the grid. */
  rows?: number[];
  fixes?: Fix[];
  /** Set by `doubtNotice`, which explains each field. */
  doubt?: {
    chosen: string;
    isOpen: boolean;
    column?: string;
    rowsLeftOut?: number;
    spelling?: { decimal?: 'point' | 'comma'; dateOrder?: 'day-first' | 'month-first' };
  };
}

/** Character offsets into a formula. */
export interface Span {
  start: number;
  end: number;
}

/** Bad input. The message is for the user: it names the cause and, where there is one, the way out. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly span?: Span,
    /** A command that does what was wanted in a way that is allowed. */
    readonly fix?: Fix,
  ) {
    super(message);
  }
}

/** The result of `work`, or the InputError that it threw. Any other error is a fault, and goes on up. */
export function attempt<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** As `attempt`, for when the reason does not matter. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  const result = attempt(work);
  return result instanceof InputError ? undefined : result;
}
