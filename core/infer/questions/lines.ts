import { z } from 'zod';
import type { FactorVariable } from '../../design/encoding';
import { columnRecordSchema, columnSchema, formulaSchema, levelSchema } from '../../design/marks';
import { columnsIn } from '../../formula/expression';
import type { Fit } from '../../model/fit';
import type { PredictorOf } from '../../model/grid';
import { isShownColumn } from '../../model/groups';
import { daysIn, trendLabel, trendUnitsIn } from '../trends';

export const MOST_LINES = 200;
export const MOST_MULTIPLIER = 1e100;

/** One variable of a design column: a factor at a level, or a number and which of its columns. Renaming follows it. */
const partSchema = z.object({
  variable: formulaSchema,
  column: columnSchema.optional(),
  level: levelSchema.optional(),
  basis: z.int().min(0).optional(),
});

const numberSchema = z.number().min(-MOST_MULTIPLIER).max(MOST_MULTIPLIER);

/** Σ multiplier × item = value. An item is a coefficient or a level's mean, known by its parts. The intercept has none. */
const lineSchema = z.object({
  terms: z.array(z.object({ multiplier: numberSchema, parts: z.array(partSchema) })),
  value: numberSchema,
});

export const linesSchema = z.array(lineSchema).max(MOST_LINES);

/** What the user has asked of one model. */
export const questionsSchema = z.object({
  /** About its coefficients. */
  test: linesSchema.optional(),
  /** About the adjusted means of each factor. */
  contrasts: z.array(columnRecordSchema({ lines: linesSchema })).optional(),
});

export type Part = z.output<typeof partSchema>;
export type Line = z.output<typeof lineSchema>;
export type Questions = z.output<typeof questionsSchema>;

/** Something that a line may hold. `name` is R's. */
export interface Item {
  name: string;
  label: string;
  parts: Part[];
  /** Its design column, or its level. */
  source: number;
  /** The multiplier that it starts with, if not 1: for a date, the days in the unit of its trend. */
  multiplier?: number;
}

function levelPart({ name, source, levels }: FactorVariable, level: number): Part {
  const column = source.kind === 'categorical' ? { column: columnsIn(source.expression)[0] } : {};
  return { variable: name, ...column, level: levels[level] };
}

/** One per design column, but for an intercept that absorbed factors have taken over. */
export function coefficientItems(fit: Fit): Item[] {
  const { columns, variables, terms } = fit.encoding;
  const items = columns.map(({ name, term, parts }, source) => ({
    name,
    label: trendLabel(fit, columns[source], 'day'),
    source,
    multiplier: daysIn(trendUnitsIn(fit, columns[source])),
    parts: parts.map((part, k) => {
      const variable = variables[terms[term].variables[k]];
      if (variable.kind === 'factor') return levelPart(variable, part);
      return { variable: variable.name, ...(part > 0 && { basis: part }) };
    }),
  }));
  return items.filter(({ source }) => isShownColumn(fit, columns[source]));
}

/** One per level. One that would be read as a number is named after its column too. */
export const levelItems = ({ name, variable }: PredictorOf<'factor'>): Item[] =>
  variable.levels.map((label, level) => ({
    name: /^[-\d.]/.test(label) ? name + label : label,
    label,
    parts: [levelPart(variable, level)],
    source: level,
  }));

const keyOf = (parts: readonly Part[]): string =>
  parts
    .map(({ variable, level, basis }) => JSON.stringify([variable, level, basis]))
    .sort()
    .join();

/** Finds the position of the item with these parts, in any order, or −1 if it is gone. */
export function itemFinder(items: readonly Item[]): (parts: readonly Part[]) => number {
  const places = new Map(items.map(({ parts }, place) => [keyOf(parts), place]));
  return (parts) => places.get(keyOf(parts)) ?? -1;
}
