import reference from '../reference/stand-ins.json';

/** JSON has null for a missing number. */
const withGaps = (columns) =>
  Object.fromEntries(
    Object.entries<unknown[]>(columns).map(([name, values]) => [
      name,
      values.some((value) => typeof value === 'string') ? values : values.map((value) => value ?? NaN),
    ]),
  );

/** x, z, g and k have gaps, and `whole` and h none. g has rare levels, and real ones named Missing and Other. */
export const GAPPY = withGaps(reference.data);
export const GAPPY_NEW = withGaps(reference.new);
export const GAPPY_CASES = reference.cases;
