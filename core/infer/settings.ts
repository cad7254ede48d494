import { z } from 'zod';

export const ANOVA_TYPES = [1, 2, 3] as const;

export type AnovaType = (typeof ANOVA_TYPES)[number];

export const confidenceSchema = z.number().min(0.5).lt(1);
