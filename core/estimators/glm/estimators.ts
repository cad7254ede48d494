import { z } from 'zod';
import type { Estimator } from '../estimator';
import { COMPARING } from './comparing';
import { familyOf } from './families/named';
import type { FamilyName } from './family';
import type { GlmFit } from './fit';
import { fitRows } from './fitting';
import { SAVED_COLUMNS } from './results/saved-columns';
import { checkResponse, isYesNo } from '../responses';
import script from './script.R?raw';
import { GLM_RESULTS } from './results/list';
import { methodsOf } from './results/methods';

const glm = (name: FamilyName, label: string): Estimator<GlmFit> => ({
  name,
  label,
  hasLink: true,
  settings: z.object({}),
  takesRobustErrors: true,
  checkResponse: (plan, rows) => checkResponse(familyOf({ name, theta: Infinity }), plan, rows),
  fit: (plan, rows) => fitRows(name, plan, rows),
  ...COMPARING,
  rKind: () => `${name}_model`,
  rDefinitions: script,
  methods: () => methodsOf(name),
  results: GLM_RESULTS,
  savedColumns: SAVED_COLUMNS,
});

export const GLMS: readonly Estimator<GlmFit>[] = [
  { ...glm('logistic', 'Logistic'), hint: 'yes or no, by odds', takesTrials: true, isFirstChoice: isYesNo },
  { ...glm('probit', 'Probit'), hint: 'yes or no, by a normal curve', takesTrials: true },
  { ...glm('poisson', 'Poisson'), hint: 'counts', takesExposure: true },
  { ...glm('negbin', 'Negative binomial'), hint: 'counts that vary more', takesExposure: true },
  { ...glm('gamma', 'Gamma'), hint: 'positive and skewed' },
];
