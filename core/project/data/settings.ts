import { z } from 'zod';

export const dataSettingsSchema = z.object({});
