import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitModel } from '../../core/estimators/fit-model';
import { fittedValues } from '../../core/estimators/least-squares/per-row';
import { TEMPLATES } from '../../core/formula/edit/templates';
import { SCALINGS, TRANSFORMS } from '../../core/formula/edit/variable';
import { attempt, InputError } from '../../core/notice/notice';
import { seededRandom } from '../../core/numeric/random';
import { applyCommand } from '../../core/project/commands';
import { addModels } from '../../core/project/models/list';
import { termCommands } from '../../core/project/models/term-commands';
import { createProject } from '../../core/project/project';
import { workingData } from '../../core/project/working-data';
import { createTable, factorColumn, numberColumn } from '../../core/table/table';
import { builderQueries } from '../../core/views/builder';
import { builtModel } from '../../core/views/built-model';

const random = seededRandom(3);
const make = (value) => Array.from({ length: 60 }, (_, i) => value(i));
const empty = createProject(
  'test',
  createTable([
    numberColumn(
      'y',
      make(() => 5 + random.uniform()),
    ),
    numberColumn(
      'x',
      make(() => 1 + random.uniform()),
    ),
    numberColumn(
      'z',
      make(() => 1 + random.uniform()),
    ),
    numberColumn(
      'dose',
      make((i) => [10, 20, 40][i % 3]),
    ),
    numberColumn(
      'on',
      make((i) => i % 2),
    ),
    factorColumn(
      'f',
      make((i) => 'abc'[Math.floor(i / 4) % 3]),
    ),
    factorColumn(
      'g',
      make((i) => 'uv'[Math.floor(i / 2) % 2]),
    ),
  ]),
);
const start = (formula) => applyCommand(empty, 'setFormula', { id: null, formula });
const run = (project, name, args = {}) => applyCommand(project, name, { id: 1, ...args });
const formulaOf = (project) => project.models[0].spec.formula;
const shown = (project) => builtModel(project, project.models[0]);

describe('builder operations', () => {
  test.each([
    ['y ~ 1', 'addTerms', { columns: ['y', 'x', 'f'] }, 'y ~ x + f'],
    ['y ~ log(x)', 'addInteractions', { columns: ['x', 'f'], order: 2 }, 'y ~ log(x) * f'],
    ['y ~ 1', 'addInteractions', { columns: ['x', 'z', 'f'], order: 2 }, 'y ~ (x + z + f)^2'],
    ['y ~ x', 'addProduct', { columns: ['x', 'f'] }, 'y ~ x + x:f'],
    ['y ~ f * g', 'nestTerms', { columns: ['g', 'f'] }, 'y ~ g + g:f'],
    ['y ~ I(x^2)', 'crossTerm', { term: 'I(x^2)', columns: ['f'] }, 'y ~ I(x^2) * f'],
    ['y ~ f * g', 'removeTerm', { term: 'f:g' }, 'y ~ f + g'],
    ['y ~ x * f + I(x^2)', 'removeColumnTerms', { columns: ['x'] }, 'y ~ f'],
    ['y ~ center(x)', 'setDegree', { columns: ['x'], degree: 2 }, 'y ~ center(x) + I(center(x)^2)'],
    ['y ~ (x + I(x^2)) * f', 'setDegree', { columns: ['x'], degree: 1 }, 'y ~ x * f'],
    ['y ~ poly(x, 3)', 'setDegree', { columns: ['x'], degree: 2 }, 'y ~ x + I(x^2)'],
    ['y ~ x + I(x^2)', 'setTransform', { columns: ['x'], transform: 'log' }, 'y ~ log(x) + I(log(x)^2)'],
    ['y ~ scale(x)', 'setTransform', { columns: ['x'], transform: 'reciprocal' }, 'y ~ scale(1/x)'],
    ['y ~ I(1/x)', 'setTransform', { columns: ['x', 'z'], transform: 'sqrt' }, 'y ~ sqrt(x) + sqrt(z)'],
    ['y ~ x', 'addTransformed', { columns: ['x'], transform: 'log' }, 'y ~ x + log(x)'],
    ['y ~ dose + I(dose^2)', 'setScaling', { columns: ['dose'], scaling: 'factor' }, 'y ~ factor(dose)'],
    ['y ~ factor(dose) * f', 'setScaling', { columns: ['dose'], scaling: 'coded' }, 'y ~ coded(dose) * f'],
    ['y ~ x', 'setUnits', { columns: ['x'], add: -32, multiply: 1, divide: 1.8 }, 'y ~ I((x - 32)/1.8)'],
    ['y ~ I((x - 32)/1.8)', 'setUnits', { columns: ['x'], add: 0, multiply: 1, divide: 1 }, 'y ~ x'],
    ['y ~ I(x^2):f', 'addMissingTerms', {}, 'y ~ (I(x^2) + x) * f'],
    ['y ~ x + x^2 + z^3', 'writeRealPowers', {}, 'y ~ x + I(x^2) + I(z^3)'],
    ['y ~ f', 'setIntercept', { intercept: false }, 'y ~ 0 + f'],
    ['log(y) ~ x * f', 'setResponse', { column: 'x' }, 'log(x) ~ f'],
    ['log(y) ~ x', 'setResponseTransform', { transform: 'reciprocal' }, 'I(1/y) ~ x'],
    ['y ~ x', 'setFormula', { formula: 'y ~ . - on - dose' }, 'y ~ x + z + f + g'],
  ])('%s, then %s %j', (before, name, args, after) => {
    expect(formulaOf(run(start(before), name, args))).toBe(after);
  });

  test.each([
    ['main', ['x', 'f'], 'x, f'],
    ['factorial', ['x', 'f', 'g'], 'x, f, g, x × f, x × g, f × g, x × f × g'],
    ['second-order', ['x', 'on', 'f'], 'x, on, x², f, x × on'],
    ['second-order-by-factor', ['x', 'f'], 'x, x², f, x × f, x² × f'],
  ])('the template %s', (template, columns, labels) => {
    const { terms } = shown(run(start('y ~ z'), 'applyTemplate', { template, columns }));
    expect(terms.map(({ label }) => label).join(', ')).toBe(labels);
  });

  test('refuses what cannot be fitted, and names the cause', () => {
    const project = start('y ~ x');
    expect(() => run(project, 'setResponse', { column: 'f' })).toThrow(/f holds categories/);
    expect(() => run(project, 'addTerms', { columns: ['y'] })).toThrow(/y is the response/);
    expect(() => run(project, 'setTransform', { columns: ['f'], transform: 'log' })).toThrow(
      /f is categorical/,
    );
    expect(() => run(project, 'setUnits', { columns: ['x'], add: 0, multiply: 0, divide: 1 })).toThrow(
      /by 0/,
    );
    expect(() => run(project, 'setFormula', { formula: 'y ~ . + dosse' })).toThrow(
      expect.objectContaining({
        message: expect.stringContaining('Did you mean dose?'),
        span: { start: 8, end: 13 },
      }),
    );
  });

  test('a model that the data has broken can be mended a term at a time', () => {
    const broken = { ...empty, models: [{ id: 1, spec: { formula: 'y ~ x + gone + lost' } }] };
    expect(formulaOf(run(run(broken, 'removeTerm', { term: 'gone' }), 'removeTerm', { term: 'lost' }))).toBe(
      'y ~ x',
    );
  });

  test('says when coded levels are not equally spaced', () => {
    expect(shown(start('y ~ coded(dose)')).notices[0].message).toContain(
      '10, 20 and 40 are coded −1, −0.333 and 1',
    );
    expect(shown(start('y ~ coded(log(dose)) + coded(x) + coded(on)')).notices).toEqual([]);
  });

  test('coding, units and the reference level leave the fitted values alone', () => {
    const base = start('y ~ (x + I(x^2)) * f');
    const fitted = (project) => fittedValues(fitModel(project.models[0].spec, workingData(project)));
    const size = fc.double({ min: 0.01, max: 100, noNaN: true });
    const step = fc.oneof(
      fc
        .constantFrom('none', 'center', 'scale', 'coded')
        .map((scaling) => ['setScaling', { columns: ['x'], scaling }]),
      fc
        .record({ add: fc.integer({ min: -50, max: 50 }), multiply: size, divide: size })
        .map((units) => ['setUnits', { columns: ['x'], ...units }]),
      fc
        .record({ reference: fc.constantFrom('a', 'b', 'c'), coding: fc.constantFrom('treatment', 'effect') })
        .map((choice) => ['setFactor', { column: 'f', ...choice }]),
    );
    const property = fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
      const changed = steps.reduce((project, [name, args]) => run(project, name, args), base);
      fitted(changed).forEach((value, i) => expect(value).toBeCloseTo(fitted(base)[i], 9));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('the list of models', () => {
  test('addModels skips a model that is only spelt differently', () => {
    const project = start('y ~ x * f');
    expect(addModels(project, [{ spec: { formula: 'y ~ f + x + f:x' } }])).toBe(project);
    const more = addModels(project, [
      { spec: { formula: 'y ~ x * f', weights: 'z' } },
      { spec: { formula: 'y ~ x' } },
      { spec: { formula: 'y~x' } },
    ]);
    expect(more.models.map(({ id }) => id)).toEqual([1, 2, 3]);
    expect(more.activeModel).toBe(1);
  });

  test('a copy changes on its own, and deleting it shows another model', () => {
    const copied = run(run(start('y ~ f'), 'duplicateModel'), 'setFactor', {
      id: 2,
      column: 'f',
      coding: 'effect',
    });
    expect(copied.activeModel).toBe(2);
    expect(copied.models[0].spec).toEqual({ formula: 'y ~ f' });
    expect(applyCommand(copied, 'deleteModels', { ids: [2] }).activeModel).toBe(1);
    expect(applyCommand(copied, 'deleteModels', { ids: [1, 2] }).activeModel).toBeNull();
  });
});

test('any series of clicks is either refused in words or leaves a model that every pane can show', () => {
  const name = fc.constantFrom(...empty.table.columns.map((column) => column.name));
  const args = fc.record({
    columns: fc.uniqueArray(name, { minLength: 1, maxLength: 3 }),
    column: name,
    term: name,
    order: fc.integer({ min: 1, max: 3 }),
    degree: fc.integer({ min: 1, max: 3 }),
    transform: fc.constantFrom(...TRANSFORMS),
    scaling: fc.constantFrom(...SCALINGS),
    template: fc.constantFrom(...TEMPLATES),
    intercept: fc.boolean(),
    add: fc.integer({ min: -2, max: 2 }),
    multiply: fc.integer({ min: -2, max: 2 }),
    divide: fc.constant(2),
    ends: fc.array(fc.record({ column: name, low: fc.integer({ min: -2, max: 2 }), high: fc.constant(2) })),
  });
  const command = fc.constantFrom(
    ...Object.keys(termCommands),
    'setResponse',
    'setResponseTransform',
    'setIntercept',
    'setWeights',
    'tryOtherForms',
  );
  const property = fc.property(fc.array(fc.tuple(command, args), { minLength: 3, maxLength: 8 }), (steps) => {
    let project = start('y ~ dose');
    for (const [name, args] of steps) {
      const next = attempt(() => run(project, name, args));
      if (!(next instanceof InputError)) project = next;
    }
    for (const query of Object.values(builderQueries))
      expect(JSON.stringify(query.run(project, { model: 1 }))).not.toMatch(/NaN|(?<!is )undefined/);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
