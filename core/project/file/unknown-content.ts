import { z } from 'zod';
import { InputError } from '../../notice/notice';

/** `evidence` is a few words on what shows it to be newer. */
export const newerVersionError = (evidence: string): InputError =>
  new InputError(`This project was saved by a newer Fitbench (${evidence}). Update Fitbench to open it.`);

export const unknownContentError = (what: string): InputError =>
  newerVersionError(`this one does not know ${what.slice(0, 120)}`);

/** A schema, or any part of its definition, in which every object refuses the keys that it would have dropped. */
function strict<Part>(part: Part): Part {
  if (Array.isArray(part)) return part.map(strict) as Part;
  if (!(part instanceof z.ZodType)) return part;
  const within = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, strict(field)]));
  const definition = { ...part.def, ...within(part.def) };
  if (!(part instanceof z.ZodObject)) return part.clone(definition);
  const closed = { shape: within(part.shape), catchall: part.def.catchall ?? z.never() };
  return part.clone({ ...definition, ...closed } as never);
}

const isChoice = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number';

/**
 * Names what a later version may have added: a key, a choice or a value past a limit that could be raised.
 * Undefined for damage, such as a field that is missing or of the wrong type.
 */
function noveltyIn(issue: z.core.$ZodIssue, parent: readonly PropertyKey[]): string | undefined {
  const path = [...parent, ...issue.path];
  const valued = (value: unknown): string | undefined =>
    isChoice(value) ? `${JSON.stringify(value)} for ${path.join('.')}` : undefined;
  switch (issue.code) {
    case 'unrecognized_keys':
      return [...path, issue.keys[0]].join('.');
    case 'invalid_value':
      return valued(issue.input);
    case 'too_big':
      return issue.inclusive ? (valued(issue.input) ?? `so many ${path.join('.')}`) : undefined;
    case 'invalid_union': {
      if (issue.discriminator) return valued((issue.input as Record<string, unknown>)[issue.discriminator]);
      // New if only novelties keep it from some option, or if it is new to every option.
      const options = issue.errors.map((issues) => issues.map((inner) => noveltyIn(inner, path)));
      const nearest = options.find((found) => found.every(Boolean));
      if (nearest) return nearest[0];
      return options.every((found) => found.some(Boolean)) ? options[0].find(Boolean) : undefined;
    }
    default:
      return undefined;
  }
}

/** As `schema.parse`, but whatever the schema does not know, at any depth, is refused as from a newer version. */
export function parseKnown<Schema extends z.ZodType>(schema: Schema, stored: unknown): z.output<Schema> {
  const issues = strict(schema).safeParse(stored, { reportInput: true, jitless: true }).error?.issues ?? [];
  const novelty = issues.map((issue) => noveltyIn(issue, [])).find(Boolean);
  if (novelty) throw unknownContentError(novelty);
  return schema.parse(stored);
}
