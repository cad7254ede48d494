import { z } from 'zod';

/** What the migration reads of a format 1 project. It is frozen, so it uses none of today's schemas. */
const format1Schema = z.looseObject({
  data: z
    .looseObject({
      source: z
        .looseObject({
          settings: z.looseObject({ decimal: z.string().optional(), dateOrder: z.string().optional() }),
        })
        .optional(),
    })
    .prefault({}),
});

type Format1 = z.output<typeof format1Schema>;

/** Format 1 kept a decimal mark and a date order only where the user had chosen them. */
function withSpelling(project: Format1): Format1 {
  const { decimal, dateOrder } = project.data.source?.settings ?? {};
  return { ...project, data: { spelling: { decimal, dateOrder }, ...project.data } };
}

/** One for each way in which the shape has changed. */
const STEPS = [withSpelling];

/** A stored project of format 1, with its parts in place, in the shape that `projectSchema` reads. */
export function fromFormat1(stored: unknown): unknown {
  return STEPS.reduce((project, step) => step(project), format1Schema.parse(stored));
}
