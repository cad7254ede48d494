import { z } from 'zod';
import { InputError } from '../../notice/notice';
import { cleanName, oneLine } from '../../table/names';
import { columnRecordSchema } from '../marks';

export const DESIGN_KINDS = ['two-level', 'general', 'composite', 'box-behnken'] as const;
export type DesignKind = (typeof DESIGN_KINDS)[number];

export const MOST_FACTORS = 15;
export const MOST_RUNS = 10_000;

export const requestSchema = z.object({
  kind: z.enum(DESIGN_KINDS),
  /** A factor's levels are all numbers or all text. Only a general factorial has more than a low and a high. */
  factors: z.array(
    z.object({ name: z.string(), levels: z.union([z.array(z.number()), z.array(z.string())]) }),
  ),
  responses: z.array(z.string()),
  /** The runs of the two-level part, in one replicate. Unset, it is the full factorial. */
  corners: z.int().positive().optional(),
  isFaceCentred: z.boolean().default(false),
  /** In each block, and at each combination of any text factors. */
  centrePoints: z.int().min(0).default(0),
  replicates: z.int().min(1).default(1),
  blocks: z.int().min(1).default(1),
  /** Unset, the runs stay in standard order. */
  seed: z.int().min(0).optional(),
});

export type DesignRequest = z.output<typeof requestSchema>;
export type PlannedFactor = DesignRequest['factors'][number];

/** What a project remembers of the experiment that it was made for. */
export const experimentSchema = z.object({
  kind: z.enum(DESIGN_KINDS),
  /** `ends` are a number's low and high. */
  factors: z.array(columnRecordSchema({ ends: z.array(z.number()).length(2).optional() })),
  responses: z.array(columnRecordSchema({})),
  block: columnRecordSchema({}).optional(),
});

export type Experiment = z.output<typeof experimentSchema>;

export const isNumeric = (factor: PlannedFactor): factor is PlannedFactor & { levels: number[] } =>
  typeof factor.levels[0] === 'number';

function checkLevels(factor: PlannedFactor, kind: DesignKind): void {
  const { name, levels } = factor;
  if (kind === 'general' ? levels.length < 2 : levels.length !== 2 || levels.some((level) => level === ''))
    throw new InputError(`${name} needs ${kind === 'general' ? 'two levels or more' : 'a low and a high'}.`);
  if (levels.some((level) => level === '')) throw new InputError(`A level of ${name} has no name.`);
  if (new Set<unknown>(levels).size < levels.length)
    throw new InputError(`${name} has the same level twice. Its levels must differ.`);
  if (kind !== 'general' && isNumeric(factor) && factor.levels[0] > factor.levels[1])
    throw new InputError(`The low of ${name}, ${levels[0]}, is above its high, ${levels[1]}. Swap them.`);
}

/** With tidy names. Throws InputError unless the factors and responses make sense. */
export function checkedRequest(request: DesignRequest): DesignRequest {
  const factors = request.factors.map((factor) => ({
    name: cleanName(factor.name),
    levels: isNumeric(factor) ? factor.levels : factor.levels.map((level) => oneLine(String(level))),
  }));
  const responses = request.responses.map(cleanName).filter(Boolean);
  if (factors.length < 2 || factors.length > MOST_FACTORS)
    throw new InputError(`An experiment has from 2 to ${MOST_FACTORS} factors.`);
  const unnamed = factors.findIndex(({ name }) => !name);
  if (unnamed >= 0) throw new InputError(`Factor ${unnamed + 1} needs a name.`);
  if (!responses.length) throw new InputError('Name at least one response: what each run will measure.');
  const names = [...factors.map(({ name }) => name), ...responses];
  const twice = names.find((name, k) => names.indexOf(name) < k);
  if (twice) throw new InputError(`Two columns would be named ${twice}. Rename one.`);
  for (const factor of factors) checkLevels(factor, request.kind);
  return { ...request, factors, responses };
}
