const TEXTBOOK = 'Mendenhall and Sincich, A Second Course in Statistics: Regression Analysis';
const SIMULATED = 'Simulated data';

/** Apart from the data, so that the welcome screen and the menu load none of it. */
export const EXAMPLES = [
  {
    id: 'bidmaint',
    title: 'BIDMAINT',
    description: 'Software maintenance cost in three states. One factor and its reference level.',
    credit: TEXTBOOK,
    isSimulated: false,
  },
  {
    id: 'diesel',
    title: 'DIESEL',
    description: 'Engine performance by fuel and brand. Two factors that interact.',
    credit: TEXTBOOK,
    isSimulated: false,
  },
  {
    id: 'four-forms',
    title: 'Four forms',
    description: 'A straight line with noise, fitted with and without logs and compared on one scale.',
    credit: `${SIMULATED}: a Monte Carlo demonstration`,
    isSimulated: true,
  },
  {
    id: 'engine',
    title: 'Engine speed',
    description: 'Performance against speed for three fuels, each with a curve of its own.',
    credit: SIMULATED,
    isSimulated: true,
  },
  {
    id: 'fractional',
    title: 'Fractional factorial',
    description: 'Six process settings in 16 runs. Coded variables and aliased effects.',
    credit: SIMULATED,
    isSimulated: true,
  },
  {
    id: 'reactor',
    title: 'Reactor',
    description: 'Yield and impurity in a central composite design. The best settings for two responses.',
    credit: SIMULATED,
    isSimulated: true,
  },
  {
    id: 'renewals',
    title: 'Renewals',
    description: 'Which subscribers renew. A yes/no response, with odds ratios.',
    credit: SIMULATED,
    isSimulated: true,
  },
  {
    id: 'breakdowns',
    title: 'Breakdowns',
    description: 'Machines watched for different lengths of time. Counts with an exposure.',
    credit: SIMULATED,
    isSimulated: true,
  },
] as const;

export type ExampleId = (typeof EXAMPLES)[number]['id'];
