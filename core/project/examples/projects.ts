import { seededRandom } from '../../numeric/random';
import { indices } from '../../numeric/sums';
import { createTable, factorColumn, numberColumn } from '../../table/table';
import { createProject, type Project } from '../project';
import { reportSettingsSchema } from '../report/settings';
import { type ExampleId, EXAMPLES } from './catalogue';
import { breakdowns, type Example, renewals } from './outcomes';

const rounded = (value: number): number => Math.round(value * 10) / 10;

function bidmaint(): Example {
  const costs = [
    [198, 126, 443, 570, 286, 184, 105, 216, 465, 203],
    [563, 314, 483, 144, 585, 377, 264, 185, 330, 354],
    [385, 693, 266, 586, 178, 773, 308, 430, 644, 515],
  ];
  const states = ['Kansas', 'Kentucky', 'Texas'].flatMap((state, i) => costs[i].map(() => state));
  return {
    columns: [numberColumn('COST', costs.flat()), factorColumn('STATE', states)],
    formulas: ['COST ~ STATE'],
  };
}

function diesel(): Example {
  return {
    columns: [
      numberColumn('PERFORM', [65, 73, 68, 36, 78, 82, 50, 43, 48, 46, 61, 62]),
      factorColumn('FUEL', 'F1 F1 F1 F1 F2 F2 F2 F2 F3 F3 F3 F3'.split(' ')),
      factorColumn('BRAND', 'B1 B1 B1 B2 B1 B1 B2 B2 B1 B1 B2 B2'.split(' ')),
    ],
    formulas: ['PERFORM ~ FUEL * BRAND', 'PERFORM ~ FUEL + BRAND'],
  };
}

/** y = 10 + x + 3a, with a from SAS's rannor(12345): Box-Muller on a prime-modulus generator. */
function fourForms(): Example {
  const modulus = 2n ** 31n - 1n;
  let state = 12345n;
  const uniform = (): number => Number((state = (397204094n * state) % modulus)) / Number(modulus);
  const normal = (): number => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const x = Array.from({ length: 100 }, (_, i) => i + 1);
  return {
    columns: [
      numberColumn('x', x),
      numberColumn(
        'y',
        x.map((value) => 10 + value + 3 * normal()),
      ),
    ],
    formulas: ['y ~ x', 'y ~ log(x)', 'log(y) ~ x', 'log(y) ~ log(x)'],
  };
}

/** Each fuel peaks at a speed of its own, with two runs at each of seven speeds. */
function engine(): Example {
  const random = seededRandom(1);
  const fuels = [
    { fuel: 'Diesel', peak: 78, at: 2200, fall: 9 },
    { fuel: 'Ethanol', peak: 70, at: 2600, fall: 5 },
    { fuel: 'Petrol', peak: 85, at: 3000, fall: 10 },
  ];
  const speeds = [1000, 1500, 2000, 2500, 3000, 3500, 4000].flatMap((speed) => [speed, speed]);
  const runs = fuels.flatMap((curve) => speeds.map((speed) => ({ ...curve, speed })));
  const performance = runs.map(({ peak, at, fall, speed }) =>
    rounded(peak - fall * ((speed - at) / 1000) ** 2 + 2 * random.normal()),
  );
  return {
    columns: [
      numberColumn('Performance', performance),
      numberColumn(
        'Speed',
        runs.map(({ speed }) => speed),
      ),
      factorColumn(
        'Fuel',
        runs.map(({ fuel }) => fuel),
      ),
    ],
    formulas: [
      'Performance ~ (coded(Speed) + I(coded(Speed)^2)) * Fuel',
      'Performance ~ coded(Speed) + I(coded(Speed)^2) + Fuel',
      'Performance ~ coded(Speed) + I(coded(Speed)^2)',
    ],
  };
}

/** A 2⁶⁻² design of resolution IV, with E = ABC and F = BCD, run in random order. */
function fractional(): Example {
  const random = seededRandom(2);
  const settings = [
    ['Temp', 160, 200],
    ['Time', 20, 40],
    ['Pressure', 2, 4],
    ['Catalyst', 1, 3],
    ['Stirring', 100, 300],
    ['pH', 6, 8],
  ] as const;
  const runs = random.shuffle(
    Array.from({ length: 16 }, (_, run) => {
      const [a, b, c, d] = [1, 2, 4, 8].map((bit) => (run & bit ? 1 : -1));
      return [a, b, c, d, a * b * c, b * c * d];
    }),
  );
  const yields = runs.map(([a, b, , d]) =>
    rounded(68 + 6 * a + 3.5 * b - 2 * d + 2.5 * a * b + random.normal()),
  );
  return {
    columns: [
      numberColumn('Yield', yields),
      ...settings.map(([name, low, high], i) =>
        numberColumn(
          name,
          runs.map((run) => (run[i] > 0 ? high : low)),
        ),
      ),
    ],
    formulas: [
      `Yield ~ ${settings.map(([name]) => `coded(${name})`).join(' + ')}`,
      'Yield ~ coded(Temp) * coded(Time) + coded(Catalyst)',
    ],
  };
}

/** A rotatable central composite design with six centre points. The yield peaks where the impurity is high. */
function reactor(): Example {
  const random = seededRandom(5);
  const settings = [
    ['Temp', 180, 10],
    ['Time', 60, 15],
    ['Catalyst', 2.5, 0.5],
  ] as const;
  const runs = random.shuffle([
    ...indices(8).map((run) => [1, 2, 4].map((bit) => (run & bit ? 1 : -1))),
    ...indices(6).map((run) => indices(3).map((k) => (k === run >> 1 ? (run % 2 ? 1.68 : -1.68) : 0))),
    ...indices(6).map(() => [0, 0, 0]),
  ]);
  const yields = runs.map(([a, b, c]) =>
    rounded(
      80 +
        4 * a +
        3 * b +
        1.5 * c -
        2.5 * a * a -
        2 * b * b -
        1.5 * c * c -
        1.2 * a * b +
        0.8 * random.normal(),
    ),
  );
  const impurities = runs.map(([a, b, c]) =>
    rounded(5 + 1.4 * a + 0.6 * b - 0.5 * c + 0.4 * a * a + 0.4 * a * b + 0.2 * random.normal()),
  );
  const coded = settings.map(([name]) => `coded(${name})`);
  const terms = [`(${coded.join(' + ')})^2`, ...coded.map((term) => `I(${term}^2)`)].join(' + ');
  return {
    columns: [
      numberColumn('Yield', yields),
      numberColumn('Impurity', impurities),
      ...settings.map(([name, centre, step], k) =>
        numberColumn(
          name,
          runs.map((run) => Number((centre + step * run[k]).toFixed(2))),
        ),
      ),
    ],
    formulas: [`Yield ~ ${terms}`, `Impurity ~ ${terms}`],
  };
}

const BUILDERS: Record<ExampleId, () => Example> = {
  bidmaint,
  diesel,
  'four-forms': fourForms,
  engine,
  fractional,
  reactor,
  renewals,
  breakdowns,
};

export function exampleProject(id: ExampleId): Project {
  const { columns, formulas } = BUILDERS[id]();
  const { title, isSimulated, credit } = EXAMPLES.find((example) => example.id === id) ?? EXAMPLES[0];
  return {
    ...createProject(isSimulated ? `${title} (simulated)` : title, createTable(columns)),
    models: formulas.map((formula, i) => ({ id: i + 1, spec: { formula } })),
    activeModel: 1,
    report: reportSettingsSchema.parse({ credit }),
  };
}
