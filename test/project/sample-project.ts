import { projectSchema } from '../../core/project/project';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';

/** A little of everything that a project file holds. `version-1.fitbench` is this, saved. */
export const sampleProject = () =>
  projectSchema.parse({
    name: 'Größe "β"',
    table: createTable([
      numberColumn('x', [1, 2, NaN, 0.1 + 0.2, -5e-324, 6]),
      numberColumn('__proto__', [2.5, 4, 5, 9, 10, 1e300]),
      numberColumn('day', [0, 1.5, 19_000, NaN, -3, 2], 'date'),
      numberColumn('blank', [NaN, NaN, NaN, NaN, NaN, NaN]),
      factorColumn('g', ['=1+1', 'é', null, '$part', 'é', '=1+1']),
    ]),
    excluded: Uint32Array.of(4),
    models: [
      { id: 1, spec: { formula: '`__proto__` ~ x' } },
      {
        id: 3,
        name: 'Both',
        spec: { formula: 'x ~ g', factors: [{ column: 'g', reference: 'é' }] },
        standardErrors: 'hc3',
      },
    ],
    activeModel: 3,
    confidence: 0.9,
    validation: {
      folds: 3,
      seed: 42,
      newData: { name: 'later.csv', table: createTable([numberColumn('x', [7, 8])]) },
    },
    report: { title: 'A title' },
  });
