import { type Random, seededRandom } from '../../numeric/random';
import { type Column, factorColumn, numberColumn } from '../../table/table';

export interface Example {
  columns: Column[];
  /** The first is the model on screen. */
  formulas: string[];
}

const drawn = <Value>(count: number, draw: (row: number) => Value): Value[] =>
  Array.from({ length: count }, (_, row) => draw(row));

/** The log odds of renewing rise with the months and the plan, and fall with each complaint. Age does nothing. */
export function renewals(): Example {
  const random = seededRandom(3);
  const count = 400;
  const plans = drawn(count, () => random.index(3));
  const months = drawn(count, () => 1 + random.index(60));
  const complaints = drawn(count, () => poissonCount(random, 1.2));
  const ages = drawn(count, () => 18 + random.index(55));
  const renewed = drawn(count, (row) => {
    const logOdds = -0.8 + 0.05 * months[row] - 0.7 * complaints[row] + 0.6 * plans[row];
    return random.uniform() < 1 / (1 + Math.exp(-logOdds)) ? 'Yes' : 'No';
  });
  return {
    columns: [
      factorColumn('Renewed', renewed),
      numberColumn('Months', months),
      numberColumn('Complaints', complaints),
      factorColumn(
        'Plan',
        plans.map((plan) => ['Basic', 'Plus', 'Premium'][plan]),
      ),
      numberColumn('Age', ages),
    ],
    formulas: ['logistic(Renewed ~ Months + Complaints + Plan)', 'logistic(Renewed ~ Months)'],
  };
}

const waitingTime = (random: Random): number => -Math.log(1 - random.uniform());

/** How many arrivals at rate 1 come before the time `mean`. */
function poissonCount(random: Random, mean: number): number {
  let count = 0;
  for (let time = waitingTime(random); time < mean; time += waitingTime(random)) count++;
  return count;
}

/** Each machine has a gamma-distributed frailty of its own, so the counts are negative binomial with θ = 3. */
export function breakdowns(): Example {
  const random = seededRandom(4);
  const count = 240;
  const sites = drawn(count, () => random.index(3));
  const loads = drawn(count, () => 40 + random.index(61));
  const years = drawn(count, () => (2 + random.index(15)) / 2);
  const counts = drawn(count, (row) => {
    const frailty = (waitingTime(random) + waitingTime(random) + waitingTime(random)) / 3;
    const rate = Math.exp(-1.5 + 0.02 * loads[row] + [0.4, 0, -0.2][sites[row]]);
    return poissonCount(random, years[row] * rate * frailty);
  });
  const formula = 'Breakdowns ~ Load + Site + offset(log(Years))';
  return {
    columns: [
      numberColumn('Breakdowns', counts),
      numberColumn('Years', years),
      numberColumn('Load', loads),
      factorColumn(
        'Site',
        sites.map((site) => ['Coast', 'Inland', 'Upland'][site]),
      ),
    ],
    formulas: [`poisson(${formula})`, `negbin(${formula})`],
  };
}
