import { kindName, PLAIN_KIND } from '../formula/kind';
import type { Fit } from '../model/fit';
import type { Comparing } from './comparing';
import { COMPARING } from './least-squares/comparing';

/** By the kind's name. */
const OFFERS: Record<string, Comparing<Fit> | undefined> = { [PLAIN_KIND]: COMPARING };

export const comparingOf = ({ plan }: Fit): Comparing<Fit> => OFFERS[kindName(plan.formula.kind)] ?? {};
